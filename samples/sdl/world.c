#include "world.h"

#include "painter.h"

enum {
    STEEL = 0x8794A6,
    DARK_STEEL = 0x49525F,
    HULL = 0xD8DCE0,
    ORANGE = 0xE8742C,
    YELLOW = 0xE0B030,
    CYAN = 0x35D4F2
};

// The terminal's glass: its top left, and its sides.
static const Vec3 glass_corner = {3.69F, 2.24F, 2.16F};
static const Vec3 glass_across = {0.89F, 0, -0.27F}, glass_down = {0, -1.24F, 0};

static Camera player_camera(const World* world) {
    const Vec3 eye = {3.6F + world->player.x, 1.62F, world->player.y};
    return camera_at(eye, (Vec3){2.2F - 3 * world->player.x, 1.62F, 9}, SCREEN_WIDTH, SCREEN_HEIGHT);
}

// ---- The terminal ----

// From 0 to 1 on the glass.
static Vec3 on_glass(float u, float v) { return add(glass_corner, add(times(glass_across, u), times(glass_down, v))); }

static Quad part_of_glass(float left, float top, float right, float bottom) {
    return (Quad){on_glass(left, top), on_glass(right, top), on_glass(right, bottom), on_glass(left, bottom)};
}

bool world_screen_to_terminal(const World* world, SDL_FPoint* point) {
    const Camera camera = player_camera(world);
    const Vec3 ray = camera_ray(&camera, *point), normal = cross(glass_across, glass_down);
    if (dot(ray, normal) > -1) return false;
    const float distance = dot(subtract(glass_corner, camera.eye), normal) / dot(ray, normal);
    const Vec3 hit = subtract(add(camera.eye, times(ray, distance)), glass_corner);
    point->x = (float)TERMINAL_WIDTH * dot(hit, glass_across) / dot(glass_across, glass_across);
    point->y = (float)TERMINAL_HEIGHT * dot(hit, glass_down) / dot(glass_down, glass_down);
    return distance > 0;
}

bool world_terminal_to_screen(const World* world, SDL_FPoint* point) {
    const Camera camera = player_camera(world);
    return camera_project(&camera, on_glass(point->x / (float)TERMINAL_WIDTH, point->y / (float)TERMINAL_HEIGHT),
                          point);
}

static void paint_terminal(const Painter* painter, SDL_Texture* texture) {
    paint_box(painter, (Vec3){4.15F, 0, 2.1F}, (Vec3){4.3F, 1.2F, 2.25F}, DARK_STEEL);
    paint_box(painter, (Vec3){4.5F, 1.15F, 1.97F}, (Vec3){5, 1.25F, 2.07F}, STEEL);
    paint_box(painter, (Vec3){4.5F, 2, 1.97F}, (Vec3){5, 2.1F, 2.07F}, STEEL);
    paint_glow(painter, on_glass(0.5F, 0.5F), 1.1F, CYAN, 0.5F);
    paint_quad(painter, part_of_glass(-0.045F, -0.034F, 1.045F, 1.034F), DARK_STEEL);
    paint_quad(painter, part_of_glass(-0.006F, -0.005F, 1.006F, 1.005F), GLOWS | 0x20819C);
    paint_quad(painter, part_of_glass(0, 0, 1, 1), GLOWS | 0x061320);
    paint_glow(painter, on_glass(0.4F, 0.3F), 0.7F, CYAN, 0.12F);
    paint_texture(painter, part_of_glass(0, 0, 1, 1), texture);
}

// ---- The hangar, from far to near. It is 10 wide and 5 high, and its door is at z = 11 ----

static void paint_space(const Painter* painter) {
    Uint64 seed = 7;
    for (int i = 0; i < 400; ++i) {
        const float x = 200 * SDL_randf_r(&seed) - 90, y = 70 * SDL_randf_r(&seed) - 40;
        const float side = 0.08F + 0.16F * SDL_randf_r(&seed);
        paint_box(painter, (Vec3){x, y, 100}, (Vec3){x + side, y + side, 100.01F}, GLOWS | 0xC8D8FF);
    }
    paint_glow(painter, (Vec3){-13, 5, 90}, 34, 0x3C78FF, 1.6F);
    paint_planet(painter, (Vec3){-12, 4, 90}, 15, 0x8CCBFF);
    paint_planet(painter, (Vec3){-38, 16, 90}, 2.2F, 0xFFD9B0);
}

