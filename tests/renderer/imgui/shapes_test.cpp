// Our quicker shapes, against ImGui's own.

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/controls.hpp>

#include <cmath>
#include <random>

#include "renderer/imgui/imgui_shapes.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

constexpr ImU32 teal = IM_COL32(20, 160, 170, 200);

/// The corners of the triangles that `draw` adds to the current window.
std::vector<ImDrawVert> corners_of(const std::function<void()>& draw) {
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    const int first = list.IdxBuffer.Size;
    draw();
    std::vector<ImDrawVert> corners;
    for (int i = first; i < list.IdxBuffer.Size; ++i) corners.push_back(list.VtxBuffer[list.IdxBuffer[i]]);
    return corners;
}

bool draws_alike(const std::function<void()>& ours, const std::function<void()>& imguis) {
    const auto is_alike = [](const ImDrawVert& one, const ImDrawVert& other) {
        return std::hypot(one.pos.x - other.pos.x, one.pos.y - other.pos.y) < 0.01F && one.uv.x == other.uv.x &&
               one.uv.y == other.uv.y && one.col == other.col;
    };
    const std::vector<ImDrawVert> wanted = corners_of(imguis);
    return !wanted.empty() && std::ranges::equal(corners_of(ours), wanted, is_alike);
}

}  // namespace

TEST_CASE("a stencil gives ImGui's triangles, at any size and rounding") {
    Harness ui;
    std::mt19937 random(5);
    const auto up_to = [&](unsigned most) { return static_cast<float>(1 + random() % most); };
    detail::Stencils stencils;
    ui.host_ui = [&] {
        const detail::Stencils::InUse in_use(stencils);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const Rect rect{up_to(100), up_to(100), 4 + up_to(200), 4 + up_to(40)};
        const float rounding = up_to(14) - 1;
        const float thickness = up_to(2);
        CAPTURE(rect.width, rect.height, rounding, thickness);
        CHECK(draws_alike([&] { detail::add_rect(rect, teal, rounding); },
                          [&] { list.AddRectFilled(rect.min(), rect.max(), teal, rounding); }));
        CHECK(draws_alike([&] { detail::add_disc(rect.min(), rounding + 1, teal); },
                          [&] { list.AddCircleFilled(rect.min(), rounding + 1, teal); }));
        const auto stroke_inside = [&] {
            const float half = thickness / 2;
            list.PathRect({rect.x + half, rect.y + half}, {rect.max().x - half, rect.max().y - half},
                          std::max(0.0F, rounding - half));
            stroke_path(teal, thickness, ImDrawFlags_Closed);
        };
        CHECK(draws_alike([&] { detail::add_outline(rect, teal, rounding, thickness); }, stroke_inside));
    };
    ui.frame(300);
}

TEST_CASE("a line of ASCII has ImGui's triangles, or is left to ImGui") {
    Harness ui;
    ui.host_ui = [&] {
        ImFont* font = ImGui::GetFont();
        const float size = ImGui::GetFontSize();
        const Rect line{20.5F, 10, 200, size};
        const char* words = "Jam & tea, 42%";
        const auto by_imgui = [&] { ImGui::GetWindowDrawList()->AddText(font, size, line.min(), teal, words); };
        const auto by_us = [&] {
            if (!detail::add_ascii(font, size, line, teal, words)) by_imgui();
        };
        CHECK(draws_alike(by_us, by_imgui));
        CHECK_FALSE(detail::add_ascii(font, size, line, teal, "Zoë"));
        CHECK_FALSE(detail::add_ascii(font, size, {-50, 10, 200, size}, teal, words));
    };
    ui.frame(2);
}

}  // namespace ima2ui::test
