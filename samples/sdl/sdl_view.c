#include "sdl_view.h"

typedef struct Texture {
    uint64_t id;
    SDL_Texture* texture;
    struct Texture* next;
} Texture;

struct SdlView {
    SdlViewOptions options;
    SDL_Renderer* renderer;
    SDL_Window* window;
    ima2ui_view* handle;
    ima2ui_frame frame;

    SDL_Texture* target;
    bool is_stale;
    // The glyphs and the skin's pictures: few enough for a list.
    Texture* textures;
    // SDL takes a vertex's colour as floats.
    SDL_FColor* colors;
    size_t color_capacity;

    SDL_FPoint mouse;
    bool has_mouse;
    SDL_Cursor* cursor;
    ima2ui_cursor cursor_shape;
    bool is_typing;
    SDL_Rect caret;
    char* pasted;
};

static bool ok(ima2ui_status status) { return status == IMA2UI_OK || SDL_SetError("%s", ima2ui_last_error().data); }

// ---- Textures ----

// The link that leads to it, or else the empty one at the end.
static Texture** find_texture(SdlView* view, uint64_t id) {
    Texture** link = &view->textures;
    while (*link && (*link)->id != id) link = &(*link)->next;
    return link;
}

static void remove_texture(Texture** link) {
    Texture* gone = *link;
    *link = gone->next;
    if (gone->texture) SDL_DestroyTexture(gone->texture);
    SDL_free(gone);
}

static void remove_all_textures(SdlView* view) {
    while (view->textures) remove_texture(&view->textures);
    if (view->target) SDL_DestroyTexture(view->target);
    view->target = NULL;
}

static bool update_texture(SdlView* view, const ima2ui_texture_update* update) {
    Texture** link = find_texture(view, update->texture);
    if (*link && update->action != IMA2UI_TEXTURE_UPDATE) remove_texture(link);
    if (update->action == IMA2UI_TEXTURE_DESTROY) return true;
    if (update->action == IMA2UI_TEXTURE_CREATE) {
        Texture* added = SDL_malloc(sizeof *added);
        if (!added) return false;
        *added = (Texture){.id = update->texture, .next = *link};
        *link = added;
        added->texture = SDL_CreateTexture(view->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                           update->width, update->height);
        if (!added->texture || !SDL_SetTextureBlendMode(added->texture, SDL_BLENDMODE_BLEND)) return false;
    }
    const SDL_Rect part = {update->part_x, update->part_y, update->part_width, update->part_height};
    const uint8_t* first = update->pixels + 4 * ((ptrdiff_t)part.y * update->width + part.x);
    return SDL_UpdateTexture(*link ? (*link)->texture : NULL, &part, first, 4 * update->width);
}

static void get_picture(void* user, ima2ui_text url, ima2ui_picture* picture) {
    const SdlView* view = user;
    const SDL_Texture* texture = view->options.find_picture(view->options.user, url);
    if (!texture) return;
    picture->state = IMA2UI_PICTURE_READY;
    picture->texture = (uintptr_t)texture;
    picture->width = texture->w;
    picture->height = texture->h;
}

static SDL_Texture* texture_of(SdlView* view, const ima2ui_command* command) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): get_picture made this number from a pointer.
    if (command->flags & IMA2UI_COMMAND_HOST_TEXTURE) return (SDL_Texture*)(uintptr_t)command->texture;
    const Texture* found = *find_texture(view, command->texture);
    return found ? found->texture : NULL;
}

// ---- Drawing ----

static bool convert_colors(SdlView* view) {
    const size_t count = view->frame.vertex_count;
    if (count > view->color_capacity) {
        SDL_FColor* grown = SDL_realloc(view->colors, 2 * count * sizeof *grown);
        if (!grown) return false;
        view->colors = grown;
        view->color_capacity = 2 * count;
    }
    for (size_t i = 0; i < count; ++i) {
        const ima2ui_vertex* v = &view->frame.vertices[i];
        view->colors[i] = (SDL_FColor){v->r / 255.0F, v->g / 255.0F, v->b / 255.0F, v->a / 255.0F};
    }
    return true;
}

