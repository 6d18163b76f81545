#include "painter.h"

enum { MOST_CELLS = 32, MOST_POINTS = (MOST_CELLS + 1) * (MOST_CELLS + 1) };

// A sheet of cells, whose points are added in rows.
typedef struct Grid {
    int columns, rows, count;
    SDL_Vertex points[MOST_POINTS];
    bool is_seen[MOST_POINTS];
} Grid;

static void begin(Grid* grid, int columns, int rows) {
    grid->columns = SDL_clamp(columns, 1, MOST_CELLS);
    grid->rows = SDL_clamp(rows, 1, MOST_CELLS);
    grid->count = 0;
}

// Where the next point is on the sheet, from 0 to 1. False once all have been added.
static bool next(const Grid* grid, SDL_FPoint* at) {
    const int column = grid->count % (grid->columns + 1), row = grid->count / (grid->columns + 1);
    *at = (SDL_FPoint){(float)column / (float)grid->columns, (float)row / (float)grid->rows};
    return row <= grid->rows;
}

static void add_point(const Painter* painter, Grid* grid, Vec3 place, SDL_FPoint at, Vec3 color) {
    SDL_Vertex* point = &grid->points[grid->count];
    *point = (SDL_Vertex){{0, 0}, {SDL_min(color.x, 1), SDL_min(color.y, 1), SDL_min(color.z, 1), 1}, at};
    grid->is_seen[grid->count++] = camera_project(&painter->camera, place, &point->position);
}

// Cells that reach behind the camera are left out, not cut. They are small, so they are out of sight by then.
static void draw(const Painter* painter, const Grid* grid, SDL_Texture* texture, SDL_BlendMode mode) {
    int indices[6 * MOST_CELLS * MOST_CELLS], count = 0;
    for (int cell = 0; cell < grid->columns * grid->rows; ++cell) {
        const int a = cell + cell / grid->columns, b = a + 1, d = b + grid->columns, c = d + 1;
        if (!grid->is_seen[a] || !grid->is_seen[b] || !grid->is_seen[c] || !grid->is_seen[d]) continue;
        const int corners[] = {a, b, c, a, c, d};
        for (int i = 0; i < 6; ++i) indices[count++] = corners[i];
    }
    SDL_SetRenderDrawBlendMode(painter->renderer, mode);
    if (count > 0) SDL_RenderGeometry(painter->renderer, texture, grid->points, grid->count, indices, count);
}

static Vec3 rgb(int color) {
    return times((Vec3){(float)(color >> 16 & 255), (float)(color >> 8 & 255), (float)(color & 255)}, 1.0F / 255);
}

static Vec3 lit(const Painter* painter, Vec3 place, Vec3 normal, int color) {
    const Vec3 own = rgb(color);
    if (color & GLOWS) return own;
    Vec3 light = {0.13F, 0.16F, 0.24F};
    for (int i = 0; i < painter->lamp_count; ++i) {
        const Vec3 way = subtract(painter->lamps[i].place, place);
        // Some light reaches what faces away, as if it had bounced.
        const float facing = 0.2F + SDL_max(dot(unit(way), normal), 0);
        light = add(light, times(painter->lamps[i].power, facing / (2 + dot(way, way))));
    }
    return (Vec3){own.x * light.x, own.y * light.y, own.z * light.z};
}

static Vec3 point_of(Quad quad, SDL_FPoint at) {
    return mix(mix(quad.a, quad.b, at.x), mix(quad.d, quad.c, at.x), at.y);
}

void paint_quad(const Painter* painter, Quad quad, int color) {
    const Vec3 normal = unit(cross(subtract(quad.c, quad.a), subtract(quad.d, quad.b)));
    if (!(dot(normal, subtract(painter->camera.eye, quad.a)) > 0)) return;
    Grid grid;
    begin(&grid, 1 + (int)(2 * length(subtract(quad.b, quad.a))), 1 + (int)(2 * length(subtract(quad.d, quad.a))));
    for (SDL_FPoint at; next(&grid, &at);) {
        const Vec3 place = point_of(quad, at);
        add_point(painter, &grid, place, at, lit(painter, place, normal, color));
    }
    draw(painter, &grid, NULL, SDL_BLENDMODE_NONE);
}

