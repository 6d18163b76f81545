#pragma once

#include "src/lang/program.hpp"

namespace ima2ui::lang {

/// Merges the statements in a message's `components` into a surface that has its catalog. Only those whose text has
/// changed are compiled. The problems of unfinished ones wait for the end of the turn.
std::unique_ptr<detail::PendingPatch> begin_patch(Surface& surface, const Value& entries, std::size_t line,
                                                  const ClientOptions& options, detail::Report& report);

}  // namespace ima2ui::lang
