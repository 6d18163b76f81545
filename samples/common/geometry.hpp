#pragma once

// As much of an engine's mathematics and meshes as the samples need. Y is up, and units are metres.

#include <ima2ui/layout.hpp>

#include <cmath>
#include <optional>
#include <vector>

namespace sample {

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    Vec3 operator+(const Vec3& other) const { return {x + other.x, y + other.y, z + other.z}; }
    Vec3 operator-(const Vec3& other) const { return {x - other.x, y - other.y, z - other.z}; }
    Vec3 operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
    bool operator==(const Vec3& other) const = default;
};

inline float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(const Vec3& vector) { return std::sqrt(dot(vector, vector)); }

constexpr ImU32 rgb(unsigned hex) { return IM_COL32((hex >> 16U) & 255U, (hex >> 8U) & 255U, hex & 255U, 255); }

/// It orbits its target.
struct Camera {
    Vec3 target{};
    float yaw = 0.7F;
    float pitch = 0.55F;
    float distance = 10;

    /// The cotangent of half the vertical field of view.
    static constexpr float focal = 2.4F;

    Vec3 forward() const;
    Vec3 right() const;
    Vec3 up() const;
    Vec3 eye() const { return target - forward() * distance; }
    /// Where a point shows in a view. Nothing if it is outside of that.
    std::optional<ImVec2> project(const Vec3& point, const ima2ui::Rect& view) const;
};

struct Vertex {
    Vec3 position;
    /// With the sun's light in it.
    ImU32 color = 0;
};

/// Triangles.
using Mesh = std::vector<Vertex>;

struct Placement {
    Vec3 position{};
    float yaw = 0;
    float scale = 1;

    bool operator==(const Placement& other) const = default;
};

/// A box, a cylinder or a cone: a regular polygon at `base`, joined to a smaller or larger one `size.y` above it.
struct Solid {
    Vec3 base{};
    Vec3 size{1, 1, 1};
    ImU32 color = 0;
    int sides = 4;
    float top_scale = 1;
    float bottom_scale = 1;
};

void add(Mesh& mesh, const Solid& solid, const Placement& placement = {});
/// A translucent dark disc on the ground.
void add_shadow(Mesh& mesh, const Vec3& position, float radius);

}  // namespace sample
