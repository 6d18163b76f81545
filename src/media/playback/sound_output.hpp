#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace ima2ui::media {

/// A stretch of sound, left and right in turns.
struct Sound {
    static constexpr int rate = 48'000;
    static constexpr int channels = 2;

    double end() const { return start + static_cast<double>(samples.size()) / (rate * channels); }

    double start = 0;
    std::vector<float> samples;
};

/// The default sound device, through SDL. Where there is none, it takes everything and queues nothing.
class SoundOutput {
public:
    /// Starts paused.
    SoundOutput();
    ~SoundOutput();
    SoundOutput(const SoundOutput&) = delete;
    SoundOutput& operator=(const SoundOutput&) = delete;

    void queue(std::span<const float> samples);
    double queued_seconds() const;
    void set_paused(bool is_paused);
    void clear();

private:
    /// 0 for none.
    std::uint32_t device_ = 0;
};

}  // namespace ima2ui::media