static void paint_door(const Painter* painter, float open) {
    for (int half = 0; half < 2; ++half) {
        const float side = half ? 1 : -1, edge = side * 3.8F * open * open * (3 - 2 * open);
        const float left = SDL_min(edge, side * 4), right = SDL_max(edge, side * 4);
        paint_box(painter, (Vec3){left, 0, 11.2F}, (Vec3){right, 4, 11.3F}, DARK_STEEL);
        for (int row = 0; row < 3; ++row) {
            const float x = edge + side * 2.1F, y = 0.2F + 1.25F * (float)row;
            const Vec3 low = {SDL_clamp(x - 1.55F, -4, 4), y, 11.15F},
                       high = {SDL_clamp(x + 1.55F, -4, 4), y + 1.1F, 11.2F};
            if (low.x < high.x) paint_box(painter, low, high, STEEL);
        }
        for (int stripe = 0; stripe < 10; ++stripe) {
            const float x = edge + side * 0.19F, y = 0.4F * (float)stripe;
            paint_box(painter, (Vec3){x - 0.17F, y, 11.19F}, (Vec3){x + 0.17F, y + 0.22F, 11.2F}, YELLOW);
        }
    }
    paint_box(painter, (Vec3){-5, 4, 11}, (Vec3){5, 5, 11.15F}, STEEL);
    paint_box(painter, (Vec3){-5, 0, 11}, (Vec3){-3.8F, 4, 11.15F}, STEEL);
    paint_box(painter, (Vec3){3.8F, 0, 11}, (Vec3){5, 4, 11.15F}, STEEL);
}

static void paint_floor(const Painter* painter, float left, float front, float right, float back, int color) {
    paint_quad(painter, (Quad){{left, 0, back}, {right, 0, back}, {right, 0, front}, {left, 0, front}}, color);
}

// The wall at `x`, from one height to another.
static void paint_wall(const Painter* painter, float x, float low, float high, int color) {
    const float left = x < 0 ? -1 : 11, right = x < 0 ? 11 : -1;
    paint_quad(painter, (Quad){{x, high, left}, {x, high, right}, {x, low, right}, {x, low, left}}, color);
}

static void paint_room(const Painter* painter, float lights) {
    paint_floor(painter, -5, -1, 5, 11.3F, 0x4A5260);
    for (int tile = 0; tile < 120; ++tile) {
        const int column = tile % 10, row = tile / 10;
        const float x = (float)column - 5, z = (float)row - 1;
        paint_floor(painter, x + 0.02F, z + 0.02F, x + 0.98F, z + 0.98F, (column + row) % 2 ? 0x667080 : 0x5E6878);
    }
    paint_quad(painter, (Quad){{-5, 5, -1}, {5, 5, -1}, {5, 5, 11}, {-5, 5, 11}}, DARK_STEEL);
    for (int half = 0; half < 2; ++half) {
        const float side = half ? 1 : -1;
        paint_floor(painter, side * 2.5F - 0.06F, 0, side * 2.5F + 0.06F, 11, YELLOW);
        paint_wall(painter, side * 5, 0, 5, STEEL);
        paint_wall(painter, side * 5, 0, 0.9F, DARK_STEEL);
        paint_wall(painter, side * 5, 0.9F, 0.94F, GLOWS | 0x2493AC);
    }
    const int bulb = GLOWS | 0x010101 * (int)(48 + 207 * lights);
    for (int rib = 0; rib < 4; ++rib) {
        const float z = 10 - 2.4F * (float)rib;
        paint_box(painter, (Vec3){-5, 0, z}, (Vec3){-4.7F, 4.65F, z + 0.3F}, DARK_STEEL);
        paint_box(painter, (Vec3){4.7F, 0, z}, (Vec3){5, 4.65F, z + 0.3F}, DARK_STEEL);
        paint_box(painter, (Vec3){-5, 4.65F, z}, (Vec3){5, 5, z + 0.3F}, DARK_STEEL);
        for (int half = 0; half < 2; ++half) {
            const float x = half ? 2 : -2;
            paint_box(painter, (Vec3){x - 0.6F, 4.57F, z}, (Vec3){x + 0.6F, 4.65F, z + 0.3F}, bulb);
            paint_glow(painter, (Vec3){x, 4.55F, z}, 1.5F, 0xFFE8C0, 0.4F * lights);
        }
    }
}

// Green once the way is clear.
static void paint_signals(const Painter* painter, float open) {
    const int color = open < 1 ? 0xFF7030 : 0x4BEBA6;
    paint_box(painter, (Vec3){-3.8F, 4, 10.95F}, (Vec3){3.8F, 4.06F, 11}, GLOWS | color);
    for (int i = 0; i < 16; ++i) {
        const Vec3 place = {i % 2 ? 2.25F : -2.25F, 0, 10.5F - (float)(i >> 1)};
        paint_floor(painter, place.x - 0.04F, place.z - 0.12F, place.x + 0.04F, place.z + 0.12F, GLOWS | color);
        paint_glow(painter, place, 0.25F, color, 0.5F);
    }
}

