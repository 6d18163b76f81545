#include "renderer/text/unicode.hpp"

#include <algorithm>
#include <initializer_list>

#include "protocol/base/characters.hpp"

namespace ima2ui::text {
namespace {

constexpr char32_t zero_width_joiner = 0x200D;
constexpr char32_t text_selector = 0xFE0E;
constexpr char32_t emoji_selector = 0xFE0F;
constexpr char32_t keycap = 0x20E3;
/// The longest emoji has 35 bytes. A pile of accents beyond this goes on in a cluster of its own.
constexpr std::size_t most_cluster_bytes = 64;

struct Range {
    char32_t first;
    char32_t last;
};

/// The ranges ascend.
bool is_in(char32_t code, std::initializer_list<Range> ranges) {
    for (const Range range : ranges) {
        if (code <= range.last) return code >= range.first;
    }
    return false;
}

bool is_one_of(char32_t code, std::u32string_view set) { return set.find(code) != std::u32string_view::npos; }
bool is_flag_letter(char32_t code) { return is_in(code, {{0x1F1E6, 0x1F1FF}}); }
bool is_skin_tone(char32_t code) { return is_in(code, {{0x1F3FB, 0x1F3FF}}); }
bool is_pictograph(char32_t code) { return is_in(code, {{0x2190, 0x2BFF}, {0x1F000, 0x1FAFF}}); }

/// Chinese and Japanese, which may break between any two characters.
bool is_ideographic(char32_t code) {
    return is_in(
        code,
        {{0x2E80, 0x312F}, {0x3190, 0xA4CF}, {0xF900, 0xFAFF}, {0xFE30, 0xFE4F}, {0xFF00, 0xFF9F}, {0x20000, 0x3FFFF}});
}

bool is_glue(char32_t code) { return is_one_of(code, U"\u00A0\u2007\u202F"); }

bool cannot_start_line(char32_t code) {
    return is_one_of(code,
                     U"!%),.:;?]}’”…‥、。々〉》」』】〕〗〙〜ゝゞ・ーヽヾ！％），．：；？］｝～｡｣､"
                     U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ");
}

bool cannot_end_line(char32_t code) { return is_one_of(code, U"$([{£¥‘“〈《「『【〔〖〘（［｛＄￥｢"); }

}  // namespace

char32_t last_character(std::string_view text) {
    std::size_t start = text.size() - 1;
    while (start > 0 && detail::is_continuation_byte(text[start])) --start;
    return first_character(text.substr(start)).code;
}

std::string cleaned(std::string_view text) {
    std::string clean;
    clean.reserve(text.size());
    if (text.starts_with("\uFEFF")) text.remove_prefix(3);
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        text.remove_prefix(size);
        if (code == '\r' && text.starts_with('\n')) continue;
        if (is_in(code, {{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}})) {
            clean += '\n';
        } else {
            const bool is_control = code != '\t' && is_in(code, {{0, 0x1F}, {0x7F, 0x9F}});
            append_character(clean, is_control ? replacement_character : code);
        }
    }
    return clean;
}

bool is_cjk(char32_t code) {
    return is_ideographic(code) || is_in(code, {{0x1100, 0x11FF}, {0x3130, 0x318F}, {0xAC00, 0xD7FF}});
}

bool is_cjk_punctuation(char32_t code) {
    return is_in(code, {{0x3001, 0x3004},
                        {0x3008, 0x3020},
                        {0x3030, 0x3030},
                        {0x30FB, 0x30FB},
                        {0xFE30, 0xFE6F},
                        {0xFF01, 0xFF0F},
                        {0xFF1A, 0xFF20},
                        {0xFF3B, 0xFF40},
                        {0xFF5B, 0xFF65}});
}

bool is_invisible(char32_t code) {
    return is_in(code, {{0xAD, 0xAD},
                        {0x34F, 0x34F},
                        {0x61C, 0x61C},
                        {0x180B, 0x180F},
                        {0x200B, 0x200F},
                        {0x202A, 0x202E},
                        {0x2060, 0x206F},
                        {0xFE00, 0xFE0F},
                        {0xFEFF, 0xFEFF},
                        {0xE0000, 0xE0FFF}});
}

bool is_mark(char32_t code) {
    return is_in(code, {{0x300, 0x36F},
                        {0x483, 0x489},
                        {0x1160, 0x11FF},
                        {0x1AB0, 0x1AFF},
                        {0x1DC0, 0x1DFF},
                        {0x20D0, 0x20FF},
                        {0x3099, 0x309A},
                        {0xFE20, 0xFE2F}});
}

bool needs_shaping(char32_t code) {
    return is_in(code, {{0x590, 0xE3E},
                        {0xE40, 0x109F},
                        {0x1700, 0x18AF},
                        {0x1900, 0x1C4F},
                        {0xA800, 0xAAFF},
                        {0xFB1D, 0xFDFF},
                        {0xFE70, 0xFEFE}});
}

bool is_right_to_left(char32_t code) {
    return is_in(
        code,
        {{0x590, 0x8FF}, {0x200F, 0x200F}, {0xFB1D, 0xFDFF}, {0xFE70, 0xFEFE}, {0x10800, 0x10FFF}, {0x1E800, 0x1EFFF}});
}

bool is_emoji(char32_t code) {
    return is_in(code, {{0x231A, 0x231B},
                        {0x23E9, 0x23EC},
                        {0x23F0, 0x23F0},
                        {0x23F3, 0x23F3},
                        {0x25FD, 0x25FE},
                        {0x2614, 0x2615},
                        {0x2648, 0x2653},
                        {0x1F004, 0x1F004},
                        {0x1F0CF, 0x1F0CF},
                        {0x1F18E, 0x1F19A},
                        {0x1F1E6, 0x1F64F},
                        {0x1F680, 0x1F6FF},
                        {0x1F7E0, 0x1F7F0},
                        {0x1F90C, 0x1F9FF},
                        {0x1FA70, 0x1FAFF}}) ||
           (is_pictograph(code) &&
            is_one_of(code, U"♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕"));
}

Cluster first_cluster(std::string_view text) {
    const auto [base, base_size] = first_character(text);
    Cluster cluster{.base = base, .is_emoji = is_emoji(base)};
    std::size_t size = base_size;
    const bool takes_marks = base != '\n' && base != '\t' && base != ' ';
    for (char32_t previous = base; takes_marks && size < std::min(text.size(), most_cluster_bytes);) {
        const auto [code, code_size] = first_character(text.substr(size));
        if (code < 0xAD || code == 0x200B) break;
        const bool joins_emoji = (is_pictograph(base) && is_skin_tone(code)) ||
                                 (is_pictograph(base) && previous == zero_width_joiner && is_pictograph(code)) ||
                                 (size == base_size && is_flag_letter(base) && is_flag_letter(code));
        if (joins_emoji || code == keycap || (code == emoji_selector && base > 'z')) {
            cluster.is_emoji = true;
        } else if (code == text_selector) {
            cluster.is_emoji = false;
        } else if (!is_invisible(code)) {
            if (!is_mark(code)) break;
            cluster.has_marks = true;
        }
        size += code_size;
        previous = code;
    }
    cluster.text = text.substr(0, size);
    return cluster;
}

bool BreakFinder::may_break_before(const Cluster& cluster) {
    const char32_t before = previous_;
    const char32_t after = cluster.base;
    const bool is_wide = cluster.is_emoji || is_ideographic(after);
    const bool is_beside_wide = is_wide || was_wide_;
    const std::size_t length = word_length_;
    previous_ = after;
    was_wide_ = is_wide;
    const bool is_gap = after == ' ' || after == '\t' || after == '\n';
    word_length_ = is_gap ? 0 : length + 1;

    if (is_gap) return false;
    if (length == 0 || before == 0x200B) return true;
    if (is_beside_wide)
        return !cannot_start_line(after) && !cannot_end_line(before) && !is_glue(before) && !is_glue(after);
    // A sign, a date and "km/h" stay whole. A compound, a path and an address break after their separators.
    constexpr std::size_t short_word = 8;
    const bool is_letter = after >= 0xC0 || detail::is_letter(static_cast<char>(after));
    switch (before) {
        case '-':
        case 0x2010: return is_letter && length > 2;
        case 0x2013:
        case 0x2014: return is_letter;
        case '/':
        case '\\':
        case '?':
        case '&': return is_letter && length > short_word && !cannot_start_line(after);
        default: return false;
    }
}

}  // namespace ima2ui::text
