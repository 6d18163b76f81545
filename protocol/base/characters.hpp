#pragma once

// Character classes that do not depend on the host's C locale, as those of <cctype> do.

#include <string>
#include <string_view>

namespace ima2ui::detail {

constexpr std::size_t npos = std::string_view::npos;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// Code that is copied from a web page has these for spaces.
constexpr std::string_view no_break_space = "\xC2\xA0";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_upper(c) || (c >= 'a' && c <= 'z'); }
constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }
/// Every character beyond ASCII counts as a letter, which is wider than UAX #31.
constexpr bool is_identifier_part(char c) { return is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return is_letter(c) && !is_upper(c) ? static_cast<char>(c - 'a' + 'A') : c; }

inline std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = to_lower(c);
    return result;
}

constexpr bool is_identifier(std::string_view name) {
    for (const char c : name) {
        if (!is_identifier_part(c)) return false;
    }
    return !name.empty() && !is_digit(name[0]);
}

constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

}  // namespace ima2ui::detail
