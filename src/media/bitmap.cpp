#include "src/media/bitmap.hpp"

#include <algorithm>
#include <array>

namespace ima2ui::media {

Bitmap oriented(Bitmap bitmap, Orientation orientation) {
    using enum Orientation;
    if (orientation == upright) return bitmap;
    const bool swaps = swaps_sides(orientation);
    const bool from_right = orientation == mirror || orientation == half_turn || orientation >= transverse;
    const bool from_bottom =
        orientation == half_turn || orientation == flip || orientation == turn_right || orientation == transverse;
    Bitmap result(swaps ? bitmap.height : bitmap.width, swaps ? bitmap.width : bitmap.height);
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            const int column = swaps ? y : x, row = swaps ? x : y;
            std::copy_n(
                bitmap.at(from_right ? bitmap.width - 1 - column : column, from_bottom ? bitmap.height - 1 - row : row),
                4, result.at(x, y));
        }
    }
    return result;
}

Bitmap halved(const Bitmap& bitmap) {
    Bitmap half((bitmap.width + 1) / 2, (bitmap.height + 1) / 2);
    for (int y = 0; y < half.height; ++y) {
        const int top = 2 * y, bottom = std::min(top + 1, bitmap.height - 1);
        for (int x = 0; x < half.width; ++x) {
            const int left = 2 * x, right = std::min(left + 1, bitmap.width - 1);
            // Weighted by alpha, or the colour of unseen pixels would fringe every edge.
            std::array<unsigned, 4> sums{};
            for (const std::uint8_t* pixel :
                 {bitmap.at(left, top), bitmap.at(right, top), bitmap.at(left, bottom), bitmap.at(right, bottom)}) {
                for (int channel = 0; channel < 3; ++channel) sums[channel] += unsigned{pixel[channel]} * pixel[3];
                sums[3] += pixel[3];
            }
            std::uint8_t* out = half.at(x, y);
            for (int channel = 0; channel < 3; ++channel) {
                out[channel] = static_cast<std::uint8_t>((sums[channel] + sums[3] / 2) / std::max(sums[3], 1U));
            }
            out[3] = static_cast<std::uint8_t>((sums[3] + 2) / 4);
        }
    }
    return half;
}

}  // namespace ima2ui::media