// SDL spreads a texture evenly over each triangle, which would bend lines of text. In small cells that does not show.
void paint_texture(const Painter* painter, Quad quad, SDL_Texture* texture) {
    Grid grid;
    begin(&grid, 24, 24);
    for (SDL_FPoint at; next(&grid, &at);) add_point(painter, &grid, point_of(quad, at), at, (Vec3){1, 1, 1});
    draw(painter, &grid, texture, SDL_BLENDMODE_NONE);
}

// Clockwise, with a flat side on top.
static Vec3 corner_of(Ring ring, int corner, int sides) {
    const float step = SDL_PI_F / (float)sides, angle = step * (float)(2 * corner - 1);
    return add(ring.centre, times((Vec3){ring.x * SDL_sinf(angle), ring.y * SDL_cosf(angle), 0}, 1 / SDL_cosf(step)));
}

void paint_tube(const Painter* painter, Ring from, Ring to, int sides, int color) {
    for (int i = 0; i < sides; ++i) {
        const Vec3 first = corner_of(from, i, sides), second = corner_of(from, i + 1, sides);
        paint_quad(painter, (Quad){corner_of(to, i, sides), corner_of(to, i + 1, sides), second, first}, color);
        if (i % 2 == 0) paint_quad(painter, (Quad){first, second, corner_of(from, i + 2, sides), from.centre}, color);
    }
}

void paint_box(const Painter* painter, Vec3 low, Vec3 high, int color) {
    const Vec3 a = {low.x, high.y, low.z}, b = {high.x, high.y, low.z}, c = {high.x, low.y, low.z}, d = low;
    const Vec3 e = {low.x, high.y, high.z}, f = high, g = {high.x, low.y, high.z}, h = {low.x, low.y, high.z};
    const Quad faces[] = {{a, b, c, d}, {f, e, h, g}, {e, a, d, h}, {b, f, g, c}, {e, f, b, a}, {d, c, g, h}};
    for (size_t i = 0; i < SDL_arraysize(faces); ++i) paint_quad(painter, faces[i], color);
}

// A point of a disc of radius 1: `at.x` goes around it, and `at.y` outward.
static Vec3 on_disc(SDL_FPoint at) {
    return (Vec3){at.y * SDL_cosf(2 * SDL_PI_F * at.x), at.y * SDL_sinf(2 * SDL_PI_F * at.x), 0};
}

static Vec3 facing_camera(const Painter* painter, Vec3 place, Vec3 offset) {
    return add(place, add(times(painter->camera.right, offset.x), times(painter->camera.up, offset.y)));
}

void paint_glow(const Painter* painter, Vec3 place, float radius, int color, float strength) {
    if (strength <= 0) return;
    Grid grid;
    begin(&grid, 24, 6);
    for (SDL_FPoint at; next(&grid, &at);) {
        const Vec3 faded = times(rgb(color), strength * (1 - at.y) * (1 - at.y));
        add_point(painter, &grid, facing_camera(painter, place, times(on_disc(at), radius)), at, faded);
    }
    draw(painter, &grid, NULL, SDL_BLENDMODE_ADD);
}

void paint_planet(const Painter* painter, Vec3 place, float radius, int color) {
    Grid grid;
    begin(&grid, MOST_CELLS, MOST_CELLS);
    for (SDL_FPoint at; next(&grid, &at);) {
        const Vec3 flat = on_disc(at);
        const float sun = 0.6F * (flat.y - flat.x) + 0.5F * SDL_sqrtf(1 - at.y * at.y);
        const float bands = 0.9F + 0.1F * SDL_sinf(14 * flat.y + 4 * flat.x);
        const Vec3 shade = times(rgb(color), 0.05F + SDL_max(sun, 0) * bands);
        add_point(painter, &grid, facing_camera(painter, place, times(flat, radius)), at, shade);
    }
    draw(painter, &grid, NULL, SDL_BLENDMODE_NONE);
}
