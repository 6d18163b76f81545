#pragma once

// The little of Unicode that breaking lines and choosing fonts takes, without its tables.

#include "protocol/base/unicode.hpp"

namespace ima2ui::text {

using detail::append_character;
using detail::Character;
using detail::first_character;
using detail::replacement_character;

/// The last character of valid UTF-8 that is not empty.
char32_t last_character(std::string_view text);
/// Valid UTF-8, with "\n" for every kind of line end and no other control character than the tab.
std::string cleaned(std::string_view text);

/// Joiners, variation selectors, direction marks and the like, which have no glyph.
bool is_invisible(char32_t code);
/// An accent or another mark that belongs to the character before it.
bool is_mark(char32_t code);
/// Of a script whose letters join, change places or run from right to left.
bool needs_shaping(char32_t code);
/// Chinese, Japanese or Korean, with their punctuation.
bool is_cjk(char32_t code);
bool is_cjk_punctuation(char32_t code);
bool is_right_to_left(char32_t code);
/// Drawn in colour, even without U+FE0F after it.
bool is_emoji(char32_t code);

/// What a reader takes for one character: a letter with its accents, a flag, or a family joined from several emoji.
struct Cluster {
    std::string_view text;
    char32_t base = 0;
    bool has_marks = false;
    bool is_emoji = false;
};

Cluster first_cluster(std::string_view text);

/// Finds where a line may break, cluster by cluster. It follows the main rules of UAX #14, and keeps Korean words
/// whole.
class BreakFinder {
public:
    bool may_break_before(const Cluster& cluster);

private:
    char32_t previous_ = U'\n';
    bool was_wide_ = false;
    std::size_t word_length_ = 0;
};

}  // namespace ima2ui::text
