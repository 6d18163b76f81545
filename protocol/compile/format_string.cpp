#include "protocol/compile/format_string.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "protocol/definition/spelling.hpp"

namespace ima2ui::detail {
namespace {

/// text       = { character | "\${" | "${" expression "}" }
/// expression = string | number | "true" | "false" | "null" | path | "${" expression "}"
///            | name "(" { name ":" expression [ "," ] } ")"
class FormatParser {
public:
    FormatParser(std::string_view text, const Limits& limits) : whole_(text), rest_(text), limits_(limits) {}

    Result<Value> parse() {
        Value parts = Value::array();
        std::string literal;
        while (!rest_.empty() && !error_) {
            if (take("\\${")) {
                literal += "${";
            } else if (rest_.starts_with("${")) {
                if (!literal.empty()) parts.push(std::exchange(literal, {}));
                parts.push(expression(0));
            } else {
                literal += next();
            }
        }
        if (error_) return *error_;
        if (!literal.empty()) parts.push(literal);
        return parts;
    }

private:
    Value expression(std::size_t depth) {
        if (depth > limits_.expression_depth) {
            return fail(
                limit_error("The format string nests too deeply", "expression_depth", limits_.expression_depth));
        }
        if (++expressions_ > limits_.expression_steps) {
            return fail(
                limit_error("The format string has too many parts", "expression_steps", limits_.expression_steps));
        }
        skip_space();
        if (take("${")) {
            skip_space();
            Value inner = rest_.starts_with('}') ? Value("") : expression(depth + 1);
            skip_space();
            return take("}") ? inner : expected("'}' (there are no operators; write \\${ for a literal ${)");
        }
        if (rest_.starts_with('\'') || rest_.starts_with('"')) return string();
        const std::string_view name = word();
        if (name.empty()) return expected("a path, a literal or a call");
        if (name == "true" || name == "false") return name == "true";
        if (name == "null") return "";
        if (const Value number = parse_exact_number(name); number.is_defined()) {
            // As text, an integer past 64 bits keeps its digits.
            return is_rounded_integer(name, number) ? Value(name) : number;
        }
        if (starts_like_number(name) && name.find_first_not_of("0123456789.eE+-") == npos) return odd_number(name);
        skip_space();
        return take("(") ? call(name, depth) : Value::object({{reserved_spelling.path_key, name}});
    }

    /// What is made of a number's signs, and yet was not read as one.
    Value odd_number(std::string_view text) {
        const std::string_view plain = text.substr(text.starts_with('+') ? 1 : 0);
        const bool is_formed = number_length(plain) == plain.size();
        // Too small for a double.
        const std::size_t minus = plain.find('-', 1);
        if (is_formed && minus != npos && parse_number(plain.substr(0, minus - 1))) return 0;
        return fail(
            {Code::expression_error, "In the format string " + quote(whole_) + ", " + quote(text) +
                                         (is_formed ? " is out of range for a number."
                                                    : " is a malformed number. If it is a path, put './' before it.")});
    }

    Value call(std::string_view name, std::size_t depth) {
        Value args = Value::object();
        for (skip_space(); !error_ && !take(")"); skip_space()) {
            const std::string_view key = word();
            skip_space();
            if (!is_identifier(key) || !take(":"))
                return expected("a named argument, as in " + abridged(name) + "(value: …)");
            args.set(key, expression(depth + 1));
            skip_space();
            const bool goes_on = !rest_.empty() && (rest_[0] == ')' || is_identifier_part(rest_[0]));
            if (!take(",") && !goes_on) return expected("',' or ')'");
        }
        return Value::object({{reserved_spelling.call_key, name}, {"args", std::move(args)}});
    }

    Value string() {
        const char closing = next();
        std::string text;
        while (!rest_.empty()) {
            char c = next();
            if (c == closing) return text;
            if (c == '\\' && !rest_.empty()) {
                c = next();
                const std::size_t known = std::string_view("ntr").find(c);
                if (known != std::string_view::npos) c = std::string_view("\n\t\r")[known];
            }
            text += c;
        }
        return expected("the closing quote");
    }

    /// A name, a path or a number.
    std::string_view word() {
        const auto fits = [&](std::size_t i) {
            const char c = rest_[i];
            if (c == '+') return i == 0 || (to_lower(rest_[i - 1]) == 'e' && starts_like_number(rest_));
            return is_identifier_part(c) || c == '/' || c == '.' || c == '-' || c == '~' || c == '@';
        };
        std::size_t length = 0;
        while (length < rest_.size() && fits(length)) ++length;
        const std::string_view found = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return found;
    }

    char next() {
        const char c = rest_.front();
        rest_.remove_prefix(1);
        return c;
    }
    bool take(std::string_view token) {
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }
    void skip_space() {
        while (!rest_.empty() && is_space(rest_.front())) next();
    }
    Value expected(const std::string& what) {
        const std::string place = rest_.empty() ? "at its end" : "before " + quote(abridged(rest_, 16));
        return fail(
            {Code::expression_error, "The format string " + quote(whole_) + " needs " + what + " " + place + "."});
    }
    Value fail(Error error) {
        if (!error_) error_ = std::move(error);
        return {};
    }

    std::string_view whole_;
    std::string_view rest_;
    const Limits& limits_;
    std::size_t expressions_ = 0;
    std::optional<Error> error_;
};

}  // namespace

bool starts_like_number(std::string_view word) {
    if (word.starts_with('+') || word.starts_with('-')) word.remove_prefix(1);
    if (word.starts_with('.')) word.remove_prefix(1);
    return !word.empty() && is_digit(word[0]);
}

Result<Value> parse_format_string(std::string_view text, const Limits& limits) {
    return FormatParser(text, limits).parse();
}

}  // namespace ima2ui::detail
