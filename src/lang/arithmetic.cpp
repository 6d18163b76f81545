#include "src/lang/arithmetic.hpp"

#include <algorithm>
#include <limits>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::lang {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// One type for the signed and the unsigned.
struct Integer {
    bool is_negative;
    std::uint64_t magnitude;

    static std::optional<Integer> of(const Value& number) {
        if (const auto natural = number.uint64()) return Integer{false, *natural};
        if (const auto negative = number.int64()) return Integer{true, 0 - static_cast<std::uint64_t>(*negative)};
        return std::nullopt;
    }

    Value value() const {
        if (!is_negative) return magnitude;
        if (magnitude > std::uint64_t{1} << 63U) return -static_cast<double>(magnitude);
        return static_cast<std::int64_t>(0 - magnitude);
    }
};

/// Nothing if the result is no integer, or overflows.
std::optional<Integer> calculate_exactly(Operator operation, Integer left, Integer right) {
    constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
    const bool signs_differ = left.is_negative != right.is_negative;
    const std::uint64_t one = left.magnitude;
    const std::uint64_t other = right.magnitude;
    switch (operation) {
        case Operator::add:
            if (signs_differ)
                return one >= other ? Integer{left.is_negative, one - other} : Integer{right.is_negative, other - one};
            if (one > most - other) return std::nullopt;
            return Integer{left.is_negative, one + other};
        case Operator::subtract: return calculate_exactly(Operator::add, left, {!right.is_negative, other});
        case Operator::multiply:
            if (other != 0 && one > most / other) return std::nullopt;
            return Integer{signs_differ, one * other};
        case Operator::divide:
            if (other == 0 || one % other != 0) return std::nullopt;
            return Integer{signs_differ, one / other};
        default:
            if (other == 0) return std::nullopt;
            return Integer{left.is_negative, one % other};
    }
}

double calculate_nearly(Operator operation, double left, double right) {
    switch (operation) {
        case Operator::add: return left + right;
        case Operator::subtract: return left - right;
        case Operator::multiply: return left * right;
        case Operator::divide: return right == 0 ? 0 : left / right;
        default: return right == 0 ? 0 : std::fmod(left, right);
    }
}

}  // namespace

Value number_of(const Value& value) {
    if (value.is_number()) return value;
    if (detail::trimmed(value.string()).empty()) return value.boolean() ? 1 : 0;
    const Value number = detail::parse_exact_number(value.string());
    return number.is_defined() ? number : not_a_number;
}

Value operand_of(const Value& value, Budget& budget) {
    Value number = number_of(value);
    if (value.is_string() && is_nan(number)) budget.note_text_as_number();
    return number;
}

Value calculate(Operator operation, const Value& left, const Value& right) {
    if (is_nan(left) || is_nan(right)) return not_a_number;
    const double nearly = calculate_nearly(operation, left.number(), right.number());
    if (std::max({std::abs(left.number()), std::abs(right.number()), std::abs(nearly)}) < 0x1p53) return nearly;
    const auto one = Integer::of(left);
    const auto other = Integer::of(right);
    const auto exact = one && other ? calculate_exactly(operation, *one, *other) : std::nullopt;
    return exact ? exact->value() : nearly;
}

Value negated(const Value& number) { return calculate(Operator::multiply, number, -1); }

}  // namespace ima2ui::lang
