#pragma once

#include <optional>

namespace ima2ui::detail {

/// The client's two times: the date, for stamps, and a count of seconds that never goes back or jumps, for time-outs.
/// The count follows the host's time while the host gives one, and a steady clock otherwise.
class Clock {
public:
    /// Seconds since any fixed moment.
    using Source = double (*)();
    explicit Clock(Source steady = steady_seconds) : steady_(steady), set_at_(steady()), elapsed_(set_at_) {}

    /// Takes the host's time, in seconds since 1970, or the lack of one.
    void set(std::optional<double> host_time);

    /// The host's time, or else the system's.
    double unix_time() const;
    double elapsed() const;
    /// When a wait that begins now will be over, by `elapsed`.
    double deadline_after(double seconds) const;

private:
    /// One moment on both clocks.
    struct Anchor {
        double host_time;
        double elapsed;
    };

    static double steady_seconds();

    Source steady_;
    /// The steady clock and the count at the latest `set`.
    double set_at_;
    double elapsed_;
    std::optional<double> host_time_;
    std::optional<Anchor> anchor_;
};

}  // namespace ima2ui::detail
