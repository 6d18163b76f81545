#include "renderer/text/formulas.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "protocol/base/characters.hpp"

namespace ima2ui::text {
namespace {

bool is_operand(char c) { return detail::is_letter(c) || detail::is_digit(c); }
bool is_among(char c, std::string_view set) { return set.find(c) != detail::npos; }
bool has_part(std::string_view text, std::string_view part) { return text.find(part) != detail::npos; }

std::string_view leading_letters(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, detail::is_letter)};
}

/// What the text between two delimiters has of TeX and of prose.
struct Signs {
    /// `\cdot` or `\frac{`, which nothing but TeX has.
    bool sure_command = false;
    /// `\hbar`, which may also be a folder, or an escape that Markdown has no use for, as `\%`.
    bool command = false;
    /// `\d`, as in a regular expression.
    bool letter_escape = false;
    /// `mc^2`, `x_1` or `y = `.
    bool notation = false;
    /// That, a group, any equation, or a sum or product of letters.
    bool mathematics = false;
    /// In letters. Text that is not ASCII counts as a long word.
    std::size_t longest_word = 0;
};

constexpr std::size_t long_word = 3;

bool is_common_command(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>(
        {"cdot",  "cdots", "ldots", "dots",   "times", "div",   "pm",     "le",      "leq",        "ge",
         "geq",   "ne",    "neq",   "approx", "equiv", "sim",   "in",     "to",      "rightarrow", "Rightarrow",
         "infty", "sum",   "prod",  "int",    "lim",   "log",   "ln",     "exp",     "sin",        "cos",
         "tan",   "frac",  "sqrt",  "over",   "left",  "right", "quad",   "circ",    "partial",    "nabla",
         "alpha", "beta",  "gamma", "delta",  "Delta", "theta", "lambda", "epsilon", "mu",         "pi",
         "rho",   "sigma", "Sigma", "tau",    "phi",   "psi",   "omega",  "Omega"});
    return std::ranges::find(names, name) != names.end();
}

Signs signs_of(std::string_view tex) {
    Signs signs{.mathematics = has_part(tex, "{") || has_part(tex, " = ")};
    // Where a backslash would go on with a path, as in `C:\log` and `build\alpha`.
    std::size_t folder_end = detail::npos;
    for (std::size_t at = 0; at < tex.size();) {
        const bool is_escape = tex[at] == '\\' && at + 1 < tex.size();
        const std::string_view word = leading_letters(tex.substr(is_escape ? at + 1 : at));
        const std::size_t end = at + (is_escape ? 1 : 0) + std::max<std::size_t>(word.size(), 1);
        const std::string_view after = tex.substr(end);
        if (is_escape && word.size() == 1) {
            signs.letter_escape = true;
        } else if (is_escape && word.empty()) {
            signs.command |= is_among(tex[at + 1], "%,;{}|\\");
        } else if (is_escape) {
            signs.command = true;
            signs.sure_command |= at != folder_end && (after.starts_with('{') || is_common_command(word));
            if (at == folder_end) folder_end = end;
        } else if (!word.empty()) {
            const auto precedes = [&](std::string_view sign) { return word.size() == 1 && after.starts_with(sign); };
            signs.longest_word = std::max(signs.longest_word, word.size());
            signs.notation |= after.starts_with('^') || precedes("_") || precedes("=") || precedes(" =");
            const bool is_factor = after.size() > 1 && after[0] == '*' && is_operand(after[1]);
            signs.mathematics |= signs.notation || is_factor || precedes(" + ") || precedes(" * ");
            if (word.size() >= long_word) folder_end = end;
        } else if (!detail::is_ascii(tex[at])) {
            signs.longest_word = std::max(signs.longest_word, long_word);
        } else if (tex[at] == ':') {
            folder_end = end;
        } else if (tex[at] == '^' && (at == 0 || tex[at - 1] != '[')) {
            signs.mathematics = true;
        }
        at = end;
    }
    return signs;
}

/// The next dollar sign, or the next escaped bracket of the opening one's kind. Code spans come first, and formulas
/// do not nest.
std::size_t next_delimiter(std::string_view text, std::size_t from, char opening) {
    for (std::size_t at = from; at + 1 < text.size() && text[at] != '`'; ++at) {
        if (text[at] == '$' && opening == '$') return at;
        if (text[at] != '\\') continue;
        if (is_among(text[at + 1], opening == '$' ? "([" : opening == '(' ? "()" : "[]")) return at;
        ++at;
    }
    return detail::npos;
}

/// Two delimiters, and the text around and between them.
struct Candidate {
    std::string_view before;
    std::string_view inside;
    std::string_view after;
    std::string_view tex = detail::trimmed(inside);
    Signs signs = signs_of(tex);

    char previous() const { return before.empty() ? ' ' : before.back(); }
    char next() const { return after.empty() ? ' ' : after.front(); }
    bool is_padded() const { return detail::is_space(inside.front()) && detail::is_space(inside.back()); }
    bool is_tight() const { return tex.size() == inside.size(); }
};

