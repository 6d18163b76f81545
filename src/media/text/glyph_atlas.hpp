#pragma once

#include <ima2ui/imgui_version.hpp>

#include "src/media/text/rasterize.hpp"

namespace ima2ui::shaper {

static_assert(imgui_manages_textures, "ima2ui::shaper needs Dear ImGui 1.92.");

/// Keeps glyph images in ImGui's font atlas, so that they are drawn in the same batch as the text around them.
class GlyphAtlas {
public:
    struct Entry {
        ImFontAtlasRectId rect = ImFontAtlasRectId_Invalid;
        ImVec2 offset{};
        bool is_color = false;
        int pixels = 0;
        int last_frame = 0;
    };

    /// Null if it has yet to be added.
    const Entry* find(std::uint64_t key);
    /// Null if this frame's glyphs alone fill the budget.
    const Entry* add(std::uint64_t key, const GlyphImage& image);

private:
    void drop_unused();

    std::unordered_map<std::uint64_t, Entry> entries_;
    int pixels_ = 0;
    int last_sweep_ = -1;
};

}  // namespace ima2ui::shaper
