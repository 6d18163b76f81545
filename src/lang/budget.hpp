#pragma once

#include <ima2ui/value.hpp>

namespace ima2ui::lang {

/// Counts the steps of one evaluation against `Limits::statement_steps`.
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

private:
    std::size_t limit_;
    std::size_t spent_ = 0;
};

}  // namespace ima2ui::lang
