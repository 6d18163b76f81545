#pragma once

#include <filesystem>

namespace ima2ui::app {

/// Draws the frame that ImGui rendered last into a file. It needs no display and no graphics card.
void save_png(const std::filesystem::path& path);

}  // namespace ima2ui::app
