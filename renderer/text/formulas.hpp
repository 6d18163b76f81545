#pragma once

// TeX between `$$`, `\(…\)` or `\[…\]`, told apart from prices, paths and escaped brackets.

#include <optional>
#include <string_view>

namespace ima2ui::text {

struct Formula {
    /// Where it lies in its text, with its delimiters.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string_view tex{};
};

/// Looks no further than the next delimiter of the same kind, so trying every place of a text takes linear time.
std::optional<Formula> formula_at(std::string_view text, std::size_t at);
/// If there is none from there on, an empty one at the end of the text.
Formula next_formula(std::string_view text, std::size_t from);

}  // namespace ima2ui::text
