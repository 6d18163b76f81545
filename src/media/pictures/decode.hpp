#pragma once

#include <ima2ui/media_library.hpp>

#include "src/media/bitmap.hpp"
#include "src/media/failure.hpp"

namespace ima2ui::media {

struct DecodedPicture {
    struct Frame {
        Bitmap bitmap;
        /// When the next one follows, in seconds from the start of the loop.
        double end = 0;
    };

    /// As the file states it. The bitmaps may be smaller.
    ImVec2 size{};
    /// At least one.
    std::vector<Frame> frames{};
    /// For a still picture: ever smaller copies, each half as wide as the one before.
    std::vector<Bitmap> halvings{};

    std::size_t bytes() const;
};

/// Tells PNG, JPEG, WebP and GIF by their content. An animation that would take more than a quarter of the cache keeps
/// only its first frame. Throws Failure.
DecodedPicture decode_picture(std::string bytes, const MediaLimits& limits, const StopFlag& stop);

}  // namespace ima2ui::media
