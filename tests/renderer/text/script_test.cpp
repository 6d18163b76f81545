#include <catch2/catch_test_macros.hpp>

#include <ima2ui/system_shaper.hpp>

#include "src/app/system.hpp"
#include "tests/renderer/text/support.hpp"

namespace ima2ui::test {
namespace {

using text::Piece;

/// The text with "|" wherever a line may break.
std::string breaks_in(std::string_view text) {
    text::BreakFinder finder;
    std::string marked;
    while (!text.empty()) {
        const text::Cluster cluster = text::first_cluster(text);
        if (finder.may_break_before(cluster) && !marked.empty()) marked += '|';
        marked += cluster.text;
        text.remove_prefix(cluster.text.size());
    }
    return marked;
}

std::vector<std::uint32_t> glyphs_of(const Theme& theme, std::string_view text) {
    std::vector<std::uint32_t> ids;
    const text::Layout layout = layout_of(theme, text, 400);
    ids.reserve(layout.pieces.glyphs.size());
    for (const TextShaper::Glyph& glyph : layout.pieces.glyphs) ids.push_back(glyph.id);
    return ids;
}

void need_font_for(Harness& ui, std::string_view text) {
    bool has_font = false;
    in_frame(ui, [&](const Theme& theme) { has_font = !glyphs_of(theme, text).empty(); });
    if (!has_font) SKIP("No installed font has " << text);
}

/// Pixels of the font atlas that are neither white nor grey.
int colored_pixels() {
    ImTextureData& texture = *ImGui::GetIO().Fonts->TexData;
    int count = 0;
    for (int at = 0; at < texture.GetSizeInBytes(); at += 4) {
        if (texture.Pixels[at + 3] > 128 && std::abs(texture.Pixels[at] - texture.Pixels[at + 2]) > 100) ++count;
    }
    return count;
}

TEST_CASE("Chinese and Japanese break between characters, but not before a stop or after a bracket") {
    CHECK(breaks_in("今日は、「晴れ」です。") == "今|日|は、|「晴|れ」|で|す。");
    CHECK(breaks_in("チョコ100円, ImGui版") == "チョ|コ|100|円, |ImGui|版");
    CHECK(breaks_in("한국어 문장") == "한국어 |문장");
    CHECK(breaks_in("🇯🇵🇫🇷👍🏽👨‍👩‍👧!") == "🇯🇵|🇫🇷|👍🏽|👨‍👩‍👧!");
}

TEST_CASE("an emoji sequence is one glyph, in colour") {
    Harness ui;
    in_frame(ui, [&](const Theme& theme) {
        for (const char* emoji : {"😀", "👍🏽", "👨‍👩‍👧‍👦", "🇯🇵", "1️⃣", "☀️", "⛅"}) {
            CAPTURE(emoji);
            CHECK(glyphs_of(theme, emoji).size() == 1);
        }
    });
    CHECK(colored_pixels() == 0);
    show_text(ui, "😀");
    CHECK(colored_pixels() > 50);
}

TEST_CASE("what ImGui's font has is left to ImGui") {
    Harness ui;
    in_frame(ui, [&](const Theme& theme) { CHECK(glyphs_of(theme, "Zażółć **Ελληνικά** Привет → ★ “—”").empty()); });
}

TEST_CASE("Arabic letters join") {
    Harness ui;
    need_font_for(ui, "ع");
    in_frame(ui, [&](const Theme& theme) {
        std::vector<std::uint32_t> forms = glyphs_of(theme, "ععع ع");
        std::ranges::sort(forms);
        CHECK(forms.size() == 4);
        CHECK(std::ranges::adjacent_find(forms) == forms.end());
    });
}

TEST_CASE("Hebrew runs from the right, with English inside it from the left") {
    Harness ui;
    need_font_for(ui, "א");
    in_frame(ui, [&](const Theme& theme) {
        // The words differ in length, so that each can be told by its count of glyphs.
        const auto from_left = [&](std::string_view source) {
            const text::Layout layout = layout_of(theme, source, 400);
            std::string seen;
            for (const auto& [piece, x, y] : layout.page.fragments) {
                const std::size_t size = piece.end - piece.begin;
                seen += piece.kind == Piece::Kind::glyphs ? std::to_string(size)
                                                          : layout.pieces.letters.substr(piece.begin, size);
            }
            return seen;
        };
        CHECK(from_left("א אב one two אבג") == "3 one two 2 1");
        CHECK(from_left("one א אב two") == "one 2 1 two");

        const text::Layout list = layout_of(theme, "- אבג", 400);
        REQUIRE(list.page.fragments.size() == 2);
        CHECK(list.page.fragments[0].x > 300);
        CHECK(list.page.fragments[1].piece.kind == Piece::Kind::symbol);
        CHECK(list.page.fragments[1].x > list.page.fragments[0].x);
    });
}

TEST_CASE("Thai breaks between its words") {
    Harness ui;
    need_font_for(ui, "ก");
    in_frame(ui, [&](const Theme& theme) {
        const text::Layout layout = layout_of(theme, "ฉันกินข้าว", 400);
        std::vector<std::uint32_t> word_lengths;
        word_lengths.reserve(layout.pieces.all.size());
        for (const Piece& piece : layout.pieces.all) word_lengths.push_back(piece.end - piece.begin);
        CHECK(word_lengths == std::vector<std::uint32_t>{3, 3, 4});
    });
}

TEST_CASE("a field shows an emoji in colour, and a password does not") {
    Harness ui;
    const auto show = [&](const std::string& variant) {
        ui.show(R"([{"id": "root", "component": "TextField", "label": "A", "value": "😀", "variant": ")" + variant +
                R"("}])");
    };
    show("obscured");
    CHECK(colored_pixels() == 0);
    show("shortText");
    CHECK(colored_pixels() > 50);
}

TEST_CASE("a character that no font has gets a box, and its neighbours still show") {
    Harness ui;
    SystemShaper shaper({.font_files = {"no such file", standalone::resource("fonts/NotoColorEmoji.ttf").string()},
                         .use_system_fonts = false});
    in_frame(ui, [&](Theme theme) {
        theme.fonts.shaper = &shaper;
        std::vector<Piece::Kind> kinds;
        const text::Layout layout = layout_of(theme, "a日😀", 400);
        kinds.reserve(layout.pieces.all.size());
        for (const Piece& piece : layout.pieces.all) kinds.push_back(piece.kind);
        CHECK(kinds == std::vector{Piece::Kind::letters, Piece::Kind::symbol, Piece::Kind::glyphs});
    });
}

TEST_CASE("the program finds a font for Japanese that is typed into a field") {
    Harness ui;
    need_font_for(ui, "日");
    ui.show(R"([{"id": "root", "component": "TextField", "label": "Name", "value": {"path": "/name"}}])");
    ImFont* font = ImGui::GetIO().FontDefault;
    CHECK_FALSE(font->IsGlyphInFont(u'日'));
    ui.type("root", "日本語");
    ui.stage().settle();
    CHECK(font->IsGlyphInFont(u'日'));
    CHECK(ui.data()["name"] == "日本語");
}

}  // namespace
}  // namespace ima2ui::test
