#include "catalog/views/data/values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "protocol/base/case_folding.hpp"
#include "protocol/base/json_writer.hpp"
#include "protocol/base/number_format.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"

namespace ima2ui::views {
namespace {

/// More than a row or a tooltip has room for.
constexpr std::size_t line_bytes = 1000;

using detail::is_digit;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }
int folded(char c) { return static_cast<unsigned char>(detail::to_lower(c)); }

/// Takes the leading digits off a text, and gives them without their zeros.
std::string_view take_number(std::string_view& text) {
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits.substr(std::min(count, digits.find_first_not_of('0')));
}

}  // namespace

Value as_list(const Value& value) {
    return value.is_array() ? value : value.is_nothing() ? Value::array() : Value::array({value});
}

std::string number_text(double number, std::optional<int> decimals, int digits) {
    std::array<char, 48> text{};
    const bool is_fixed = std::abs(number) < 1e15 && (decimals || std::abs(number) >= std::pow(10, digits - 1));
    const auto written = std::to_chars(text.data(), text.data() + text.size(), number + 0.0,
                                       is_fixed ? std::chars_format::fixed : std::chars_format::general,
                                       is_fixed ? std::clamp(decimals.value_or(0), 0, 15) : digits);
    return {text.data(), written.ptr};
}

std::string exact_text(const Value& number, std::optional<int> decimals, int digits) {
    if (std::abs(number.number()) < 1e15 || (!number.int64() && !number.uint64()))
        return number_text(number.number(), decimals, digits);
    const auto zeros = static_cast<std::size_t>(std::clamp(decimals.value_or(0), 0, 15));
    return number.json() + (zeros > 0 ? "." + std::string(zeros, '0') : "");
}

std::string padded_number_text(const Value& number, int decimals) {
    if (std::abs(number.number()) >= 1e15) return number.text();
    const std::string fixed = number_text(number.number(), decimals);
    const std::string significant = number_text(number.number());
    const std::size_t point = significant.find('.');
    const bool has_more = significant.find('e') != std::string::npos ||
                          (point != std::string::npos && std::cmp_greater(significant.size() - point - 1, decimals));
    return has_more ? significant : fixed;
}

std::string amount_text(double number) {
    const bool is_long = std::abs(number) >= 100 && std::abs(number) < 1e15;
    return is_long ? detail::format_number(std::round(number * 100) / 100, {}) : number_text(number, std::nullopt, 4);
}

Value single_line(const Value& value) {
    if (value.is_number()) return exact_text(value, std::nullopt, 15);
    const std::string_view given = value.string();
    if (value.is_string() && given.size() <= line_bytes && std::ranges::none_of(given, is_control)) return value;
    std::string text(given.substr(0, line_bytes + 4));
    if (!value.is_string() && !value.is_nothing()) detail::append_json(text, value, line_bytes + 4);
    std::ranges::replace_if(text, is_control, ' ');
    return detail::abridged(text, line_bytes);
}

int compare_naturally(std::string_view left, std::string_view right) {
    while (!left.empty() && !right.empty()) {
        if (is_digit(left[0]) && is_digit(right[0])) {
            const std::string_view one = take_number(left);
            const std::string_view other = take_number(right);
            if (one.size() != other.size()) return one.size() < other.size() ? -1 : 1;
            if (one != other) return one.compare(other);
            continue;
        }
        if (const int difference = folded(left[0]) - folded(right[0]); difference != 0) return difference;
        left.remove_prefix(1);
        right.remove_prefix(1);
    }
    return static_cast<int>(!left.empty()) - static_cast<int>(!right.empty());
}

bool contains(std::string_view text, std::string_view part) {
    // A longer part would make the search quadratic, and no row shows that much.
    part = part.substr(0, detail::valid_utf8_length(part.substr(0, 256)));
    if (!std::ranges::all_of(text, detail::is_ascii) || !std::ranges::all_of(part, detail::is_ascii))
        return detail::case_folded(text).find(detail::case_folded(part)) != std::string::npos;
    return part.empty() || !std::ranges::search(text, part, {}, folded, folded).empty();
}

}  // namespace ima2ui::views
