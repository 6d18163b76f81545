#pragma once

#include "src/media/failure.hpp"
#include "src/media/playback/ffmpeg.hpp"
#include "src/media/source.hpp"

#include <istream>

namespace ima2ui::media {

/// A source that FFmpeg has opened, in such a way that nothing in it can lead FFmpeg elsewhere: local bytes get no
/// protocol at all, and a server gets only HTTP.
class Container {
public:
    /// Waits, and throws Failure.
    Container(Source source, const MediaLimits& limits, const StopFlag& stop);

    AVFormatContext* get() const { return format_.get(); }
    AVFormatContext* operator->() const { return format_.get(); }

private:
    void find_streams(const MediaLimits& limits);

    std::unique_ptr<std::istream> bytes_;
    AvPointer<AVIOContext> input_;
    AvPointer<AVFormatContext> format_;
};

/// Throws Failure, with FFmpeg's words after ours, if `status` is an error.
void check_status(int status, const char* failure);

}  // namespace ima2ui::media
