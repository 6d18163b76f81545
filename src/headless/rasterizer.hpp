#pragma once

#include <ima2ui/imgui_version.hpp>

#include <cstdint>
#include <vector>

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

}  // namespace ima2ui::headless
