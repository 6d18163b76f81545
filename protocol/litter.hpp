#pragma once

#include <chrono>

#include "protocol/message.hpp"

namespace ima2ui {
struct Surface;
}

namespace ima2ui::detail {

/// Frees, a little on each frame, what messages have replaced. Freeing a large data model at once takes many frames'
/// time. It holds a reference to whatever a message may drop, and so is the last to let go.
class Litter {
public:
    using Clock = std::chrono::steady_clock;

    /// Call these before a message is applied.
    void hold(const Surface& surface);
    void hold(const Message& message);

    /// Call it before a frame's messages, so that a renderer has had a frame in which to let go as well.
    void sweep(Clock::time_point deadline);

private:
    std::vector<Value> pieces_;
    /// The `created` of the surface held last, since the last sweep. Holding it again would only cost copies.
    std::uint64_t last_held_ = 0;
};

}  // namespace ima2ui::detail
