#include <ima2ui/look.hpp>

#include "renderer/imgui/imgui_bridge.hpp"
#include "renderer/imgui/imgui_shapes.hpp"

namespace ima2ui {

using detail::style_color;

void fill(const Rect& rect, ImU32 color, float rounding) { detail::add_rect(rect, color, rounding); }

ImU32 button_color(const Press& state) {
    return style_color(state.held ? ImGuiCol_ButtonActive : state.hovered ? ImGuiCol_ButtonHovered : ImGuiCol_Button);
}

ImU32 field_color(const Press& state) {
    return style_color(state.held      ? ImGuiCol_FrameBgActive
                       : state.hovered ? ImGuiCol_FrameBgHovered
                                       : ImGuiCol_FrameBg);
}

ImU32 header_color(const Press& state) {
    return style_color(state.held ? ImGuiCol_HeaderActive : state.hovered ? ImGuiCol_HeaderHovered : ImGuiCol_Header);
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

SkinState skin_state(const Press& state) {
    if (state.disabled) return SkinState::disabled;
    return state.held ? SkinState::held : state.hovered || state.focused ? SkinState::hovered : SkinState::normal;
}

void paint_card(const Theme& theme, const Rect& rect) {
    if (paint_part(theme, {.part = SkinPart::panel, .rect = rect})) return;
    fill(rect, theme.card, theme.card_rounding);
    outline(rect, theme.border, theme.card_rounding, theme.hairline);
}

void paint_field(const Theme& theme, const Rect& rect, const Press& state) {
    if (paint_part(theme, {SkinPart::field, skin_state(state), rect})) return;
    fill(rect, field_color(state), theme.control_rounding);
    frame_border(theme, rect);
}

SkinnedField::SkinnedField(const Theme& theme, const Rect& rect) : is_painted_(theme.painter != nullptr) {
    if (!is_painted_) return;
    const bool is_hovered = ImGui::IsMouseHoveringRect(rect.min(), rect.max()) && ImGui::IsWindowHovered();
    is_painted_ = paint_part(
        theme, {SkinPart::field, skin_state({.hovered = is_hovered, .disabled = detail::is_disabled()}), rect});
    if (!is_painted_) return;
    for (const ImGuiCol slot : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Border})
        ImGui::PushStyleColor(slot, 0U);
}

SkinnedField::~SkinnedField() {
    if (is_painted_) ImGui::PopStyleColor(4);
}

ImU32 paint_button(const Theme& theme, const Rect& rect, Emphasis emphasis, const Press& state) {
    if (emphasis == Emphasis::borderless) {
        paint_hover(theme, rect, state);
        return theme.link;
    }
    if (emphasis == Emphasis::primary) {
        if (!paint_part(theme, {SkinPart::primary_button, skin_state(state), rect}))
            fill(rect, accent_color(theme, state), theme.control_rounding);
        return theme.on_accent;
    }
    if (paint_part(theme, {SkinPart::button, skin_state(state), rect})) return theme.on_button;
    fill(rect, button_color(state), theme.control_rounding);
    frame_border(theme, rect);
    return theme.on_button;
}

void paint_row(const Theme& theme, const Rect& row, bool is_selected, const Press& state, float rounding) {
    if (theme.shapes == ControlShapes::imgui) {
        if (is_selected || state.hovered) fill(row, header_color(state));
        return;
    }
    if (is_selected) fill(row, with_alpha(theme.accent, 0.18F), rounding);
    if (state.hovered) fill(row, with_alpha(theme.text, state.held ? 0.09F : 0.05F), rounding);
}

}  // namespace ima2ui
