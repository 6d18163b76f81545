#include "src/media/playback/playhead.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ima2ui::media {
namespace {

/// How much sound is queued ahead. A slow frame must fit in it, and a change of volume takes this long.
constexpr double sound_lead = 0.2;
/// A device takes its sound in blocks, so its clock moves in steps. Less drift than this is left alone.
constexpr double max_drift = 0.07;
/// Time beyond this, lost in waiting for data, is not made up for.
constexpr double max_step = 0.15;
/// Some formats have nothing to give at their very end.
constexpr double end_margin = 0.02;
constexpr int max_rewind = 40;
/// Times that are equal may differ in their last bits.
constexpr double tolerance = 1e-6;
constexpr const char* cut_short = "is cut short or damaged";

}  // namespace

Playhead::Playhead(Source source, ClipReader::Tracks tracks, const MediaLimits& limits, const StopFlag& stop)
    : source_(std::move(source)),
      tracks_(tracks),
      limits_(limits),
      stop_(stop),
      reader_(std::in_place, source_, tracks, limits, stop) {}

void Playhead::seek(double time) {
    position_ = duration() > 0 ? std::clamp(time, 0.0, std::max(duration() - end_margin, 0.0)) : time;
    rewind();
    sound_.reset();
    if (output_) output_->clear();

    if (reader_->tracks().video) {
        if (reader_->next_frame_time()) {
            reader_->step_frame();
            has_new_frame_ = true;
            catch_up_video();
        } else if (position_ == 0) {
            throw Failure(cut_short);
        }
    } else {
        sound_ = reader_->next_sound();
        if (!sound_ && position_ == 0) throw Failure(cut_short);
    }
    if (reader_->is_finished() && reader_->is_cut_short()) throw Failure(cut_short);
}

// A seek may overshoot, as indexes round times and know when frames are decoded, not when they are shown.
void Playhead::rewind() {
    const bool is_at_start = std::exchange(is_at_start_, false);
    if (is_at_start && position_ == 0) return;
    // Decoding starts earlier: MP3 frames depend on earlier ones, and the last page of an Ogg file has no start time.
    for (int margin = reader_->tracks().video ? 0 : 2; margin <= max_rewind; margin = 1 + 3 * margin) {
        if (!reader_->seek(std::max(position_ - margin, 0.0))) {
            // A server that serves no ranges is asked again, and read up to the place.
            if (!is_at_start || margin > 0) reader_.emplace(source_, tracks_, limits_, stop_);
            return;
        }
        const std::optional<double> first = reader_->next_frame_time();
        if (!reader_->tracks().video || (first && *first <= position_ + tolerance) || position_ <= margin) return;
    }
}

void Playhead::advance(double seconds, float volume) {
    position_ += std::min(seconds, max_step);
    if (reader_->tracks().sound) {
        if (!output_) output_.emplace();
        if (const double queued = output_->queued_seconds(); queued > 0) {
            const double heard = queued_until_ - queued;
            if (std::abs(heard - position_) > max_drift) position_ = std::max(heard, 0.0);
        }
        feed_sound(volume);
        output_->set_paused(false);
    }
    catch_up_video();
}

void Playhead::pause() {
    if (output_) output_->set_paused(true);
}

void Playhead::catch_up_video() {
    for (auto time = reader_->next_frame_time(); time && *time <= position_ + tolerance;
         time = reader_->next_frame_time()) {
        reader_->step_frame();
        has_new_frame_ = true;
    }
}

void Playhead::feed_sound(float volume) {
    if (!sound_) sound_ = reader_->next_sound();
    for (; sound_ && sound_->start <= position_ + sound_lead; sound_ = reader_->next_sound()) {
        if (sound_->end() <= position_) continue;
        // After a seek, the first stretch starts too early.
        const double past = output_->queued_seconds() > 0 ? 0 : std::max(position_ - sound_->start, 0.0);
        const std::size_t skipped = static_cast<std::size_t>(past * Sound::rate) * Sound::channels;
        // Squared, since loudness is heard on a roughly logarithmic scale.
        for (float& sample : sound_->samples) sample *= volume * volume;
        output_->queue(std::span(sound_->samples).subspan(std::min(skipped, sound_->samples.size())));
        queued_until_ = sound_->end();
    }
}

std::optional<Bitmap> Playhead::take_frame() {
    if (!std::exchange(has_new_frame_, false)) return {};
    return reader_->frame();
}

bool Playhead::has_ended() {
    if (!reader_->is_finished() || sound_ || position_ < end()) return false;
    if (reader_->is_cut_short()) throw Failure(cut_short);
    return !output_ || output_->queued_seconds() == 0;
}

}  // namespace ima2ui::media
