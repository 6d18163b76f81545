#include <ima2ui/json.hpp>

#include <array>

#include "catalog/views/typed_number.hpp"
#include "protocol/base/base64.hpp"
#include "protocol/base/json_lines.hpp"
#include "protocol/base/json_reader.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

void read_as_typed_number(std::string_view text) {
    // The United States, Germany, France, Switzerland, India and Egypt.
    constexpr std::array<NumberSymbols, 6> locales{
        {{}, {',', '.'}, {',', U'\u202F'}, {'.', U'\u2019'}, {'.', ',', 2}, {U'\u066B', U'\u066C', 3, U'\u0660'}}};
    for (const NumberSymbols& symbols : locales) {
        views::is_start_of_number(text, symbols);
        const views::TypedNumber typed = views::read_typed_number(text, symbols);
        if (typed.plain.empty()) continue;
        const views::TypedNumber again =
            views::read_typed_number(views::localized_number(typed.plain, symbols), symbols);
        expect_same(again.plain, typed.plain, "a number that is shown has the same digits when it is read");
        expect(again.number == typed.number, "a number that is shown reads the same");
    }
}

void read_as_base64(std::string_view text) {
    expect(detail::base64_decoded(detail::base64_encoded(text)) == text, "what is encoded decodes to the same");
    const std::optional<std::string> bytes = detail::base64_decoded(text);
    expect(!bytes || bytes->size() * 4 <= text.size() * 3, "four letters of base64 hold three bytes at most");
}

void find_line(std::string_view json, std::string_view path) {
    const std::size_t last = detail::line_at(json, json.size());
    detail::JsonReader reader(Limits().json_depth);
    if (const Result<Value> value = reader.read(json)) {
        expect(detail::line_of(json, detail::Pointer(path)) <= last, "a part lies within its text");
        expect(detail::line_in_message(json, path) <= last, "a part lies within its message");
    } else if (value.error().code == Code::invalid_json) {
        const std::string sentence = detail::explain_broken_json(json, reader.error_offset());
        expect(sentence.starts_with("Line ") && std::stoul(sentence.substr(5)) <= last, "a fault lies within its text");
    }
}

}  // namespace

/// A line that is read as a typed number, as base64, and as a path into the JSON on the next lines.
void values(std::string_view input) {
    const std::string_view line = take_line(input);
    read_as_typed_number(line);
    read_as_base64(line);
    find_line(input, line);
}

}  // namespace ima2ui::fuzz
