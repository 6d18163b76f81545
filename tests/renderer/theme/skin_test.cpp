#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <ima2ui/overlay.hpp>
#include <ima2ui/skin_file.hpp>
#include <ima2ui/tools_catalog.hpp>

#include <fstream>

#include "tests/support/drawn.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/process.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view quest = R"([{"id": "root", "component": "Card", "child": "body"},
    {"id": "body", "component": "Column", "children": ["health", "name", "accept"]},
    {"id": "health", "component": "ProgressBar", "value": 0.5},
    {"id": "name", "component": "TextField", "value": "Mira"},
    {"id": "accept", "component": "Button", "child": "label", "action": {"event": {"name": "accept"}}},
    {"id": "label", "component": "Text", "text": "Accept"}])";

struct Skinned : Harness {
    explicit Skinned(const Skin& skin, MediaHooks media = {})
        : Harness({.catalogs = {tools_catalog()}, .renderer = {.media = std::move(media)}}) {
        stage().renderer().set_skin(&skin);
        show(quest);
        frame();
    }
};

}  // namespace

TEST_CASE("a skin's hook paints each part in its state, and the controls work as ever") {
    std::map<SkinPart, SkinPaint> painted;
    const Skin skin{.paint = [&](const SkinPaint& what) {
        painted[what.part] = what;
        return true;
    }};
    Skinned ui(skin);
    CHECK(painted.at(SkinPart::panel).rect.height == ui.rect("root").height);
    CHECK(painted.at(SkinPart::bar).rect.width == painted.at(SkinPart::track).rect.width / 2);
    CHECK(painted.at(SkinPart::field).rect.y == ui.rect("name").y);
    ui.move_mouse(ui.rect("accept").center());
    CHECK(painted.at(SkinPart::button).state == SkinState::hovered);
    ui.hold_mouse(true);
    CHECK(painted.at(SkinPart::button).state == SkinState::held);
    ui.hold_mouse(false);
    CHECK(ui.actions().size() == 1);
}

TEST_CASE("a skin colours its surfaces, and leaves the host's style as it was") {
    const Result<Skin> skin = Skin::parse(R"({"skin": 1, "colors": {"text": "#123456", "outline": "#654321"},
        "chartColors": ["#10F020"], "parts": {"panel": {"picture": "paper", "slice": 8, "tint": "#FEFDFC"}}})");
    REQUIRE(skin);
    const auto paper = [](std::string_view) {
        return Picture{.state = Picture::State::ready, .texture = ImTextureID(7), .size = {32, 32}};
    };
    Skinned ui(*skin, {paper});
    CHECK(drawn_in(IM_COL32(0x12, 0x34, 0x56, 255)));
    CHECK(drawn_in(IM_COL32(0x65, 0x43, 0x21, 255)));
    CHECK(drawn_in(IM_COL32(0x10, 0xF0, 0x20, 255)));
    CHECK(drawn_in(IM_COL32(0xFE, 0xFD, 0xFC, 255)).value_or(Rect()).width == ui.rect("root").width);
    CHECK(ImGui::GetColorU32(ImGuiCol_Text) != IM_COL32(0x12, 0x34, 0x56, 255));
}

TEST_CASE("a wrong member of a skin is named with its line") {
    const auto [member, words] = GENERATE(table<std::string, std::string>({
        {R"("colours": {})", "Did you mean 'colors'?"},
        {R"("colors": {"text": "white"})", "'text' must be a colour"},
        {R"("sizes": {"padding": -1})", "'padding' must be a number"},
        {R"("parts": {"button": {"slice": 4}})", "'button' needs a 'picture'"},
        {R"("parts": {"bar": {"picture": "a", "hover": {}}})", "Did you mean 'hovered'?"},
        {R"("headingFont": "serif")", "'headingFont' is"},
        {R"("shapes": slim)", ""},
    }));
    const Result<Skin> skin = Skin::parse("{\r\n\"skin\": 1,\r\n" + member + "\r\n}");
    REQUIRE_FALSE(skin);
    INFO(skin.error().message);
    CHECK(skin.error().message.starts_with("Line 3: "));
    CHECK(skin.error().message.find(words) != std::string::npos);
}

TEST_CASE("a skin says its version") {
    CHECK_FALSE(Skin::parse("{}"));
    CHECK(Skin::parse(R"({"skin": 2})").error().message.find("of version 2") != std::string::npos);
}

TEST_CASE("a skin's file is loaded again when it is saved, and a wrong one leaves the last") {
    const ScratchFolder folder;
    const auto save = [&](const std::string& text) {
        std::ofstream(folder.file("skin.json"), std::ios::binary) << text;
    };
    SkinFile file(folder.file("skin.json"));
    save(
        "\xEF\xBB\xBF"
        R"({"skin": 1, "sizes": {"bar": 9}})");
    REQUIRE_FALSE(file.load());
    CHECK_FALSE(file.has_changed());
    save(R"({"skin": 1, "parts": {"bar": {"picture": "lost.png"}}})");
    CHECK(file.has_changed());
    CHECK(file.load().value_or(Error()).message.find("lost.png") != std::string::npos);
    CHECK(file.skin().sizes.bar == 9);
    std::ofstream(folder.file("lost.png")) << "found";
    CHECK(file.has_changed());
    CHECK_FALSE(file.load());
}

TEST_CASE("a heading font that is cut off is refused by name") {
    const ScratchFolder folder;
    // One table, which is said to be longer than the file.
    std::ofstream(folder.file("cut.ttf"), std::ios::binary)
        << std::string("\0\1\0\0\0\1\0\0\0\0\0\0glyf\0\0\0\0\0\0\0\x1C\0\1\0\0", 28) << std::string(3000, ' ');
    std::ofstream(folder.file("skin.json")) << R"({"skin": 1, "headingFont": "cut.ttf"})";
    CHECK(SkinFile(folder.file("skin.json")).load().value_or(Error()).message.find("cut.ttf is not a whole") !=
          std::string::npos);
}

TEST_CASE("a skin with only a light background has dark text") {
    const Skin skin{.colors = {.background = IM_COL32(240, 232, 208, 255)}};
    Skinned ui(skin);
    CHECK(brightness(ui.view().theme.text) < 0.2F);
}

TEST_CASE("the skins that we ship paint every part") {
    SkinFile file(project_path("samples/skins/" + std::string(GENERATE("parchment", "sci-fi")) + "/skin.json"));
    REQUIRE_FALSE(file.load());
    CHECK(std::ranges::count(file.skin().pictures, SkinState::normal, &NineSlice::state) == 7);
}

TEST_CASE("the text of an overlay without a panel has an outline") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Text", "text": "Wave 3"}])");
    Renderer own(ui.client());
    Overlay overlay(own, "s");
    const auto vertices_at = [&](float opacity) {
        ui.host_ui = [&] { overlay.draw({.panel_opacity = opacity, .fade_seconds = 0}); };
        ui.frame(3);
        return ImGui::GetDrawData()->TotalVtxCount;
    };
    CHECK(vertices_at(0) > vertices_at(1));
}

}  // namespace ima2ui::test
