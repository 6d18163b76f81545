#pragma once

// UTF-8, UTF-16's surrogates, and the escapes of JSON's strings.

#include <optional>
#include <string>
#include <string_view>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {

constexpr char32_t replacement_character = 0xFFFD;

constexpr char32_t first_high_surrogate = 0xD800;
constexpr char32_t first_low_surrogate = 0xDC00;
constexpr bool is_high_surrogate(char32_t code) { return (code & ~0x3FFU) == first_high_surrogate; }
constexpr bool is_low_surrogate(char32_t code) { return (code & ~0x3FFU) == first_low_surrogate; }
constexpr bool is_surrogate(char32_t code) { return is_high_surrogate(code) || is_low_surrogate(code); }
constexpr char32_t from_surrogates(char32_t high, char32_t low) {
    return 0x10000 + ((high - first_high_surrogate) << 10U) + (low - first_low_surrogate);
}

struct Character {
    char32_t code = 0;
    std::size_t size = 0;
};

/// The first character of a text that is not empty. A byte that is not UTF-8 counts as U+FFFD. This and the next are
/// inline because text layout calls them for each character.
inline Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1};
    constexpr Character invalid{replacement_character, 1};
    const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || size > text.size()) return invalid;
    char32_t code = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        if (!is_continuation_byte(text[i])) return invalid;
        code = code << 6U | (static_cast<unsigned char>(text[i]) & 0x3FU);
    }
    const bool is_overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    return is_overlong || code > 0x10FFFF || is_surrogate(code) ? invalid : Character{code, size};
}

inline void append_character(std::string& text, char32_t code) {
    const unsigned rest = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(rest == 0 ? code : (0xFF80U >> rest) | (code >> (6 * rest)));
    for (unsigned i = rest; i-- > 0;) text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

std::size_t count_characters(std::string_view text);
/// The length of the longest prefix that is whole and valid UTF-8.
std::size_t valid_utf8_length(std::string_view text);
/// How many bytes at the end begin a UTF-8 sequence without finishing it.
std::size_t unfinished_utf8_length(std::string_view text);

constexpr std::size_t escaped_unit_size = 6;
/// The UTF-16 unit of a whole `\uXXXX` at the start of the text.
std::optional<char32_t> escaped_unit(std::string_view text);
/// Decodes the escape at the start of `text`, which is one of JSON's or `\'`, and gives its length: 0 if more text is
/// needed to tell, and nothing if it is no escape. Half of a surrogate pair becomes U+FFFD.
std::optional<std::size_t> append_escape(std::string& out, std::string_view text);

}  // namespace ima2ui::detail
