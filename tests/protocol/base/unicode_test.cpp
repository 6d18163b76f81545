#include <catch2/catch_test_macros.hpp>

#include "protocol/base/unicode.hpp"

using namespace ima2ui::detail;

TEST_CASE("every character survives UTF-8, and no part of one is valid") {
    for (char32_t code = 0; code <= 0x10FFFF; code += code < 0x11000 ? 1 : 257) {
        if (is_surrogate(code)) continue;
        std::string text;
        append_character(text, code);
        const std::string_view part = std::string_view(text).substr(0, text.size() - 1);
        if (first_character(text).code != code || valid_utf8_length(text) != text.size() ||
            valid_utf8_length(part) != 0 || unfinished_utf8_length(part) != part.size())
            FAIL("Character " << static_cast<unsigned>(code));
    }
    for (const char* bad : {"\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xC3("}) {
        CHECK(valid_utf8_length(std::string("é") + bad) == 2);
        CHECK(first_character(bad).size == 1);
    }
}

TEST_CASE("an escape is decoded, waits for its rest, or is none") {
    const auto decoded = [](std::string_view text) {
        std::string out;
        const std::optional<std::size_t> length = append_escape(out, text);
        return length ? out + std::to_string(*length) : "none";
    };
    CHECK(decoded("\\n.") == "\n2");
    CHECK(decoded("\\u00e9.") == "é6");
    CHECK(decoded("\\ud83d\\uDE00") == "😀12");
    CHECK(decoded("\\ud83d.") == "\uFFFD6");
    CHECK(decoded("\\ude00\\ud83d") == "\uFFFD6");
    for (const char* cut : {"\\", "\\u00", "\\ud83d", "\\ud83d\\ude0"}) CHECK(decoded(cut) == "0");
    for (const char* other : {"\\d", "\\u00g0", "\\u-001"}) CHECK(decoded(other) == "none");
}

TEST_CASE("only the letters of ASCII change their case") {
    CHECK(lowered("@AZ[`az{É\xC9I") == "@az[`az{É\xC9i");
    std::string text = "@AZ[`az{é\xE9i";
    for (char& c : text) c = to_upper(c);
    CHECK(text == "@AZ[`AZ{é\xE9I");
}
