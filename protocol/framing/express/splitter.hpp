#pragma once

#include <cstdint>
#include <string>

namespace ima2ui::detail::express {

/// Gathers Express as it arrives, without its comments, and finds the places where a statement is sure to have ended.
/// Not cutting is always safe, since the parser takes any number of statements.
class Splitter {
public:
    enum class Stop : std::uint8_t { end_of_input, end_of_statement, markup };

    explicit Splitter(std::size_t line) : line_(line), first_line_(line) {}

    /// `markup` is a '<' or a backtick outside strings and comments, which is left in the input.
    Stop read(std::string_view& input);
    void add_stray(char c) { read_code(c); }

    /// A bracket, a string or a comment is open, or the value of an assignment is still to come.
    bool is_within_statement() const {
        return depth_ > 0 || state_ != State::code || (significant_ > 0 && text_[significant_ - 1] == '=');
    }

    /// What has been read since the last `clear`, and the line that it starts on.
    const std::string& text() const { return text_; }
    std::size_t first_line() const { return first_line_; }
    void clear();

private:
    enum class State : std::uint8_t { code, line_comment, block_comment, one_quote, two_quotes, string, triple_string };

    void read_word(std::string_view word);
    /// True at the end of a statement.
    bool read_code(char c);
    void read_comment(char c);
    void read_string(std::string_view& input);
    bool is_assignment_whole() const;

    std::string text_;
    State state_ = State::code;
    std::size_t depth_ = 0;
    std::size_t line_;
    std::size_t first_line_;
    /// The length of the text up to its last character that is not white space.
    std::size_t significant_ = 0;
    /// The same, without a last character that may turn out to begin a comment.
    std::size_t significant_before_ = 0;
    std::size_t quotes_in_a_row_ = 0;
    char previous_ = 0;
    bool has_equals_ = false;
    bool is_raw_ = false;
    bool is_escaped_ = false;
};

}  // namespace ima2ui::detail::express