static bool draw_command(SdlView* view, const ima2ui_command* command) {
    const ima2ui_frame* frame = &view->frame;
    const SDL_Rect clip = {command->clip_x, command->clip_y, command->clip_width, command->clip_height};
    const bool is_nearest = command->flags & IMA2UI_COMMAND_NEAREST;
    SDL_Texture* texture = texture_of(view, command);
    // The texture may be the game's, so it gets its own mode back.
    SDL_ScaleMode own_mode;
    return SDL_GetTextureScaleMode(texture, &own_mode) &&
           SDL_SetTextureScaleMode(texture, is_nearest ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR) &&
           SDL_SetRenderClipRect(view->renderer, &clip) &&
           SDL_RenderGeometryRaw(view->renderer, texture, &frame->vertices->x, sizeof(ima2ui_vertex), view->colors,
                                 sizeof(SDL_FColor), &frame->vertices->u, sizeof(ima2ui_vertex),
                                 (int)frame->vertex_count, frame->indices + command->first_index,
                                 (int)command->index_count, sizeof(uint32_t)) &&
           SDL_SetTextureScaleMode(texture, own_mode);
}

static bool draw(SdlView* view) {
    SDL_Renderer* renderer = view->renderer;
    if (!view->target) {
        view->target = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                         view->options.width, view->options.height);
        // Blending into a clear texture multiplies the alpha in. To do so twice would darken each soft edge.
        if (!view->target || !SDL_SetTextureBlendMode(view->target, SDL_BLENDMODE_BLEND_PREMULTIPLIED)) return false;
    }
    SDL_Texture* games_target = SDL_GetRenderTarget(renderer);
    SDL_Color games_color = {0};
    SDL_GetRenderDrawColor(renderer, &games_color.r, &games_color.g, &games_color.b, &games_color.a);
    bool is_drawn = convert_colors(view) && SDL_SetRenderTarget(renderer, view->target) &&
                    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 0) && SDL_RenderClear(renderer);
    for (size_t i = 0; is_drawn && i < view->frame.command_count; ++i) {
        is_drawn = draw_command(view, &view->frame.commands[i]);
    }
    SDL_SetRenderDrawColor(renderer, games_color.r, games_color.g, games_color.b, games_color.a);
    SDL_LogDebug(SDL_LOG_CATEGORY_APPLICATION, "Drew the view: %d triangles", (int)(view->frame.index_count / 3));
    return SDL_SetRenderTarget(renderer, games_target) && is_drawn;
}

// ---- Input ----

// Or 0, for a key that the view has no use for.
static ima2ui_key key_of(SDL_Keycode key) {
    if (key >= SDLK_A && key <= SDLK_Z) return IMA2UI_KEY_A + (ima2ui_key)(key - SDLK_A);
    switch (key) {
        case SDLK_TAB: return IMA2UI_KEY_TAB;
        case SDLK_LEFT: return IMA2UI_KEY_LEFT;
        case SDLK_RIGHT: return IMA2UI_KEY_RIGHT;
        case SDLK_UP: return IMA2UI_KEY_UP;
        case SDLK_DOWN: return IMA2UI_KEY_DOWN;
        case SDLK_PAGEUP: return IMA2UI_KEY_PAGE_UP;
        case SDLK_PAGEDOWN: return IMA2UI_KEY_PAGE_DOWN;
        case SDLK_HOME: return IMA2UI_KEY_HOME;
        case SDLK_END: return IMA2UI_KEY_END;
        case SDLK_INSERT: return IMA2UI_KEY_INSERT;
        case SDLK_DELETE: return IMA2UI_KEY_DELETE;
        case SDLK_BACKSPACE: return IMA2UI_KEY_BACKSPACE;
        case SDLK_SPACE: return IMA2UI_KEY_SPACE;
        case SDLK_ESCAPE: return IMA2UI_KEY_ESCAPE;
        case SDLK_RETURN:
        case SDLK_KP_ENTER: return IMA2UI_KEY_ENTER;
        case SDLK_PLUS:
        case SDLK_EQUALS:
        case SDLK_KP_PLUS: return IMA2UI_KEY_PLUS;
        case SDLK_MINUS:
        case SDLK_KP_MINUS: return IMA2UI_KEY_MINUS;
        default: return 0;
    }
}

