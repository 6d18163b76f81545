#pragma once

#include <ima2ui/property.hpp>

#include "src/agent/grammar/gbnf.hpp"

namespace ima2ui::agent::gbnf {

/// The quoted strings of a property's length, format or pattern. None if it has two of those, or a pattern with more
/// than characters, classes, groups and counts.
Expr strings_for(const Property& property, Rules& rules);
/// A quoted format string, whose only expressions are `path`.
Expr format_strings(const Expr& path, Rules& rules);

/// The words that start with an ASCII letter, go on with letters, digits and `signs`, and are none of `taken`. A
/// hyphen comes last among the signs.
Expr words_other_than(const std::vector<std::string>& taken, std::string_view signs, Rules& rules);

}  // namespace ima2ui::agent::gbnf
