#pragma once

#include <filesystem>

#include "src/app/settings.hpp"
#include "src/standalone/picture.hpp"

namespace ima2ui::app {

headless::Pixels load_png(const std::filesystem::path& path);
void save_png(const std::filesystem::path& path, const headless::Pixels& pixels = last_frame());

}  // namespace ima2ui::app
