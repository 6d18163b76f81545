#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/value.hpp>

namespace ima2ui::detail {

/// Splits the text of a `formatString` into an array of parts: literals, and bindings and calls as 1.0 spells them.
Result<Value> parse_format_string(std::string_view text, const Limits& limits);

/// The grammar takes such a word for a number. We read one that goes on with other letters, as "2fa" does, as a path.
bool starts_like_number(std::string_view word);

}  // namespace ima2ui::detail
