#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ima2ui::media {

/// No texture is wider or higher. Every GPU takes this, and no panel shows more.
constexpr int max_texture_side = 2048;

/// RGBA, with straight alpha and the top row first.
struct Bitmap {
    Bitmap() = default;
    Bitmap(int columns, int rows) : width(columns), height(rows), pixels(std::size_t{4} * columns * rows) {}

    std::uint8_t* at(int x, int y) { return &pixels[(static_cast<std::size_t>(y) * width + x) * 4]; }
    const std::uint8_t* at(int x, int y) const { return &pixels[(static_cast<std::size_t>(y) * width + x) * 4]; }

    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;
};

/// What must be done to stored pixels to show them, numbered as in Exif.
enum class Orientation : std::uint8_t {
    upright = 1,
    mirror,
    half_turn,
    flip,
    transpose,
    turn_right,
    transverse,
    turn_left,
};

constexpr bool swaps_sides(Orientation orientation) { return orientation >= Orientation::transpose; }

Bitmap oriented(Bitmap bitmap, Orientation orientation);
Bitmap halved(const Bitmap& bitmap);

}  // namespace ima2ui::media