static bool send_key(SdlView* view, const SDL_KeyboardEvent* event) {
    const ima2ui_key key = key_of(event->key);
    // The modifiers come from the event, so that letting go of one Shift does not let go of the other.
    return ok(ima2ui_view_key(view->handle, IMA2UI_KEY_CTRL, (event->mod & SDL_KMOD_CTRL) != 0)) &&
           ok(ima2ui_view_key(view->handle, IMA2UI_KEY_SHIFT, (event->mod & SDL_KMOD_SHIFT) != 0)) &&
           ok(ima2ui_view_key(view->handle, IMA2UI_KEY_ALT, (event->mod & SDL_KMOD_ALT) != 0)) &&
           ok(ima2ui_view_key(view->handle, IMA2UI_KEY_SUPER, (event->mod & SDL_KMOD_GUI) != 0)) &&
           (key == 0 || ok(ima2ui_view_key(view->handle, key, event->down)));
}

static bool send_mouse(SdlView* view) {
    SDL_FPoint point = view->mouse;
    const SdlViewOptions* options = &view->options;
    const bool is_there = view->has_mouse &&
                          SDL_RenderCoordinatesFromWindow(view->renderer, point.x, point.y, &point.x, &point.y) &&
                          (!options->screen_to_view || options->screen_to_view(options->user, &point));
    return ok(is_there ? ima2ui_view_mouse_move(view->handle, point.x, point.y)
                       : ima2ui_view_mouse_leave(view->handle));
}

static bool move_mouse(SdlView* view, float x, float y) {
    view->mouse = (SDL_FPoint){x, y};
    view->has_mouse = true;
    return send_mouse(view);
}

static bool send_button(SdlView* view, const SDL_MouseButtonEvent* event) {
    if (!move_mouse(view, event->x, event->y)) return false;
    switch (event->button) {
        case SDL_BUTTON_LEFT: return ok(ima2ui_view_mouse_button(view->handle, IMA2UI_BUTTON_LEFT, event->down));
        case SDL_BUTTON_RIGHT: return ok(ima2ui_view_mouse_button(view->handle, IMA2UI_BUTTON_RIGHT, event->down));
        case SDL_BUTTON_MIDDLE: return ok(ima2ui_view_mouse_button(view->handle, IMA2UI_BUTTON_MIDDLE, event->down));
        default: return true;
    }
}

static bool send_pad(SdlView* view, ima2ui_pad_input input, float amount) {
    return ok(ima2ui_view_pad(view->handle, input, SDL_clamp(amount, 0.0F, 1.0F)));
}

static bool send_pad_button(SdlView* view, const SDL_GamepadButtonEvent* event) {
    const float amount = event->down ? 1 : 0;
    switch (event->button) {
        case SDL_GAMEPAD_BUTTON_SOUTH: return send_pad(view, IMA2UI_PAD_SOUTH, amount);
        case SDL_GAMEPAD_BUTTON_EAST: return send_pad(view, IMA2UI_PAD_EAST, amount);
        case SDL_GAMEPAD_BUTTON_WEST: return send_pad(view, IMA2UI_PAD_WEST, amount);
        case SDL_GAMEPAD_BUTTON_NORTH: return send_pad(view, IMA2UI_PAD_NORTH, amount);
        case SDL_GAMEPAD_BUTTON_DPAD_LEFT: return send_pad(view, IMA2UI_PAD_LEFT, amount);
        case SDL_GAMEPAD_BUTTON_DPAD_RIGHT: return send_pad(view, IMA2UI_PAD_RIGHT, amount);
        case SDL_GAMEPAD_BUTTON_DPAD_UP: return send_pad(view, IMA2UI_PAD_UP, amount);
        case SDL_GAMEPAD_BUTTON_DPAD_DOWN: return send_pad(view, IMA2UI_PAD_DOWN, amount);
        case SDL_GAMEPAD_BUTTON_LEFT_SHOULDER: return send_pad(view, IMA2UI_PAD_LEFT_SHOULDER, amount);
        case SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER: return send_pad(view, IMA2UI_PAD_RIGHT_SHOULDER, amount);
        default: return true;
    }
}

