#include "protocol/base/unicode.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>

namespace ima2ui::detail {
namespace {

/// The text ends where it may yet become a `\uXXXX`.
bool is_cut_unit(std::string_view text) {
    constexpr std::string_view whole = "\\u0000";
    return text.size() < whole.size() && escaped_unit(std::string(text).append(whole.substr(text.size())));
}

}  // namespace

std::size_t count_characters(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation_byte));
}

std::size_t valid_utf8_length(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size()) {
        const auto [code, size] = first_character(text.substr(at));
        if (code == replacement_character && size == 1) break;
        at += size;
    }
    return at;
}

std::size_t unfinished_utf8_length(std::string_view text) {
    for (std::size_t count = 1; count <= std::min<std::size_t>(3, text.size()); ++count) {
        const char c = text[text.size() - count];
        const std::size_t whole_length = std::countl_one(static_cast<unsigned char>(c));
        if (!is_continuation_byte(c)) return whole_length > count ? count : 0;
    }
    return 0;
}

std::optional<char32_t> escaped_unit(std::string_view text) {
    if (text.size() < escaped_unit_size || !text.starts_with("\\u")) return std::nullopt;
    std::uint16_t unit = 0;
    const char* end = text.data() + escaped_unit_size;
    if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
    return unit;
}

std::optional<std::size_t> append_escape(std::string& out, std::string_view text) {
    constexpr std::string_view letters = "\"\\/bfnrt'";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t'";
    if (text.size() < 2 || is_cut_unit(text)) return 0;
    if (const std::size_t known = letters.find(text[1]); known != npos) {
        out += meanings[known];
        return 2;
    }
    const std::optional<char32_t> unit = escaped_unit(text);
    if (!unit) return std::nullopt;
    if (is_high_surrogate(*unit)) {
        const std::string_view next = text.substr(escaped_unit_size);
        if (is_cut_unit(next)) return 0;
        if (const char32_t low = escaped_unit(next).value_or(0); is_low_surrogate(low)) {
            append_character(out, from_surrogates(*unit, low));
            return 2 * escaped_unit_size;
        }
    }
    append_character(out, is_surrogate(*unit) ? replacement_character : *unit);
    return escaped_unit_size;
}

}  // namespace ima2ui::detail
