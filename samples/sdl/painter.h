// Lit shapes on SDL's renderer. It has no depth buffer, so paint what is far first.
#ifndef SAMPLE_PAINTER_H
#define SAMPLE_PAINTER_H

#include "camera.h"

typedef struct Lamp {
    Vec3 place;
    // Red, green and blue, which may pass 1.
    Vec3 power;
} Lamp;

typedef struct Painter {
    SDL_Renderer* renderer;
    Camera camera;
    const Lamp* lamps;
    int lamp_count;
} Painter;

// Clockwise from the top left, as seen from its front.
typedef struct Quad {
    Vec3 a, b, c, d;
} Quad;

// A cut across the z axis: its centre, and half its width and height.
typedef struct Ring {
    Vec3 centre;
    float x, y;
} Ring;

// Colours are 0xRRGGBB. With this added, one gives its own light.
enum { GLOWS = 1 << 24 };

// From behind, a quad is not seen.
void paint_quad(const Painter* painter, Quad quad, int color);
void paint_texture(const Painter* painter, Quad quad, SDL_Texture* texture);
// A solid from one ring to another that is further along z, closed at the first. `sides` is even.
void paint_tube(const Painter* painter, Ring from, Ring to, int sides, int color);
void paint_box(const Painter* painter, Vec3 low, Vec3 high, int color);
// A haze that is added to the picture, and fades from the middle.
void paint_glow(const Painter* painter, Vec3 place, float radius, int color, float strength);
// A sphere that is lit from the upper left.
void paint_planet(const Painter* painter, Vec3 place, float radius, int color);

#endif
