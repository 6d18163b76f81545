#pragma once

#include <ima2ui/value.hpp>

#include <optional>

namespace ima2ui::detail {

/// A finite decimal number that fills the text, white space aside.
std::optional<double> parse_number(std::string_view text);
/// A number, or a string that is one.
std::optional<double> to_number(const Value& value);
/// JavaScript's truthiness, except that a validation result counts as its `valid`.
bool is_truthy(const Value& value);
/// A string's length as JavaScript counts it, in UTF-16 units.
std::size_t utf16_length(std::string_view text);

}  // namespace ima2ui::detail
