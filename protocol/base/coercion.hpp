#pragma once

#include <ima2ui/value.hpp>

#include <optional>

namespace ima2ui::detail {

/// The length of the decimal number at the start of the text, such as "-1.5e3" or ".5". 0 if there is none.
std::size_t number_length(std::string_view text);
/// A finite decimal number that fills the text, white space aside.
std::optional<double> parse_number(std::string_view text);
/// A number, or a string that is one.
std::optional<double> to_number(const Value& value);
/// These two keep all 64 bits of an integer. They give undefined for what is no number.
Value parse_exact_number(std::string_view text);
Value to_exact_number(const Value& value);
/// A number in decimal digits, with no exponent: "-1234.5". An integer loses none, not even one in a long text.
std::optional<std::string> to_decimal(const Value& value);
/// Whether `text` is an integer too long for 64 bits, and `number`, which was read from it, is another.
bool is_rounded_integer(std::string_view text, const Value& number);
/// The sentence that says so.
std::string rounded_integer_message(std::string_view text);

/// A2UI's rule: of texts only "true", in any case, is true, and of numbers all but 0. Arrays and objects are false,
/// except for a validation result whose `valid` is the boolean true.
bool to_boolean(const Value& value);
/// JavaScript's truthiness, for OpenUI Lang, except that a validation result counts as its `valid`.
bool is_truthy(const Value& value);
/// A string's length as JavaScript counts it, in UTF-16 units.
std::size_t utf16_length(std::string_view text);

}  // namespace ima2ui::detail
