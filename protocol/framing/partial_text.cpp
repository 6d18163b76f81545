#include "protocol/framing/partial_text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit <= 0xDBFF; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit <= 0xDFFF; }

std::size_t sequence_length(char lead) { return std::countl_one(static_cast<unsigned char>(lead)); }

void append_utf8(std::string& out, char32_t code) {
    const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(leads[more] | code >> (6 * more));
    for (unsigned i = more; i-- > 0;) out += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

/// The unit of a whole `\uXXXX`.
std::optional<char32_t> code_unit(std::string_view text) {
    std::uint16_t unit = 0;
    if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
    if (std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6) return std::nullopt;
    return unit;
}

bool begins_code_unit(std::string_view text) {
    constexpr std::string_view complete = "\\u0000";
    return text.size() < complete.size() && code_unit(std::string(text).append(complete.substr(text.size())));
}

}  // namespace

std::size_t valid_utf8_length(std::string_view text) {
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    std::size_t at = 0;
    while (at < text.size()) {
        if (is_ascii(text[at])) {
            ++at;
            continue;
        }
        const std::size_t length = sequence_length(text[at]);
        if (length < 2 || length > 4 || at + length > text.size()) break;
        char32_t code = static_cast<unsigned char>(text[at]) & (0x7FU >> length);
        for (const char c : text.substr(at + 1, length - 1)) {
            if (!is_continuation_byte(c)) return at;
            code = code << 6U | (static_cast<unsigned char>(c) & 0x3FU);
        }
        if (code < least[length] || code > 0x10FFFF || is_high_surrogate(code) || is_low_surrogate(code)) break;
        at += length;
    }
    return at;
}

std::size_t unfinished_utf8_length(std::string_view text) {
    for (std::size_t count = 1; count <= std::min<std::size_t>(3, text.size()); ++count) {
        const char c = text[text.size() - count];
        if (!is_continuation_byte(c)) return sequence_length(c) > count ? count : 0;
    }
    return 0;
}

std::optional<std::size_t> append_escape(std::string& out, std::string_view text) {
    constexpr std::string_view letters = "\"\\/bfnrt'";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t'";
    if (text.size() < 2 || begins_code_unit(text)) return 0;
    if (const std::size_t known = letters.find(text[1]); known != std::string_view::npos) {
        out += meanings[known];
        return 2;
    }
    const std::optional<char32_t> unit = code_unit(text);
    if (!unit) return std::nullopt;
    if (is_high_surrogate(*unit)) {
        if (begins_code_unit(text.substr(6))) return 0;
        if (const auto low = code_unit(text.substr(6)); low && is_low_surrogate(*low)) {
            append_utf8(out, 0x10000 + ((*unit - 0xD800) << 10U) + (*low - 0xDC00));
            return 12;
        }
    }
    append_utf8(out, is_high_surrogate(*unit) || is_low_surrogate(*unit) ? replacement_character : *unit);
    return 6;
}

std::string_view showable_part(std::string_view text) {
    for (const std::string_view scheme : {"http://", "https://", "data:"}) {
        if (text.starts_with(scheme) || scheme.starts_with(text)) return {};
    }
    return text.substr(0, valid_utf8_length(text));
}

}  // namespace ima2ui::detail
