#include "src/headless/rasterizer.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <functional>

#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/imgui/imgui_host.hpp"
#include "src/headless/gui_context.hpp"

namespace ima2ui::headless {
namespace {

/// 16 by 16 pixels on black, with no smoothing of fills.
Pixels drawn(const std::function<void(ImDrawList&)>& draw) {
    const GuiContext gui;
    ImGui::GetIO().DisplaySize = {16, 16};
    ImGui::GetStyle().AntiAliasedFill = false;
    detail::prepare_without_backend();
    ImGui::NewFrame();
    draw(*ImGui::GetBackgroundDrawList());
    ImGui::Render();
    return rasterize(*ImGui::GetDrawData(), IM_COL32_BLACK);
}

int red_at(const Pixels& pixels, int x, int y) {
    return pixels.rgb[3 * static_cast<std::size_t>(y * pixels.width + x)];
}

}  // namespace

TEST_CASE("a translucent rectangle covers the centres inside it, each once") {
    const Pixels pixels =
        drawn([](ImDrawList& list) { list.AddRectFilled({2.5F, 2}, {10.5F, 10}, IM_COL32(255, 0, 0, 128)); });
    CHECK(std::ranges::count(pixels.rgb, 128) == 64);
    CHECK(std::ranges::count(pixels.rgb, 0) == 3 * 256 - 64);
    CHECK(red_at(pixels, 2, 2) == 128);
    CHECK(red_at(pixels, 10, 2) == 0);
}

TEST_CASE("a shape far larger than the picture is cut at its clip rectangle") {
    const Pixels pixels = drawn([](ImDrawList& list) {
        list.PushClipRect({4, 4}, {8, 6});
        list.AddRectFilled({-1e9F, -1e9F}, {1e9F, 1e9F}, IM_COL32(255, 0, 0, 255));
        list.PopClipRect();
    });
    CHECK(std::ranges::count(pixels.rgb, 255) == 8);
}

TEST_CASE("colours run evenly between the corners") {
    const ImU32 red = IM_COL32(160, 0, 0, 255);
    const Pixels pixels = drawn([&](ImDrawList& list) {
        list.AddRectFilledMultiColor({0, 0}, {16, 16}, IM_COL32_BLACK, red, red, IM_COL32_BLACK);
    });
    for (int x = 0; x < 16; ++x) CHECK(red_at(pixels, x, 7) == 5 + 10 * x);
}

TEST_CASE("a shape with a hollow leaves it empty") {
    const Pixels pixels = drawn([](ImDrawList& list) {
        for (const ImVec2 point : {ImVec2(1, 1), {15, 1}, {15, 15}, {11, 15}, {11, 5}, {5, 5}, {5, 15}, {1, 15}})
            list.PathLineTo(point);
        detail::fill_concave_path(list, IM_COL32(255, 0, 0, 255));
    });
    for (const int x : {3, 13}) CHECK(red_at(pixels, x, 10) == 255);
    CHECK(red_at(pixels, 8, 3) == 255);
    CHECK(red_at(pixels, 8, 10) == 0);
}

}  // namespace ima2ui::headless
