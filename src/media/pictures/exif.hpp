#pragma once

#include "src/media/bitmap.hpp"

#include <string_view>

namespace ima2ui::media {

/// Cameras store what their sensor saw, and note which way up it was.
Orientation jpeg_orientation(std::string_view jpeg);

}  // namespace ima2ui::media
