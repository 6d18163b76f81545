#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "src/app/allocations.hpp"
#include "tests/renderer/text/support.hpp"

namespace ima2ui::test {
namespace {

using Lines = std::vector<std::string>;

/// ImGui's stock font has 7 pixels for every character, and no other faces.
HarnessOptions stock() { return {.settings = {.look = {.theme = standalone::ThemeName::imgui}}}; }

/// What is drawn with lines instead of a font reads as "@".
Lines lines_of(std::string_view markdown, float characters) {
    Harness ui(stock());
    Lines lines;
    in_frame(ui, [&](const Theme& theme) {
        const text::Layout layout = layout_of(theme, markdown, 7 * characters);
        float y = -1;
        for (const auto& [piece, x, top] : layout.page.fragments) {
            if (std::exchange(y, top) != top) lines.emplace_back();
            lines.back() += piece.kind == text::Piece::Kind::symbol
                                ? "@"
                                : layout.pieces.letters.substr(piece.begin, piece.end - piece.begin);
        }
    });
    return lines;
}

int vertices(const std::function<void()>& draw) {
    const int before = ImGui::GetWindowDrawList()->VtxBuffer.Size;
    draw();
    return ImGui::GetWindowDrawList()->VtxBuffer.Size - before;
}

void right_click(Harness& ui, ImVec2 point) {
    ui.move_mouse(point);
    for (const bool is_down : {true, false}) {
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Right, is_down);
        ui.frame(2);
    }
}

TEST_CASE("lines break between words, whatever their styles") {
    CHECK(lines_of("one two three four", 9) == Lines{"one two", "three", "four"});
    CHECK(lines_of("one *two* th*ree*, four", 11) == Lines{"one two", "three, four"});
    CHECK(lines_of("a 10\u00A0MB file", 6) == Lines{"a", "10\u00A0MB", "file"});
    CHECK(lines_of("a well-known -5", 9) == Lines{"a well-", "known -5"});
    CHECK(lines_of("```\nif x:\n    y\n```", 20) == Lines{"if x:", "    y"});
}

TEST_CASE("long words and addresses break") {
    CHECK(lines_of("a 0123456789abcdef b", 6) == Lines{"a", "012345", "6789ab", "cdef b"});
    CHECK(lines_of("https://a.example/some/path", 20) == Lines{"https://a.example/", "some/path"});
    CHECK(lines_of("abc", 0) == Lines{"a", "b", "c"});
}

TEST_CASE("the stock font gets stand-ins, and joiners never show") {
    CHECK(lines_of("“It’s” 3–4… ≥ 5", 40) == Lines{"\"It's\" 3-4... >= 5"});
    CHECK(lines_of("a\u200Db\uFE0F c\u00ADd\u200B", 40) == Lines{"ab cd"});
    CHECK(lines_of("👨‍👩‍👧 🇯🇵 ☀️ →", 40) == Lines{"@ @ @ @"});
}

TEST_CASE("a Markdown heading is as large as the variant, and is not scaled twice") {
    Harness ui;
    const auto height = [&](const std::string& text, const std::string& variant) {
        ui.show(R"([{"id": "root", "component": "Text", "text": ")" + text + R"(", "variant": ")" + variant + R"("}])");
        return ui.rect("root").height;
    };
    for (std::size_t level = 1; level <= 5; ++level) {
        const std::string variant = "h" + std::to_string(level);
        const float expected = height("Title", variant);
        CHECK(height(std::string(level, '#') + " Title", "body") == expected);
        CHECK(height("# Title", variant) == expected);
    }
    CHECK(height("# Title", "body") > height("## Title", "body"));
}

TEST_CASE("a host's font for headings sets them, and nothing else") {
    Harness ui;
    in_frame(ui, [](Theme theme) {
        theme.fonts.heading = theme.fonts.italic;
        const text::Layout layout = layout_of(theme, "# Title\n\n**Bold** words", 400);
        std::vector<ImFont*> fonts;
        fonts.reserve(layout.page.fragments.size());
        for (const auto& fragment : layout.page.fragments)
            fonts.push_back(layout.pieces.faces[fragment.piece.face].font);
        REQUIRE(fonts.size() >= 3);
        CHECK(fonts[0] == theme.fonts.heading);
        CHECK(fonts[1] == theme.fonts.bold);
        CHECK(fonts.back() == theme.font);
    });
}

TEST_CASE("a link opens by mouse and by keyboard, and only then") {
    Harness ui;
    show_text(ui, "[first](https://a.example) and some plain words, then [second](https://b.example)");
    const Rect text = ui.rect("root");
    ui.click_at({text.x + 100, text.y + 8});
    CHECK(ui.session.opened_urls.empty());
    ui.click_at({text.x + 8, text.y + 8});
    CHECK(ui.session.opened_urls == Lines{"https://a.example"});
    ui.press(ImGuiKey_RightArrow);
    ui.press(ImGuiKey_Enter);
    CHECK(ui.session.opened_urls == Lines{"https://a.example", "https://b.example"});
}

TEST_CASE("a link on a button is only its label") {
    Harness ui;
    ui.show(R"json([{"id": "root", "component": "Button", "child": "t", "action": {"event": {"name": "go"}}},
                    {"id": "t", "component": "Text", "text": "[Go on](https://a.example)"}])json");
    ui.click("root");
    CHECK(ui.actions().size() == 1);
    CHECK(ui.session.opened_urls.empty());
}

