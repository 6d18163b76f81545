#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>

#include <optional>

#include "src/lang/lexer.hpp"
#include "src/lang/term.hpp"

namespace ima2ui::lang {

/// `name = term`, or a line that is no statement.
struct ParsedStatement {
    /// Empty for such a line.
    std::string_view name{};
    std::string_view text{};
    /// As much as could be understood.
    Term term{};
    /// The first mistake.
    std::optional<Error> fault{};
    /// The text ends before it does.
    bool is_unfinished = false;
    /// It has a term that `may_grow`.
    bool ends_in_name = false;
};

/// Reads the statements of a text in linear time. Brackets and strings that the text ends in are taken as closed.
class Parser {
public:
    Parser(std::string_view text, const Limits& limits) : lexer_(text), token_(lexer_.next()), limits_(limits) {}

    std::optional<ParsedStatement> next();

private:
    Token take();
    bool accept(std::string_view sign);
    bool is_before(std::string_view sign) const { return lexer_.peek().is(sign); }
    bool starts_statement() const;
    /// The statement has no more tokens.
    bool is_over() const;
    void fail(const std::string& expected);
    void check_exact(std::string_view written, const Value& number);
    void skip_rest();

    Term expression();
    Term operation(int tighter_than);
    Term member();
    Term operand();
    Term name_or_call();
    std::vector<Term> list(std::string_view closer);
    void end_item(std::string_view closer);
    Value label(std::string_view closer);

    Lexer lexer_;
    Token token_;
    const Limits& limits_;
    ParsedStatement written_;
    /// Just past the last token that was taken.
    const char* end_ = nullptr;
    std::size_t depth_ = 0;
    std::size_t open_brackets_ = 0;
    bool has_stopped_ = false;
};

}  // namespace ima2ui::lang
