#pragma once

// From a stage to a PNG, with no display and no graphics card.

#include <ima2ui/media_library.hpp>

#include "src/headless/rasterizer.hpp"
#include "src/headless/stage.hpp"

namespace ima2ui::standalone {

/// For a sentence. A long list is cut, and a long name keeps its end, which says who owns it.
std::string names_of(std::span<const std::string> hosts);
constexpr std::size_t named_hosts = 6;

/// Draws frames until what the stage shows has loaded or failed, and notes what its picture will lack. The last frame
/// is ready for a backend.
void wait_for_media(headless::Stage& stage, MediaLibrary& media, std::vector<Diagnostic>& problems);

/// The frame that ImGui rendered last.
headless::Pixels last_frame();
std::string as_png(const headless::Pixels& pixels);

}  // namespace ima2ui::standalone
