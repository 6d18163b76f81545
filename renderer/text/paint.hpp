#pragma once

#include <ima2ui/theme.hpp>

#include "renderer/text/layout.hpp"

namespace ima2ui::text {

/// Draws at most `most_piece_bytes` of characters that the face has. `color` is final.
void paint_letters(ImDrawList& list, const Face& face, ImVec2 position, std::string_view letters, ImU32 color);

/// Draws the part of the page that the current window shows. Returns the link that was clicked, or `none`.
std::uint32_t paint(const Layout& layout, const Theme& theme, ImVec2 origin, ImU32 color, bool live_links);

}  // namespace ima2ui::text
