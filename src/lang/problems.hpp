#pragma once

#include "src/lang/program.hpp"

namespace ima2ui::lang {

Diagnostic skipped_line(std::string_view line, Severity severity);

/// What more text could have mended: unfinished statements, names that lead nowhere, and a missing root.
/// `violation` is the severity of what was understood all the same.
std::vector<Diagnostic> loose_ends(const Surface& surface, Severity violation, std::size_t most);

}  // namespace ima2ui::lang
