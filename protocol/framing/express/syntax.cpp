#include "protocol/framing/express/syntax.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"
#include "protocol/framing/line_ends.hpp"

namespace ima2ui::detail::express {
namespace {

using Kind = Node::Kind;

constexpr bool is_path_part(char c) { return is_identifier_part(c) || c == '/' || c == '-' || c == '~' || c == '.'; }
constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }

/// Recursive descent. After a fault every function returns at once, with something that is thrown away.
class Parser {
public:
    Parser(std::string_view text, std::size_t max_depth) : text_(text), max_depth_(max_depth) {}

    /// The first fault since it was last taken, which was found at `offset()`.
    std::optional<std::string> fault;

    std::size_t offset() const { return at_; }
    bool is_at_end() { return peek() == '\0' && at_ == text_.size(); }

    Statement statement() {
        Node first = expression(0);
        if ((first.kind == Kind::variable || first.kind == Kind::path) && take('='))
            return {std::move(first), expression(0)};
        if (first.kind != Kind::call) expected("an assignment, such as name = Text(\"…\")");
        return {{Kind::skip}, std::move(first)};
    }

    /// Goes to the first line after the start of a faulty statement that begins, unindented, with a name or a path.
    void recover(std::size_t start) {
        std::size_t line_break = text_.rfind('\n', at_);
        if (line_break == std::string_view::npos || line_break < start) line_break = text_.find('\n', at_);
        for (; line_break != std::string_view::npos; line_break = text_.find('\n', at_)) {
            at_ = line_break + 1;
            if (is_identifier_part(here()) || here() == '$') return;
        }
        at_ = text_.size();
    }

