#pragma once

// Integers stay exact for as long as they fit into 64 bits. NaN stands for the result of arithmetic on text that is
// no number. It spreads through further arithmetic, shows as nothing, and leaves the language as no value.

#include <cmath>

#include "src/lang/budget.hpp"
#include "src/lang/term.hpp"

namespace ima2ui::lang {

inline bool is_nan(const Value& value) { return std::isnan(value.number()); }

/// A value as a number: NaN for text that is neither empty nor a number, 1 for true and 0 for other things.
Value number_of(const Value& value);
/// The same, and notes such text.
Value operand_of(const Value& value, Budget& budget);

/// These take numbers. The operators are those from `add` to `remainder`, and dividing by zero gives 0.
Value calculate(Operator operation, const Value& left, const Value& right);
Value negated(const Value& number);

}  // namespace ima2ui::lang
