#include "catalog/views/data/code_lines.hpp"

#include <algorithm>
#include <charconv>

namespace ima2ui::views {
namespace {

std::vector<std::string_view> texts_of_lines(const CodeLines& code) {
    std::vector<std::string_view> texts(code.lines.size());
    std::ranges::transform(code.lines, texts.begin(), &CodeLine::text);
    return texts;
}

void append_line(CodeLines& code, CodeLine line, std::span<const Token> tokens) {
    line.first_token = code.tokens.size();
    code.lines.push_back(line);
    code.tokens.insert(code.tokens.end(), tokens.begin(), tokens.end());
}

/// How many lines of one side a hunk has, and the number of the next.
struct HunkSide {
    std::size_t number = 0;
    std::size_t left = 0;
};

/// From "-12,3" or "+12" in a hunk's heading.
HunkSide read_side(std::string_view heading, char sign, std::size_t number) {
    HunkSide side{number, 0};
    const std::size_t at = heading.substr(0, heading.find("@@", 2)).find(sign);
    if (at == std::string_view::npos) return side;
    const char* end = heading.data() + heading.size();
    const char* rest = std::from_chars(heading.data() + at + 1, end, side.number).ptr;
    side.left = 1;
    if (rest != end && *rest == ',') std::from_chars(rest + 1, end, side.left);
    return side;
}

}  // namespace

std::span<const Token> CodeLines::tokens_of(std::size_t line) const {
    const std::size_t end = line + 1 < lines.size() ? lines[line + 1].first_token : tokens.size();
    return std::span(tokens).subspan(lines[line].first_token, end - lines[line].first_token);
}

CodeLines plain_code(std::string_view code, std::string_view language, std::size_t first) {
    CodeLines result;
    const std::vector<Token> tokens = highlight(code, language);
    auto token = tokens.begin();
    for (std::string_view rest = code; !rest.empty();) {
        const std::size_t end = std::min(rest.size(), rest.find_first_of("\r\n"));
        const std::string_view text = rest.substr(0, end);
        rest.remove_prefix(std::min(rest.size(), end + (rest.substr(end).starts_with("\r\n") ? 2 : 1)));
        append_line(result, {text, first++}, {});
        // A comment or a string may go on over several lines.
        for (const char* at = text.data(); at < text.data() + text.size();) {
            while (token->text.data() + token->text.size() <= at) ++token;
            const char* stop = std::min(token->text.data() + token->text.size(), text.data() + text.size());
            result.tokens.push_back({{at, stop}, token->syntax});
            at = stop;
        }
    }
    return result;
}

CodeLines changed_code(std::string_view before, std::string_view after, std::string_view language, std::size_t first) {
    const CodeLines old_code = plain_code(before, language, first);
    const CodeLines new_code = plain_code(after, language, first);
    CodeLines result;
    std::size_t in_old = 0;
    std::size_t in_new = 0;
    for (const LineChange change : diff_lines(texts_of_lines(old_code), texts_of_lines(new_code))) {
        const CodeLines& source = change == LineChange::removed ? old_code : new_code;
        const std::size_t index = change == LineChange::removed ? in_old : in_new;
        append_line(result, {source.lines[index].text, source.lines[index].number, change}, source.tokens_of(index));
        if (change != LineChange::added) ++in_old;
        if (change != LineChange::removed) ++in_new;
    }
    return result;
}

CodeLines patch_code(std::string_view diff, std::size_t first) {
    CodeLines result;
    HunkSide old_side{first};
    HunkSide new_side{first};
    const std::vector<std::string_view> texts = texts_of_lines(plain_code(diff, ""));
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const std::string_view text = texts[i];
        // Within a hunk, "--- a" is a line "-- a" that was removed.
        const bool is_in_hunk = old_side.left + new_side.left > 0;
        const bool names_files =
            (text.starts_with("--- ") && i + 1 < texts.size() && texts[i + 1].starts_with("+++ ")) ||
            (text.starts_with("+++ ") && i > 0 && texts[i - 1].starts_with("--- ")) || text.starts_with("diff ") ||
            text.starts_with("index ");
        if (text.starts_with("@@") || text.starts_with('\\') || (names_files && !is_in_hunk)) {
            if (text.starts_with("@@")) {
                old_side = read_side(text, '-', old_side.number);
                new_side = read_side(text, '+', new_side.number);
            }
            const Token token{text, Syntax::comment};
            append_line(result, {.text = text, .is_heading = true}, {&token, 1});
            continue;
        }
        const LineChange change = text.starts_with('+')   ? LineChange::added
                                  : text.starts_with('-') ? LineChange::removed
                                                          : LineChange::kept;
        const Token token{text.substr(change != LineChange::kept || text.starts_with(' ') ? 1 : 0)};
        append_line(result, {token.text, (change == LineChange::removed ? old_side : new_side).number, change},
                    {&token, 1});
        const auto advance = [](HunkSide& side) {
            side = {side.number + 1, side.left - std::min<std::size_t>(side.left, 1)};
        };
        if (change != LineChange::added) advance(old_side);
        if (change != LineChange::removed) advance(new_side);
    }
    return result;
}

}  // namespace ima2ui::views
