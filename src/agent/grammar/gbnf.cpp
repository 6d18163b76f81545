#include "src/agent/grammar/gbnf.hpp"

#include <algorithm>
#include <ranges>

#include "protocol/base/characters.hpp"

namespace ima2ui::agent::gbnf {
namespace {

bool is_name_part(char c) { return detail::is_ascii(c) && (detail::is_letter(c) || detail::is_digit(c) || c == '-'); }

bool is_name(const Expr& expr) { return std::ranges::all_of(expr, is_name_part); }

Expr grouped(const Expr& expr) { return is_name(expr) ? expr : "(" + expr + ")"; }

}  // namespace

Expr literal(std::string_view text) {
    Expr quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '\n') quoted += '\\';
        quoted += c == '\n' ? 'n' : c;
    }
    return quoted + '"';
}

Expr sequence(const std::vector<Expr>& parts) {
    Expr all;
    for (const Expr& part : parts) {
        if (part.empty()) return {};
        if (part != empty_text) all.append(all.empty() ? "" : " ").append(part);
    }
    return all.empty() ? empty_text : all;
}

Expr either(const std::vector<Expr>& options) {
    Expr all;
    std::set<std::string_view> seen;
    for (const Expr& option : options) {
        if (!option.empty() && seen.insert(option).second) all.append(all.empty() ? "" : " | ").append(option);
    }
    return seen.size() > 1 ? "(" + all + ")" : all;
}

Expr maybe(const Expr& part) { return repeated(part, 0, 1); }

Expr repeated(const Expr& part, std::size_t least, std::size_t most) {
    if (least > most || (part.empty() && least > 0)) return {};
    if (part.empty() || part == empty_text || most == 0) return empty_text;
    if (most == 1) return least == 1 ? part : grouped(part) + "?";
    return grouped(part) + "{" + std::to_string(least) + "," + std::to_string(most) + "}";
}

Expr Rules::add(std::string_view hint, const Expr& body) {
    if (is_name(body) || body == empty_text) return body;
    std::string& name = names_by_body_[body];
    if (!name.empty()) return name;
    std::string stem = hint.empty() || !detail::is_ascii(hint[0]) || !detail::is_letter(hint[0]) ? "x" : "";
    for (const char c : hint) stem += is_name_part(c) ? c : '-';
    name = stem;
    for (std::size_t number = 2; !names_.insert(name).second; ++number) name = stem + "-" + std::to_string(number);
    lines_.push_back(name + " ::= " + body + "\n");
    return name;
}

std::string Rules::text(const Expr& root) const {
    std::string all = "root ::= " + root + "\n";
    for (const std::string& line : lines_ | std::views::reverse) all += line;
    return all;
}

}  // namespace ima2ui::agent::gbnf
