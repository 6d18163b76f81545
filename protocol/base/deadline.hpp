#pragma once

#include <chrono>

namespace ima2ui::detail {

/// The end of a frame's budget.
class Deadline {
public:
    explicit Deadline(double seconds_from_now) : seconds_(now() + seconds_from_now) {}
    bool has_passed() const { return now() >= seconds_; }

private:
    static double now() {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    }

    double seconds_;
};

}  // namespace ima2ui::detail
