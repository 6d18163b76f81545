#pragma once

#include <span>
#include <string_view>

namespace ima2ui::detail {

/// SVG paths in a box of 24 by 24, traced with one round pen.
struct IconDrawing {
    std::string_view name;
    std::string_view lines{};
    /// Traced and filled.
    std::string_view solids{};
    /// Crossed out from the top left.
    bool is_struck = false;
};

std::span<const IconDrawing> icon_drawings();
const IconDrawing& fallback_drawing();

}  // namespace ima2ui::detail
