#include "protocol/framing/express/splitter.hpp"

#include <algorithm>
#include <utility>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail::express {

Splitter::Stop Splitter::read(std::string_view& input) {
    while (!input.empty()) {
        const char c = input[0];
        if (state_ == State::code) {
            if (c == '<' || c == '`') return Stop::markup;
            const auto length = static_cast<std::size_t>(
                std::ranges::find_if_not(input, [](char part) { return is_identifier_part(part); }) - input.begin());
            if (length > 0) read_word(input.substr(0, length));
            input.remove_prefix(std::max<std::size_t>(length, 1));
            if (length == 0 && read_code(c)) return Stop::end_of_statement;
        } else if (state_ == State::line_comment && c == '\n') {
            state_ = State::code;
        } else if (state_ == State::line_comment || state_ == State::block_comment) {
            input.remove_prefix(1);
            read_comment(c);
        } else {
            read_string(input);
        }
    }
    return Stop::end_of_input;
}

void Splitter::read_word(std::string_view word) {
    if (text_.empty()) first_line_ = line_;
    text_ += word;
    significant_ = text_.size();
    previous_ = word.back();
}

bool Splitter::read_code(char c) {
    const char previous = std::exchange(previous_, c);
    const bool is_pair = (previous == '/' && (c == '/' || c == '*')) || (previous == '-' && c == '-');
    if (is_pair || c == '#') {
        if (is_pair) text_.pop_back();
        significant_ = is_pair ? significant_before_ : significant_;
        state_ = c == '*' ? State::block_comment : State::line_comment;
        previous_ = 0;
        if (!text_.empty()) text_ += ' ';
        return false;
    }
    if (is_space(c) || c == ';') {
        line_ += c == '\n' ? 1 : 0;
        if (!text_.empty()) text_ += c;
        return (c == '\n' || c == ';') && depth_ == 0 && is_assignment_whole();
    }
    if (text_.empty()) first_line_ = line_;
    if (c == '"') {
        is_raw_ = (previous == 'r' || previous == 'R') && (text_.size() < 2 || !is_identifier_part(text_.end()[-2]));
        state_ = State::one_quote;
    }
    text_ += c;
    significant_before_ = std::exchange(significant_, text_.size());
    has_equals_ = has_equals_ || c == '=';
    if (c == '(' || c == '[' || c == '{') ++depth_;
    if (c != ')' && c != ']' && c != '}') return false;
    depth_ -= std::min<std::size_t>(depth_, 1);
    return depth_ == 0;
}

/// A name that ends a line may be a call whose bracket is on the next, so it is not cut off.
bool Splitter::is_assignment_whole() const {
    if (!has_equals_) return false;
    const std::string_view code = std::string_view(text_).substr(0, significant_);
    return code.ends_with('"') || is_digit(code.back()) || code.ends_with("true") || code.ends_with("false") ||
           code.ends_with("null");
}

void Splitter::read_comment(char c) {
    if (c == '\n') {
        ++line_;
        if (!text_.empty()) text_ += c;
    }
    const bool ends = state_ == State::block_comment && previous_ == '*' && c == '/';
    previous_ = state_ == State::block_comment && !ends ? c : '\0';
    if (ends) state_ = State::code;
}

void Splitter::read_string(std::string_view& input) {
    const char first = input[0];
    if (state_ == State::two_quotes && first != '"') {
        state_ = State::code;
        return;
    }
    if (state_ == State::one_quote && first != '"') state_ = State::string;

    const auto is_special = [](char c) { return c == '"' || c == '\\' || c == '\n'; };
    const auto plain = static_cast<std::size_t>(std::ranges::find_if(input, is_special) - input.begin());
    text_ += input.substr(0, std::max<std::size_t>(plain, 1));
    input.remove_prefix(std::max<std::size_t>(plain, 1));
    significant_ = text_.size();
    line_ += first == '\n' ? 1 : 0;

    const bool is_quote = first == '"' && !is_escaped_;
    is_escaped_ = first == '\\' && !is_escaped_ && !is_raw_;
    quotes_in_a_row_ = is_quote && state_ == State::triple_string ? quotes_in_a_row_ + 1 : 0;
    if (state_ == State::one_quote) {
        state_ = State::two_quotes;
    } else if (state_ == State::two_quotes) {
        state_ = State::triple_string;
    } else if (state_ == State::string ? is_quote || (is_raw_ && first == '\n') : quotes_in_a_row_ == 3) {
        state_ = State::code;
    }
}

void Splitter::clear() {
    text_.clear();
    significant_ = significant_before_ = 0;
    has_equals_ = false;
}

}  // namespace ima2ui::detail::express
