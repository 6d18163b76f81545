#pragma once

#include <cstddef>

namespace ima2ui::detail {

/// Adds one to a count for as long as it lives.
class [[nodiscard]] Counted {
public:
    explicit Counted(std::size_t& count) : count_(count) { ++count_; }
    ~Counted() { --count_; }
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;

private:
    std::size_t& count_;
};

}  // namespace ima2ui::detail
