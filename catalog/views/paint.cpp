#include "catalog/views/paint.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui::views {
namespace {

/// Between the grab of ImGui's slider and its frame.
constexpr float grab_margin = 2;

void stroke(const std::array<ImVec2, 3>& points, ImU32 color, float thickness) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const ImVec2& point : points) list.PathLineTo(point);
    stroke_path(color, thickness);
}

ImU32 mark_outline(const Theme& theme, const Press& state) {
    return with_alpha(theme.text, state.hovered ? 0.6F : 0.35F);
}

}  // namespace

void paint_sunken(const Theme& theme, const Rect& rect) {
    fill(rect, is_dark(theme) ? IM_COL32(0, 0, 0, 64) : with_alpha(theme.text, 0.035F), theme.control_rounding);
    outline(rect, theme.border, theme.control_rounding, theme.hairline);
}

ImVec2 chip_padding(const Theme& theme) { return {ems(theme, 0.65F), ems(theme, 0.3F)}; }

ImU32 paint_chip(const Theme& theme, const Rect& rect, bool is_on, const Press& state, ImU32 ink) {
    if (has_imgui_shapes(theme)) {
        fill(rect, is_on ? button_color({.held = true}) : field_color(state), theme.control_rounding);
        frame_border(theme, rect);
        return ink;
    }
    const float rounding = theme.em * 0.45F + chip_padding(theme).y;
    fill(rect, is_on ? accent_color(theme, state) : field_color(state), rounding);
    if (!is_on) outline(rect, theme.border, rounding, theme.hairline);
    return is_on ? theme.on_accent : ink;
}

Rect paint_picker(const Theme& theme, const Rect& rect, const Press& state, bool is_open, bool has_error) {
    paint_field(theme, rect, state);
    if (is_open || has_error)
        outline(rect, is_open ? theme.accent : theme.error, theme.control_rounding, theme.hairline);
    const float side = std::ceil(theme.em);
    return {rect.max().x - theme.control_padding - side, std::floor(rect.center().y - side / 2), side, side};
}

float mark_size(const Theme& theme) { return has_imgui_shapes(theme) ? theme.control_height : std::ceil(theme.em); }

float mark_indent(const Theme& theme) {
    return mark_size(theme) +
           (has_imgui_shapes(theme) ? std::round(ImGui::GetStyle().ItemInnerSpacing.x) : ems(theme, 0.45F));
}

float mark_drop(const Theme& theme) { return std::floor((mark_size(theme) - theme.em) / 2); }

void paint_check_box(const Theme& theme, ImVec2 corner, bool is_on, const Press& state) {
    const float side = mark_size(theme);
    const Rect box{corner.x, corner.y, side, side};
    const auto at = [&](float x, float y) { return ImVec2(corner.x + side * x, corner.y + side * y); };
    if (has_imgui_shapes(theme)) {
        fill(box, field_color(state), theme.control_rounding);
        frame_border(theme, box);
        if (is_on) stroke({at(0.22F, 0.52F), at(0.41F, 0.71F), at(0.79F, 0.31F)}, theme.accent, side / 7);
        return;
    }
    const float rounding = std::min(theme.control_rounding, side / 4);
    fill(box, is_on ? accent_color(theme, state) : field_color(state), rounding);
    if (!is_on) return outline(box, mark_outline(theme, state), rounding, theme.hairline);
    stroke({at(0.24F, 0.52F), at(0.43F, 0.7F), at(0.77F, 0.31F)}, theme.on_accent, side / 8);
}

void paint_radio_button(const Theme& theme, ImVec2 corner, bool is_on, const Press& state) {
    const float radius = mark_size(theme) / 2;
    const ImVec2 center(corner.x + radius, corner.y + radius);
    if (has_imgui_shapes(theme)) {
        fill_disc(center, radius - 0.5F, field_color(state));
        if (is_on) fill_disc(center, radius * 2 / 3, theme.accent);
        const float border = ImGui::GetStyle().FrameBorderSize;
        if (border > 0)
            ImGui::GetWindowDrawList()->AddCircle(center, radius, ImGui::GetColorU32(ImGuiCol_Border), 0, border);
        return;
    }
    fill_disc(center, radius, is_on ? accent_color(theme, state) : field_color(state));
    if (is_on) return fill_disc(center, radius * 0.4F, theme.on_accent);
    ImGui::GetWindowDrawList()->AddCircle(center, radius, ImGui::GetColorU32(mark_outline(theme, state)), 0,
                                          theme.hairline);
}