static bool send_pad_axis(SdlView* view, const SDL_GamepadAxisEvent* event) {
    const float plus = (float)event->value / SDL_JOYSTICK_AXIS_MAX, minus = -plus;
    switch (event->axis) {
        case SDL_GAMEPAD_AXIS_LEFTX:
            return send_pad(view, IMA2UI_PAD_STICK_LEFT, minus) && send_pad(view, IMA2UI_PAD_STICK_RIGHT, plus);
        case SDL_GAMEPAD_AXIS_LEFTY:
            return send_pad(view, IMA2UI_PAD_STICK_UP, minus) && send_pad(view, IMA2UI_PAD_STICK_DOWN, plus);
        case SDL_GAMEPAD_AXIS_LEFT_TRIGGER: return send_pad(view, IMA2UI_PAD_LEFT_TRIGGER, plus);
        case SDL_GAMEPAD_AXIS_RIGHT_TRIGGER: return send_pad(view, IMA2UI_PAD_RIGHT_TRIGGER, plus);
        default: return true;
    }
}

// ---- The system's clipboard, cursor and text input. The view works without them, so their failures are let pass ----

static void get_clipboard(void* user, ima2ui_text* text) {
    SdlView* view = user;
    SDL_free(view->pasted);
    view->pasted = SDL_GetClipboardText();
    *text = ima2ui_string(view->pasted);
}

static void set_clipboard(void* user, ima2ui_text text) {
    (void)user;
    SDL_SetClipboardText(text.data);
}

