#pragma once

#include "protocol/framing/reply_setup.hpp"
#include "protocol/framing/reply_sink.hpp"

namespace ima2ui::detail {

/// A reader for a block of Express that starts on a line. The arguments must outlive it.
std::unique_ptr<BlockReader> read_express_block(const ReplySetup& setup, ReplySink& sink, const Pace& pace,
                                                std::size_t line);

}  // namespace ima2ui::detail