TEST_CASE("a right click copies a text, as it reads or as Markdown") {
    Harness ui;
    const std::string source = "# Plan\n\n1. **Bake**\n   - probes\n\n| a | b |\n|---|---|\n| 1 | 2 |";
    show_text(ui, source);
    const ImVec2 point{ui.rect("root").x + 10, ui.rect("root").y + 10};
    const float row = ImGui::GetTextLineHeightWithSpacing();
    const ImVec2 first{point.x + 30, point.y + ImGui::GetStyle().WindowPadding.y + 6};
    right_click(ui, point);
    ui.click_at(first);
    CHECK(std::string(ImGui::GetClipboardText()) == "Plan\n\n1. Bake\n   - probes\n\na\tb\n1\t2");
    right_click(ui, point);
    ui.click_at({first.x, first.y + row});
    CHECK(ImGui::GetClipboardText() == source);
}

TEST_CASE("a plain line allocates nothing, and no text does when it is drawn again") {
    Harness ui;
    const Value line = "Déjà vu — a plain line of file_name_here, 4.8";
    const Value rich = "# Title\n- **a** [b](https://a.example) `c` 😀 שלום\n\n|a|b|\n|-|-|\n|1|2|";
    TextBlock kept;
    std::size_t count = 0;
    for (int frame = 0; frame < 3; ++frame) {
        in_frame(ui, [&](const Theme& theme) {
            const std::function<void()> draw = [&] {
                TextBlock fresh;
                fresh.set(theme, line, {.markdown = true});
                fresh.draw(theme, {0, 0}, 400, theme.text);
                kept.set(theme, rich, {.markdown = true});
                kept.draw(theme, {0, 20}, 100, theme.text, true);
            };
            count = app::allocations_during(draw);
        });
    }
    CHECK(count == 0);
}

TEST_CASE("a long text draws only what is in view") {
    Harness ui;
    in_frame(ui, [&](const Theme& theme) {
        TextBlock block;
        block.set(theme, repeated("Some **words** and `code`.\n\n> - more\n\n", 20'000), {.markdown = true});
        const float height = block.height(300);
        const int at_top = vertices([&] { block.draw(theme, {0, 0}, 300, theme.text); });
        const int in_middle = vertices([&] { block.draw(theme, {0, -height / 2}, 300, theme.text); });
        CHECK(at_top < 5000);
        CHECK(std::abs(in_middle - at_top) < at_top / 4);
        CHECK(vertices([&] { block.draw(theme, {0, -height - 100}, 300, theme.text); }) == 0);
    });
}

TEST_CASE("text stops short of the 16-bit indices of a backend that cannot offset vertices") {
    Harness ui(stock());
    ui.stage().display = {4000, 4000};
    ui.frame();
    ImGui::GetIO().BackendFlags &= ~ImGuiBackendFlags_RendererHasVtxOffset;
    in_frame(ui, [&](const Theme& theme) {
        TextBlock block;
        block.set(theme, repeated("**xxxxxxxx** ★ `x` ", 20'000), {.markdown = true});
        const int count = vertices([&] { block.draw(theme, {0, 0}, 4000, theme.text); });
        CHECK(count > 30'000);
        CHECK(count < 65'536);
    });
}

TEST_CASE("any text keeps to the widths that it reports") {
    Harness ui(GENERATE(true, false) ? stock() : HarnessOptions());
    std::mt19937 random(2);
    for (int round = 0; round < 1500; ++round) {
        const std::string source = jumble(random, random() % 24);
        CAPTURE(source);
        in_frame(ui, [&](const Theme& theme) {
            text::Layout layout = layout_of(theme, source, 1e6F);
            const float unwrapped = layout.page.height;
            layout.wrap(layout.natural_width);
            REQUIRE(layout.page.height == unwrapped);
            const float width = layout.min_width + static_cast<float>(random() % 40);
            layout.wrap(width);
            REQUIRE(std::ranges::all_of(layout.page.fragments, [&](const text::Fragment& fragment) {
                return fragment.x >= 0 && fragment.x + fragment.piece.width <= width + 1 &&
                       fragment.y < layout.page.height;
            }));
            TextBlock block;
            block.set(theme, source, {.markdown = round % 4 != 0});
            block.draw(theme, {0, 0}, static_cast<float>(random() % 100), theme.text, true);
        });
    }
}

}  // namespace
}  // namespace ima2ui::test