/// As in `s/\(a*\)/b/`, `\(x86\)\Steam` and `\[\d+\]`. Such a word shows as written anyway.
bool lies_in_path(const Candidate& candidate) {
    if (candidate.signs.sure_command || std::ranges::any_of(candidate.inside, detail::is_space)) return false;
    if (candidate.signs.letter_escape) return true;
    if (candidate.next() == '\\' && !leading_letters(candidate.after.substr(1, 1)).empty()) return true;
    const auto slashes = [](const auto& from, const auto& to) {
        constexpr std::ptrdiff_t reach = 64;
        const auto ends_word = [](char c) { return detail::is_space(c) || !detail::is_ascii(c); };
        return std::count(from, std::find_if(from, from + std::min(reach, to - from), ends_word), '/');
    };
    const std::string_view before = candidate.before;
    return slashes(before.rbegin(), before.rend()) + slashes(candidate.after.begin(), candidate.after.end()) >= 2;
}

/// False for the ratings of two lines, as in "Thai $$ (near)⏎Sushi $$".
bool is_laid_out_as_formula(const Candidate& candidate) {
    const auto starts_line = [](std::string_view before) {
        const std::size_t last = before.find_last_not_of(" \t>");
        return last == detail::npos || before[last] == '\n';
    };
    const auto ends_line = [](std::string_view after) {
        const std::size_t first = after.find_first_not_of(" \t.,;");
        return first == detail::npos || after[first] == '\n';
    };
    return !has_part(candidate.inside, "\n") || candidate.is_tight() ||
           (starts_line(candidate.before) && ends_line(candidate.after)) ||
           (ends_line(candidate.inside) && starts_line(candidate.inside));
}

/// False for prices, ratings, `pa$$word`, a script's `$$name`, and words or numbers in escaped brackets.
bool may_be_tex(const Candidate& candidate, char opening) {
    const Signs& signs = candidate.signs;
    const std::string_view tex = candidate.tex;
    if (has_part(tex, "://") || (opening == '$' && candidate.next() == '$')) return false;
    if (signs.sure_command) return true;
    if (has_part(tex, "\n\n") || !is_laid_out_as_formula(candidate) || lies_in_path(candidate)) return false;
    // `CO\(_2\)` has an index, and `Art\(old)` is a path.
    if (is_operand(candidate.previous())) return opening != '$' && is_among(candidate.inside[0], "^_\\");
    if (signs.command) return true;
    if (opening == '(') {
        const bool is_number = tex.find_first_not_of("0123456789 .,:/%$+-\\") == detail::npos;
        return signs.mathematics || candidate.is_padded() || (signs.longest_word <= 1 && !is_number);
    }
    if (opening == '$' && (is_operand(candidate.next()) || candidate.next() == '{')) return false;
    // In a quote, each line starts with its marker.
    const char first = tex[std::min(tex.find_first_not_of("> "), tex.size() - 1)];
    if (detail::is_ascii(first) && !is_operand(first) && !is_among(first, "\\({[|+-")) return false;
    if (signs.mathematics || (candidate.is_padded() && signs.longest_word == 1)) return true;
    return opening == '$' && candidate.is_tight() && is_operand(first) && (is_operand(tex.back()) || tex.back() == ')');
}

/// It has a command of TeX, or is notation without a word, as `E = mc^2` is.
bool is_surely_tex(const Candidate& candidate, char opening) {
    const Signs& signs = candidate.signs;
    if (!is_laid_out_as_formula(candidate)) return false;
    if (signs.sure_command) return true;
    const bool is_set_apart = candidate.is_padded() || (candidate.is_tight() && opening != '[');
    return signs.notation && signs.longest_word < long_word && is_set_apart && !is_among(candidate.previous(), "/^") &&
           !is_among(candidate.next(), "/\\({") && candidate.tex.find_first_of(";\"") == detail::npos;
}

/// Looks no further than the next delimiter of the same kind, so trying every place of a text takes linear time.
std::optional<Formula> formula_at(std::string_view text, std::size_t at) {
    const std::string_view opening = text.substr(at, 2);
    const std::string_view closing = opening == "$$" ? "$$" : opening == "\\(" ? "\\)" : opening == "\\[" ? "\\]" : "";
    const char before = at > 0 ? text[at - 1] : ' ';
    if (closing.empty() || before == '\\' || before == opening[0]) return {};
    const std::size_t close = next_delimiter(text, at + 2, opening[1]);
    if (close == detail::npos || text.substr(close, 2) != closing) return {};
    const std::size_t end = close + 2;
    const Candidate candidate{text.substr(0, at), text.substr(at + 2, close - at - 2), text.substr(end)};
    if (candidate.tex.empty() || !may_be_tex(candidate, opening[1])) return {};
    return Formula{at, end, is_surely_tex(candidate, opening[1]) ? candidate.tex : text.substr(at, end - at)};
}

}  // namespace

Formula next_formula(std::string_view text, std::size_t from, std::size_t to) {
    for (std::size_t at = from; at < std::min(to, text.size()); ++at) {
        if (text[at] != '$' && text[at] != '\\') continue;
        if (const auto formula = formula_at(text, at)) return *formula;
    }
    return {text.size(), text.size()};
}

}  // namespace ima2ui::text
