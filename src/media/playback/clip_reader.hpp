#pragma once

#include "src/media/bitmap.hpp"
#include "src/media/playback/container.hpp"
#include "src/media/playback/sound_output.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <optional>

namespace ima2ui::media {

/// Decodes a clip's frames and its sound, each at its own pace. Times are seconds from its start. Any call may wait
/// for the source, and throw Failure.
class ClipReader {
public:
    struct Tracks {
        bool video = false;
        bool sound = false;
    };

    ClipReader(Source source, Tracks wanted, const MediaLimits& limits, const StopFlag& stop,
               Container::Kind kind = Container::Kind::clip);

    Tracks tracks() const { return {video_.codec != nullptr, sound_.codec != nullptr}; }
    /// 0 if the clip does not say.
    double duration() const;
    /// Goes to that time or to some way before it. False if the source cannot.
    bool seek(double time);

    /// Nothing after the last frame.
    std::optional<double> next_frame_time();
    /// Makes the next frame the current one.
    void step_frame();
    /// These two are about the current frame. Only one that is asked for is converted.
    Bitmap frame();
    double frame_duration() const;

    /// Empty after the last sound. Also empty, until later, if much video comes before the next sound.
    std::optional<Sound> next_sound();

    /// True once both tracks have been decoded to their ends.
    bool is_finished() const { return video_.is_finished && sound_.is_finished; }
    double decoded_end() const { return std::max(video_.expected_time, sound_.expected_time); }
    /// For a clip that is finished: its data ended well before the duration that it states.
    bool is_cut_short() const;

private:
    struct Track {
        AVStream* stream = nullptr;
        AvPointer<AVCodecContext> codec;
        /// Read while looking for the other track's.
        std::deque<AvPointer<AVPacket>> packets;
        std::size_t bytes = 0;
        bool is_finished = true;
        /// The end of its last frame, where one without a time of its own belongs.
        double expected_time = 0;
    };

    void open_track(Track& track, AVMediaType type, const MediaLimits& limits);
    void read_packet();
    bool decode(Track& track, AVFrame& frame);
    double time_of(std::int64_t stamp, const AVStream& stream) const;
    double place(Track& track, const AVFrame& frame, double duration) const;

    const StopFlag& stop_;
    Container container_;
    Track video_, sound_;
    bool is_read_ = false;
    /// How far the packets of any stream have reached.
    double data_end_ = 0;

    AvPointer<AVFrame> current_{av().av_frame_alloc()}, next_{av().av_frame_alloc()}, samples_{av().av_frame_alloc()};
    std::optional<double> next_time_;
    AvPointer<SwsContext> scaler_;
    AvPointer<SwrContext> resampler_;
    /// The format, rate and channels that the resampler takes.
    std::array<int, 3> resampled_{};
};

}  // namespace ima2ui::media
