#pragma once

#include <atomic>
#include <deque>

#include "protocol/client/arrival.hpp"
#include "protocol/client/surface_undo.hpp"

namespace ima2ui::detail {

/// The reply that a client is in the middle of. Its surfaces show as they are written, and are put back if it turns out
/// to be reasoning. Its calls could not be taken back, so they wait for its end.
class OpenReply {
public:
    /// A stream that marks no ends has ended its reply once it has been quiet for this long.
    static constexpr double quiet_seconds = 5;

    /// Call it before each arrival is applied. True if it has taken the arrival: a call that must wait, or the reply's
    /// end.
    bool intercept(Core& core, Arrival& arrival);
    bool is_open() const { return !calls_.empty() || !undo_.before().empty(); }
    /// Ends the reply if the count of bytes received has stood still for `quiet_seconds`.
    void end_if_quiet(Core& core, std::size_t bytes_received);
    /// A call that has waited, and is to be applied before any other arrival.
    std::optional<Arrival> take_released();
    /// The surfaces that a retraction would put back.
    const SurfaceUndo::Before& before() const { return undo_.before(); }
    bool has_released() const { return released_count_ > 0; }

private:
    void end(Core& core, ReplyEnd how);

    SurfaceUndo undo_;
    std::vector<Arrival> calls_;
    std::deque<Arrival> released_;
    /// For other threads to read.
    std::atomic<std::size_t> released_count_ = 0;
    std::size_t bytes_received_ = 0;
    std::optional<double> quiet_since_;
};

}  // namespace ima2ui::detail
