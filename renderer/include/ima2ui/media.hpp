#pragma once

#include <imgui.h>

#include <cstdint>
#include <functional>
#include <string_view>

namespace ima2ui {

struct Picture {
    enum class State : std::uint8_t { loading, ready, failed };

    State state = State::failed;
    ImTextureRef texture{};
    /// In pixels.
    ImVec2 size{};
    ImVec2 uv_min{0, 0};
    ImVec2 uv_max{1, 1};
};

/// How the renderer gets what a URL names. It loads nothing by itself.
struct MediaHooks {
    /// Called on each frame for each picture in view, so it must not wait.
    std::function<Picture(std::string_view url)> picture{};
};

}  // namespace ima2ui
