#include "src/lang/lexer.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/unicode.hpp"

namespace ima2ui::lang {

using detail::is_digit;
using detail::is_identifier_part;
using detail::no_break_space;

Token Lexer::next() {
    Token token;
    skip_space(token);
    const std::size_t start = at_;
    if (at_ < text_.size()) {
        const char first = text_[at_];
        const char second = at_ + 1 < text_.size() ? text_[at_ + 1] : ' ';
        if (first == '"' || first == '\'') {
            read_string(token);
        } else if (is_digit(first)) {
            read_number(token);
        } else if (is_identifier_part(first) || ((first == '$' || first == '@') && is_identifier_part(second))) {
            read_word(token);
        } else {
            token.kind = Token::Kind::sign;
            read_sign();
        }
    }
    token.text = text_.substr(start, at_ - start);
    return token;
}

Token Lexer::peek() const {
    Lexer ahead = *this;
    ahead.is_peeking_ = true;
    return ahead.next();
}

std::string_view Lexer::skip_line(const Token& token) {
    const std::size_t start = offset_of(token);
    at_ = std::min(text_.find('\n', start), text_.size());
    return text_.substr(start, at_ - start);
}

void Lexer::skip_past(std::string_view closer) {
    const std::size_t found = text_.find(closer, at_);
    at_ = found == std::string_view::npos ? text_.size() : found + closer.size();
}

void Lexer::skip_space(Token& token) {
    token.starts_line = at_ == 0;
    while (at_ < text_.size()) {
        if (detail::is_space(text_[at_])) {
            token.starts_line = token.starts_line || text_[at_] == '\n';
            token.is_indented = text_[at_++] != '\n';
        } else if (rest().starts_with(no_break_space)) {
            at_ += no_break_space.size();
            token.is_indented = true;
        } else if (text_[at_] == '#' || rest().starts_with("//") || rest().starts_with("```")) {
            at_ = std::min(text_.find('\n', at_), text_.size());
        } else if (rest().starts_with("/*") && !is_peeking_) {
            skip_past("*/");
        } else {
            return;
        }
    }
}

void Lexer::read_word(Token& token) {
    const std::size_t start = at_++;
    while (at_ < text_.size() && is_identifier_part(text_[at_]) && !rest().starts_with(no_break_space)) ++at_;
    const std::string_view word = text_.substr(start, at_ - start);
    token.kind = word[0] == '$' ? Token::Kind::state : word[0] == '@' ? Token::Kind::builtin : Token::Kind::name;
    if (word != "true" && word != "false" && word != "null") return;
    token.kind = Token::Kind::literal;
    token.value = word == "null" ? Value(nullptr) : Value(word == "true");
}

void Lexer::read_number(Token& token) {
    const std::size_t start = at_;
    const auto digits_after = [&](std::string_view lead) {
        const std::size_t first = at_ + lead.size();
        if (!rest().starts_with(lead) || first >= text_.size() || !is_digit(text_[first])) return false;
        for (at_ = first; at_ < text_.size() && is_digit(text_[at_]);) ++at_;
        return true;
    };
    digits_after("");
    digits_after(".");
    for (const std::string_view exponent : {"e", "E", "e+", "E+", "e-", "E-"}) {
        if (digits_after(exponent)) break;
    }
    // The text may end in the middle of a number.
    const std::string_view digits = text_.substr(start, at_ - start);
    for (const std::string_view stump : {".", "e", "E", "e+", "E+", "e-", "E-"}) {
        if (rest() != stump) continue;
        at_ = text_.size();
        token.is_unclosed = true;
    }
    token.kind = Token::Kind::literal;
    const Value number = detail::parse_exact_number(digits);
    token.value = number.is_defined() ? number : nullptr;
}

void Lexer::read_string(Token& token) {
    const char quote = text_[at_++];
    std::string content;
    while (at_ < text_.size() && text_[at_] != quote) {
        if (text_[at_] == '\\') {
            read_escape(content);
        } else {
            content += text_[at_++];
        }
    }
    token.kind = Token::Kind::literal;
    token.value = content;
    token.is_unclosed = at_ == text_.size();
    if (!token.is_unclosed) ++at_;
}

/// An escape that JSON lacks stays as it was written, as in the pattern "\d+".
void Lexer::read_escape(std::string& out) {
    const std::optional<std::size_t> length = detail::append_escape(out, rest());
    if (!length) out += text_[at_];
    // A length of 0 means that the text ends within the escape.
    at_ = length == 0U ? text_.size() : at_ + length.value_or(1);
}

void Lexer::read_sign() {
    for (const std::string_view sign : {"===", "!==", "==", "!=", "<=", ">=", "&&", "||"}) {
        if (!rest().starts_with(sign)) continue;
        at_ += sign.size();
        return;
    }
    ++at_;
}

}  // namespace ima2ui::lang
