#include "catalog/views/data/highlighter.hpp"

#include <algorithm>
#include <string>

#include "protocol/base/characters.hpp"

namespace ima2ui::views {
namespace {

using detail::is_digit;
using detail::is_identifier_part;

constexpr std::string_view keywords =
    " and as async auto await bool break case catch char class const constexpr continue def default do double elif else"
    " elseif end enum except export extends false False fi float fn for from func function if impl import in include "
    "inout int"
    " interface let local match mut namespace new nil None not null nullptr or override package private pub public"
    " raise return self static string struct switch template then this throw true True try type typedef uniform use"
    " cbuffer float2 float3 float4 float4x4 half half2 half3 half4 mat3 mat4 out sampler2D uint vec2 vec3 vec4"
    " using var void while with yield AND AS BY DELETE FROM GROUP INSERT INTO JOIN LIMIT NOT ON OR ORDER SELECT SET"
    " UPDATE VALUES WHERE ";

bool is_among(std::string_view word, std::string_view spaced) {
    constexpr std::size_t longest = 12;
    return word.size() <= longest && spaced.find(" " + std::string(word) + " ") != std::string_view::npos;
}

std::string_view line_comment_of(std::string_view language) {
    if (is_among(language,
                 " python py bash sh shell zsh yaml yml toml ruby rb cmake make gdscript gd r perl ini "
                 "powershell dockerfile "))
        return "#";
    return is_among(language, " lua luau sql haskell ") ? "--" : "//";
}

std::size_t through(std::string_view code, std::string_view end, std::size_t from) {
    const std::size_t found = code.find(end, from);
    return found == std::string_view::npos ? code.size() : found + end.size();
}

/// A string that is not closed ends with its line, so that an apostrophe colours no more than that.
std::size_t string_length(std::string_view code) {
    if (code.starts_with(R"(""")")) return through(code, R"(""")", 3);
    std::size_t at = 1;
    while (at < code.size() && code[at] != code[0] && code[at] != '\n') at += code[at] == '\\' ? 2 : 1;
    return std::min(at + 1, code.size());
}

Token first_token(std::string_view code, std::string_view line_comment) {
    if (code.starts_with(line_comment)) return {code.substr(0, through(code, "\n", 0)), Syntax::comment};
    if (line_comment == "//" && code.starts_with("/*"))
        return {code.substr(0, through(code, "*/", 2)), Syntax::comment};
    if (code[0] == '"' || code[0] == '\'' || code[0] == '`')
        return {code.substr(0, string_length(code)), Syntax::string};
    if (!is_identifier_part(code[0])) return {code.substr(0, 1)};
    const bool is_number = is_digit(code[0]);
    const auto end =
        std::ranges::find_if_not(code, [&](char c) { return is_identifier_part(c) || (is_number && c == '.'); });
    const std::string_view word(code.begin(), end);
    if (is_number) return {word, Syntax::number};
    if (is_among(word, keywords)) return {word, Syntax::keyword};
    return {word, end != code.end() && *end == '(' ? Syntax::call : Syntax::plain};
}

}  // namespace

std::vector<Token> highlight(std::string_view code, std::string_view language) {
    const std::string name = detail::lowered(language.substr(0, 16));
    if (name.empty() || is_among(name, " text txt plain plaintext log markdown md csv diff ")) return {{code}};
    const std::string_view line_comment = line_comment_of(name);
    std::vector<Token> tokens;
    while (!code.empty()) {
        const Token token = first_token(code, line_comment);
        code.remove_prefix(token.text.size());
        if (tokens.empty() || tokens.back().syntax != token.syntax) {
            tokens.push_back(token);
        } else {
            tokens.back().text = {tokens.back().text.data(), tokens.back().text.size() + token.text.size()};
        }
    }
    return tokens;
}

}  // namespace ima2ui::views
