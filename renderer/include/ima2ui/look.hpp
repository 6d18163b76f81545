#pragma once

// How the built-in controls are painted, from the theme and the host's ImGuiStyle. Rectangles are on the screen.

#include <ima2ui/controls.hpp>
#include <ima2ui/skin.hpp>

namespace ima2ui {

void fill(const Rect& rect, ImU32 color, float rounding = 0);

/// Has the skin paint a part. False if it does not, and the widget must.
inline bool paint_part(const Theme& theme, const SkinPaint& what) {
    return theme.painter != nullptr && (*theme.painter)(what);
}
SkinState skin_state(const Press& state);

/// The ground of a Card.
void paint_card(const Theme& theme, const Rect& rect);
/// The ground of a field that is none of ImGui's own items.
void paint_field(const Theme& theme, const Rect& rect, const Press& state);

/// For one of ImGui's own fields, which is submitted meanwhile: the skin paints its ground, and ImGui does not.
class SkinnedField {
public:
    SkinnedField(const Theme& theme, const Rect& rect);
    ~SkinnedField();
    SkinnedField(const SkinnedField&) = delete;
    SkinnedField& operator=(const SkinnedField&) = delete;

private:
    bool is_painted_;
};

enum class Emphasis : std::uint8_t { standard, primary, borderless };

/// Paints a button's background, and gives the colour for its text.
ImU32 paint_button(const Theme& theme, const Rect& rect, Emphasis emphasis, const Press& state);
/// Shows that a control with no background of its own can be pressed.
void paint_hover(const Theme& theme, const Rect& rect, const Press& state);
/// The background of a list's row that is selected or pointed at.
void paint_row(const Theme& theme, const Rect& row, bool is_selected, const Press& state, float rounding = 0);
/// The border that the host's style gives buttons and fields, if any.
void frame_border(const Theme& theme, const Rect& rect);

/// The colours of a button, a field, a header and the accent, as the user points at or presses it.
ImU32 button_color(const Press& state);
ImU32 field_color(const Press& state);
ImU32 header_color(const Press& state);
ImU32 accent_color(const Theme& theme, const Press& state);

/// The style of a field's label, and of other small headings.
inline TextStyle label_style(const Theme& theme) {
    return {.scale = theme.small_text, .bold = theme.fonts.bold != nullptr};
}

}  // namespace ima2ui
