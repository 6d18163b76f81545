#include <ima2ui/skin.hpp>

#include "catalog/views/data/code_lines.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

std::string lines_without(const views::CodeLines& code, views::LineChange change) {
    std::string text;
    for (std::size_t i = 0; i < code.lines.size(); ++i) {
        code.tokens_of(i);
        if (code.lines[i].change != change) text.append(code.lines[i].text) += '\n';
    }
    return text;
}

}  // namespace

void skin(std::string_view input) {
    const Result<Skin> parsed = Skin::parse(input);
    expect(parsed || parsed.error().message.starts_with("Line "), "an error names its line");
}

/// A form feed parts the old text from the new.
void code(std::string_view input) {
    using views::LineChange;
    views::patch_code(input, 1);
    const std::string_view before = input.substr(0, input.find('\f'));
    const std::string_view after = input.substr(before.size());
    const views::CodeLines change = views::changed_code(before, after, "cpp", 1);
    expect_same(lines_without(change, LineChange::added),
                lines_without(views::plain_code(before, ""), LineChange::added), "a diff holds the old text");
    expect_same(lines_without(change, LineChange::removed),
                lines_without(views::plain_code(after, ""), LineChange::added), "a diff holds the new text");
}

}  // namespace ima2ui::fuzz
