#include "protocol/framing/markup.hpp"

#include <algorithm>
#include <array>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

using Match = Lookahead::Match;

struct TagPair {
    std::string_view opener;
    std::string_view closer;
    Tag::Kind kind;
};

/// An opener without its '>' may have attributes.
constexpr std::array<TagPair, 13> tag_pairs{{
    {"<a2ui", "</a2ui>", Tag::Kind::block},
    {"<a2ui-json", "</a2ui-json>", Tag::Kind::json_block},
    {"<a2a_datapart_json>", "</a2a_datapart_json>", Tag::Kind::json_block},
    {"<openui>", "</openui>", Tag::Kind::statement_block},
    {"<think>", "</think>", Tag::Kind::reasoning},
    {"<thinking>", "</thinking>", Tag::Kind::reasoning},
    {"<thought>", "</thought>", Tag::Kind::reasoning},
    {"<reasoning>", "</reasoning>", Tag::Kind::reasoning},
    {"<seed:think>", "</seed:think>", Tag::Kind::reasoning},
    {"[THINK]", "[/THINK]", Tag::Kind::reasoning},
    {"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>", Tag::Kind::reasoning},
    {"<content", "</content>", Tag::Kind::stored_content},
    {"<context>", "</context>", Tag::Kind::stored_context},
}};

/// The length of an opener whose name has matched: 0 if it is none after all, and npos if more must come.
std::size_t length_with_attributes(Lookahead ahead, std::size_t name_length) {
    if (ahead.awaits(name_length)) return npos;
    if (ahead.text.substr(name_length).find_first_of(" >") != 0) return 0;
    const std::size_t end = ahead.text.find_first_of("<>\n", name_length);
    if (ahead.awaits(end)) return npos;
    return end != npos && ahead.text[end] == '>' ? end + 1 : 0;
}

/// Past spaces, which code that was copied from a web page has as no-break ones. Npos if more must come.
std::size_t past_spaces(Lookahead ahead, std::size_t at) {
    while (at < ahead.text.size()) {
        const Match no_break = ahead.from(at).starts_with(no_break_space);
        if (no_break == Match::undecided) return npos;
        if (no_break == Match::no && ahead.text[at] != ' ' && ahead.text[at] != '\t') break;
        at += no_break == Match::yes ? no_break_space.size() : 1;
    }
    return ahead.awaits(at) ? npos : at;
}

/// Of `name`, `$name`, `$/a/path` or `$"/a path"`.
std::size_t target_length(std::string_view text) {
    // Prose in a script that has no spaces must not be held back for long.
    constexpr std::size_t longest_name = 64;
    if (text.starts_with("$\"")) return std::min(text.find_first_of("\"\n", 2), text.size() - 1) + 1;
    const bool is_path = text.starts_with("$/");
    const std::size_t start = text.starts_with('$') ? 1 : 0;
    std::size_t end = start;
    while (end < text.size() && (is_identifier_part(text[end]) || (is_path && text[end] == '/')) &&
           !text.substr(end).starts_with(no_break_space)) {
        ++end;
    }
    return end > start && (is_digit(text[start]) || (!is_path && end > longest_name)) ? 0 : end;
}

}  // namespace

Tag tag_at(Lookahead ahead) {
    Tag found;
    for (const TagPair& pair : tag_pairs) {
        const Match closer = ahead.starts_with(pair.closer);
        if (closer == Match::yes) return {pair.kind, true, pair.closer.size(), pair.closer};
        const Match opener = ahead.starts_with(pair.opener);
        std::size_t length = opener == Match::yes ? pair.opener.size() : 0;
        if (length > 0 && pair.kind != Tag::Kind::reasoning && !pair.opener.ends_with('>'))
            length = length_with_attributes(ahead, length);
        if (closer == Match::undecided || opener == Match::undecided || length == npos) {
            found.kind = Tag::Kind::undecided;
        } else if (length > 0) {
            return {pair.kind, false, length, pair.closer};
        }
    }
    return found;
}

Backticks backticks_at(Lookahead ahead) {
    constexpr std::size_t longest_fence = 24;
    const std::string_view text = ahead.text.substr(0, longest_fence);
    Backticks found{.count = std::min(text.find_first_not_of('`'), text.size())};
    std::size_t end = found.count;
    while (found.is_fence() && end < text.size() && is_ascii(text[end]) &&
           (is_identifier_part(text[end]) || text[end] == '-' || text[end] == '+')) {
        ++end;
    }
    const std::size_t next = ahead.text.find_first_not_of(" \t", end);
    found.is_undecided = end > found.count ? ahead.awaits(next) : ahead.awaits(end);
    // In "```root = …" the word is already the content.
    if (next == npos || std::string_view("\n[{<").find(ahead.text[next]) != npos)
        found.language = text.substr(found.count, end - found.count);
    return found;
}

LineStart line_start_at(Lookahead ahead) {
    using Kind = LineStart::Kind;
    const std::size_t indent = past_spaces(ahead, 0);
    if (indent == npos) return {Kind::undecided};
    ahead = ahead.from(indent);
    const std::string_view content = ahead.text;
    if (content.empty() || content[0] == '\n') return {Kind::blank};
    for (const std::string_view mark : {"#", "//", "/*", "-- ", "<!--"}) {
        const Match match = ahead.starts_with(mark);
        if (match != Match::no) return {match == Match::yes ? Kind::comment : Kind::undecided, content, mark};
    }
    const std::string_view name = content.substr(0, target_length(content));
    if (name.empty()) return {Kind::other, content};
    const std::size_t sign = past_spaces(ahead, name.size());
    if (sign == npos) return {Kind::undecided};
    const std::string_view rest = content.substr(sign);
    if (rest.starts_with('(') && sign == name.size() && name[0] != '$') return {Kind::call, content, name};
    if (!rest.starts_with('=')) return {Kind::other, content};
    if (ahead.awaits(sign + 1)) return {Kind::undecided};
    return {rest.starts_with("==") || rest.starts_with("=>") ? Kind::other : Kind::assignment, content, name};
}

}  // namespace ima2ui::detail
