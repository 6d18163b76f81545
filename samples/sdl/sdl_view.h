// An ImA2UI view on SDL3's renderer: events go in, and a texture comes out. It needs nothing else of this sample, so
// copy this file and sdl_view.c. Call it on the main thread. After false or null, SDL_GetError says why.
#ifndef SDL_VIEW_H
#define SDL_VIEW_H

#include <SDL3/SDL.h>
#include <ima2ui.h>

typedef struct SdlView SdlView;

typedef struct SdlViewOptions {
    // Of the texture, in pixels.
    int width, height;
    // Of text and controls.
    float scale;
    // IMA2UI_VIEW_*.
    uint32_t flags;
    // Each of the rest may be null.
    const ima2ui_look* look;
    // The game's texture for a picture's URL, or null to leave the picture to the library.
    SDL_Texture* (*find_picture)(void* user, ima2ui_text url);
    // These move a point between the render coordinates of the window and the texture's pixels, or give false if it has
    // no place there. Go on past the texture's edges, so that a drag may leave it. By default a point stays as it is.
    bool (*screen_to_view)(void* user, SDL_FPoint* point);
    bool (*view_to_screen)(void* user, SDL_FPoint* point);
    void* user;
} SdlViewOptions;

// The renderer and the client must outlive it.
SdlView* sdl_view_create(SDL_Renderer* renderer, ima2ui_client* client, const SdlViewOptions* options);
void sdl_view_destroy(SdlView* view);

// Give it every event, as SDL made it. A gamepad has events only once the game has opened it.
bool sdl_view_event(SdlView* view, const SDL_Event* event);
// Call it once a frame, after ima2ui_client_update. It draws only if the texture would look different.
bool sdl_view_update(SdlView* view);
// Gives the view the keys and the pad without a click, or takes them.
void sdl_view_focus(SdlView* view, bool has_focus);
// The library cannot see into the game's textures. Call this after drawing into one that the view shows.
void sdl_view_picture_changed(SdlView* view);

// As of the last update. Its alpha is multiplied in, and its blend mode says so. Do not keep it: a reset replaces it.
SDL_Texture* sdl_view_texture(const SdlView* view);
// Whether the game should leave that input alone. `what` is one of IMA2UI_FRAME_WANTS_*.
bool sdl_view_wants(const SdlView* view, uint32_t what);

#endif
