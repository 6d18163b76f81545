#pragma once

#include <ima2ui.h>

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace ima2ui::test {

/// RGBA, in rows from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba{};

    const std::uint8_t* at(int x, int y) const { return &rgba.at((static_cast<std::size_t>(y) * width + x) * 4); }
};

/// Stands in for a host's graphics card. It shares no code with the library's rasteriser, and checks what it is given.
struct Graphics {
    void apply_updates(const ima2ui_frame& frame);
    Image draw(const ima2ui_frame& frame, int width, int height) const;

    std::map<std::uint64_t, Image> textures;
    std::map<std::uint64_t, Image> host_textures;
};

/// The share of the pixels in which a channel differs by more than `tolerance`.
double share_that_differs(const Image& left, const Image& right, int tolerance);
Image decode_png(std::string_view bytes);

}  // namespace ima2ui::test
