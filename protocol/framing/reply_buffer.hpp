#pragma once

#include <vector>

#include "protocol/framing/stream_item.hpp"

namespace ima2ui::detail {

/// What a reader keeps back until it knows that a reply was not reasoning.
enum class HoldBack : std::uint8_t {
    /// For one who can undo items and delay calls, as a client's inbox can.
    nothing,
    /// For one who can undo items.
    calls,
    /// For one who does not show a reply while it is written. It gets no ReplyEnd, and no reasoning.
    everything,
};

class ReplyBuffer {
public:
    ReplyBuffer(HoldBack policy, ItemSink sink) : policy_(policy), sink_(std::move(sink)) {}

    void take(StreamItem item);

private:
    HoldBack policy_;
    ItemSink sink_;
    std::vector<StreamItem> held_;
};

}  // namespace ima2ui::detail
