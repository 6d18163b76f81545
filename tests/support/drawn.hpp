#pragma once

// What the last frame drew.

#include <ima2ui/layout.hpp>

#include <algorithm>
#include <optional>

namespace ima2ui::test {

/// The box around all that has this colour.
inline std::optional<Rect> drawn_in(ImU32 color) {
    ImVec2 min{FLT_MAX, FLT_MAX};
    ImVec2 max{-FLT_MAX, -FLT_MAX};
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            if (vertex.col != color) continue;
            min = {std::min(min.x, vertex.pos.x), std::min(min.y, vertex.pos.y)};
            max = {std::max(max.x, vertex.pos.x), std::max(max.y, vertex.pos.y)};
        }
    }
    return min.x <= max.x ? std::optional(Rect{min.x, min.y, max.x - min.x, max.y - min.y}) : std::nullopt;
}

}  // namespace ima2ui::test
