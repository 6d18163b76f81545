#pragma once

#include "src/media/text/font_list.hpp"

namespace ima2ui::shaper {

struct GlyphImage {
    int width = 0;
    int height = 0;
    /// From the pen to the top left corner.
    ImVec2 offset{};
    /// Otherwise it is white, for the text's colour to tint.
    bool is_color = false;
    /// Red, green, blue and straight alpha, row by row.
    std::vector<std::array<std::uint8_t, 4>> pixels{};
};

/// `size` is the em square and `shift` moves an outline to the right, both in pixels. Empty for a blank glyph.
GlyphImage rasterize(const Font& font, std::uint32_t glyph, float size, float shift, bool embolden);

}  // namespace ima2ui::shaper
