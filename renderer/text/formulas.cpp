#include "renderer/text/formulas.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"

namespace ima2ui::text {
namespace {

bool is_operand(char c) { return detail::is_letter(c) || detail::is_digit(c); }
bool is_among(char c, std::string_view set) { return set.find(c) != detail::npos; }

/// As `\cdot` is.
bool has_command(std::string_view tex) {
    return std::ranges::adjacent_find(tex, [](char c, char next) { return c == '\\' && detail::is_letter(next); }) !=
           tex.end();
}

/// A power, a group, an equation, or a lone letter with an index or an operator.
bool has_mathematics(std::string_view tex) {
    if (tex.find_first_of("^{") != detail::npos || tex.find(" = ") != detail::npos) return true;
    for (std::size_t i = 0; i < tex.size(); ++i) {
        if (!detail::is_letter(tex[i]) || (i > 0 && detail::is_letter(tex[i - 1]))) continue;
        for (const std::string_view sign : {"_", "=", " + ", " * "}) {
            if (tex.substr(i + 1).starts_with(sign)) return true;
        }
    }
    return false;
}

/// False for what lies between two ratings such as "$$ · Thai", or in escaped brackets.
bool reads_as_tex(std::string_view tex) {
    if (detail::is_ascii(tex[0]) && !is_operand(tex[0]) && !is_among(tex[0], "\\({[|-")) return false;
    if (tex.find("://") != detail::npos) return false;
    return has_command(tex) || (tex.find("\n\n") == detail::npos && has_mathematics(tex));
}

/// The next dollar sign, or the next escaped bracket of the opening one's kind. Code spans come first.
std::size_t next_delimiter(std::string_view text, std::size_t from, char opening) {
    for (std::size_t at = from; at + 1 < text.size() && text[at] != '`'; ++at) {
        if (text[at] == '$' && opening == '$') return at;
        if (text[at] != '\\') continue;
        if (opening != '$' && is_among(text[at + 1], opening == '(' ? "()" : "[]")) return at;
        ++at;
    }
    return detail::npos;
}

}  // namespace

std::optional<Formula> formula_at(std::string_view text, std::size_t at) {
    const std::string_view opening = text.substr(at, 2);
    const std::string_view closing = opening == "$$" ? "$$" : opening == "\\(" ? "\\)" : opening == "\\[" ? "\\]" : "";
    const char before = at > 0 ? text[at - 1] : ' ';
    if (closing.empty() || before == '\\' || before == opening[0]) return {};
    const std::size_t close = next_delimiter(text, at + 2, opening[1]);
    if (close == detail::npos || text.substr(close, 2) != closing) return {};
    const std::string_view inside = text.substr(at + 2, close - at - 2);
    const Formula formula{at, close + 2, detail::trimmed(inside)};
    if (formula.tex.empty()) return {};

    bool is_tex = false;
    if (opening == "$$") {
        const char after = formula.end < text.size() ? text[formula.end] : ' ';
        if (after == '$' || detail::is_digit(after)) return {};
        const bool is_tight = is_operand(inside.front()) && (is_operand(inside.back()) || inside.back() == ')');
        is_tex = is_tight || reads_as_tex(formula.tex);
    } else if (is_operand(before)) {
        // `CO\(_2\)` has an index, and `Art\(old)` is a path.
        is_tex = is_among(inside[0], "^_");
    } else {
        is_tex = opening == "\\(" || reads_as_tex(formula.tex);
    }
    return is_tex ? std::optional(formula) : std::nullopt;
}

Formula next_formula(std::string_view text, std::size_t from) {
    for (std::size_t at = from; at < text.size(); ++at) {
        if (text[at] != '$' && text[at] != '\\') continue;
        if (const auto formula = formula_at(text, at)) return *formula;
    }
    return {text.size(), text.size()};
}

}  // namespace ima2ui::text
