#pragma once

// Code, or a change to it, as the lines to show.

#include "catalog/views/data/highlighter.hpp"
#include "catalog/views/data/line_diff.hpp"

namespace ima2ui::views {

struct CodeLine {
    /// Without its line end. It lies in the text that it came from.
    std::string_view text;
    /// In the new text, or for a removed line in the old one. 0 for none.
    std::size_t number = 0;
    LineChange change = LineChange::kept;
    /// A line of a diff that is no code, such as "@@ -1,2 +1,3 @@".
    bool is_heading = false;
    /// Where its tokens start.
    std::size_t first_token = 0;
};

struct CodeLines {
    std::vector<CodeLine> lines;
    std::vector<Token> tokens;

    std::span<const Token> tokens_of(std::size_t line) const;
};

/// Each is linear in the text. The first line has the number `first`.
CodeLines plain_code(std::string_view code, std::string_view language, std::size_t first = 1);
CodeLines changed_code(std::string_view before, std::string_view after, std::string_view language, std::size_t first);
/// From a unified diff, with or without its headings.
CodeLines patch_code(std::string_view diff, std::size_t first);

}  // namespace ima2ui::views
