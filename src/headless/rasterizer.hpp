#pragma once

#include <functional>
#include <vector>

#include "renderer/imgui/imgui_host.hpp"

namespace ima2ui::headless {

/// Rows of RGB, from the top.
struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
};

/// Draws the current context's frame on the CPU, as a graphics card would: with pixel centres, the top-left rule and
/// bilinear textures. It computes in integers, so the same triangles give the same pixels on every machine.
Pixels rasterize(const ImDrawData& frame, ImU32 background);

using TextureFinder = std::function<detail::TexturePixels(const ImDrawCmd&)>;
/// The same on a clear ground, as rows of RGBA with the alpha multiplied in. `rgba` has room for the whole display.
void rasterize_rgba(const ImDrawData& frame, std::span<std::uint8_t> rgba, const TextureFinder& find_texture);

}  // namespace ima2ui::headless