static void show_cursor(SdlView* view, ima2ui_cursor shape) {
    static const SDL_SystemCursor shapes[] = {
        [IMA2UI_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_TEXT,
        [IMA2UI_CURSOR_HAND] = SDL_SYSTEM_CURSOR_POINTER,
        [IMA2UI_CURSOR_RESIZE_ACROSS] = SDL_SYSTEM_CURSOR_EW_RESIZE,
        [IMA2UI_CURSOR_RESIZE_UP_DOWN] = SDL_SYSTEM_CURSOR_NS_RESIZE,
    };
    if (shape == view->cursor_shape) return;
    const bool is_special = shape > IMA2UI_CURSOR_ARROW && (size_t)shape < SDL_arraysize(shapes);
    SDL_Cursor* cursor = is_special ? SDL_CreateSystemCursor(shapes[shape]) : NULL;
    SDL_SetCursor(cursor ? cursor : SDL_GetDefaultCursor());
    if (view->cursor) SDL_DestroyCursor(view->cursor);
    view->cursor = cursor;
    view->cursor_shape = shape;
}

static bool to_window(const SdlView* view, SDL_FPoint* point) {
    return (!view->options.view_to_screen || view->options.view_to_screen(view->options.user, point)) &&
           SDL_RenderCoordinatesToWindow(view->renderer, point->x, point->y, &point->x, &point->y);
}

// An input method opens its list of words there.
static void place_caret(SdlView* view) {
    SDL_FPoint top = {view->frame.caret_x, view->frame.caret_y};
    SDL_FPoint bottom = {top.x, top.y + view->frame.caret_height};
    if (!to_window(view, &top) || !to_window(view, &bottom)) return;
    const SDL_Rect caret = {(int)top.x, (int)top.y, 1, (int)(bottom.y - top.y)};
    if (!view->is_typing || !SDL_RectsEqual(&caret, &view->caret)) SDL_SetTextInputArea(view->window, &caret, 0);
    view->caret = caret;
}

static void set_typing(SdlView* view, bool is_typing) {
    if (is_typing) place_caret(view);
    if (is_typing && !view->is_typing) SDL_StartTextInput(view->window);
    if (!is_typing && view->is_typing) SDL_StopTextInput(view->window);
    view->is_typing = is_typing;
}

// ---- What the game calls ----

SdlView* sdl_view_create(SDL_Renderer* renderer, ima2ui_client* client, const SdlViewOptions* options) {
    SdlView* view = SDL_malloc(sizeof *view);
    if (!view) return NULL;
    *view = (SdlView){.options = *options, .renderer = renderer, .window = SDL_GetRenderWindow(renderer)};
    const ima2ui_view_options view_options = {
        .size = sizeof view_options,
        .flags = options->flags,
        .look = options->look,
        .get_picture = options->find_picture ? get_picture : NULL,
        .get_clipboard = get_clipboard,
        .set_clipboard = set_clipboard,
        .user = view,
    };
    if (ok(ima2ui_view_create(client, &view_options, &view->handle))) return view;
    SDL_free(view);
    return NULL;
}

void sdl_view_destroy(SdlView* view) {
    if (!view) return;
    ima2ui_view_destroy(view->handle);
    remove_all_textures(view);
    show_cursor(view, IMA2UI_CURSOR_ARROW);
    set_typing(view, false);
    SDL_free(view->colors);
    SDL_free(view->pasted);
    SDL_free(view);
}

bool sdl_view_event(SdlView* view, const SDL_Event* event) {
    const SDL_Window* window = SDL_GetWindowFromEvent(event);
    if (window && window != view->window) return true;
    switch (event->type) {
        case SDL_EVENT_MOUSE_MOTION: return move_mouse(view, event->motion.x, event->motion.y);
        case SDL_EVENT_WINDOW_MOUSE_LEAVE: view->has_mouse = false; return send_mouse(view);
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP: return send_button(view, &event->button);
        // SDL counts to the right, and the view to the left.
        case SDL_EVENT_MOUSE_WHEEL: return ok(ima2ui_view_mouse_wheel(view->handle, -event->wheel.x, event->wheel.y));
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP: return send_key(view, &event->key);
        case SDL_EVENT_TEXT_INPUT: return ok(ima2ui_view_text(view->handle, ima2ui_string(event->text.text)));
        case SDL_EVENT_WINDOW_FOCUS_LOST: return ok(ima2ui_view_focus(view->handle, 0));
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
        case SDL_EVENT_GAMEPAD_BUTTON_UP: return send_pad_button(view, &event->gbutton);
        case SDL_EVENT_GAMEPAD_AXIS_MOTION: return send_pad_axis(view, &event->gaxis);
        case SDL_EVENT_RENDER_TARGETS_RESET:
        case SDL_EVENT_RENDER_DEVICE_RESET:
            remove_all_textures(view);
            return ok(ima2ui_view_resend_textures(view->handle));
        default: return true;
    }
}

bool sdl_view_update(SdlView* view) {
    const SdlViewOptions* options = &view->options;
    const double time = (double)SDL_GetTicksNS() / SDL_NS_PER_SECOND;
    ima2ui_frame* frame = &view->frame;
    *frame = (ima2ui_frame){.size = sizeof *frame};
    // The view may have moved under a mouse that has not.
    if (!send_mouse(view)) return false;
    if (!ok(ima2ui_view_frame(view->handle, options->width, options->height, options->scale, time, frame)))
        return false;
    for (size_t i = 0; i < frame->texture_update_count; ++i) {
        if (!update_texture(view, &frame->texture_updates[i])) return false;
    }
    show_cursor(view, sdl_view_wants(view, IMA2UI_FRAME_WANTS_MOUSE) ? frame->cursor : IMA2UI_CURSOR_ARROW);
    set_typing(view, sdl_view_wants(view, IMA2UI_FRAME_WANTS_TEXT));
    if (view->is_stale || (frame->flags & IMA2UI_FRAME_CHANGED)) view->is_stale = !draw(view);
    return !view->is_stale;
}

void sdl_view_focus(SdlView* view, bool has_focus) { ima2ui_view_focus(view->handle, has_focus); }

void sdl_view_picture_changed(SdlView* view) { view->is_stale = true; }

SDL_Texture* sdl_view_texture(const SdlView* view) { return view->target; }

bool sdl_view_wants(const SdlView* view, uint32_t what) { return (view->frame.flags & what) != 0; }