    std::optional<Opening> opening() {
        Opening result;
        result.target = take('$') ? path(0) : Node{Kind::variable, name()};
        if (!take('=')) return std::nullopt;
        if (result.target.kind == Kind::variable) {
            result.type = name();
            if (!take('(')) return std::nullopt;
            result.keyword = keyword();
        }
        if (!is_at_string()) return std::nullopt;
        read_string(result.text);
        return result;
    }

private:
    char here(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

    bool is_at_no_break_space() const { return here() == no_break_space[0] && here(1) == no_break_space[1]; }

    char peek() {
        while (is_space(here()) || here() == ';' || is_at_no_break_space())
            at_ += is_at_no_break_space() ? no_break_space.size() : 1;
        return here();
    }

    bool take(char c) {
        if (fault || peek() != c) return false;
        ++at_;
        return true;
    }

    template <typename Test>
    std::string_view run(Test test) {
        const std::size_t start = at_;
        while (test(here()) && !is_at_no_break_space()) ++at_;
        return text_.substr(start, at_ - start);
    }

    Node fail(std::string message) {
        if (!fault) fault = std::move(message);
        return {};
    }

    Node expected(const std::string& what) {
        if (fault) return {};
        if (is_at_end()) {
            at_ = trimmed(text_).size();
            return fail("Expected " + what + ", but the statement ends.");
        }
        std::string_view found = text_.substr(at_, 24);
        found = found.substr(0, std::min(valid_utf8_length(found), found.find_first_of("\r\n")));
        const bool is_quote = found.starts_with('\'') || found.starts_with("\xE2\x80");
        return fail("Expected " + what + ", but found " + quote(found) + "." +
                    (is_quote ? " Strings take straight double quotes." : ""));
    }

    /// Whether the line breaks here, inside a word that goes on after the indent of the next.
    bool take_wrap() {
        const std::size_t start = at_;
        if (is_line_break(here()) && !run(is_space).empty() && is_identifier_part(here())) return true;
        at_ = start;
        return false;
    }

    bool is_at_name() {
        const char c = peek();
        return is_identifier_part(c) && !is_digit(c) && !text_.substr(at_).starts_with("\xE2\x80") && !is_at_string();
    }

    Value name() {
        if (!is_at_name()) return {};
        const std::string_view word = run(is_identifier_part);
        if (valid_utf8_length(word) < word.size()) fail("This name is not valid UTF-8.");
        const std::size_t end = at_;
        if (word.size() == 1 || !word.ends_with('_') || !take_wrap()) return word;
        std::string whole = std::string(word).append(run(is_identifier_part));
        // In `a = b_`, the name on the next line may start a statement of its own.
        const std::size_t before = text_.substr(0, end - word.size()).find_last_not_of(" \t");
        if (before == std::string_view::npos || text_[before] != '=' || peek() != '=') return whole;
        at_ = end;
        return word;
    }

    /// `name =` at the start of an argument.
    Value keyword() {
        const std::size_t start = at_;
        Value key = name();
        if (key.is_defined() && take('=')) return key;
        at_ = start;
        return {};
    }

    Node expression(std::size_t depth) {
        if (fault) return {};
        if (depth >= max_depth_) return fail(limit_error("This nests too deeply", "json_depth", max_depth_).message);
        if (is_at_string()) return string();
        if (is_at_name()) return word(depth);
        const char c = peek();
        if (is_digit(c) || c == '-' || c == '+' || c == '.') return number();
        if (take('$')) return path(depth);
        if (take('[')) return sequence({Kind::list}, ']', depth);
        if (take('{')) return sequence({Kind::map}, '}', depth);
        if (!take('?') && !take('@')) return expected("a value");
        const Value function = name();
        if (!function.is_defined()) return expected("the name of a function");
        Node node = c == '?' ? Node{Kind::check, function} : Node{Kind::call, "@" + function.text()};
        return take('(') ? sequence(std::move(node), ')', depth) : node;
    }

    Node word(std::size_t depth) {
        const Value word = name();
        const std::string_view text = word.string();
        if (text == "_") return {Kind::skip};
        if (text == "null") return {Kind::literal, nullptr};
        if (text == "true" || text == "false") return {Kind::literal, text == "true"};
        return take('(') ? sequence({Kind::call, word}, ')', depth) : Node{Kind::variable, word};
    }

    Node path(std::size_t depth) {
        if (here() == '"') return {Kind::path, string().value};
        std::string text(run(is_path_part));
        if (depth > 0 && text.ends_with('/') && take_wrap()) text += run(is_path_part);
        if (valid_utf8_length(text) < text.size()) return fail("This path is not valid UTF-8.");
        return {Kind::path, text};
    }

    Node sequence(Node node, char closer, std::size_t depth) {
        if (peek() != closer) node.parts.reserve(2);
        while (!fault && !take(closer)) {
            Value key;
            if (node.kind == Kind::map) {
                key = is_at_string() ? string().value : name();
                if (!key.is_defined()) return expected("a key");
                if (!take(':')) return expected("':' after the key");
            } else if (node.kind != Kind::list) {
                key = keyword();
            }
            node.parts.push_back(expression(depth + 1));
            node.parts.back().key = std::move(key);
            if (!take(',') && peek() != closer) return expected("',' or " + quote({&closer, 1}));
        }
        return node;
    }

    Node number() {
        if (here() == '+') ++at_;
        const std::size_t digits = here() == '-' ? 1 : 0;
        if (!is_digit(here(here(digits) == '.' ? digits + 1 : digits))) return expected("a value");
        const std::string_view written = text_.substr(at_, number_length(text_.substr(at_)));
        Value exact = parse_exact_number(written);
        if (!exact.is_defined()) return fail("This number is out of range.");
        if (is_rounded_integer(written, exact)) return fail(rounded_integer_message(written));
        at_ += written.size();
        return {Kind::literal, std::move(exact)};
    }

    bool is_at_string() { return peek() == '"' || ((here() == 'r' || here() == 'R') && here(1) == '"'); }

    Node string() {
        const std::size_t start = at_;
        scratch_.clear();
        const bool has_closed = read_string(scratch_);
        if (has_closed && valid_utf8_length(scratch_) == scratch_.size()) return {Kind::literal, scratch_};
        at_ = start;
        return fail(has_closed ? "This string is not valid UTF-8." : "This string is never closed.");
    }

    /// False if the text ends first.
    bool read_string(std::string& out) {
        const bool is_raw = here() != '"';
        at_ += is_raw ? 1 : 0;
        const std::string_view delimiter = text_.substr(at_).starts_with(R"(""")") ? R"(""")" : R"(")";
        const bool is_plain = !is_raw && delimiter.size() == 1;
        at_ += delimiter.size();
        // Line breaks at the edges of a plain string are where a model has wrapped its line.
        if (is_plain) run(is_line_break);
        std::size_t kept = 0;
        while (at_ < text_.size()) {
            const std::string_view rest = text_.substr(at_);
            if (rest.starts_with(delimiter)) break;
            if (is_line_break(rest[0])) {
                if (is_raw && delimiter.size() == 1) return false;
                if (!rest.starts_with("\r\n")) out += rest[0];
                ++at_;
                continue;
            }
            if (delimiter.starts_with(rest)) return false;
            // An unknown escape keeps its backslash, as a regular expression wants.
            if (const auto length = rest[0] == '\\' && !is_raw ? append_escape(out, rest) : std::nullopt) {
                if (*length == 0) return false;
                at_ += *length;
            } else {
                const auto is_special = [](char c) { return c == '"' || c == '\\' || is_line_break(c); };
                const std::string_view plain(rest.begin(), std::find_if(rest.begin() + 1, rest.end(), is_special));
                out += plain;
                at_ += plain.size();
            }
            kept = out.size();
        }
        if (is_plain) out.resize(kept);
        if (at_ == text_.size()) return false;
        at_ += delimiter.size();
        return true;
    }

    std::string_view text_;
    std::size_t max_depth_;
    std::size_t at_ = 0;
    std::string scratch_;
};

}  // namespace

void parse(std::string_view text, std::size_t line, const Limits& limits, std::vector<Statement>& statements,
           Problems& faults) {
    // Messages wrap a value in four more levels.
    Parser parser(text, limits.json_depth - 4);
    const auto lines_between = [&](std::size_t from, std::size_t to) {
        return count_line_breaks(text.substr(from, to - from));
    };
    for (std::size_t counted = 0; !parser.is_at_end() && faults.size() < limits.diagnostics;) {
        const std::size_t start = parser.offset();
        line += lines_between(std::exchange(counted, start), start);
        Statement statement = parser.statement();
        if (auto fault = std::exchange(parser.fault, std::nullopt)) {
            faults.push_back({.code = Code::expression_error,
                              .message = std::move(*fault),
                              .line = line + lines_between(start, std::max(start, parser.offset()))});
            parser.recover(start);
            continue;
        }
        statement.line = line;
        statement.bytes = parser.offset() - start;
        statements.push_back(std::move(statement));
    }
}

std::optional<Opening> parse_opening(std::string_view text) { return Parser(text, 1).opening(); }

bool is_reserved(std::string_view word) { return word == "_" || word == "true" || word == "false" || word == "null"; }

}  // namespace ima2ui::detail::express
