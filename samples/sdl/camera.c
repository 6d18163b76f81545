#include "camera.h"

Camera camera_at(Vec3 eye, Vec3 target, float width, float height) {
    const Vec3 ahead = unit(subtract(target, eye));
    const Vec3 right = unit(cross((Vec3){0, 1, 0}, ahead));
    return (Camera){eye, right, cross(ahead, right), ahead, {width / 2, height / 2}, width * 0.625F};
}

bool camera_project(const Camera* camera, Vec3 point, SDL_FPoint* pixel) {
    const Vec3 offset = subtract(point, camera->eye);
    const float depth = dot(offset, camera->ahead);
    if (depth < 0.1F) return false;
    pixel->x = camera->centre.x + dot(offset, camera->right) * camera->focal_length / depth;
    pixel->y = camera->centre.y - dot(offset, camera->up) * camera->focal_length / depth;
    return true;
}

Vec3 camera_ray(const Camera* camera, SDL_FPoint pixel) {
    const Vec3 across = times(camera->right, pixel.x - camera->centre.x);
    const Vec3 up = times(camera->up, camera->centre.y - pixel.y);
    return add(times(camera->ahead, camera->focal_length), add(across, up));
}
