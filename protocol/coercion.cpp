#include "protocol/coercion.hpp"

#include <charconv>
#include <cmath>

#include "protocol/characters.hpp"

namespace ima2ui::detail {

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, problem] = std::from_chars(text.data(), end, number);
    if (problem != std::errc() || stop != end || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<double> to_number(const Value& value) {
    if (value.is_number() && std::isfinite(value.number())) return value.number();
    return value.is_string() ? parse_number(value.string()) : std::nullopt;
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
