// An agent's panel on a terminal in a game's world, in C99 on SDL3's renderer. The game has no ImGui of its own.
// Click the terminal to use it. Click elsewhere, and W, A, S and D walk. A gamepad's Start takes or leaves it.

#define SDL_MAIN_USE_CALLBACKS
#include <SDL3/SDL_main.h>

#include <stdio.h>

#include "agent.h"
#include "sdl_view.h"
#include "world.h"

typedef struct Game {
    SDL_Window* window;
    SDL_Renderer* renderer;
    Uint64 last_frame;
    World world;
    SDL_Texture* security_camera;
    ima2ui_client* client;
    SdlView* terminal;
} Game;

// ---- What the client tells the game ----

static void send_to_agent(void* user, const ima2ui_message* message) {
    const Game* game = user;
    puts(message->json.data);
    fflush(stdout);
    agent_answer(game->client, message);
}

static void report(void* user, const ima2ui_diagnostic* problem) {
    (void)user;
    SDL_Log("%s: %s", problem->code.data, problem->message.data);
}

// The game follows the data model, whether the user has changed it or the agent.
static void on_lights(void* user, const ima2ui_change* change) {
    World* world = user;
    world->lights.goal = (float)SDL_atof(change->value.data) / 100;
}

static void on_door(void* user, const ima2ui_change* change) {
    World* world = user;
    world->door.goal = strcmp(change->value.data, "true") == 0 ? 1 : 0;
}

// The subscription goes with the client.
static bool watch(Game* game, const char* path, ima2ui_change_callback on_change) {
    ima2ui_subscription* subscription;
    return ima2ui_client_watch(game->client, ima2ui_string("bay"), ima2ui_string(path), on_change, &game->world,
                               &subscription) == IMA2UI_OK;
}

// ---- What the view asks the game ----

static SDL_Texture* find_picture(void* user, ima2ui_text url) {
    const Game* game = user;
    return strcmp(url.data, "cameras/bay") == 0 ? game->security_camera : NULL;
}

static bool screen_to_view(void* user, SDL_FPoint* point) {
    const Game* game = user;
    return world_screen_to_terminal(&game->world, point);
}

static bool view_to_screen(void* user, SDL_FPoint* point) {
    const Game* game = user;
    return world_terminal_to_screen(&game->world, point);
}

// ---- The game's life ----

static SDL_AppResult fail(const char* why) {
    SDL_LogError(SDL_LOG_CATEGORY_APPLICATION, "%s", why);
    return SDL_APP_FAILURE;
}

SDL_AppResult SDL_AppInit(void** state, int argc, char** argv) {
    (void)argc;
    (void)argv;
    static Game game;
    *state = &game;
    // Otherwise SDL keeps back a click that also gives the window the focus.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD) ||
        !SDL_CreateWindowAndRenderer("Launch bay", SCREEN_WIDTH, SCREEN_HEIGHT,
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY, &game.window,
                                     &game.renderer) ||
        !SDL_SetRenderLogicalPresentation(game.renderer, SCREEN_WIDTH, SCREEN_HEIGHT,
                                          SDL_LOGICAL_PRESENTATION_LETTERBOX)) {
        return fail(SDL_GetError());
    }
    SDL_SetRenderVSync(game.renderer, 1);

    const ima2ui_client_options client = {
        .size = sizeof client,
        .on_message = send_to_agent,
        .on_diagnostic = report,
        .user = &game,
    };
    if (ima2ui_client_create(&client, &game.client) != IMA2UI_OK || !watch(&game, "/lights", on_lights) ||
        !watch(&game, "/open", on_door)) {
        return fail(ima2ui_last_error().data);
    }

    const ima2ui_look look = {.size = sizeof look, .skin = ima2ui_string("sci-fi")};
    const SdlViewOptions view = {
        .width = TERMINAL_WIDTH,
        .height = TERMINAL_HEIGHT,
        .scale = 1.5F,
        .flags = IMA2UI_VIEW_NO_BACKGROUND,
        .look = &look,
        .find_picture = find_picture,
        .screen_to_view = screen_to_view,
        .view_to_screen = view_to_screen,
        .user = &game,
    };
    game.terminal = sdl_view_create(game.renderer, game.client, &view);
    if (!game.terminal) return fail(SDL_GetError());

    agent_greet(game.client);
    game.last_frame = SDL_GetTicksNS();
    return SDL_APP_CONTINUE;
}

SDL_AppResult SDL_AppEvent(void* state, SDL_Event* event) {
    Game* game = state;
    switch (event->type) {
        case SDL_EVENT_QUIT: return SDL_APP_SUCCESS;
        case SDL_EVENT_GAMEPAD_ADDED: SDL_OpenGamepad(event->gdevice.which); break;
        case SDL_EVENT_GAMEPAD_REMOVED: SDL_CloseGamepad(SDL_GetGamepadFromID(event->gdevice.which)); break;
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
            if (event->gbutton.button != SDL_GAMEPAD_BUTTON_START) break;
            sdl_view_focus(game->terminal, !sdl_view_wants(game->terminal, IMA2UI_FRAME_WANTS_KEYS));
            break;
        case SDL_EVENT_RENDER_TARGETS_RESET:
        case SDL_EVENT_RENDER_DEVICE_RESET:
            SDL_DestroyTexture(game->security_camera);
            game->security_camera = NULL;
            break;
        case SDL_EVENT_RENDER_DEVICE_LOST: return fail("The graphics device is lost.");
        default: break;
    }
    return sdl_view_event(game->terminal, event) ? SDL_APP_CONTINUE : fail(SDL_GetError());
}

static SDL_FPoint walk(const Game* game) {
    if (sdl_view_wants(game->terminal, IMA2UI_FRAME_WANTS_KEYS)) return (SDL_FPoint){0, 0};
    const bool* keys = SDL_GetKeyboardState(NULL);
    return (SDL_FPoint){(float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]),
                        (float)(keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S])};
}

static bool film(Game* game) {
    if (!game->security_camera) {
        game->security_camera =
            SDL_CreateTexture(game->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, 960, 640);
        if (!game->security_camera) return false;
    }
    world_draw_security_camera(&game->world, game->renderer, game->security_camera);
    sdl_view_picture_changed(game->terminal);
    return true;
}

SDL_AppResult SDL_AppIterate(void* state) {
    Game* game = state;
    const Uint64 now = SDL_GetTicksNS();
    const float seconds = (float)(now - game->last_frame) / SDL_NS_PER_SECOND;
    game->last_frame = now;

    if (ima2ui_client_update(game->client, 0, NULL) != IMA2UI_OK) return fail(ima2ui_last_error().data);
    // The camera films only while something moves, so that the terminal too can rest.
    const bool has_moved = world_step(&game->world, walk(game), seconds);
    if ((has_moved || !game->security_camera) && !film(game)) return fail(SDL_GetError());
    if (!sdl_view_update(game->terminal)) return fail(SDL_GetError());

    world_draw(&game->world, game->renderer, sdl_view_texture(game->terminal));
    SDL_RenderPresent(game->renderer);
    return SDL_APP_CONTINUE;
}

void SDL_AppQuit(void* state, SDL_AppResult result) {
    (void)result;
    Game* game = state;
    sdl_view_destroy(game->terminal);
    ima2ui_client_destroy(game->client);
    SDL_DestroyRenderer(game->renderer);
    SDL_DestroyWindow(game->window);
}
