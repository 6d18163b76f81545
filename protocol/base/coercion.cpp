#include "protocol/base/coercion.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <sstream>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::detail {
namespace {

/// Below this a double holds every integer.
constexpr double first_inexact = 0x1p53;

template <typename Integer>
Value integer_or(std::string_view text, double fallback) {
    Integer integer = 0;
    const char* end = text.data() + text.size();
    const auto [stop, problem] = std::from_chars(text.data(), end, integer);
    return problem == std::errc() && stop == end ? Value(integer) : Value(fallback);
}

}  // namespace

std::size_t number_length(std::string_view text) {
    const auto past_digits = [&](std::size_t from) {
        return std::min(text.find_first_not_of("0123456789", from), text.size());
    };
    const auto is_at = [&](std::size_t at, std::string_view signs) {
        return at < text.size() && signs.find(text[at]) != signs.npos;
    };
    const std::size_t start = is_at(0, "-") ? 1 : 0;
    const std::size_t point = past_digits(start);
    const std::size_t end = is_at(point, ".") ? past_digits(point + 1) : point;
    if (point == start && end <= point + 1) return 0;
    const std::size_t exponent = end + (is_at(end + 1, "+-") ? 2 : 1);
    return is_at(end, "eE") && past_digits(exponent) > exponent ? past_digits(exponent) : end;
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
#ifdef __cpp_lib_to_chars
    const char* end = text.data() + text.size();
    const auto [stop, problem] = std::from_chars(text.data(), end, number);
    if (problem != std::errc() || stop != end || !std::isfinite(number)) return std::nullopt;
#else
    // Apple's library has no from_chars for doubles.
    if (text.empty() || number_length(text) != text.size()) return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    if (!(stream >> number)) return std::nullopt;
#endif
    return number;
}

std::optional<double> to_number(const Value& value) {
    if (value.is_number() && std::isfinite(value.number())) return value.number();
    return value.is_string() ? parse_number(value.string()) : std::nullopt;
}

Value parse_exact_number(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    if (!number) return {};
    if (std::abs(*number) < first_inexact) return *number;
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    if (const std::size_t point = text.find_last_not_of('0'); text[point] == '.') text = text.substr(0, point);
    return *number < 0 ? integer_or<std::int64_t>(text, *number) : integer_or<std::uint64_t>(text, *number);
}

Value to_exact_number(const Value& value) {
    if (value.is_number() && std::isfinite(value.number())) return value;
    return value.is_string() ? parse_exact_number(value.string()) : Value();
}

std::optional<std::string> to_decimal(const Value& value) {
    const Value number = to_exact_number(value);
    if (!number.is_defined()) return std::nullopt;
    if (number.int64() || number.uint64()) return number.json();
    const std::string_view text = trimmed(value.string());
    if (!text.empty() && text.find_first_of(".eE") == npos)
        return (number.number() < 0 ? "-" : "") + std::string(text.substr(text.find_first_of("123456789")));
    // The shortest digits that round-trip. The longest, those of the least double, take 327 bytes.
    std::array<char, 400> buffer{};
    return std::string(buffer.data(),
                       std::to_chars(buffer.data(), &buffer.back(), number.number(), std::chars_format::fixed).ptr);
}

bool is_rounded_integer(std::string_view text, const Value& number) {
    if (std::abs(number.number()) < first_inexact || text.find_first_of(".eE") != npos) return false;
    const std::string written = number.json();
    const auto digits = [](std::string_view all) { return all.substr(all.find_first_of("123456789")); };
    return digits(written) != digits(text);
}

std::string rounded_integer_message(std::string_view text) {
    return "The number " + abridged(text) + " has too many digits to stay exact. Send it as a string.";
}

bool to_boolean(const Value& value) {
    if (value.is_string()) return std::ranges::equal(value.string(), std::string_view("true"), {}, to_lower);
    if (value.is_object()) return value["valid"].boolean();
    return !value.is_array() && is_truthy(value);
}

bool is_truthy(const Value& value) {
    switch (value.kind()) {
        case Value::Kind::undefined:
        case Value::Kind::null: return false;
        case Value::Kind::boolean: return value.boolean();
        case Value::Kind::number: return value.number() != 0 && !std::isnan(value.number());
        case Value::Kind::string: return !value.string().empty();
        default: return value["valid"].boolean(true);
    }
}

std::size_t utf16_length(std::string_view text) {
    std::size_t units = 0;
    for (const char c : text) {
        if (!is_continuation_byte(c)) units += static_cast<unsigned char>(c) >= 0xF0 ? 2 : 1;
    }
    return units;
}

}  // namespace ima2ui::detail
