#include "src/media/playback/session.hpp"

#include "src/media/playback/playhead.hpp"

#include <utility>

namespace ima2ui::media {
namespace {

using Clock = std::chrono::steady_clock;

/// Half a frame at 60 Hz.
constexpr std::chrono::milliseconds tick(8);

}  // namespace

Session::Session(std::string url, Playback::Kind kind, MediaOptions options, PlaybackState playback)
    : playback_(std::move(playback)) {
    thread_ = std::thread([this, kind, address = std::move(url), rules = std::move(options)] {
        try {
            play(address, kind, rules);
        } catch (const Withheld& redirect) {
            const std::scoped_lock lock(mutex_);
            playback_.failure = redirect.what();
            playback_.withheld_url = redirect.url;
            playback_.is_playing = false;
        } catch (const std::exception& failure) {
            const std::scoped_lock lock(mutex_);
            playback_.failure = describe_problem(address, failure.what());
            playback_.is_playing = false;
        }
        is_over_ = true;
    });
}

Session::~Session() {
    stop();
    thread_.join();
}

void Session::stop() {
    change([this](PlaybackState&) { stop_ = true; });
}

std::optional<Bitmap> Session::poll(PlaybackState& playback) {
    const std::scoped_lock lock(mutex_);
    playback = playback_;
    return std::exchange(frame_, std::nullopt);
}

void Session::play(const std::string& url, Playback::Kind kind, const MediaOptions& options) {
    Playhead playhead(locate(url, options), {.video = kind == Playback::Kind::video, .sound = true}, options.limits,
                      stop_);
    Clock::time_point last_step = Clock::now();
    std::unique_lock lock(mutex_);
    if (playhead.duration() > 0) playback_.duration = playhead.duration();
    // A live stream cannot go on from where it was left.
    if (playback_.duration == 0) playback_.position = 0;
    while (!stop_) {
        const PlaybackState asked = playback_;
        lock.unlock();
        const bool seeks = asked.seeks != asked.seeks_done;
        const std::chrono::duration<double> elapsed = Clock::now() - last_step;
        last_step = Clock::now();
        if (seeks) {
            playhead.seek(asked.position);
            last_step = Clock::now();
        } else if (asked.is_playing) {
            playhead.advance(elapsed.count(), asked.volume);
        }
        const bool has_ended = asked.is_playing && playhead.has_ended();
        const bool rests = !asked.is_playing || has_ended;
        if (rests) playhead.pause();
        std::optional<Bitmap> frame = playhead.take_frame();

        lock.lock();
        if (frame) frame_.swap(frame);
        playback_.seeks_done = asked.seeks;
        if (playback_.seeks != asked.seeks) continue;
        if (has_ended) {
            playback_.is_playing = false;
            playback_.has_ended = true;
            playback_.position = playback_.duration = playhead.end();
        } else if (asked.is_playing && !seeks) {
            playback_.position = playhead.position();
        }
        if (rests) {
            changed_.wait(lock, [&] { return stop_ || playback_.is_playing || playback_.seeks != asked.seeks; });
            last_step = Clock::now();
        } else {
            changed_.wait_for(lock, tick);
        }
    }
}

}  // namespace ima2ui::media
