#pragma once

// The game's own state. Nothing in it knows of agents.

#include <array>

#include "samples/common/geometry.hpp"

namespace sample {

struct Controls {
    /// Each from -1 to 1.
    float right = 0;
    float forward = 0;
    bool boosts = false;
};

struct Crystal {
    const char* name = "";
    ImU32 color = 0;
    Vec3 position{};
    /// In seconds from the start.
    std::optional<float> collected_at{};
};

/// A drone collects crystals.
struct Game {
    Vec3 position{0, 0, 6};
    Vec3 velocity{};
    float energy = 1;
    float seconds = 0;
    std::array<Crystal, 5> crystals{{{"Amber", rgb(0xFFB84D), {0, 0, 0}},
                                     {"Jade", rgb(0x4DE3A5), {0, 0, -7}},
                                     {"Ruby", rgb(0xFF5C7A), {-9, 0, -11}},
                                     {"Opal", rgb(0x8FD8FF), {7, 0, -17}},
                                     {"Iris", rgb(0xB894FF), {-11, 0, 3}}}};

    void step(const Controls& controls, float elapsed);
    Camera camera() const { return {.target = position + Vec3{0, 0, -3}, .yaw = 0, .pitch = 0.72F, .distance = 24}; }
    Mesh mesh() const;
};

}  // namespace sample
