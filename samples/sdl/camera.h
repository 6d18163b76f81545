// Perspective, which SDL's renderer lacks. In the world, x is to the right, y is up and z is ahead, in metres.
#ifndef SAMPLE_CAMERA_H
#define SAMPLE_CAMERA_H

#include <SDL3/SDL.h>

typedef struct Vec3 {
    float x, y, z;
} Vec3;

static inline Vec3 add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec3 subtract(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec3 times(Vec3 a, float factor) { return (Vec3){a.x * factor, a.y * factor, a.z * factor}; }
static inline Vec3 mix(Vec3 a, Vec3 b, float share) { return add(a, times(subtract(b, a), share)); }
static inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length(Vec3 a) { return SDL_sqrtf(dot(a, a)); }
static inline Vec3 unit(Vec3 a) { return times(a, 1 / length(a)); }
static inline Vec3 cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

typedef struct Camera {
    Vec3 eye, right, up, ahead;
    // In pixels.
    SDL_FPoint centre;
    float focal_length;
} Camera;

Camera camera_at(Vec3 eye, Vec3 target, float width, float height);
// False if the point is behind the camera, or all but touches it.
bool camera_project(const Camera* camera, Vec3 point, SDL_FPoint* pixel);
// The direction from the eye through a pixel.
Vec3 camera_ray(const Camera* camera, SDL_FPoint pixel);

#endif
