#pragma once

#include "src/media/failure.hpp"
#include "src/media/source.hpp"

namespace ima2ui::media {

/// All the bytes of a source, within `MediaLimits::file_bytes`. Waits, and throws Failure.
std::string fetch(Source source, const MediaLimits& limits, const StopFlag& stop);

}  // namespace ima2ui::media
