#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace ima2ui::views {

enum class Syntax : std::uint8_t { plain, keyword, call, string, number, comment };

struct Token {
    std::string_view text;
    Syntax syntax = Syntax::plain;
};

/// Cuts code into tokens that add up to it, in linear time. It knows a language by the signs of its comments, and
/// keywords that many share. Plain text, and what has no language, is one token.
std::vector<Token> highlight(std::string_view code, std::string_view language);

}  // namespace ima2ui::views
