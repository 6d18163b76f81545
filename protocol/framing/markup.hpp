#pragma once

// The marks that give a reply its shape: tags, fences, and the starts of lines. Each function looks at the start of a
// text that may be cut short, and decides by the same few bytes wherever that is.

#include <cstdint>
#include <string_view>

namespace ima2ui::detail {

/// Text that has arrived and has not been consumed.
struct Lookahead {
    /// No decision looks further.
    static constexpr std::size_t longest = 256;
    enum class Match : std::uint8_t { no, yes, undecided };

    std::string_view text;
    /// No more will come.
    bool is_whole = false;

    Lookahead(std::string_view input, bool is_at_end)
        : text(input.substr(0, longest)), is_whole(is_at_end || input.size() >= longest) {}

    Lookahead from(std::size_t offset) const { return {text.substr(std::min(offset, text.size())), is_whole}; }
    Match starts_with(std::string_view token) const {
        if (text.starts_with(token)) return Match::yes;
        return !is_whole && token.starts_with(text) ? Match::undecided : Match::no;
    }
    /// The same in either case, for a tag that is given in lower case.
    Match starts_with_tag(std::string_view tag) const;
    /// Whether to wait for the byte at this offset, which may be npos.
    bool awaits(std::size_t offset) const { return offset >= text.size() && !is_whole; }
};

struct Tag {
    enum class Kind : std::uint8_t {
        none,
        undecided,
        /// `<a2ui>`, around any format.
        block,
        json_block,
        statement_block,
        reasoning,
        /// A token of a model's chat format, which says nothing.
        control,
        /// OpenUI stores a reply as `<content>…</content><context>…</context>`. The context has its forms' values.
        stored_content,
        stored_context,
    };

    Kind kind = Kind::none;
    bool is_closing = false;
    std::size_t length = 0;
    /// The tag that closes it.
    std::string_view closer{};

    bool is_of_block() const { return kind >= Kind::block && kind <= Kind::statement_block; }
};

/// The last is the first byte of Kimi's tags, which stand between triangles.
constexpr bool may_begin_tag(char c) { return c == '<' || c == '[' || c == '\xE2'; }

Tag tag_at(Lookahead ahead);

/// A run of backticks, and for a fence the language after it.
struct Backticks {
    bool is_undecided = false;
    std::size_t count = 0;
    std::string_view language{};
    /// As in "```openui root = …".
    bool precedes_statement = false;

    bool is_fence() const { return count >= 3; }
    std::size_t length() const { return count + language.size(); }
};

Backticks backticks_at(Lookahead ahead);

struct LineStart {
    enum class Kind : std::uint8_t { undecided, blank, comment, assignment, call, other };

    Kind kind = Kind::other;
    /// The line without its indent, as far as it has been seen.
    std::string_view content{};
    /// What is assigned or called, or the mark that opens the comment.
    std::string_view name{};

    /// It begins with an operator, so it goes on with the statement before it.
    bool continues() const { return content.find_first_of("?:+&|") == 0; }
};

LineStart line_start_at(Lookahead ahead);

/// Whether a text ends within a tag, between a pair of them, in brackets or in code, so that more of it must follow.
bool leaves_markup_open(std::string_view text);

}  // namespace ima2ui::detail
