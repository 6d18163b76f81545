#include "src/media/playback/sound_output.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "src/media/failure.hpp"
#include "src/media/shared_library.hpp"

#include <memory>
#include <mutex>

namespace ima2ui::media {
namespace {

struct Sdl {
    // Otherwise SDL would turn Ctrl+C into an event, which nobody reads.
    Sdl() { SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); }

    /// Starting and stopping are not safe from two threads.
    std::mutex devices;
    SharedLibrary library{"SDL2-2.0", 0};
    IMA2UI_IMPORT(library, SDL_ClearQueuedAudio);
    IMA2UI_IMPORT(library, SDL_CloseAudioDevice);
    IMA2UI_IMPORT(library, SDL_GetQueuedAudioSize);
    IMA2UI_IMPORT(library, SDL_InitSubSystem);
    IMA2UI_IMPORT(library, SDL_OpenAudioDevice);
    IMA2UI_IMPORT(library, SDL_PauseAudioDevice);
    IMA2UI_IMPORT(library, SDL_QueueAudio);
    IMA2UI_IMPORT(library, SDL_QuitSubSystem);
    IMA2UI_IMPORT(library, SDL_SetHint);
    IMA2UI_IMPORT(library, SDL_TLSCleanup);
};

Sdl& sdl() {
    static Sdl functions;
    return functions;
}

}  // namespace

SoundOutput::SoundOutput() {
    try {
        const std::scoped_lock lock(sdl().devices);
        // SDL frees what it keeps for a thread only if it started that thread.
        thread_local const std::shared_ptr<void> at_thread_end(nullptr, [](void*) { sdl().SDL_TLSCleanup(); });
        if (sdl().SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
        const SDL_AudioSpec wanted{
            .freq = Sound::rate, .format = AUDIO_F32SYS, .channels = Sound::channels, .samples = 1024};
        device_ = sdl().SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
        if (device_ == 0) sdl().SDL_QuitSubSystem(SDL_INIT_AUDIO);
    } catch (const Failure&) {
        // A machine without SDL is one without a sound device.
        device_ = 0;
    }
}

SoundOutput::~SoundOutput() {
    if (device_ == 0) return;
    const std::scoped_lock lock(sdl().devices);
    sdl().SDL_CloseAudioDevice(device_);
    sdl().SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void SoundOutput::queue(std::span<const float> samples) {
    if (device_ != 0) sdl().SDL_QueueAudio(device_, samples.data(), static_cast<Uint32>(samples.size_bytes()));
}

double SoundOutput::queued_seconds() const {
    constexpr double bytes_per_second = sizeof(float) * Sound::channels * Sound::rate;
    return device_ == 0 ? 0 : sdl().SDL_GetQueuedAudioSize(device_) / bytes_per_second;
}

void SoundOutput::set_paused(bool is_paused) {
    if (device_ != 0) sdl().SDL_PauseAudioDevice(device_, is_paused ? 1 : 0);
}

void SoundOutput::clear() {
    if (device_ != 0) sdl().SDL_ClearQueuedAudio(device_);
}

}  // namespace ima2ui::media
