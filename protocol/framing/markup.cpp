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

    /// Upstream reads a block's tags as HTML does: with any white space in them, and attributes that have no value.
    bool is_loose() const { return Tag{kind}.is_of_block(); }
};

/// An opener that is only a '<' and a name may have attributes. The letters of a tag may be of either case.
constexpr std::array<TagPair, 19> tag_pairs{{
    {"<a2ui", "</a2ui>", Tag::Kind::block},
    {"<a2ui-json", "</a2ui-json>", Tag::Kind::json_block},
    {"<a2a_datapart_json>", "</a2a_datapart_json>", Tag::Kind::json_block},
    {"<openui", "</openui>", Tag::Kind::statement_block},
    {"<think", "</think>", Tag::Kind::reasoning},
    {"<thinking", "</thinking>", Tag::Kind::reasoning},
    {"<thought", "</thought>", Tag::Kind::reasoning},
    {"<reasoning", "</reasoning>", Tag::Kind::reasoning},
    {"<scratchpad", "</scratchpad>", Tag::Kind::reasoning},
    {"<seed:think>", "</seed:think>", Tag::Kind::reasoning},
    {"[THINK]", "[/THINK]", Tag::Kind::reasoning},
    {"\xE2\x97\x81think\xE2\x96\xB7", "\xE2\x97\x81/think\xE2\x96\xB7", Tag::Kind::reasoning},
    {"<|start_thinking|>", "<|end_thinking|>", Tag::Kind::reasoning},
    {"<|begin_of_thought|>", "<|end_of_thought|>", Tag::Kind::reasoning},
    {"<|channel>thought", "<channel|>", Tag::Kind::reasoning},
    {"<|channel|>analysis", "<|channel|>final", Tag::Kind::reasoning},
    {"<|message|>", "<|return|>", Tag::Kind::control},
    {"<content", "</content>", Tag::Kind::stored_content},
    {"<context>", "</context>", Tag::Kind::stored_context},
}};

/// The length of an opener whose name has matched: 0 if it is none after all, and npos if more must come.
std::size_t length_with_attributes(Lookahead ahead, const TagPair& pair) {
    const std::size_t name_length = pair.opener.size();
    if (ahead.awaits(name_length)) return npos;
    if (ahead.text.substr(name_length).find_first_of(pair.is_loose() ? " \t\n>" : " >") != 0) return 0;
    std::size_t end = ahead.text.find_first_of("<>\n", name_length);
    // A bracket on a later line is the content of a block whose tag lacks its '>'.
    if (pair.is_loose() && end != npos) end = ahead.text.find_first_of("<>([{", end);
    if (ahead.awaits(end)) return npos;
    // One that closes itself has nothing in it.
    if (end == npos || ahead.text[end] != '>' || ahead.text[end - 1] == '/') return 0;
    // As in "<think of a name>", words that are no attributes make it no tag.
    const std::string_view attributes = trimmed(ahead.text.substr(name_length, end - name_length));
    return pair.is_loose() || attributes.empty() || attributes.find('=') != npos ? end + 1 : 0;
}

/// The same for a closer.
std::size_t closer_length(Lookahead ahead, const TagPair& pair) {
    const std::string_view start = pair.closer.substr(0, pair.closer.size() - (pair.is_loose() ? 1 : 0));
    const Match match = ahead.starts_with_tag(start);
    if (match != Match::yes) return match == Match::no ? 0 : npos;
    if (!pair.is_loose()) return start.size();
    const std::size_t end = ahead.text.find_first_not_of(" \t\n", start.size());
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

bool may_have_attributes(std::string_view opener) { return opener.find_first_of(">|\xE2[") == npos; }

}  // namespace

Match Lookahead::starts_with_tag(std::string_view tag) const {
    // "[think]" is more likely the label of a link.
    if (tag[0] != '<') return starts_with(tag);
    const std::size_t size = std::min(text.size(), tag.size());
    if (!std::ranges::equal(text.substr(0, size), tag.substr(0, size), {}, to_lower)) return Match::no;
    return size == tag.size() ? Match::yes : is_whole ? Match::no : Match::undecided;
}

