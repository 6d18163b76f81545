#pragma once

#include <chrono>

namespace ima2ui::detail {

inline double steady_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// The end of a frame's budget.
class Deadline {
public:
    explicit Deadline(double seconds_from_now) : seconds_(steady_seconds() + seconds_from_now) {}
    bool has_passed() const { return steady_seconds() >= seconds_; }

private:
    double seconds_;
};

class Stopwatch {
public:
    /// The seconds since it was made, or since the last lap.
    double lap() {
        const double before = start_;
        start_ = steady_seconds();
        return start_ - before;
    }

private:
    double start_ = steady_seconds();
};

}  // namespace ima2ui::detail
