#pragma once

#include "src/lang/parser.hpp"
#include "src/lang/program.hpp"

namespace ima2ui::lang {

/// Decides what each name and call of a statement means, and checks its arguments against the surface's catalog.
Statement bind(ParsedStatement written, const Surface& surface, const ClientOptions& options, std::size_t line,
               std::size_t position);

}  // namespace ima2ui::lang
