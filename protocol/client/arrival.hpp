#pragma once

#include "protocol/client/apply.hpp"
#include "protocol/client/deferred_free.hpp"
#include "protocol/framing/stream_item.hpp"

namespace ima2ui::detail {

struct EndOfStream {};

/// A piece of a stream, decoded and ready to apply.
struct Arrival {
    /// A ReplyEnd is for OpenReply, and is never applied.
    std::variant<Decoded, Prose, Diagnostic, EndOfStream, ReplyEnd> what;
    std::size_t line = 0;
    std::size_t bytes = 0;
    /// For observers: the envelope as it was written, or the text of a broken one.
    Value source{};
    Standing standing = Standing::settled;
    /// Comes with a large message, from the thread that decoded it.
    LargeBlock heap{};
};

Arrival decode(StreamItem item, const ClientOptions& options);
/// False if it is not ready to be applied by the deadline.
bool prepare(Core& core, Arrival& arrival, const Deadline& deadline, DeferredFree& deferred_free);
void apply(Core& core, Arrival arrival);

}  // namespace ima2ui::detail
