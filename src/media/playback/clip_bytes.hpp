#pragma once

#include "src/media/failure.hpp"
#include "src/media/source.hpp"

#include <optional>
#include <span>

namespace ima2ui::media {

/// A clip's bytes, wherever they are. Any call may wait, and throw Failure.
class ClipBytes {
public:
    virtual ~ClipBytes() = default;

    /// How many it has read from `position` on; 0 at the end. Unless it `can_seek`, that is where the last read ended.
    virtual std::size_t read(std::int64_t position, std::span<char> buffer) = 0;
    virtual bool can_seek() const = 0;
    virtual std::optional<std::int64_t> size() const = 0;
};

std::unique_ptr<ClipBytes> open_clip(Source source, const StopFlag& stop);

}  // namespace ima2ui::media
