// The game: a hangar with a door, floodlights and a terminal. It knows nothing of ImA2UI.
#ifndef SAMPLE_WORLD_H
#define SAMPLE_WORLD_H

#include <SDL3/SDL.h>

// In pixels. The screen's are render coordinates, whatever the size of the window.
enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 720, TERMINAL_WIDTH = 528, TERMINAL_HEIGHT = 704 };

// From 0 to 1. The value follows the goal.
typedef struct Dial {
    float goal, value;
} Dial;

// All zeros is a dark, sealed hangar.
typedef struct World {
    Dial lights, door;
    // How far the player has walked to the right, and ahead.
    SDL_FPoint player;
} World;

// True if the security camera would see a change.
bool world_step(World* world, SDL_FPoint walk, float seconds);
void world_draw(const World* world, SDL_Renderer* renderer, SDL_Texture* terminal);
void world_draw_security_camera(const World* world, SDL_Renderer* renderer, SDL_Texture* target);

// Between the screen and the plane of the terminal, which goes on past its edges. False if there is no such point.
bool world_screen_to_terminal(const World* world, SDL_FPoint* point);
bool world_terminal_to_screen(const World* world, SDL_FPoint* point);

#endif
