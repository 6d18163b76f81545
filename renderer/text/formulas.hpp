#pragma once

// TeX between `$$`, `\(…\)` or `\[…\]`, told apart from prices, paths and escaped brackets.

#include <string_view>

namespace ima2ui::text {

struct Formula {
    /// Where it lies in its text, with its delimiters.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Has the delimiters too unless it is TeX beyond doubt, so that a wrong guess costs only the font.
    std::string_view shown{};
};

/// The first that begins in that range. If there is none, an empty one at the end of the text.
Formula next_formula(std::string_view text, std::size_t from, std::size_t to = std::string_view::npos);

}  // namespace ima2ui::text