void paint_triangle(ImVec2 center, float half, ImGuiDir direction, ImU32 color) {
    const ImVec2 way(direction == ImGuiDir_Left    ? -1.0F
                     : direction == ImGuiDir_Right ? 1.0F
                                                   : 0.0F,
                     direction == ImGuiDir_Up     ? -1.0F
                     : direction == ImGuiDir_Down ? 1.0F
                                                  : 0.0F);
    const auto at = [&](float along, float across) {
        return ImVec2(center.x + half * (along * way.x - across * way.y),
                      center.y + half * (along * way.y + across * way.x));
    };
    // Clockwise, for ImGui's anti-aliasing.
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(-0.75F, -1), at(0.75F, 0), at(-0.75F, 1),
                                                  ImGui::GetColorU32(color));
}

void paint_chevron(const Theme& theme, ImVec2 center, ImGuiDir direction, ImU32 color) {
    if (has_imgui_shapes(theme)) return paint_triangle(center, 0.33F * theme.em, direction, color);
    const float arm = theme.em * 0.24F;
    const float forward = (direction == ImGuiDir_Right || direction == ImGuiDir_Down ? arm : -arm) / 2;
    const bool is_sideways = direction == ImGuiDir_Left || direction == ImGuiDir_Right;
    const auto at = [&](float along, float across) {
        return is_sideways ? ImVec2(center.x + along, center.y + across) : ImVec2(center.x + across, center.y + along);
    };
    stroke({at(-forward, -arm), at(forward, 0), at(-forward, arm)}, color, theme.em / 11);
}

float slider_height(const Theme& theme) {
    return has_imgui_shapes(theme) ? theme.control_height : 2 * ems(theme, 0.6F);
}

float grab_width(const Theme& theme, const Rect& rect) {
    const float width =
        has_imgui_shapes(theme) ? ImGui::GetStyle().GrabMinSize + 2 * grab_margin : 2 * ems(theme, 0.42F);
    return std::min(width, rect.width);
}

ImVec2 grab_center(const Theme& theme, const Rect& rect, double fraction) {
    const float grab = grab_width(theme, rect);
    return {std::round(rect.x + grab / 2 + static_cast<float>(fraction) * (rect.width - grab)),
            std::round(rect.center().y)};
}

void paint_bar(const Theme& theme, const Rect& rect, float from, float to) {
    if (has_imgui_shapes(theme))
        return paint_field(theme, rect, {.hovered = is_pointed_at(rect) && !detail::is_disabled()});
    const float thickness = 2 * std::max(1.0F, std::round(theme.em / 8));
    const float top = std::round(rect.center().y) - thickness / 2;
    fill({rect.x, top, rect.width, thickness}, with_alpha(theme.text, 0.2F));
    fill({from, top, to - from, thickness}, theme.accent);
}

void paint_grab(const Theme& theme, const Rect& rect, double fraction, const Press& state) {
    const ImVec2 center = grab_center(theme, rect, fraction);
    const float width = grab_width(theme, rect);
    if (!has_imgui_shapes(theme)) return fill_disc(center, width / 2, accent_color(theme, state));
    const bool is_held_hosts = state.held && theme.grab == detail::style_color(ImGuiCol_SliderGrab);
    fill(inset({center.x - width / 2, rect.y, width, rect.height}, grab_margin, grab_margin),
         is_held_hosts ? detail::style_color(ImGuiCol_SliderGrabActive) : theme.grab, ImGui::GetStyle().GrabRounding);
}

Press track(const Theme& theme, int part, const Rect& rect, double key_step, double& fraction) {
    const Press state = slide(part, rect, grab_width(theme, rect), key_step, fraction);
    paint_bar(theme, rect, rect.x, grab_center(theme, rect, fraction).x);
    paint_grab(theme, rect, fraction, state);
    return state;
}

}  // namespace ima2ui::views
