#pragma once

// Shapes that several widgets share.

#include <ima2ui/controls.hpp>

namespace ima2ui::basic {

inline Rect moved(const Rect& rect, ImVec2 by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }

void fill(const Rect& rect, ImU32 color, float rounding = 0);

/// The host's colours for a button and for a field, as the user points at or presses it.
ImU32 button_color(const Press& state);
ImU32 field_color(const Press& state);
ImU32 accent_color(const Theme& theme, const Press& state);
/// Shows that a control with no face of its own can be pressed.
void highlight(const Theme& theme, const Rect& rect, const Press& state);
/// The border that the host's style gives buttons and fields, if any.
void frame_border(const Theme& theme, const Rect& rect);

/// One line of text, where a field has its own, and cut off at the field's edge.
void draw_in_field(const Theme& theme, TextBlock& text, const Rect& rect, ImU32 color);
/// A text field that shows `hint` while it is empty. True if the user changed the text.
bool edit_field(const Theme& theme, FieldText& text, TextBlock& hint, const Rect& rect, ImGuiInputTextFlags flags = 0,
                bool is_multiline = false);

/// The side of a check box or a radio button, and where the label beside one starts.
float mark_size(const Theme& theme);
float mark_indent(const Theme& theme);
void paint_check_box(const Theme& theme, ImVec2 corner, bool is_on, const Press& state);
void paint_radio_button(const Theme& theme, ImVec2 corner, bool is_on, const Press& state);
void paint_chevron(const Theme& theme, ImVec2 center, ImGuiDir direction, ImU32 color);

/// A slider's track, grab and item. `pressed` says that `fraction` was moved.
Press track(const Theme& theme, int part, const Rect& rect, double key_step, double& fraction);

}  // namespace ima2ui::basic