static void paint_wing(const Painter* painter, float side, float thrust) {
    const Vec3 nozzle = {side * 0.95F, 0.95F, 5.5F};
    paint_tube(painter, (Ring){{side * 1.3F, 0.8F, 6}, 0.9F, 0.05F}, (Ring){{side * 0.6F, 0.8F, 8}, 0.1F, 0.03F}, 4,
               HULL);
    paint_tube(painter, (Ring){{side * 2.2F, 1.1F, 5.8F}, 0.03F, 0.4F}, (Ring){{side * 2.2F, 0.8F, 6.6F}, 0.03F, 0.05F},
               4, ORANGE);
    paint_box(painter, (Vec3){nozzle.x - 0.05F, 0, 6.1F}, (Vec3){nozzle.x + 0.05F, 0.7F, 6.3F}, DARK_STEEL);
    paint_tube(painter, (Ring){nozzle, 0.3F, 0.3F}, (Ring){add(nozzle, (Vec3){0, 0, 1.5F}), 0.22F, 0.22F}, 12, STEEL);
    paint_tube(painter, (Ring){nozzle, 0.23F, 0.23F}, (Ring){nozzle, 0.01F, 0.01F}, 12, GLOWS | 0x101820);
    paint_glow(painter, nozzle, 0.35F, 0xC0F0FF, 2 * thrust);
    paint_glow(painter, nozzle, 1, 0x40A0FF, 0.8F * thrust);
}

// Both cameras are behind it, so its nose is always the furthest part.
static void paint_shuttle(const Painter* painter, float thrust) {
    static const Ring hull[] = {{{0, 0.8F, 9.9F}, 0.12F, 0.08F}, {{0, 0.95F, 9}, 0.48F, 0.36F},
                                {{0, 1.1F, 8.1F}, 0.62F, 0.55F}, {{0, 1.1F, 7.5F}, 0.65F, 0.56F},
                                {{0, 1.1F, 7.2F}, 0.65F, 0.56F}, {{0, 1.1F, 6.2F}, 0.65F, 0.56F},
                                {{0, 1.1F, 5.7F}, 0.45F, 0.38F}};
    static const int colors[] = {HULL, 0x204868, HULL, ORANGE, HULL, STEEL};
    const float near_side = painter->camera.eye.x > 0 ? 1 : -1;
    paint_box(painter, (Vec3){-0.05F, 0, 8.5F}, (Vec3){0.05F, 0.7F, 8.7F}, DARK_STEEL);
    paint_wing(painter, -near_side, thrust);
    for (size_t i = 0; i < SDL_arraysize(colors); ++i) paint_tube(painter, hull[i + 1], hull[i], 8, colors[i]);
    paint_tube(painter, (Ring){{0, 2.05F, 6.1F}, 0.03F, 0.4F}, (Ring){{0, 1.68F, 7.2F}, 0.03F, 0.02F}, 4, ORANGE);
    paint_wing(painter, near_side, thrust);
}

static void paint_hangar(const World* world, SDL_Renderer* renderer, Camera camera, SDL_Texture* terminal) {
    const float lights = world->lights.value, open = world->door.value;
    const Vec3 flood = times((Vec3){5.2F, 4.7F, 3.9F}, lights);
    const Lamp lamps[] = {
        {{-2, 3.9F, 8.4F}, flood},
        {{2, 3.9F, 8.4F}, flood},
        {{-2, 3.9F, 3.6F}, flood},
        {{2, 3.9F, 3.6F}, flood},
        {{0, 2, 10.5F}, times((Vec3){1.5F, 3.5F, 7}, open)},
        {{0, 0.6F, 3.6F}, times((Vec3){0.4F, 1.2F, 2.4F}, open)},
        {{3.9F, 1.6F, 1.3F}, {0.15F, 0.6F, 0.8F}},
    };
    const Painter painter = {renderer, camera, lamps, SDL_arraysize(lamps)};
    SDL_SetRenderDrawColor(renderer, 2, 4, 12, 255);
    SDL_RenderClear(renderer);
    if (open > 0) paint_space(&painter);
    paint_door(&painter, open);
    paint_room(&painter, lights);
    paint_signals(&painter, open);
    paint_shuttle(&painter, open);
    if (terminal) paint_terminal(&painter, terminal);
}

void world_draw(const World* world, SDL_Renderer* renderer, SDL_Texture* terminal) {
    paint_hangar(world, renderer, player_camera(world), terminal);
}

void world_draw_security_camera(const World* world, SDL_Renderer* renderer, SDL_Texture* target) {
    const Camera camera = camera_at((Vec3){-3.2F, 3.4F, 2.4F}, (Vec3){0, 1.3F, 8}, (float)target->w, (float)target->h);
    SDL_SetRenderTarget(renderer, target);
    paint_hangar(world, renderer, camera, NULL);
    SDL_SetRenderTarget(renderer, NULL);
}

// ---- Time ----

static bool turn(Dial* dial, float most) {
    const float goal = SDL_clamp(dial->goal, 0, 1), before = dial->value;
    dial->value = SDL_clamp(goal, before - most, before + most);
    return dial->value != before;
}

bool world_step(World* world, SDL_FPoint walk, float seconds) {
    world->player.x = SDL_clamp(world->player.x + walk.x * seconds, -0.8F, 0.3F);
    world->player.y = SDL_clamp(world->player.y + walk.y * seconds, -0.9F, 0.2F);
    const bool lights_changed = turn(&world->lights, 3 * seconds), door_moved = turn(&world->door, seconds / 2.5F);
    return lights_changed || door_moved;
}
