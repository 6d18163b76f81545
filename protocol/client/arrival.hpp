#pragma once

#include <ima2ui/client_options.hpp>

#include "protocol/client/deferred_free.hpp"
#include "protocol/framing/stream_item.hpp"

namespace ima2ui::detail {

class Core;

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
};

Arrival decode(StreamItem item, const ClientOptions& options);
/// False if it is not ready to be applied by the deadline.
bool prepare(Core& core, Arrival& arrival, const Deadline& deadline);
void apply(Core& core, Arrival arrival);

}  // namespace ima2ui::detail
