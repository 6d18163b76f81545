#include "src/agent/json/parser.hpp"

#include <algorithm>

#include "protocol/characters.hpp"
#include "protocol/coercion.hpp"
#include "protocol/report.hpp"
#include "src/agent/characters.hpp"

namespace ima2ui::agent {
namespace {

using detail::quote;

constexpr std::string_view left_quote = "\xE2\x80\x9C";
constexpr std::string_view right_quote = "\xE2\x80\x9D";
constexpr std::size_t longest_word = 1024;

constexpr bool is_word_part(char c) { return detail::is_identifier_part(c) || c == '-' || c == '+' || c == '.'; }

Value json_number(std::string_view word) {
    const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
    return !digits.empty() && detail::is_digit(digits[0]) ? detail::parse_exact_number(word) : Value();
}

}  // namespace

void JsonParser::read(std::string_view& input) {
    for (bool goes_on = true; goes_on && !fault_ && !input.empty();) {
        // The limit is met at the same byte however the input is cut.
        std::string_view allowed =
            input.substr(0, limits_.message_bytes - std::min(limits_.message_bytes, message_bytes_));
        if (allowed.empty()) {
            const Error error = detail::limit_error("This message is too long", "message_bytes", limits_.message_bytes);
            return fail(error.code, error.message);
        }
        const std::size_t size = allowed.size();
        switch (token_) {
            case Token::none: goes_on = read_structure(allowed); break;
            case Token::word: read_word(allowed); break;
            default: read_string(allowed);
        }
        input.remove_prefix(size - allowed.size());
        message_bytes_ = open_.empty() ? 0 : message_bytes_ + size - allowed.size();
    }
}

bool JsonParser::read_structure(std::string_view& input) {
    for (; !input.empty() && detail::is_space(input[0]); input.remove_prefix(1)) line_ += input[0] == '\n' ? 1 : 0;
    if (input.empty()) return true;
    const char c = input[0];
    if (c == '<' || c == '`') return false;
    const bool takes_value = expect_ == Expect::value && !open_.empty();
    if ((takes_value || expect_ == Expect::key) && (c == '"' || is_word_part(c))) {
        text_.clear();
        token_ = c == '"' ? Token::string : Token::word;
        if (c != '"') return true;
    } else if (c == ':' && expect_ == Expect::colon) {
        expect_ = Expect::value;
    } else if (c == ',' && expect_ == Expect::comma) {
        expect_ = !open_.empty() && open_.back().contents.is_object() ? Expect::key : Expect::value;
    } else if (c == '[' && open_.empty() && !is_in_list_) {
        is_in_list_ = true;
        expect_ = Expect::value;
    } else if ((c == '{' && open_.empty()) || ((c == '{' || c == '[') && takes_value)) {
        open(c);
    } else if (c == '}' || c == ']') {
        close(c);
    } else {
        fail_at(c);
        return true;
    }
    input.remove_prefix(1);
    return true;
}

void JsonParser::open(char bracket) {
    if (open_.size() >= limits_.json_depth) {
        const Error error = detail::limit_error("This JSON nests too deeply", "json_depth", limits_.json_depth);
        return fail(error.code, error.message);
    }
    open_.push_back({bracket == '{' ? Value::object() : Value::array(), {}, line_});
    expect_ = bracket == '{' ? Expect::key : Expect::value;
}

void JsonParser::close(char bracket) {
    if (open_.empty()) {
        if (bracket != ']' || !is_in_list_) return fail_at(bracket);
        is_in_list_ = false;
        expect_ = Expect::comma;
        return;
    }
    if (open_.back().contents.is_object() != (bracket == '}') || open_.back().key.is_defined()) return fail_at(bracket);
    Open closed = std::move(open_.back());
    open_.pop_back();
    add(std::move(closed.contents), closed.line);
}

void JsonParser::add(Value value, std::size_t line) {
    listener_.on_value(value, line);
    expect_ = Expect::comma;
    if (open_.empty()) return;
    Open& container = open_.back();
    if (container.key.is_defined()) {
        container.contents.set(std::exchange(container.key, {}), std::move(value));
    } else {
        container.contents.push(std::move(value));
    }
}

void JsonParser::read_string(std::string_view& input) {
    const bool is_curly = token_ == Token::curly_string;
    if (!escape_.empty()) return read_escape(input);
    const auto is_special = [is_curly](char c) {
        return c == '"' || c == '\\' || c == '\n' || c == '\r' || (is_curly && c == right_quote.back());
    };
    const std::string_view plain(input.begin(), std::ranges::find_if(input, is_special));
    input.remove_prefix(plain.size());
    const char c = input.empty() ? '\0' : input[0];
    if (!input.empty()) input.remove_prefix(1);
    if (c == '"' && text_.empty()) return end_string(plain);
    text_ += plain;
    if (c == '"') {
        end_string(text_);
    } else if (c == '\\') {
        escape_ = c;
    } else if (c == '\n' || c == '\r') {
        line_ += c == '\n' ? 1 : 0;
        if (expect_ != Expect::key && !listener_.is_name()) text_ += c;
    } else if (c != '\0') {
        text_ += c;
        if (text_.ends_with(right_quote))
            end_string(std::string_view(text_).substr(0, text_.size() - right_quote.size()));
    }
}

void JsonParser::read_escape(std::string_view& input) {
    escape_ += input[0];
    const std::optional<std::size_t> length = append_escape(text_, escape_);
    if (!length) {
        return fail(Code::invalid_json, quote(escape_.substr(0, valid_utf8_length(escape_))) +
                                            R"( is no escape of JSON. Write a backslash as \\.)");
    }
    // Half a surrogate pair is known for what it is only by the byte after it, which is then read again.
    const bool has_overshot = *length > 0 && *length < escape_.size();
    if (has_overshot) escape_.pop_back();
    if (!has_overshot) input.remove_prefix(1);
    escape_.erase(0, *length);
}

void JsonParser::end_string(std::string_view text) {
    if (valid_utf8_length(text) < text.size()) {
        text_ = std::string(text);
        return fail(Code::invalid_json, "This string is not valid UTF-8.");
    }
    token_ = Token::none;
    if (expect_ != Expect::key) return add(text, line_);
    open_.back().key = text;
    expect_ = Expect::colon;
}

void JsonParser::read_word(std::string_view& input) {
    for (; !input.empty() && is_word_part(input[0]) && text_.size() < longest_word;) {
        text_ += input[0];
        input.remove_prefix(1);
        if (text_ == left_quote || text_ == right_quote) {
            text_.clear();
            token_ = Token::curly_string;
            return;
        }
    }
    if (!input.empty()) end_word();
}

void JsonParser::end_word() {
    token_ = Token::none;
    if (expect_ == Expect::value) {
        if (text_ == "true" || text_ == "false") return add(text_ == "true", line_);
        if (text_ == "null") return add(nullptr, line_);
        if (const Value number = json_number(text_); number.is_defined()) {
            if (!detail::is_rounded_integer(text_, number)) return add(number, line_);
            return fail(Code::data_error, detail::rounded_integer_message(text_));
        }
    }
    fail(Code::invalid_json, "This is not valid JSON: expected " + expectation() + ", but found " +
                                 quote(text_.substr(0, valid_utf8_length(text_))) + ". Put strings in double quotes.");
}

void JsonParser::finish() {
    if (fault_ || (open_.empty() && (!is_in_list_ || expect_ == Expect::comma))) return;
    if (open_.empty()) return fail(Code::invalid_json, "The list of messages is never closed. End it with ']'.");
    const std::string brackets = open_.back().contents.is_object() ? "{}" : "[]";
    fail(Code::invalid_json, "The " + quote(brackets.substr(0, 1)) + " of line " + std::to_string(open_.back().line) +
                                 " is never closed. End it with " + quote(brackets.substr(1)) + ".");
}

std::string JsonParser::expectation() const {
    if (open_.empty()) return "a message in '{' and '}'";
    switch (expect_) {
        case Expect::key: return "a key in double quotes";
        case Expect::colon: return "':'";
        case Expect::comma: return open_.back().contents.is_object() ? "',' or '}'" : "',' or ']'";
        default: return "a value";
    }
}

void JsonParser::fail_at(char found) {
    const std::string what = detail::is_ascii(found) ? quote({&found, 1}) : "a character beyond ASCII";
    fail(Code::invalid_json, "This is not valid JSON: expected " + expectation() + ", but found " + what + ".");
}

void JsonParser::fail(Code code, std::string message) {
    if (!fault_) fault_ = Diagnostic{.code = code, .message = std::move(message), .line = line_};
}

std::string_view JsonParser::open_string() const {
    const bool is_open = (token_ == Token::string || token_ == Token::curly_string) && expect_ == Expect::value;
    return is_open ? std::string_view(text_) : std::string_view();
}

Value JsonParser::healed(std::size_t depth, Value last) const {
    for (std::size_t level = open_.size(); level-- > depth;) {
        Value container = open_[level].contents;
        if (last.is_defined() && container.is_array())
            container.push(std::move(last));
        else if (last.is_defined())
            container.set(open_[level].key, std::move(last));
        last = std::move(container);
    }
    return last;
}

}  // namespace ima2ui::agent
