#include "src/media/text/glyph_atlas.hpp"

#include <cstring>
#include <utility>

namespace ima2ui::shaper {
namespace {

/// Some 20,000 Chinese characters at a usual size: 16 MB of texture.
constexpr int most_pixels = 1 << 22;

void copy_pixels(const GlyphImage& image, const ImFontAtlasRect& rect, ImFontAtlas& atlas) {
    ImTextureData& texture = *atlas.TexData;
    const std::size_t bytes = texture.BytesPerPixel;
    const auto* pixel = image.pixels.data();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x, ++pixel) {
            // An Alpha8 atlas takes the last channel alone.
            std::memcpy(texture.GetPixelsAt(rect.x + x, rect.y + y), pixel->data() + pixel->size() - bytes, bytes);
        }
    }
    if (image.is_color) atlas.TexPixelsUseColors = texture.UseColors = true;
}

}  // namespace

const GlyphAtlas::Entry* GlyphAtlas::find(std::uint64_t key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    found->second.last_frame = ImGui::GetFrameCount();
    return &found->second;
}

const GlyphAtlas::Entry* GlyphAtlas::add(std::uint64_t key, const GlyphImage& image) {
    Entry entry{.offset = image.offset,
                .is_color = image.is_color,
                .pixels = (image.width + 1) * (image.height + 1),
                .last_frame = ImGui::GetFrameCount()};
    if (pixels_ + entry.pixels > most_pixels) drop_unused();
    if (pixels_ + entry.pixels > most_pixels) return nullptr;
    if (!image.pixels.empty()) {
        ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
        ImFontAtlasRect rect;
        entry.rect = atlas.AddCustomRect(image.width, image.height, &rect);
        if (entry.rect != ImFontAtlasRectId_Invalid) copy_pixels(image, rect, atlas);
    }
    pixels_ += entry.pixels;
    return &entries_.emplace(key, entry).first->second;
}

/// ImGui reuses the room when it next repacks, into a new texture, so what this frame has drawn stays right.
void GlyphAtlas::drop_unused() {
    const int frame = ImGui::GetFrameCount();
    if (std::exchange(last_sweep_, frame) == frame) return;
    std::erase_if(entries_, [&](const auto& keyed) {
        const Entry& entry = keyed.second;
        if (entry.last_frame == frame) return false;
        if (entry.rect != ImFontAtlasRectId_Invalid) ImGui::GetIO().Fonts->RemoveCustomRect(entry.rect);
        pixels_ -= entry.pixels;
        return true;
    });
}

}  // namespace ima2ui::shaper
