#include "samples/overlay/game.hpp"

#include <algorithm>

namespace sample {
namespace {

constexpr int tiles = 8;
constexpr float tile_size = 3;
constexpr float pillar_radius = 1.5F;
constexpr std::array<Vec3, 8> pillars{
    {{-6, 0, -3}, {6, 0, -3}, {-6, 0, 9}, {6, 0, 9}, {-3, 0, -15}, {12, 0, -9}, {-15, 0, -6}, {15, 0, 3}}};

void add_arena(Mesh& mesh) {
    for (int row = -tiles; row <= tiles; ++row) {
        for (int column = -tiles; column <= tiles; ++column) {
            const Vec3 base = Vec3{static_cast<float>(column), -0.2F, static_cast<float>(row)} * tile_size;
            add(mesh, {base, {2.92F, 0.6F, 2.92F}, rgb((row + column) % 2 == 0 ? 0x4A5F8C : 0x435682)});
        }
    }
    for (const Vec3& pillar : pillars) {
        add(mesh, {{}, {2, 0.4F, 2}, rgb(0x8391B5), 6}, {pillar});
        add(mesh, {{0, 0.4F, 0}, {1.4F, 2.8F, 1.4F}, rgb(0xAAB6D6), 6, 0.8F}, {pillar});
        add(mesh, {{0, 3.2F, 0}, {1.5F, 0.3F, 1.5F}, rgb(0xD5DDF2), 6}, {pillar});
    }
}

}  // namespace

void Game::step(const Controls& controls, float elapsed) {
    seconds += elapsed;
    energy = std::clamp(energy + (controls.boosts ? -0.45F : 0.12F) * elapsed, 0.0F, 1.0F);
    const Vec3 push{controls.right, 0, -controls.forward};
    const float top_speed = controls.boosts && energy > 0 ? 16 : 8;
    const Vec3 wanted = push * (top_speed / std::max(1.0F, length(push)));
    velocity = velocity + (wanted - velocity) * (1 - std::exp(-4 * elapsed));
    position = position + velocity * elapsed;

    constexpr float edge = tiles * tile_size;
    position = {std::clamp(position.x, -edge, edge), 0, std::clamp(position.z, -edge, edge)};
    for (const Vec3& pillar : pillars) {
        const float distance = length(position - pillar);
        if (distance < pillar_radius && distance > 0)
            position = pillar + (position - pillar) * (pillar_radius / distance);
    }
    for (Crystal& crystal : crystals) {
        if (!crystal.collected_at && length(position - crystal.position) < 1.4F) crystal.collected_at = seconds;
    }
}

Mesh Game::mesh() const {
    Mesh mesh;
    add_arena(mesh);
    const Vec3 hover{0, 0.9F + 0.12F * std::sin(3 * seconds), 0};
    for (const Crystal& crystal : crystals) {
        if (crystal.collected_at) continue;
        const Placement spinning{crystal.position + hover * 0.5F, seconds};
        add_shadow(mesh, crystal.position, 1);
        add(mesh, {{}, {1, 0.7F, 1}, crystal.color, 5, 1, 0}, spinning);
        add(mesh, {{0, 0.7F, 0}, {1, 1.1F, 1}, crystal.color, 5, 0}, spinning);
    }
    add_shadow(mesh, position, 1.4F);
    const Placement drone{position + hover, std::atan2(-velocity.x, -velocity.z + 0.01F)};
    add(mesh, {{}, {1, 0.35F, 1.2F}, rgb(0xF4F6FB), 6, 0.8F}, drone);
    add(mesh, {{0, 0.35F, -0.1F}, {0.55F, 0.25F, 0.6F}, rgb(0x3D7BF5), 6, 0.5F}, drone);
    for (const float x : {-0.7F, 0.7F}) {
        for (const float z : {-0.7F, 0.7F}) add(mesh, {{x, 0.25F, z}, {0.65F, 0.08F, 0.65F}, rgb(0xFF8A4D), 8}, drone);
    }
    return mesh;
}

}  // namespace sample
