#pragma once

#include "protocol/framing/markup.hpp"
#include "protocol/framing/reply_setup.hpp"

namespace ima2ui::detail {

/// Looks ahead over lines that begin as statements do, and tells whether they are code or prose ("x = 5 is the
/// answer"), and whether they are Express or a language's statements. Both write `root = Card(…)`, so it takes the
/// first thing that only one of them can write. It looks at each byte once.
class StatementProbe {
public:
    enum class Verdict : std::uint8_t { undecided, prose, code };

    /// Signs of code, from the weakest on.
    enum class Sign : std::uint8_t {
        /// A tag or a fence has said so already.
        none,
        /// `total = 5`
        whole_statement,
        /// `title = "Hi"`
        plain_value,
        /// `title = Text(…)`
        component,
        /// `$open = true`, `surface("main")`
        own_syntax,
        root_and_component,
    };

    StatementProbe(const ReplySetup& setup, Sign needed, std::optional<Notation> known)
        : setup_(setup), needed_(needed), notation_(known), is_code_(needed == Sign::none) {}

    /// `text` starts at the same line in each call, and may have grown.
    Verdict examine(std::string_view text, bool is_at_end);

    /// Empty if the code could be either.
    std::optional<Notation> notation() const { return notation_; }
    /// Of prose: how far it is sure to go, and how much of it reads as statements of values and known components.
    std::size_t prose_length() const { return std::max<std::size_t>(line_start_, 1); }
    std::size_t values_length() const { return has_call_ && !has_component_ ? 0 : whole_length_; }

private:
    enum class Progress : std::uint8_t { go_on, wait, stop };

    Progress read_line_start(Lookahead ahead);
    Progress read_token(Lookahead ahead);
    Progress read_markup(Lookahead ahead);
    Progress read_word(Lookahead ahead);
    Progress read_quoted(Lookahead ahead);
    Progress read_operand();
    void read_call(std::string_view name, std::string_view arguments);
    void end_line();
    void see(Sign sign) { is_code_ = is_code_ || sign >= needed_; }
    void tell(Notation notation) { notation_ = notation_.value_or(notation); }

    const ReplySetup& setup_;
    Sign needed_;
    std::optional<Notation> notation_;
    bool is_code_;
    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    std::size_t whole_length_ = 0;
    std::size_t open_brackets_ = 0;
    /// What ends the string or the comment that is being read.
    std::string_view closer_;
    bool is_at_line_start_ = true;
    bool is_at_value_start_ = false;
    bool expects_operand_ = false;
    bool has_statement_ = false;
    bool has_root_ = false;
    bool has_component_ = false;
    bool has_call_ = false;
};

}  // namespace ima2ui::detail
