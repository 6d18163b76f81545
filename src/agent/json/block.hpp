#pragma once

#include "src/agent/setup.hpp"
#include "src/agent/sink.hpp"

namespace ima2ui::agent {

/// A reader for a block of Direct JSON that starts on a line. The arguments must outlive it.
std::unique_ptr<BlockReader> read_json_block(const Setup& setup, Sink& sink, const Pace& pace, std::size_t line);

}  // namespace ima2ui::agent
