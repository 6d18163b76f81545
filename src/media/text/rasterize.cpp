#include "src/media/text/rasterize.hpp"

#include <algorithm>
#include <cmath>
#include FT_OUTLINE_H

namespace ima2ui::shaper {
namespace {

/// FreeType counts in 64ths of a pixel.
FT_Pos fixed(float pixels) { return std::lround(pixels * 64); }

/// A bitmap font has a few sizes. Selects the smallest that is large enough, and returns what scales it to `size`.
float select_strike(FT_Face face, float size) {
    const std::span<const FT_Bitmap_Size> strikes(face->available_sizes, face->num_fixed_sizes);
    const auto best = std::ranges::min_element(strikes, {}, [&](const FT_Bitmap_Size& strike) {
        return std::pair(strike.y_ppem < fixed(size), std::abs(strike.y_ppem - fixed(size)));
    });
    FT_Select_Size(face, static_cast<int>(best - strikes.begin()));
    return static_cast<float>(fixed(size)) / static_cast<float>(best->y_ppem);
}

/// Red, green and blue, times alpha; then alpha.
std::array<float, 4> sample(const FT_Bitmap& bitmap, int x, int y) {
    const unsigned char* row = bitmap.buffer + static_cast<std::ptrdiff_t>(y) * bitmap.pitch;
    const auto at = [&](int index) { return static_cast<float>(row[index]); };
    if (bitmap.pixel_mode == FT_PIXEL_MODE_GRAY) return {at(x), at(x), at(x), at(x)};
    return {at(4 * x + 2), at(4 * x + 1), at(4 * x), at(4 * x + 3)};
}

/// The mean of the square of `step` pixels a side at (x, y) times `step`. Beyond the bitmap it is clear.
std::array<std::uint8_t, 4> average(const FT_Bitmap& bitmap, int x, int y, float step) {
    const ImVec2 min(static_cast<float>(x) * step, static_cast<float>(y) * step);
    const auto overlap = [&](int pixel, float from) {
        return std::min(static_cast<float>(pixel + 1), from + step) - std::max(static_cast<float>(pixel), from);
    };
    const int right = std::min(static_cast<int>(bitmap.width), static_cast<int>(std::ceil(min.x + step)));
    const int bottom = std::min(static_cast<int>(bitmap.rows), static_cast<int>(std::ceil(min.y + step)));
    std::array<float, 4> sum{};
    for (int row = static_cast<int>(min.y); row < bottom; ++row) {
        for (int column = static_cast<int>(min.x); column < right; ++column) {
            const float weight = overlap(column, min.x) * overlap(row, min.y);
            const std::array<float, 4> pixel = sample(bitmap, column, row);
            for (std::size_t channel = 0; channel < sum.size(); ++channel) sum[channel] += weight * pixel[channel];
        }
    }
    if (sum[3] <= 0) return {255, 255, 255, 0};
    const auto byte = [](float value) { return static_cast<std::uint8_t>(std::min(255.0F, value + 0.5F)); };
    return {byte(255 * sum[0] / sum[3]), byte(255 * sum[1] / sum[3]), byte(255 * sum[2] / sum[3]),
            byte(sum[3] / step / step)};
}

}  // namespace

GlyphImage rasterize(const Font& font, std::uint32_t glyph, float size, float shift, bool embolden) {
    FT_Face face = font.face.get();
    const bool has_strikes = FT_HAS_FIXED_SIZES(face) && (font.is_color || !FT_IS_SCALABLE(face));
    const float scale = has_strikes ? select_strike(face, size) : 1;
    if (!has_strikes && FT_Set_Char_Size(face, 0, fixed(size), 0, 0) != 0) return {};
    const auto flags =
        static_cast<FT_Int32>(FT_LOAD_COLOR | FT_LOAD_TARGET_LIGHT | (has_strikes ? 0 : FT_LOAD_NO_BITMAP));
    if (FT_Load_Glyph(face, glyph, flags) != 0) return {};
    FT_GlyphSlot slot = face->glyph;
    if (slot->format == FT_GLYPH_FORMAT_OUTLINE) {
        if (embolden) FT_Outline_EmboldenXY(&slot->outline, fixed(size / 22), 0);
        FT_Outline_Translate(&slot->outline, fixed(shift), 0);
    }
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) != 0) return {};
    const FT_Bitmap& bitmap = slot->bitmap;
    if (bitmap.pixel_mode != FT_PIXEL_MODE_GRAY && bitmap.pixel_mode != FT_PIXEL_MODE_BGRA) return {};

    const auto scaled = [&](auto pixels) { return static_cast<float>(pixels) * scale; };
    GlyphImage image{.width = static_cast<int>(std::ceil(scaled(bitmap.width))),
                     .height = static_cast<int>(std::ceil(scaled(bitmap.rows))),
                     .offset = {std::round(scaled(slot->bitmap_left)), -std::round(scaled(slot->bitmap_top))},
                     .is_color = bitmap.pixel_mode == FT_PIXEL_MODE_BGRA};
    image.pixels.reserve(static_cast<std::size_t>(image.width) * image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) image.pixels.push_back(average(bitmap, x, y, 1 / scale));
    }
    return image;
}

}  // namespace ima2ui::shaper
