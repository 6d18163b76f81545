#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/value.hpp>

#include <cstdio>
#include <span>

namespace ima2ui::app {

/// With control characters spelled out, so that a stream cannot steer the terminal or forge a line.
std::string printable(std::string_view text);

/// One a line, as `file:line: severity: message`.
std::string problems_as_text(std::string_view file, std::span<const Diagnostic> problems);
void print_problems(std::FILE* out, std::string_view file, std::span<const Diagnostic> problems);

/// A terminal would obey control characters, so all but the line break and the tab are escaped. In JSON and in Express
/// they stand only in strings, whose meaning that keeps.
void print(std::FILE* out, std::string_view text);

}  // namespace ima2ui::app
