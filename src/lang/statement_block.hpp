#pragma once

#include "protocol/framing/reply_setup.hpp"

namespace ima2ui::lang {

/// A reader for a block of OpenUI Lang, which offers each statement as a patch. `surface("name")` says which surface
/// those after it are for. After `finish` it may be given the reply's next block.
std::unique_ptr<detail::BlockReader> read_statement_block(const detail::ReplySetup& setup, detail::ReplySink& sink,
                                                          const detail::Pace& pace, std::size_t line);

}  // namespace ima2ui::lang
