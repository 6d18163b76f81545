#pragma once

#include <ima2ui/value.hpp>

namespace ima2ui::lang {

struct Token {
    enum class Kind : std::uint8_t { end, literal, name, state, builtin, sign };

    Kind kind = Kind::end;
    /// As it was written, with its quotes, '$' or '@'.
    std::string_view text{};
    /// Of a literal.
    Value value{};
    bool starts_line = false;
    bool is_indented = false;
    /// A string that the text ends in.
    bool is_unclosed = false;

    bool is(std::string_view sign) const { return kind == Kind::sign && text == sign; }
};

/// Gives the tokens of a text one by one. Comments and Markdown's fences count as white space.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    Token next();
    /// It does not look past `/*`, whose end may be far for each of many lines that are then skipped.
    Token peek() const;
    /// Gives the rest of the line from `token` on, whatever it holds, and goes on after it.
    std::string_view skip_line(const Token& token);
    /// More text could make it another token.
    bool touches_end(const Token& token) const { return offset_of(token) + token.text.size() == text_.size(); }
    std::size_t offset_of(const Token& token) const {
        return static_cast<std::size_t>(token.text.data() - text_.data());
    }

private:
    std::string_view rest() const { return text_.substr(at_); }
    void skip_past(std::string_view closer);
    void skip_space(Token& token);
    void read_word(Token& token);
    void read_number(Token& token);
    void read_string(Token& token);
    void read_escape(std::string& out);
    void read_sign();

    std::string_view text_;
    std::size_t at_ = 0;
    bool is_peeking_ = false;
};

}  // namespace ima2ui::lang
