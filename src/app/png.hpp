#pragma once

#include <filesystem>

#include "src/headless/rasterizer.hpp"

namespace ima2ui::app {

/// The frame that ImGui rendered last. It needs no display and no graphics card.
headless::Pixels last_frame();
std::string as_png(const headless::Pixels& pixels);
headless::Pixels load_png(const std::filesystem::path& path);
void save_png(const std::filesystem::path& path, const headless::Pixels& pixels = last_frame());

}  // namespace ima2ui::app
