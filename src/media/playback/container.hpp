#pragma once

#include "src/media/playback/clip_bytes.hpp"
#include "src/media/playback/ffmpeg.hpp"

#include <exception>
#include <span>

namespace ima2ui::media {

/// A source that FFmpeg has opened. A clip is opened without a click, so FFmpeg is given as little to do as can be: it
/// gets bytes and no protocol, and may use only the containers and codecs that browsers do.
class Container {
public:
    /// Only the loader of pictures asks for a GIF.
    enum class Kind : std::uint8_t { clip, gif };

    /// Waits, and throws Failure.
    Container(Source source, Kind kind, const MediaLimits& limits, const StopFlag& stop);
    Container(const Container&) = delete;
    Container& operator=(const Container&) = delete;

    AVFormatContext* get() const { return format_.get(); }
    AVFormatContext* operator->() const { return format_.get(); }
    /// The one to play, or null if there is none. Throws Failure if all are in other codecs than the web's.
    AVStream* best_stream(AVMediaType type) const;
    /// Throws what reading the bytes has thrown, which FFmpeg knows only as an error or an end.
    void check_bytes() const;

private:
    static int read_bytes(void* self, std::uint8_t* buffer, int size);
    static std::int64_t seek_bytes(void* self, std::int64_t offset, int whence);
    bool may_decode(const AVStream& stream) const;
    void find_streams(const MediaLimits& limits);

    std::span<const AVCodecID> codecs_;
    std::unique_ptr<ClipBytes> bytes_;
    std::int64_t position_ = 0;
    std::exception_ptr failure_;
    AvPointer<AVIOContext> input_;
    AvPointer<AVFormatContext> format_;
};

/// Throws Failure, with FFmpeg's words after ours, if `status` is an error.
void check_status(int status, const char* failure);

}  // namespace ima2ui::media