Tag tag_at(Lookahead ahead) {
    Tag found;
    for (const TagPair& pair : tag_pairs) {
        const std::size_t closer = closer_length(ahead, pair);
        if (closer != 0 && closer != npos) return {pair.kind, true, closer, pair.closer};
        const Match opener = ahead.starts_with_tag(pair.opener);
        std::size_t length = opener == Match::yes ? pair.opener.size() : 0;
        if (length > 0 && may_have_attributes(pair.opener)) length = length_with_attributes(ahead, pair);
        if (closer == npos || opener == Match::undecided || length == npos) {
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
           (is_identifier_part(text[end]) || std::string_view("-+#").find(text[end]) != npos)) {
        ++end;
    }
    const std::size_t next = ahead.text.find_first_not_of(" \t", end);
    const std::size_t past_word = ahead.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", next);
    found.is_undecided = ahead.awaits(end > found.count ? past_word : end);
    const bool has_attribute = past_word != npos && past_word > next && ahead.text[past_word] == '=';
    if (!has_attribute && next > end && text.substr(found.count).starts_with("openui")) {
        const LineStart::Kind rest = line_start_at(ahead.from(end)).kind;
        found.is_undecided = found.is_undecided || rest == LineStart::Kind::undecided;
        found.precedes_statement = rest == LineStart::Kind::assignment;
    }
    // In "```root = …" the word is already the content.
    if (next == npos || has_attribute || found.precedes_statement ||
        std::string_view("\n[{<").find(ahead.text[next]) != npos)
        found.language = text.substr(found.count, end - found.count);
    return found;
}

LineStart line_start_at(Lookahead ahead) {
    using StartKind = LineStart::Kind;
    const std::size_t indent = past_spaces(ahead, 0);
    if (indent == npos) return {StartKind::undecided};
    ahead = ahead.from(indent);
    const std::string_view content = ahead.text;
    if (content.empty() || content[0] == '\n') return {StartKind::blank};
    for (const std::string_view mark : {"#", "//", "/*", "-- ", "--{", "<!--"}) {
        const Match match = ahead.starts_with(mark);
        if (match == Match::yes && mark == "/*") {
            if (ahead.awaits(mark.size())) return {StartKind::undecided};
            // A pattern of files, such as "/*.png".
            if (content.substr(mark.size()).find_first_of("./") == 0) break;
        }
        if (match != Match::no) return {match == Match::yes ? StartKind::comment : StartKind::undecided, content, mark};
    }
    const std::string_view name = content.substr(0, target_length(content));
    if (name.empty()) return {StartKind::other, content};
    const std::size_t sign = past_spaces(ahead, name.size());
    if (sign == npos) return {StartKind::undecided};
    const std::string_view rest = content.substr(sign);
    if (rest.starts_with('(') && sign == name.size() && name[0] != '$') return {StartKind::call, content, name};
    if (!rest.starts_with('=')) return {StartKind::other, content};
    if (ahead.awaits(sign + 1)) return {StartKind::undecided};
    return {rest.starts_with("==") || rest.starts_with("=>") ? StartKind::other : StartKind::assignment, content, name};
}

bool leaves_markup_open(std::string_view text) {
    int brackets = 0;
    int tags = 0;
    bool is_in_code = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '(' || c == '[' || c == '{') ++brackets;
        if (c == ')' || c == ']' || c == '}') --brackets;
        if (c == '`') is_in_code = !is_in_code;
        if (!may_begin_tag(c)) continue;
        const Tag tag = tag_at({text.substr(at), false});
        if (tag.kind == Tag::Kind::undecided) return true;
        if (tag.kind != Tag::Kind::none && tag.kind != Tag::Kind::control) tags += tag.is_closing ? -1 : 1;
    }
    return brackets > 0 || tags > 0 || is_in_code;
}

}  // namespace ima2ui::detail
