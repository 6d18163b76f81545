#include <ima2ui/look.hpp>

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui {

using detail::style_color;

void fill(const Rect& rect, ImU32 color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min(), rect.max(), ImGui::GetColorU32(color), rounding);
}

ImU32 button_color(const Press& state) {
    return style_color(state.held ? ImGuiCol_ButtonActive : state.hovered ? ImGuiCol_ButtonHovered : ImGuiCol_Button);
}

ImU32 field_color(const Press& state) {
    return style_color(state.held      ? ImGuiCol_FrameBgActive
                       : state.hovered ? ImGuiCol_FrameBgHovered
                                       : ImGuiCol_FrameBg);
}

ImU32 accent_color(const Theme& theme, const Press& state) {
    if (state.held) return mix(theme.accent, IM_COL32_BLACK, 0.15F);
    return state.hovered ? mix(theme.accent, IM_COL32_WHITE, 0.12F) : theme.accent;
}

void paint_hover(const Theme& theme, const Rect& rect, const Press& state) {
    if (state.hovered || state.held) fill(rect, state.held ? theme.border : theme.well, theme.control_rounding);
}

void frame_border(const Theme& theme, const Rect& rect) {
    const float thickness = ImGui::GetStyle().FrameBorderSize;
    if (thickness > 0) outline(rect, style_color(ImGuiCol_Border), theme.control_rounding, thickness);
}

ImU32 paint_button(const Theme& theme, const Rect& rect, Emphasis emphasis, const Press& state) {
    if (emphasis == Emphasis::borderless) {
        paint_hover(theme, rect, state);
        return theme.link;
    }
    if (emphasis == Emphasis::primary) {
        fill(rect, accent_color(theme, state), theme.control_rounding);
        return theme.on_accent;
    }
    fill(rect, button_color(state), theme.control_rounding);
    frame_border(theme, rect);
    return theme.text;
}

void paint_row(const Theme& theme, const Rect& row, bool is_selected, const Press& state, float rounding) {
    if (is_selected) fill(row, with_alpha(theme.accent, 0.18F), rounding);
    if (state.hovered) fill(row, with_alpha(theme.text, state.held ? 0.09F : 0.05F), rounding);
}

}  // namespace ima2ui
