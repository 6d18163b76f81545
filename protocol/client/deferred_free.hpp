#pragma once

#include "protocol/base/deadline.hpp"
#include "protocol/wire/message.hpp"

namespace ima2ui::detail {

struct Arrival;

/// Frees, a little on each frame, what messages have replaced. Freeing a large data model at once takes many frames'
/// time. It holds a reference to whatever a message may drop, and so is the last to let go.
class DeferredFree {
public:
    /// Call it before a message is applied.
    void hold(const State& state, const Arrival& arrival);

    void hold(const Surface& surface);
    void hold(Value value) { pieces_.push_back(std::move(value)); }

    /// Call it before a frame's messages, so that a renderer has had a frame in which to let go as well.
    void sweep(const Deadline& deadline);

private:
    void hold(const Message& message);

    std::vector<Value> pieces_;
    /// The `created` of the surface held last, since the last sweep. Holding it again would only cost copies.
    std::uint64_t last_held_ = 0;
};

}  // namespace ima2ui::detail
