// Label and Code.

#include <catch2/catch_test_macros.hpp>

#include <random>

#include "catalog/views/data/code_lines.hpp"
#include "tests/catalog/tools/support.hpp"

namespace ima2ui::test {
namespace {

std::string listed(const views::CodeLines& code) {
    std::string text;
    for (const views::CodeLine& line : code.lines)
        text.append(std::to_string(line.number)).append(1, " -+"[static_cast<int>(line.change)]).append(line.text) +=
            '|';
    return text;
}

}  // namespace

TEST_CASE("a Label is never Markdown, and is copied as it came") {
    const std::string path = R"(C:\art\__rocks__\*.png <b> ##1)";
    Tools ui;
    ui.show(R"([{"id":"root","component":"Label","text":{"path":"/path"},"selectable":true,"tone":"#E060A0"}])");
    ui.write("/path", path);
    CHECK(drawn_in(IM_COL32(0xE0, 0x60, 0xA0, 255)));
    ui.click("root");
    ui.press(ImGuiMod_Ctrl | ImGuiKey_A);
    ui.type_more("x");
    ui.press(ImGuiMod_Ctrl | ImGuiKey_C);
    CHECK(ImGui::GetClipboardText() == path);
    CHECK(ui.data()["path"] == path);
}

TEST_CASE("paths that differ in their last part look different when they are cut in the middle") {
    Tools ui({.width = 250});
    const auto tells_apart = [&](const std::string& overflow) {
        const std::string folder = "content/levels/harbour/props/containers/";
        ui.show(R"([{"id":"root","component":"Label","text":{"path":"/path"},"overflow":")" + overflow + "\"}]");
        ui.write("/path", folder + "crate.glb");
        ui.frame();
        const std::size_t first = ui.picture();
        ui.write("/path", folder + "barrel.glb");
        return ui.picture() != first;
    };
    CHECK_FALSE(tells_apart("end"));
    CHECK(tells_apart("middle"));
}

TEST_CASE("a change has the same lines and numbers from two texts, with any line ends, as from a unified diff") {
    const std::string expected = "7 a|8-b|8+B|9+C|10 d|";
    CHECK(listed(views::changed_code("a\nb\nd\n", "a\nB\nC\nd\n", "", 7)) == expected);
    CHECK(listed(views::changed_code("a\r\nb\r\nd", "a\nB\nC\nd\n", "", 7)) == expected);
    CHECK(listed(views::patch_code("@@ -7,3 +7,4 @@\n a\n-b\n+B\n+C\n d\n", 1)).ends_with("@@|" + expected));
}

TEST_CASE("a diff turns one text into the other, in the fewest steps") {
    std::mt19937 random(20);
    for (int round = 0; round < 300; ++round) {
        std::array<std::vector<std::string_view>, 2> texts;
        for (auto& text : texts) {
            for (auto left = random() % 12; left > 0; --left)
                text.push_back(std::string_view("abc").substr(random() % 3, 1));
        }
        const auto& [before, after] = texts;
        std::vector common(before.size() + 1, std::vector<std::size_t>(after.size() + 1));
        for (std::size_t i = 0; i < before.size(); ++i) {
            for (std::size_t j = 0; j < after.size(); ++j)
                common[i + 1][j + 1] =
                    before[i] == after[j] ? common[i][j] + 1 : std::max(common[i][j + 1], common[i + 1][j]);
        }
        std::size_t from = 0;
        std::size_t to = 0;
        std::size_t kept = 0;
        for (const views::LineChange step : views::diff_lines(before, after)) {
            if (step == views::LineChange::kept) REQUIRE(before.at(from) == after.at(to));
            kept += step == views::LineChange::kept ? 1 : 0;
            from += step != views::LineChange::added ? 1 : 0;
            to += step != views::LineChange::removed ? 1 : 0;
        }
        REQUIRE(std::tuple(from, to, kept) == std::tuple(before.size(), after.size(), common.back().back()));
    }
}

TEST_CASE("long code draws what is in view, and a mark on a line that it lacks is reported") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Code","text":{"path":"/text"},"language":"glsl","marks":[{"line":99999}]}])");
    std::string text;
    for (int i = 0; i < 50'000; ++i) text += "float x" + std::to_string(i) + " = 1.0;\n";
    ui.write("/text", text);
    CHECK(ui.vertices() < 6000);
    CHECK(ui.has_problem("the text has no such 'line'"));
    ui.click("root");
    CHECK(ImGui::GetClipboardText() == text);
}

}  // namespace ima2ui::test
