#pragma once

// How the language converts and compares values. It is JavaScript's way, except that texts which are both numbers
// compare as numbers.

#include "src/lang/arithmetic.hpp"

namespace ima2ui::lang {

/// Undefined would leave a hole in an array, or remove what it is written over.
inline Value or_null(Value value) { return value.is_defined() ? std::move(value) : nullptr; }

bool is_true(const Value& value);
/// For a setting, such as a period. 0 for what is no number.
double as_number(const Value& value);
/// Null gives nothing, and an array its items with commas between them. It gives up soon after `max_size`.
void append_text(std::string& out, const Value& value, std::size_t max_size);

/// For the operators from `equal` to `at_least`.
bool compare(Operator comparison, const Value& left, const Value& right, Budget& budget);

/// A member of an object, or the `length` or an item of an array or a string.
Value member_of(const Value& owner, std::string_view name);

}  // namespace ima2ui::lang
