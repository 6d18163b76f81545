#include "src/agent/grammar/numbers.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::agent::gbnf {
namespace {

/// With its decimals, such a number is still exact as a double.
constexpr double largest_bounded = 999'999'999'999;
constexpr std::size_t most_bounded_decimals = 3;

Expr digit_between(char low, char high) { return low > high ? Expr() : Expr{'[', low, '-', high, ']'}; }

std::string with_digits(std::string numeral, char digit) {
    std::ranges::replace_if(numeral, [](char c) { return c != '.'; }, digit);
    return numeral;
}

/// Both numerals have the same length, and their point in the same place.
Expr numerals_between(const std::string& low, const std::string& high) {
    if (low == high) return literal(low);
    const std::string low_rest = low.substr(1);
    const std::string high_rest = high.substr(1);
    if (low[0] == high[0]) return sequence({literal(low.substr(0, 1)), numerals_between(low_rest, high_rest)});

    const std::string zeros = with_digits(low_rest, '0');
    const std::string nines = with_digits(low_rest, '9');
    const bool takes_all_of_low = low_rest == zeros;
    const bool takes_all_of_high = high_rest == nines;
    std::vector<Expr> middle{digit_between(takes_all_of_low ? low[0] : static_cast<char>(low[0] + 1),
                                           takes_all_of_high ? high[0] : static_cast<char>(high[0] - 1))};
    for (const char c : low_rest) middle.emplace_back(c == '.' ? literal(".") : "[0-9]");
    return either({takes_all_of_low ? Expr() : numerals_between(low, low[0] + nines), sequence(middle),
                   takes_all_of_high ? Expr() : numerals_between(high[0] + zeros, high)});
}

std::string numeral_of(std::int64_t units, std::size_t decimals) {
    std::string digits = std::to_string(units);
    if (decimals == 0) return digits;
    if (digits.size() <= decimals) digits.insert(0, decimals + 1 - digits.size(), '0');
    return digits.insert(digits.size() - decimals, ".");
}

/// The bounds are not negative, and count in units of the last decimal.
Expr magnitudes_between(std::int64_t low, std::int64_t high, std::size_t decimals) {
    std::vector<Expr> lengths;
    for (std::int64_t longest = 9; low <= high; longest = longest * 10 + 9) {
        if (longest < low || std::to_string(longest).size() <= decimals) continue;
        lengths.push_back(numerals_between(numeral_of(low, decimals), numeral_of(std::min(high, longest), decimals)));
        low = longest + 1;
    }
    return either(lengths);
}

Expr numbers_between(double minimum, double maximum, std::size_t decimals) {
    const double scale = std::pow(10, decimals);
    const auto units = [&](double bound) -> std::int64_t {
        return std::llround(std::clamp(bound, -largest_bounded, largest_bounded) * scale);
    };
    const auto value = [&](std::int64_t count) { return static_cast<double>(count) / scale; };
    const std::int64_t low = units(minimum) + (value(units(minimum)) < minimum ? 1 : 0);
    const std::int64_t high = units(maximum) - (value(units(maximum)) > maximum ? 1 : 0);
    if (minimum > largest_bounded || maximum < -largest_bounded) return {};
    return either({magnitudes_between(std::max<std::int64_t>(low, 0), high, decimals),
                   sequence({literal("-"), magnitudes_between(std::max<std::int64_t>(-high, 1), -low, decimals)})});
}

}  // namespace

Expr numbers_for(const Property& property, Rules& rules) {
    const bool is_whole = property.type == Type::integer;
    if (std::isinf(property.maximum) && (std::isinf(property.minimum) || property.minimum == 0)) {
        const Expr sign = property.minimum == 0 ? empty_text : R"("-"?)";
        const Expr whole = sequence({sign, rules.add("digits", R"("0" | [1-9] [0-9]{0,14})")});
        return is_whole ? rules.add("integer", whole) : rules.add("number", whole + R"( ("." [0-9]{1,8})?)");
    }
    std::vector<Expr> options;
    for (std::size_t decimals = 0; decimals <= (is_whole ? 0 : most_bounded_decimals); ++decimals)
        options.push_back(numbers_between(property.minimum, property.maximum, decimals));
    return rules.add("range", either(options));
}

}  // namespace ima2ui::agent::gbnf
