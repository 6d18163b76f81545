#include "protocol/base/clock.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace ima2ui::detail {

double Clock::steady_seconds() {
    // Binary fractions add up without rounding, so that a host's 30 seconds are not a hair short of 30.
    using Ticks = std::chrono::duration<double, std::ratio<1, 1 << 20>>;
    return std::ldexp(std::floor(Ticks(std::chrono::steady_clock::now().time_since_epoch()).count()), -20);
}

void Clock::set(std::optional<double> host_time) {
    if (host_time && !std::isfinite(*host_time)) host_time.reset();
    const double now = steady_();
    if (!host_time || !host_time_) elapsed_ += now - set_at_;
    set_at_ = now;
    host_time_ = host_time;
    if (!host_time) return;
    // Time that the steady clock has counted since the host last gave its own must not count twice.
    if (anchor_) elapsed_ = std::max(elapsed_, anchor_->elapsed + (*host_time - anchor_->host_time));
    anchor_ = {*host_time, elapsed_};
}

double Clock::unix_time() const {
    if (host_time_) return *host_time_;
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

double Clock::elapsed() const { return host_time_ ? elapsed_ : elapsed_ + (steady_() - set_at_); }

double Clock::deadline_after(double seconds) const {
    // The time of a host that has slept is out of date, and will leap at its next update.
    constexpr double longest_frame = 0.5;
    const double since = steady_() - set_at_;
    return elapsed_ + (!host_time_ || since > longest_frame ? since : 0) + seconds;
}

}  // namespace ima2ui::detail
