#include "src/lang/parser.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "src/lang/arithmetic.hpp"

namespace ima2ui::lang {
namespace {

using Kind = Term::Kind;

struct Infix {
    std::string_view sign;
    Operator joint;
    int precedence;
};

constexpr int unary_precedence = 7;
// clang-format off
constexpr std::array<Infix, 19> infixes{{
    {"||", Operator::either, 1}, {"|", Operator::either, 1},
    {"&&", Operator::both, 2}, {"&", Operator::both, 2},
    {"==", Operator::equal, 3}, {"===", Operator::equal, 3},
    {"!=", Operator::unequal, 3}, {"!==", Operator::unequal, 3},
    {"<", Operator::less, 4}, {"<=", Operator::at_most, 4},
    {">", Operator::greater, 4}, {">=", Operator::at_least, 4},
    {"+", Operator::add, 5}, {"-", Operator::subtract, 5},
    {"*", Operator::multiply, 6}, {"/", Operator::divide, 6}, {"%", Operator::remainder, 6},
    {".", Operator::member, 8}, {"[", Operator::index, 8}}};
// clang-format on

const Infix* infix_of(const Token& token) {
    if (token.kind != Token::Kind::sign || token.is(",")) return nullptr;
    const auto found = std::ranges::find(infixes, token.text, &Infix::sign);
    return found != infixes.end() ? &*found : nullptr;
}

/// Outside brackets, a line goes on with the one before only if it cannot be anything else, such as a bullet.
bool continues_line(const Token& token) { return token.is("?") || token.is("+") || token.is("&&") || token.is("||"); }

Term literal(Value value) { return {.kind = Kind::literal, .value = std::move(value)}; }

Term wrapped(Kind kind, Term part) {
    Term term{.kind = kind};
    term.parts.push_back(std::move(part));
    return term;
}

/// An array or an object with nothing to evaluate becomes one literal.
Term folded(Kind kind, std::vector<Term> parts) {
    if (!std::ranges::all_of(parts, [](const Term& part) { return part.kind == Kind::literal; }))
        return {.kind = kind, .parts = std::move(parts)};
    Value value = kind == Kind::array ? Value::array() : Value::object();
    for (Term& part : parts)
        kind == Kind::array ? value.push(std::move(part.value)) : value.set(part.label, std::move(part.value));
    return literal(std::move(value));
}

}  // namespace

std::optional<ParsedStatement> Parser::next() {
    while (token_.is(";")) take();
    if (token_.kind == Token::Kind::end) return std::nullopt;
    written_ = {};
    has_stopped_ = false;
    if (!starts_statement()) {
        const std::string_view line = lexer_.skip_line(token_);
        written_.text = detail::trimmed(line);
        written_.is_unfinished = lexer_.touches_end({.text = line});
        token_ = lexer_.next();
        return std::move(written_);
    }
    written_.name = take().text;
    take();
    written_.term = expression();
    if (!is_over() && !token_.starts_line) fail("the end of the statement");
    if (has_stopped_) skip_rest();
    written_.text = {written_.name.data(), end_};
    return std::move(written_);
}

Token Parser::take() {
    end_ = token_.text.data() + token_.text.size();
    written_.is_unfinished = written_.is_unfinished || token_.is_unclosed;
    return std::exchange(token_, lexer_.next());
}

bool Parser::accept(std::string_view sign) {
    if (has_stopped_ || !token_.is(sign)) return false;
    take();
    return true;
}

bool Parser::starts_statement() const {
    return (token_.kind == Token::Kind::name || token_.kind == Token::Kind::state) && is_before("=");
}

/// So that a missing bracket costs one statement, and not all that follow.
bool Parser::is_over() const {
    if (has_stopped_ || token_.kind == Token::Kind::end || token_.is(";")) return true;
    return token_.starts_line && (open_brackets_ == 0 || !token_.is_indented) && starts_statement();
}

void Parser::fail(const std::string& expected) {
    if (std::exchange(has_stopped_, true)) return;
    const bool may_be_mended = token_.kind == Token::Kind::end ||
                               (lexer_.touches_end(token_) && token_.text.find_first_of("=!$@`/") == 0) ||
                               (lexer_.touches_end(token_) && token_.starts_line);
    if (may_be_mended) {
        written_.is_unfinished = true;
    } else if (token_.starts_line && starts_statement()) {
        written_.fault = {Code::validation_failed,
                          "It lacks " + expected + " before " + detail::quote(token_.text) + "."};
    } else {
        written_.fault = {Code::validation_failed, detail::quote(token_.text) + " stands where " + expected +
                                                       " should, and the rest is skipped."};
    }
}

void Parser::check_exact(std::string_view written, const Value& number) {
    if (!written_.fault && detail::is_rounded_integer(written, number))
        written_.fault = {Code::data_error, detail::rounded_integer_message(written)};
}

/// Line by line, since a stray quote would turn the statements that follow inside out.
void Parser::skip_rest() {
    while (token_.kind != Token::Kind::end && !(token_.starts_line && starts_statement())) {
        const std::string_view line = detail::trimmed(lexer_.skip_line(token_));
        end_ = line.data() + line.size();
        token_ = lexer_.next();
    }
}

Term Parser::expression() {
    Term condition = operation(0);
    if (!accept("?")) return condition;
    Term ternary = wrapped(Kind::ternary, std::move(condition));
    ++depth_;
    ternary.parts.push_back(expression());
    if (!accept(":")) fail("':'");
    ternary.parts.push_back(expression());
    --depth_;
    return ternary;
}

Term Parser::operation(int tighter_than) {
    if (depth_ >= limits_.json_depth && !std::exchange(has_stopped_, true))
        written_.fault =
            detail::limit_error("It nests too deeply, and the rest is skipped", "json_depth", limits_.json_depth);
    ++depth_;
    Term left = operand();
    bool is_chain = false;
    while (const Infix* infix = infix_of(token_)) {
        if (has_stopped_ || infix->precedence <= tighter_than) break;
        if (token_.starts_line && open_brackets_ == 0 && !continues_line(token_)) break;
        take();
        Term right;
        if (infix->joint == Operator::member) {
            right = member();
        } else if (infix->joint == Operator::index) {
            ++open_brackets_;
            right = expression();
            if (!accept("]")) fail("']'");
            --open_brackets_;
        } else {
            right = operation(infix->precedence);
        }
        if (right.kind == Kind::absent) break;
        if (!std::exchange(is_chain, true)) left = wrapped(Kind::chain, std::move(left));
        right.joint = infix->joint;
        left.parts.push_back(std::move(right));
    }
    --depth_;
    return left;
}

Term Parser::member() {
    if (is_over() || token_.kind == Token::Kind::sign) {
        fail("a member's name");
        return {};
    }
    const Token name = take();
    return literal(name.value.is_string() ? name.value : Value(name.text.substr(name.text[0] == '$' ? 1 : 0)));
}

Term Parser::operand() {
    if (is_over()) {
        fail("a value");
        return {};
    }
    if (token_.kind == Token::Kind::literal) {
        if (token_.value.is_number()) check_exact(token_.text, token_.value);
        return literal(take().value);
    }
    if (token_.kind != Token::Kind::sign) return name_or_call();
    if (accept("[")) return folded(Kind::array, list("]"));
    if (accept("{")) return folded(Kind::object, list("}"));
    if (accept("!")) return wrapped(Kind::negation, operation(unary_precedence));
    if (accept("-")) {
        Term amount = operation(unary_precedence);
        if (amount.kind == Kind::literal && amount.value.is_number()) {
            const Value negative = negated(amount.value);
            if (amount.value.uint64() > std::uint64_t{1} << 63U) check_exact("-" + amount.value.json(), negative);
            return literal(negative);
        }
        return amount.kind == Kind::absent ? Term() : wrapped(Kind::negative, std::move(amount));
    }
    if (!accept("(")) {
        fail("a value");
        return {};
    }
    ++open_brackets_;
    Term inner = expression();
    if (!accept(")")) fail("')'");
    --open_brackets_;
    return inner;
}

Term Parser::name_or_call() {
    const bool may_grow = lexer_.touches_end(token_);
    const Token name = take();
    if (name.kind != Token::Kind::state && !token_.starts_line && accept("("))
        return {.kind = Kind::call, .value = name.text, .parts = list(")")};
    if (name.kind == Token::Kind::builtin) {
        fail("'(' after " + detail::quote(name.text));
        return {};
    }
    written_.ends_in_name = may_grow;
    return {
        .kind = name.kind == Token::Kind::state ? Kind::state : Kind::name, .may_grow = may_grow, .value = name.text};
}

/// Commas are optional. But a word that touches a string or a number is a stray quote or a unit, and no other item.
void Parser::end_item(std::string_view closer) {
    if (accept(",") || token_.is(closer) || token_.starts_line) return;
    if (accept(";")) {
        if (starts_statement()) fail(detail::quote(closer));
        return;
    }
    const bool begins_value = token_.kind != Token::Kind::sign || token_.is("{") || token_.is("(") || token_.is("!");
    const bool is_apart = token_.text.data() != end_ || std::string_view(")]}").find(end_[-1]) != detail::npos;
    if (!begins_value || !is_apart) fail("',' or " + detail::quote(closer));
}

std::vector<Term> Parser::list(std::string_view closer) {
    std::vector<Term> items;
    ++open_brackets_;
    while (!accept(closer)) {
        if (is_over()) {
            fail(detail::quote(closer));
            break;
        }
        Value name = label(closer);
        Term item = expression();
        if (item.kind != Kind::absent) items.emplace_back(std::move(item)).label = std::move(name);
        end_item(closer);
    }
    --open_brackets_;
    return items;
}

Value Parser::label(std::string_view closer) {
    if (closer == "]") return {};
    const bool is_key = closer == "}";
    if (!is_key && (token_.kind != Token::Kind::name || !(is_before(":") || is_before("=")))) return {};
    Value name = member().value;
    if (!accept(":") && (is_key || !accept("="))) fail("':'");
    return name;
}

}  // namespace ima2ui::lang
