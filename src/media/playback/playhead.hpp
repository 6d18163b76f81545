#pragma once

#include "src/media/playback/clip_reader.hpp"

namespace ima2ui::media {

/// A position in a clip, with the frame and the sound kept in step with it. Any call may wait, and throw Failure.
class Playhead {
public:
    Playhead(Source source, ClipReader::Tracks tracks, const MediaLimits& limits, const StopFlag& stop);

    double position() const { return position_; }
    double duration() const { return reader_->duration(); }

    void seek(double time);
    /// Plays on. The sound device sets the pace if there is one, and otherwise the time that has passed.
    void advance(double seconds, float volume);
    void pause();
    /// The frame for the position, if it is another than the last one.
    std::optional<Bitmap> take_frame();
    bool has_ended();
    /// Once it has ended: its true length, where `duration` may have been a guess.
    double end() const { return reader_->decoded_end(); }

private:
    void rewind();
    void catch_up_video();
    void feed_sound(float volume);

    Source source_;
    ClipReader::Tracks tracks_;
    const MediaLimits& limits_;
    const StopFlag& stop_;
    std::optional<ClipReader> reader_;
    /// Opened when the clip first plays.
    std::optional<SoundOutput> output_;
    /// Decoded, and not yet due.
    std::optional<Sound> sound_;
    double queued_until_ = 0;
    double position_ = 0;
    bool is_at_start_ = true;
    bool has_new_frame_ = false;
};

}  // namespace ima2ui::media
