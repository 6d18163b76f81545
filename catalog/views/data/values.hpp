#pragma once

// How data is written, ordered and searched for people to read.

#include <ima2ui/value.hpp>

#include <optional>

namespace ima2ui::views {

/// Nothing is an empty list, and any other value a list of one.
Value as_list(const Value& value);

/// With that many decimals, or else with up to `digits` significant ones; whole digits are never rounded away.
std::string number_text(double number, std::optional<int> decimals = std::nullopt, int digits = 6);
/// The same, but an integer of up to 64 bits, which may be an id, keeps all its digits.
std::string exact_text(const Value& number, std::optional<int> decimals = std::nullopt, int digits = 6);
/// With at least that many decimals, and with more where they are among the first six digits that count.
std::string padded_number_text(const Value& number, int decimals);
/// An amount for people to read: "12,480", "3.142".
std::string amount_text(double number);
/// The start of any value, as a string without line breaks. O(1) for a short string.
Value single_line(const Value& value);

/// Negative, zero or positive. It ignores ASCII case, and "rock2" comes before "rock10".
int compare_naturally(std::string_view left, std::string_view right);
/// It ignores case, in any script.
bool contains(std::string_view text, std::string_view part);

}  // namespace ima2ui::views
