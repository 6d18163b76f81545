#pragma once

#include <ima2ui/imgui_version.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace ima2ui {

/// What it refers to must last until the frame has been rendered.
struct Picture {
    enum class State : std::uint8_t { loading, ready, failed };

    State state = State::failed;
    TextureRef texture{};
    /// In pixels.
    ImVec2 size{};
    ImVec2 uv_min{0, 0};
    ImVec2 uv_max{1, 1};
    /// Why it failed, as a sentence for a diagnostic. Empty if nothing is wrong, and the host chose not to load it.
    std::string_view problem{};
    /// Optional, since ImGui samples no mipmaps: the picture at half of `size`, at a quarter, and so on.
    std::span<const TextureRef> halvings{};

    /// The texture that looks best at `scale` times `size`.
    TextureRef texture_at(float scale) const {
        TextureRef best = texture;
        for (const TextureRef& half : halvings) {
            scale *= 2;
            if (scale > 1) break;
            best = half;
        }
        return best;
    }
};

/// A sound or a video that the host plays. It starts paused, and stops when it is released. No call may wait.
class Playback {
public:
    enum class Kind : std::uint8_t { sound, video };

    struct Status {
        /// These two are as for a Picture.
        Picture::State state = Picture::State::loading;
        std::string_view problem{};
        bool is_playing = false;
        /// In seconds. A stream of unknown length has a duration of 0.
        double position = 0;
        double duration = 0;
        /// The frame of a video to show now, if it is ready.
        Picture frame{};
    };

    Playback() = default;
    virtual ~Playback() = default;
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;

    /// Called on each frame while its player is in view.
    virtual Status status() = 0;
    /// At the end, it plays from the start.
    virtual void play() = 0;
    virtual void pause() = 0;
    virtual void seek(double seconds) = 0;
    /// From 0 to 1, where it starts.
    virtual void set_volume(float volume) = 0;
};

/// How the renderer gets what a URL names. It loads nothing by itself.
struct MediaHooks {
    /// Called on each frame for each picture in view, so it must not wait.
    std::function<Picture(std::string_view url)> picture{};
    /// Called when a player first comes into view. Without it, or for null, the player is a card with a link.
    std::function<std::shared_ptr<Playback>(std::string_view url, Playback::Kind kind)> playback{};
};

}  // namespace ima2ui
