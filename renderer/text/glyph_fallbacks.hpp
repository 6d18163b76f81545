#pragma once

// What shows in place of a character that no font has. ImGui's stock font has only Latin-1.

#include "renderer/text/face.hpp"

namespace ima2ui::text {

/// ASCII that reads the same, or nothing.
std::string_view spelled_fallback(char32_t code);

/// Drawn with lines and circles. Lists have these for their markers in any font.
enum class Symbol : std::uint8_t {
    missing,
    bullet,
    ring,
    disc,
    circle,
    dash,
    arrow_left,
    arrow_up,
    arrow_right,
    arrow_down,
    triangle_left,
    triangle_up,
    triangle_right,
    triangle_down,
    star,
    hollow_star,
    check,
    cross,
    open_box,
    checked_box,
};

Symbol symbol_for(char32_t code);
float symbol_width(Symbol symbol, const Face& face);
/// `pen` is on the baseline.
void draw_symbol(ImDrawList& list, Symbol symbol, const Face& face, ImVec2 pen, ImU32 color);

}  // namespace ima2ui::text
