#pragma once

#include <ima2ui/media_library.hpp>

#include "src/media/bitmap.hpp"
#include "src/media/failure.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace ima2ui::media {

/// What the user has asked of a clip, and how far that has come.
struct PlaybackState {
    bool is_playing = false;
    float volume = 1;
    /// From a seek on, this is its target.
    double position = 0;
    /// The seeks that were asked for, and those whose frame has been delivered. Opening counts as one.
    unsigned seeks = 0;
    unsigned seeks_done = 0;
    bool has_ended = false;
    double duration = 0;
    std::string failure{};
    /// Where it redirects to, if it failed because that was not allowed.
    std::string withheld_url{};
};

/// A thread that plays one clip. The lock is never held over reading or decoding, so no call here waits for those.
class Session {
public:
    Session(std::string url, Playback::Kind kind, MediaOptions options, PlaybackState playback);
    /// Waits for the thread, unless `is_over`.
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    template <typename Change>
    void change(Change apply) {
        const std::scoped_lock lock(mutex_);
        apply(playback_);
        changed_.notify_one();
    }
    /// Copies the state of playback, and returns the frame that goes with it if that is new.
    std::optional<Bitmap> poll(PlaybackState& playback);

    void stop();
    bool is_over() const { return is_over_; }

private:
    void play(const std::string& url, Playback::Kind kind, const MediaOptions& options);

    std::mutex mutex_;
    std::condition_variable changed_;
    PlaybackState playback_;
    std::optional<Bitmap> frame_;
    StopFlag stop_{false};
    std::atomic<bool> is_over_{false};
    std::thread thread_;
};

}  // namespace ima2ui::media
