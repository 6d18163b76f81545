#include "samples/common/geometry.hpp"

#include <ima2ui/theme.hpp>

#include <numbers>

namespace sample {
namespace {

Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

void add_triangle(Mesh& mesh, const Vec3& a, const Vec3& b, const Vec3& c, ImU32 color) {
    constexpr Vec3 sun{0.48F, 0.8F, 0.36F};
    const Vec3 normal = cross(b - a, c - a);
    if (length(normal) < 1e-6F) return;
    const float shade = 0.5F * (1 - std::fmax(0.0F, dot(normal, sun) / length(normal) + 0.15F) / 1.15F);
    for (const Vec3& corner : {a, b, c}) mesh.push_back({corner, ima2ui::mix(color, rgb(0x1A2340), shade)});
}

/// Around a square of side 1, if it has four sides.
Vec3 corner_of(int index, int sides) {
    const float half_turn = std::numbers::pi_v<float> / static_cast<float>(sides);
    const float angle = half_turn * static_cast<float>(2 * index + 1);
    return Vec3{std::sin(angle), 0, std::cos(angle)} * (0.5F / std::cos(half_turn));
}

}  // namespace

Vec3 Camera::forward() const {
    return {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

Vec3 Camera::right() const { return {std::cos(yaw), 0, -std::sin(yaw)}; }

Vec3 Camera::up() const { return cross(right(), forward()); }

std::optional<ImVec2> Camera::project(const Vec3& point, const ima2ui::Rect& view) const {
    const Vec3 offset = point - eye();
    const float depth = dot(offset, forward());
    if (depth < 0.1F) return std::nullopt;
    const float pixels = focal * view.height / 2 / depth;
    const ImVec2 from_center(dot(offset, right()) * pixels, -dot(offset, up()) * pixels);
    if (std::abs(from_center.x) > view.width / 2 || std::abs(from_center.y) > view.height / 2) return std::nullopt;
    return ImVec2(view.center().x + from_center.x, view.center().y + from_center.y);
}

void add(Mesh& mesh, const Solid& solid, const Placement& placement) {
    const float sine = std::sin(placement.yaw);
    const float cosine = std::cos(placement.yaw);
    const auto point = [&](int index, float scale, float height) {
        const Vec3 unit = corner_of(index, solid.sides) * scale;
        const Vec3 own = (solid.base + Vec3{unit.x * solid.size.x, height, unit.z * solid.size.z}) * placement.scale;
        return placement.position + Vec3{own.x * cosine + own.z * sine, own.y, own.z * cosine - own.x * sine};
    };
    const auto low = [&](int index) { return point(index, solid.bottom_scale, 0); };
    const auto high = [&](int index) { return point(index, solid.top_scale, solid.size.y); };
    for (int i = 0; i < solid.sides; ++i) {
        add_triangle(mesh, low(i), low(i + 1), high(i + 1), solid.color);
        add_triangle(mesh, low(i), high(i + 1), high(i), solid.color);
        if (i > 0) add_triangle(mesh, high(0), high(i), high(i + 1), solid.color);
    }
}

void add_shadow(Mesh& mesh, const Vec3& position, float radius) {
    constexpr int sides = 8;
    const Vec3 center{position.x, 0.06F, position.z};
    for (int i = 0; i < sides; ++i) {
        mesh.push_back({center, IM_COL32(8, 14, 30, 150)});
        for (const int corner : {i, i + 1})
            mesh.push_back({center + corner_of(corner, sides) * (2 * radius), IM_COL32(8, 14, 30, 0)});
    }
}

}  // namespace sample
