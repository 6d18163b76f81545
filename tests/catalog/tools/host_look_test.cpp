#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/catalog/tools/support.hpp"

namespace ima2ui::test {

TEST_CASE("under a host's style, each component has the colour that ImGui's own has") {
    const auto [slot, component] = GENERATE(table<ImGuiCol, std::string>(
        {{ImGuiCol_Header, R"("Section","title":"Light","child":"text")"},
         {ImGuiCol_Tab, R"("Tabs","tabs":[{"title":"A","child":"text"},{"title":"B","child":"text"}])"},
         {ImGuiCol_SliderGrab, R"("Slider","value":1,"max":2)"},
         {ImGuiCol_TableHeaderBg, R"("Table","columns":[{"key":"a"}],"rows":[{"a":1},{"a":2}])"},
         {ImGuiCol_TableRowBgAlt, R"("Table","columns":[{"key":"a"}],"rows":[{"a":1},{"a":2}])"},
         {ImGuiCol_PlotLines, R"("Plot","series":[{"values":[1,3,2]}])"},
         {ImGuiCol_PlotHistogram, R"("Plot","variant":"bar","series":[{"values":[1,3,2]}])"},
         {ImGuiCol_PlotHistogram, R"("ProgressBar","value":0.5)"}}));
    CAPTURE(component);
    constexpr ImU32 own = IM_COL32(201, 33, 177, 255);
    Tools ui({.look = {standalone::ThemeName::imgui}});
    ui.frame();
    ImGui::GetStyle().Colors[slot] = ImGui::ColorConvertU32ToFloat4(own);
    ui.show(R"([{"id":"text","component":"Text","text":"Hi"},{"id":"root","component":)" + component + "}]");
    CHECK(drawn_in(own));
}

TEST_CASE("a tone may be any colour") {
    const std::string component =
        GENERATE(R"("ProgressBar","value":0.5,"tone":"#E060A0")", R"("Tree","items":[{"label":"A","tone":"#E060A0"}])",
                 R"("Plot","variant":"bar","series":[{"values":[1],"tones":["#E060A0"]}])",
                 R"("Timeline","items":[{"start":1,"tone":"#E060A0"}])");
    CAPTURE(component);
    Tools ui;
    ui.frame();
    ui.show(R"([{"id":"root","component":)" + component + "}]");
    CHECK(drawn_in(IM_COL32(0xE0, 0x60, 0xA0, 255)));
}

}  // namespace ima2ui::test
