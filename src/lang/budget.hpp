#pragma once

#include <ima2ui/value.hpp>

namespace ima2ui::lang {

/// Counts the steps of one evaluation against `Limits::statement_steps`. Operators and builtins, which cannot
/// report, also note here what they could not read.
class Budget {
public:
    explicit Budget(std::size_t limit) : limit_(limit) {}

    /// These are false from the moment that the limit is passed.
    bool spend(std::size_t steps = 1) {
        spent_ += steps;
        return !is_spent();
    }
    bool spend_on_text(std::size_t bytes) { return spend(1 + bytes / sizeof(Value)); }

    bool is_spent() const { return spent_ > limit_; }
    std::size_t spent() const { return spent_; }

    void note_text_as_number() { has_met_text_ = true; }
    /// Whether that was noted since the last time.
    bool take_text_as_number() { return std::exchange(has_met_text_, false); }

private:
    std::size_t limit_;
    std::size_t spent_ = 0;
    bool has_met_text_ = false;
};

}  // namespace ima2ui::lang
