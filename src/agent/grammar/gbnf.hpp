#pragma once

// GBNF, the notation of grammars that llama.cpp and vLLM read.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ima2ui::agent::gbnf {

/// The right side of a rule, or a part of one. An empty one matches nothing, so what cannot be written drops out of
/// the choice that it is in, and takes with it the sequence that needs it.
using Expr = std::string;

inline constexpr const char* empty_text = R"("")";

Expr literal(std::string_view text);
Expr sequence(const std::vector<Expr>& parts);
Expr either(const std::vector<Expr>& options);
Expr maybe(const Expr& part);
/// llama.cpp makes a rule for each repetition, and refuses 2,000 of them. Those within a group multiply, so `part`
/// should be a rule's name or have no repetition of its own.
Expr repeated(const Expr& part, std::size_t least, std::size_t most);

class Rules {
public:
    /// Gives the name of a rule with that body, which is made from `hint`. Equal bodies share one rule.
    Expr add(std::string_view hint, const Expr& body);
    /// The whole grammar.
    std::string text(const Expr& root) const;

private:
    std::map<Expr, std::string> names_by_body_;
    std::set<std::string> names_{"root"};
    std::vector<std::string> lines_;
};

}  // namespace ima2ui::agent::gbnf
