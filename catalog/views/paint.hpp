#pragma once

// Measures and shapes that several widgets share.

#include <ima2ui/look.hpp>

#include <cmath>

#include "renderer/imgui/imgui_shapes.hpp"

namespace ima2ui::views {

/// In whole pixels.
inline float ems(const Theme& theme, float count) { return std::round(theme.em * count); }

inline Rect moved(const Rect& rect, ImVec2 by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }

inline Rect inset(const Rect& rect, float x, float y = 0) {
    return {rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

/// These cut a strip off one side of a rectangle, and return the strip. `gap` more is left out beside it.
inline Rect take_left(Rect& rect, float width, float gap = 0) {
    rect.x += width + gap;
    rect.width -= width + gap;
    return {rect.x - width - gap, rect.y, width, rect.height};
}

inline Rect take_right(Rect& rect, float width, float gap = 0) {
    rect.width -= width + gap;
    return {rect.x + rect.width + gap, rect.y, width, rect.height};
}

inline Rect take_top(Rect& rect, float height) {
    rect.y += height;
    rect.height -= height;
    return {rect.x, rect.y - height, rect.width, height};
}

inline Rect take_bottom(Rect& rect, float height) {
    rect.height -= height;
    return {rect.x, rect.y + rect.height, rect.width, height};
}

inline bool holds(const Rect& rect, ImVec2 point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.max().x && point.y < rect.max().y;
}

inline bool has_imgui_shapes(const Theme& theme) { return theme.shapes == ControlShapes::imgui; }
inline bool is_dark(const Theme& theme) { return brightness(theme.text) > brightness(theme.background); }

inline bool is_pointed_at(const Rect& rect) {
    return ImGui::IsMouseHoveringRect(rect.min(), rect.max()) && ImGui::IsWindowHovered();
}

inline bool is_worth_drawing(const Rect& rect) {
    return ImGui::IsRectVisible(rect.min(), rect.max()) && has_room_to_draw();
}

/// With 0 segments ImGui chooses how many.
inline void fill_disc(ImVec2 center, float radius, ImU32 color, int segments = 0) {
    if (segments == 0) return detail::add_disc(center, radius, color);
    ImGui::GetWindowDrawList()->AddCircleFilled(center, radius, ImGui::GetColorU32(color), segments);
}

/// The ground of a log, of code or of a canvas.
void paint_sunken(const Theme& theme, const Rect& rect);
/// Gives the colour for what stands on it.
ImU32 paint_chip(const Theme& theme, const Rect& rect, bool is_on, const Press& state, ImU32 ink);
/// Around a chip's text.
ImVec2 chip_padding(const Theme& theme);
/// A field that opens something. Gives the square at its end that is left for a symbol.
Rect paint_picker(const Theme& theme, const Rect& rect, const Press& state, bool is_open, bool has_error);

/// The side of a check box or a radio button, and where the label beside one starts, across and down.
float mark_size(const Theme& theme);
float mark_indent(const Theme& theme);
float mark_drop(const Theme& theme);
void paint_check_box(const Theme& theme, ImVec2 corner, bool is_on, const Press& state);
void paint_radio_button(const Theme& theme, ImVec2 corner, bool is_on, const Press& state);
void paint_chevron(const Theme& theme, ImVec2 center, ImGuiDir direction, ImU32 color);
/// `half` is half of its base.
void paint_triangle(ImVec2 center, float half, ImGuiDir direction, ImU32 color);

/// The parts of a slider that fills `rect`. The bar is coloured from one x on the screen to another.
float slider_height(const Theme& theme);
float grab_width(const Theme& theme, const Rect& rect);
ImVec2 grab_center(const Theme& theme, const Rect& rect, double fraction);
void paint_bar(const Theme& theme, const Rect& rect, float from, float to);
void paint_grab(const Theme& theme, const Rect& rect, double fraction, const Press& state);
/// A slider's track, grab and item. `pressed` says that `fraction` was moved.
Press track(const Theme& theme, int part, const Rect& rect, double key_step, double& fraction);

}  // namespace ima2ui::views
