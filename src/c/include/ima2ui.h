/** @file
 * ImA2UI for C99, and through it for any language. The library has a Dear ImGui of its own: input goes in, and
 * triangles or pixels come out. docs/c-api.md is the guide.
 *
 * - Errors: each call gives IMA2UI_OK or an error code, and ima2ui_last_error then says why. None throws or aborts.
 * - Handles are never dereferenced and never reused, so a null or a destroyed one is an error like any other.
 * - Text is UTF-8 with a length. Ours also ends with a zero. What a callback is given lasts until it returns, and what
 *   a call gives lasts until the same thread's next call that gives text.
 * - Structs: zero them, and set `size` to their sizeof. Zero is the default of each member.
 * - Threads: any call may come from any thread. Those marked "never waits" run at once, and all others in the process
 *   take turns. A callback runs on the thread of the call that caused it, within that call's turn.
 * - Callbacks may call the library, and may destroy anything. Those marked "only reads" run in the middle of other
 *   work, so what would change a client or draw gives IMA2UI_ERROR_BUSY there. None may throw or longjmp.
 */
#ifndef IMA2UI_H
#define IMA2UI_H

/* NOLINTBEGIN: this is C. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if !defined(_WIN32)
#define IMA2UI_API __attribute__((visibility("default")))
#elif defined(IMA2UI_EXPORTS)
#define IMA2UI_API __declspec(dllexport)
#else
#define IMA2UI_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Text and errors ---- */

typedef struct ima2ui_text {
    /** May be null if the length is 0. */
    const char* data;
    size_t length;
} ima2ui_text;

/** For a string that ends with a zero. */
static inline ima2ui_text ima2ui_string(const char* string) {
    ima2ui_text text = {string, string ? strlen(string) : 0};
    return text;
}

typedef int32_t ima2ui_status;
enum {
    IMA2UI_OK = 0,
    /** It is null, destroyed or of another kind. */
    IMA2UI_ERROR_HANDLE = 1,
    /** A null pointer, a wrong `size`, a number out of range, or text that is not UTF-8 or not JSON. */
    IMA2UI_ERROR_ARGUMENT = 2,
    /** The call was well formed, but what it asks cannot be done: there is no such surface, or a file is missing. */
    IMA2UI_ERROR_REFUSED = 3,
    /** It cannot be done from this callback. */
    IMA2UI_ERROR_BUSY = 4,
    /** The client's queue is full, and has taken nothing. Post the same bytes again after an update. */
    IMA2UI_ERROR_FULL = 5,
    /** Memory has run out, or the library is at fault. */
    IMA2UI_ERROR_INTERNAL = 6
};

/** Why this thread's last failed call failed. It lasts until the next one fails. Never waits. */
IMA2UI_API ima2ui_text ima2ui_last_error(void);
/** Such as "0.1.0". Never waits. */
IMA2UI_API ima2ui_text ima2ui_version(void);

typedef int32_t ima2ui_severity;
enum { IMA2UI_SEVERITY_ERROR = 0, IMA2UI_SEVERITY_WARNING = 1, IMA2UI_SEVERITY_INFO = 2 };

/** A problem with a stream, in a sentence that says how to mend it. */
typedef struct ima2ui_diagnostic {
    uint32_t size;
    ima2ui_severity severity;
    /** Such as "VALIDATION_FAILED". */
    ima2ui_text code;
    ima2ui_text message;
    ima2ui_text surface_id;
    /** A JSON Pointer into the message's body. */
    ima2ui_text path;
    /** From 1, or 0 if it came from no text. */
    uint64_t line;
} ima2ui_diagnostic;

typedef void (*ima2ui_diagnostic_callback)(void* user, const ima2ui_diagnostic* diagnostic);
typedef void (*ima2ui_text_callback)(void* user, ima2ui_text text);

/* ---- Catalogs: the components and functions that an agent may use ---- */

typedef struct ima2ui_catalog ima2ui_catalog;

typedef int32_t ima2ui_built_in;
enum {
    IMA2UI_CATALOG_BASIC = 0,
    /** Basic and the components for game tools, with the diagrams. */
    IMA2UI_CATALOG_TOOLS = 1,
    /** The standard library of OpenUI Lang. */
    IMA2UI_CATALOG_OPENUI = 2
};

IMA2UI_API ima2ui_status ima2ui_catalog_built_in(ima2ui_built_in which, ima2ui_catalog** catalog);
/** Reads a catalog's JSON Schema. What has the name of a component or a function of Basic works as that does, and any
 * other component is drawn as a labelled box. `on_warning`, which may be null, hears of keywords that we ignore. */
IMA2UI_API ima2ui_status ima2ui_catalog_from_schema(ima2ui_text json, ima2ui_diagnostic_callback on_warning, void* user,
                                                    ima2ui_catalog** catalog);
/** A catalog with a new id that starts with all of `base`. A client that has it also accepts `base`. */
IMA2UI_API ima2ui_status ima2ui_catalog_extend(ima2ui_catalog* base, ima2ui_text id, ima2ui_catalog** catalog);
/** The JSON Schema to show an agent. `version` is "v0.8", "v0.9", "v0.9.1", "v1.0" or "1.0". */
IMA2UI_API ima2ui_status ima2ui_catalog_schema(ima2ui_catalog* catalog, ima2ui_text version, ima2ui_text* json);
/** A client has its own copy, so a catalog may go once the client is made. */
IMA2UI_API ima2ui_status ima2ui_catalog_destroy(ima2ui_catalog* catalog);

/** One call of a host's function, until it is answered or cancelled. */
typedef struct ima2ui_call ima2ui_call;

typedef int32_t ima2ui_answer;
enum {
    /** The call is over. Unless it has been answered, it has no result. */
    IMA2UI_ANSWER_NOW = 0,
    /** The host keeps the call, and will answer it. A binding reads null meanwhile, and an action waits. */
    IMA2UI_ANSWER_LATER = 1
};

/** `arguments` is a JSON object. `surface_id` is empty if the agent called without naming a surface. */
typedef ima2ui_answer (*ima2ui_function_callback)(void* user, ima2ui_call* call, ima2ui_text arguments,
                                                  ima2ui_text surface_id);
/** The call has timed out, or its surface or its client has gone. Its handle is no longer valid. */
typedef void (*ima2ui_cancel_callback)(void* user, ima2ui_call* call);

enum {
    /** For bindings, which then have its result on the same frame. It only reads, and cannot answer later. */
    IMA2UI_FUNCTION_IMMEDIATE = 1 << 0,
    /** The agent may call it too, and not only a surface. */
    IMA2UI_FUNCTION_AGENT_MAY_CALL = 1 << 1,
    /** It runs only during a click or a key press. */
    IMA2UI_FUNCTION_NEEDS_USER_ACTIVATION = 1 << 2,
    /** Each call waits for ima2ui_client_allow. */
    IMA2UI_FUNCTION_NEEDS_APPROVAL = 1 << 3
};

typedef struct ima2ui_function {
    uint32_t size;
    uint32_t flags;
    ima2ui_text name;
    /** Each of these three that is empty stays as the catalog has it, if it has the function. `parameters` is the JSON
     * Schema of an object. `returns` is "string", "number", "boolean", "array", "object", "any" or "void". */
    ima2ui_text description;
    ima2ui_text parameters;
    ima2ui_text returns;
    ima2ui_function_callback run;
    /** May be null. */
    ima2ui_cancel_callback on_cancel;
    /** It must outlive each client that has the function. A client that a callback destroys lives until the outermost
     * call returns. */
    void* user;
} ima2ui_function;

/** Adds a function, or gives a body to one that the catalog's schema has. Clients that exist do not get it. */
IMA2UI_API ima2ui_status ima2ui_catalog_add_function(ima2ui_catalog* catalog, const ima2ui_function* function);
/** Each answers a call and ends its handle. An empty `json` is no result. They never wait. */
IMA2UI_API ima2ui_status ima2ui_call_return(ima2ui_call* call, ima2ui_text json);
IMA2UI_API ima2ui_status ima2ui_call_fail(ima2ui_call* call, ima2ui_text message);

/* ---- The client: it holds the surfaces that an agent describes, and speaks back to the agent ---- */

typedef struct ima2ui_client ima2ui_client;

/** A message for the agent. */
typedef struct ima2ui_message {
    uint32_t size;
    /** As it goes on the wire. */
    ima2ui_text json;
    /** A JSON object for the transport to send beside it. */
    ima2ui_text metadata;
    ima2ui_text surface_id;
    /** These two are empty unless it is an action. The context is a JSON object. */
    ima2ui_text action_name;
    ima2ui_text action_context;
} ima2ui_message;

typedef void (*ima2ui_message_callback)(void* user, const ima2ui_message* message);

enum {
    /** Rejects whole any message that the official renderer would refuse, instead of drawing all that can be drawn. */
    IMA2UI_CLIENT_STRICT = 1 << 0
};

typedef struct ima2ui_client_options {
    uint32_t size;
    uint32_t flags;
    /** With none, the client has the three that are built in. */
    ima2ui_catalog* const* catalogs;
    size_t catalog_count;
    /** A BCP 47 tag, for numbers, dates and plurals. Empty for en-US. */
    ima2ui_text locale;
    /** Each may be null. */
    ima2ui_message_callback on_message;
    ima2ui_diagnostic_callback on_diagnostic;
    /** Text that the agent wrote around its messages. */
    ima2ui_text_callback on_prose;
    /** Gets http and https URLs, after a click. */
    ima2ui_text_callback open_url;
    void* user;
} ima2ui_client_options;

/** `options` may be null. */
IMA2UI_API ima2ui_status ima2ui_client_create(const ima2ui_client_options* options, ima2ui_client** client);
/** Its views and subscriptions go with it, and its calls are cancelled. The options' callbacks are not called again.
 * If another thread is in a post meanwhile, the cancelling happens there, and that post waits for a turn. */
IMA2UI_API ima2ui_status ima2ui_client_destroy(ima2ui_client* client);

/** Takes the next bytes of a stream, cut anywhere. Bytes that are not UTF-8 give a diagnostic in a message, and
 * U+FFFD in prose. Never waits. */
IMA2UI_API ima2ui_status ima2ui_client_post(ima2ui_client* client, ima2ui_text bytes);
/** Ends the stream or the agent's turn. Another may follow. Never waits. */
IMA2UI_API ima2ui_status ima2ui_client_finish(ima2ui_client* client);
/** Call it once a frame. It applies what was posted, for about `budget_seconds`, or 0.002 if that is 0. `has_more`,
 * which may be null, becomes 1 if messages remain and 0 if not. */
IMA2UI_API ima2ui_status ima2ui_client_update(ima2ui_client* client, double budget_seconds, int32_t* has_more);

/** A JSON array of the ids of the surfaces, in the order of their creation. */
IMA2UI_API ima2ui_status ima2ui_client_surfaces(ima2ui_client* client, ima2ui_text* json);
/** The JSON at a path of a surface's data model. It is empty if that, or the surface, is not there. */
IMA2UI_API ima2ui_status ima2ui_client_read(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text path,
                                            ima2ui_text* json);
/** An empty `json` removes what is there. */
IMA2UI_API ima2ui_status ima2ui_client_write(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text path,
                                             ima2ui_text json);
/** Sends an action as if the user had caused it. `context` is a JSON object, or empty. */
IMA2UI_API ima2ui_status ima2ui_client_dispatch(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text name,
                                                ima2ui_text context);
/** What a transport sends beside the user's words: the ids of the catalogs, and the data that the agent has asked for.
 * `version` is as for ima2ui_catalog_schema. */
IMA2UI_API ima2ui_status ima2ui_client_metadata(ima2ui_client* client, ima2ui_text version, ima2ui_text* json);

typedef struct ima2ui_counters {
    uint32_t size;
    /** Since the client was made. Rejected messages count too. */
    uint64_t messages;
    uint64_t errors;
    /** What waits for an update. */
    uint64_t queued_bytes;
} ima2ui_counters;

IMA2UI_API ima2ui_status ima2ui_client_counters(ima2ui_client* client, ima2ui_counters* counters);

typedef struct ima2ui_subscription ima2ui_subscription;

typedef int32_t ima2ui_author;
enum { IMA2UI_AUTHOR_USER = 0, IMA2UI_AUTHOR_AGENT = 1, IMA2UI_AUTHOR_HOST = 2 };

/** A drag, or the typing in one field, begins, continues and then ends with no new value. Any other change is whole. */
typedef int32_t ima2ui_phase;
enum { IMA2UI_PHASE_WHOLE = 0, IMA2UI_PHASE_BEGINS = 1, IMA2UI_PHASE_CONTINUES = 2, IMA2UI_PHASE_ENDS = 3 };

typedef struct ima2ui_change {
    uint32_t size;
    ima2ui_author author;
    ima2ui_phase phase;
    /** JSON, or empty for nothing. When a gesture ends, `before` is from before it began. */
    ima2ui_text value;
    ima2ui_text before;
} ima2ui_change;

typedef void (*ima2ui_change_callback)(void* user, const ima2ui_change* change);

/** Calls back whenever ima2ui_client_read would give something new. The surface need not exist yet. */
IMA2UI_API ima2ui_status ima2ui_client_watch(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text path,
                                             ima2ui_change_callback on_change, void* user,
                                             ima2ui_subscription** subscription);
/** While the subscription lives, agents cannot change the value at that path. The host and the user still can. */
IMA2UI_API ima2ui_status ima2ui_client_make_read_only(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text path,
                                                      ima2ui_subscription** subscription);
IMA2UI_API ima2ui_status ima2ui_subscription_destroy(ima2ui_subscription* subscription);

/** All surfaces with their data and view state, as text to store. What is in obscured fields is left out. */
IMA2UI_API ima2ui_status ima2ui_client_save(ima2ui_client* client, ima2ui_text* saved);
/** Replaces the surfaces with saved ones, or changes nothing. */
IMA2UI_API ima2ui_status ima2ui_client_restore(ima2ui_client* client, ima2ui_text saved);

/** The calls that wait for the user: a JSON array of {"id", "name", "description", "arguments", "surfaceId"}. */
IMA2UI_API ima2ui_status ima2ui_client_approvals(ima2ui_client* client, ima2ui_text* json);
IMA2UI_API ima2ui_status ima2ui_client_allow(ima2ui_client* client, uint64_t approval_id);
IMA2UI_API ima2ui_status ima2ui_client_deny(ima2ui_client* client, uint64_t approval_id);

/* ---- The look, of a view or of a headless window ---- */

typedef int32_t ima2ui_theme;
enum { IMA2UI_THEME_DARK = 0, IMA2UI_THEME_LIGHT = 1, IMA2UI_THEME_IMGUI = 2 };

enum {
    /** The surfaces reach the edges. */
    IMA2UI_LOOK_NO_MARGIN = 1 << 0,
    /** Lets pictures and clips load from any server, which then learns that they are shown. */
    IMA2UI_LOOK_ALLOW_REMOTE_MEDIA = 1 << 1
};

typedef struct ima2ui_look {
    uint32_t size;
    uint32_t flags;
    ima2ui_theme theme;
    /** One of these two, or neither. `skin` is "parchment", "sci-fi" or a skin's file. `skin_json` is what such a file
     * holds, and its pictures are asked for by their names as any others are. */
    ima2ui_text skin;
    ima2ui_text skin_json;
    /** Relative URLs start here, and no file outside it is read. If it is empty, no such file is read at all. */
    ima2ui_text media_folder;
    /** Where our fonts and skins are. By default share/ima2ui, beside the folder of the library. */
    ima2ui_text resource_folder;
} ima2ui_look;

/* ---- The view: a rectangle that shows a client's surfaces. All its sizes and positions are in pixels ---- */

typedef struct ima2ui_view ima2ui_view;

typedef int32_t ima2ui_picture_state;
enum {
    /** The library loads it, if the look allows that. */
    IMA2UI_PICTURE_NOT_MINE = 0,
    IMA2UI_PICTURE_LOADING = 1,
    IMA2UI_PICTURE_READY = 2,
    IMA2UI_PICTURE_FAILED = 3
};

typedef struct ima2ui_picture {
    uint32_t size;
    ima2ui_picture_state state;
    /** Any number. It comes back in the commands that draw the picture. */
    uint64_t texture;
    int32_t width;
    int32_t height;
    /** The part of the texture to show. With all four 0, the whole. */
    float u0, v0, u1, v1;
    /** Only ima2ui_view_pixels needs them: the whole texture as `width` by `height` of RGBA, in rows from the top. They
     * must last until the next frame. */
    const uint8_t* pixels;
} ima2ui_picture;

/** Called on each frame for each picture in view, with `picture` zeroed. It must not wait, and only reads. */
typedef void (*ima2ui_picture_callback)(void* user, ima2ui_text url, ima2ui_picture* picture);
/** The text must last until the frame's call returns. Only reads. */
typedef void (*ima2ui_paste_callback)(void* user, ima2ui_text* text);

/** A panel fills the view, and scrolls. Each of the others is an overlay: one surface, as large as its content, pinned
 * to that place of a view that is clear elsewhere. */
typedef int32_t ima2ui_placement;
enum {
    IMA2UI_PANEL = 0,
    IMA2UI_OVERLAY_TOP_LEFT = 1,
    IMA2UI_OVERLAY_TOP = 2,
    IMA2UI_OVERLAY_TOP_RIGHT = 3,
    IMA2UI_OVERLAY_LEFT = 4,
    IMA2UI_OVERLAY_CENTER = 5,
    IMA2UI_OVERLAY_RIGHT = 6,
    IMA2UI_OVERLAY_BOTTOM_LEFT = 7,
    IMA2UI_OVERLAY_BOTTOM = 8,
    IMA2UI_OVERLAY_BOTTOM_RIGHT = 9
};

enum {
    /** Nothing is drawn behind the surfaces. */
    IMA2UI_VIEW_NO_BACKGROUND = 1 << 0,
    /** It takes no input. */
    IMA2UI_VIEW_PASSIVE = 1 << 1
};

typedef struct ima2ui_view_options {
    uint32_t size;
    uint32_t flags;
    ima2ui_placement placement;
    /** Empty for all surfaces. An overlay needs one. */
    ima2ui_text surface_id;
    /** Each of these may be null. Without the last two, the view has a clipboard of its own. */
    const ima2ui_look* look;
    ima2ui_picture_callback get_picture;
    ima2ui_paste_callback get_clipboard;
    /** Only reads. */
    ima2ui_text_callback set_clipboard;
    void* user;
} ima2ui_view_options;

/** `options` may be null. A client may have any number of views. */
IMA2UI_API ima2ui_status ima2ui_view_create(ima2ui_client* client, const ima2ui_view_options* options,
                                            ima2ui_view** view);
/** The host frees the view's textures itself. */
IMA2UI_API ima2ui_status ima2ui_view_destroy(ima2ui_view* view);

typedef int32_t ima2ui_button;
enum { IMA2UI_BUTTON_LEFT = 0, IMA2UI_BUTTON_RIGHT = 1, IMA2UI_BUTTON_MIDDLE = 2 };

/** Keys are for moving and for shortcuts. What they type comes through ima2ui_view_text. */
typedef int32_t ima2ui_key;
enum {
    IMA2UI_KEY_CTRL = 1,
    IMA2UI_KEY_SHIFT = 2,
    IMA2UI_KEY_ALT = 3,
    IMA2UI_KEY_SUPER = 4,
    IMA2UI_KEY_TAB = 5,
    IMA2UI_KEY_LEFT = 6,
    IMA2UI_KEY_RIGHT = 7,
    IMA2UI_KEY_UP = 8,
    IMA2UI_KEY_DOWN = 9,
    IMA2UI_KEY_PAGE_UP = 10,
    IMA2UI_KEY_PAGE_DOWN = 11,
    IMA2UI_KEY_HOME = 12,
    IMA2UI_KEY_END = 13,
    IMA2UI_KEY_INSERT = 14,
    IMA2UI_KEY_DELETE = 15,
    IMA2UI_KEY_BACKSPACE = 16,
    IMA2UI_KEY_SPACE = 17,
    IMA2UI_KEY_ENTER = 18,
    IMA2UI_KEY_ESCAPE = 19,
    IMA2UI_KEY_PLUS = 20,
    IMA2UI_KEY_MINUS = 21,
    /** The letters have the codes of ASCII's capitals. */
    IMA2UI_KEY_A = 65,
    IMA2UI_KEY_Z = 90
};

typedef int32_t ima2ui_pad_input;
enum {
    /** The four buttons by their place: south is A on an Xbox pad. */
    IMA2UI_PAD_SOUTH = 0,
    IMA2UI_PAD_EAST = 1,
    IMA2UI_PAD_WEST = 2,
    IMA2UI_PAD_NORTH = 3,
    IMA2UI_PAD_LEFT = 4,
    IMA2UI_PAD_RIGHT = 5,
    IMA2UI_PAD_UP = 6,
    IMA2UI_PAD_DOWN = 7,
    IMA2UI_PAD_LEFT_SHOULDER = 8,
    IMA2UI_PAD_RIGHT_SHOULDER = 9,
    IMA2UI_PAD_LEFT_TRIGGER = 10,
    IMA2UI_PAD_RIGHT_TRIGGER = 11,
    /** The left stick, which scrolls. */
    IMA2UI_PAD_STICK_LEFT = 12,
    IMA2UI_PAD_STICK_RIGHT = 13,
    IMA2UI_PAD_STICK_UP = 14,
    IMA2UI_PAD_STICK_DOWN = 15
};

/** Input is queued, and none is lost: a press and its release between two frames take two frames. The mouse is counted
 * from the view's top left, and may be outside it. `is_down` is 0 or 1. */
IMA2UI_API ima2ui_status ima2ui_view_mouse_move(ima2ui_view* view, float x, float y);
IMA2UI_API ima2ui_status ima2ui_view_mouse_leave(ima2ui_view* view);
IMA2UI_API ima2ui_status ima2ui_view_mouse_button(ima2ui_view* view, ima2ui_button button, int32_t is_down);
/** In notches. A positive `y` scrolls up, and a positive `x` to the left. */
IMA2UI_API ima2ui_status ima2ui_view_mouse_wheel(ima2ui_view* view, float x, float y);
IMA2UI_API ima2ui_status ima2ui_view_key(ima2ui_view* view, ima2ui_key key, int32_t is_down);
IMA2UI_API ima2ui_status ima2ui_view_text(ima2ui_view* view, ima2ui_text text);
/** From 0 at rest to 1, as the pad gives it. The view has a dead zone. */
IMA2UI_API ima2ui_status ima2ui_view_pad(ima2ui_view* view, ima2ui_pad_input input, float amount);
/** A panel has the keys and the pad from a click inside it until one outside. This gives or takes them without a click.
 * Taking them also lets go of all that is held, as when the host's window loses the focus. */
IMA2UI_API ima2ui_status ima2ui_view_focus(ima2ui_view* view, int32_t has_focus);

typedef struct ima2ui_vertex {
    /** From the view's top left, and from the texture's. */
    float x, y;
    float u, v;
    /** The texture is multiplied by this. Neither has its alpha multiplied in. */
    uint8_t r, g, b, a;
} ima2ui_vertex;

enum {
    /** `texture` is the host's, from an ima2ui_picture, and not one of the view's. */
    IMA2UI_COMMAND_HOST_TEXTURE = 1 << 0,
    /** Sample the nearest texel, and do not blend between them. */
    IMA2UI_COMMAND_NEAREST = 1 << 1
};

/** Triangles to draw with one texture, with alpha blending, and without culling or a depth test. */
typedef struct ima2ui_command {
    uint64_t texture;
    uint32_t flags;
    /** A range of the frame's indices, three for a triangle. Each counts from the frame's first vertex. */
    uint32_t first_index;
    uint32_t index_count;
    /** The scissor. It is never empty, and lies within the view. */
    int32_t clip_x, clip_y, clip_width, clip_height;
} ima2ui_command;

typedef int32_t ima2ui_texture_action;
enum {
    /** In place of any that the host has under this id. The part is the whole. */
    IMA2UI_TEXTURE_CREATE = 0,
    IMA2UI_TEXTURE_UPDATE = 1,
    /** This frame no longer uses it. Only the id is set. */
    IMA2UI_TEXTURE_DESTROY = 2
};

typedef struct ima2ui_texture_update {
    /** Counted from 1 in each view. */
    uint64_t texture;
    ima2ui_texture_action action;
    /** Of the whole texture. `pixels` is all of it, as RGBA in rows from the top, with no gaps. */
    int32_t width, height;
    /** What has changed. */
    int32_t part_x, part_y, part_width, part_height;
    const uint8_t* pixels;
} ima2ui_texture_update;

typedef int32_t ima2ui_cursor;
enum {
    IMA2UI_CURSOR_ARROW = 0,
    IMA2UI_CURSOR_TEXT = 1,
    IMA2UI_CURSOR_HAND = 2,
    IMA2UI_CURSOR_RESIZE_ACROSS = 3,
    IMA2UI_CURSOR_RESIZE_UP_DOWN = 4
};

enum {
    /** It would not look as the last frame did. Without this, what the host drew last time still holds, unless one
     * of its own textures has changed. */
    IMA2UI_FRAME_CHANGED = 1 << 0,
    /** The input that the game should leave alone. Give the view all input anyway. */
    IMA2UI_FRAME_WANTS_MOUSE = 1 << 1,
    /** The keys and the pad. */
    IMA2UI_FRAME_WANTS_KEYS = 1 << 2,
    /** A field is being typed in, so start the system's text input, or show a keyboard. */
    IMA2UI_FRAME_WANTS_TEXT = 1 << 3,
    /** In an overlay, the user has pressed Escape or the pad's east button with nothing left to cancel. */
    IMA2UI_FRAME_WANTS_TO_CLOSE = 1 << 4
};

/** Its arrays last until the view's next frame. Their items have no `size`, so they will never change. */
typedef struct ima2ui_frame {
    uint32_t size;
    uint32_t flags;
    /** Apply these first, in order, on every frame. */
    const ima2ui_texture_update* texture_updates;
    size_t texture_update_count;
    const ima2ui_vertex* vertices;
    size_t vertex_count;
    const uint32_t* indices;
    size_t index_count;
    const ima2ui_command* commands;
    size_t command_count;
    ima2ui_cursor cursor;
    /** The top and the height of the caret, for an input method, while it wants text. */
    float caret_x, caret_y, caret_height;
    /** Of the surfaces with their margins. Lists shrink to keep within the view, and all else scrolls. */
    float content_height;
} ima2ui_frame;

/** Takes the input, lays out and fills in `frame`, whose `size` the caller sets. It does not update the client. The
 * sides are from 1 to 16384. `scale` is that of text and controls, from 0.5 to 8. `time` is in seconds. */
IMA2UI_API ima2ui_status ima2ui_view_frame(ima2ui_view* view, int32_t width, int32_t height, float scale, double time,
                                           ima2ui_frame* frame);
/** For a host that draws no triangles: draws the last frame on the processor. `pixels` has `length` bytes, four for
 * each pixel of that frame. They become RGBA in rows from the top, with the alpha multiplied in. */
IMA2UI_API ima2ui_status ima2ui_view_pixels(ima2ui_view* view, uint8_t* pixels, size_t length);
/** After a lost device: the next frame creates each texture again, and counts as changed. */
IMA2UI_API ima2ui_status ima2ui_view_resend_textures(ima2ui_view* view);

/* ---- Headless: a window without a display, for tests. It does what the program's check, dump and render do ---- */

typedef struct ima2ui_headless ima2ui_headless;

typedef struct ima2ui_headless_options {
    uint32_t size;
    /** The sides are before scaling. By default it is 480 wide and as tall as its surfaces, at a scale of 1. */
    float width;
    float height;
    float scale;
    /** Each may be null. */
    const ima2ui_client_options* client;
    const ima2ui_look* look;
} ima2ui_headless_options;

/** `options` may be null. */
IMA2UI_API ima2ui_status ima2ui_headless_create(const ima2ui_headless_options* options, ima2ui_headless** headless);
IMA2UI_API ima2ui_status ima2ui_headless_destroy(ima2ui_headless* headless);
/** Its client, which goes with it. */
IMA2UI_API ima2ui_status ima2ui_headless_client(ima2ui_headless* headless, ima2ui_client** client);

/** Plays a whole stream, in any form that a client reads, with the steps in it. What is not UTF-8 is a problem. */
IMA2UI_API ima2ui_status ima2ui_headless_load(ima2ui_headless* headless, ima2ui_text stream);
/** Ends the agent's turn, after one load or several. What has not arrived by then is a problem. */
IMA2UI_API ima2ui_status ima2ui_headless_finish(ima2ui_headless* headless);
/** Plays a user's step, such as {"click": "save"}, or checks an "expect", "expectData" or "expectAction". One that
 * cannot be played or does not hold is refused, and one that is no step is a wrong argument. */
IMA2UI_API ima2ui_status ima2ui_headless_step(ima2ui_headless* headless, ima2ui_text json);

enum {
    /** Gives each node that is laid out its "rect". */
    IMA2UI_DUMP_LAYOUT = 1 << 0
};

/** What `ima2ui dump` prints. */
IMA2UI_API ima2ui_status ima2ui_headless_dump(ima2ui_headless* headless, uint32_t flags, ima2ui_text* json);
/** What `ima2ui check --json` prints. */
IMA2UI_API ima2ui_status ima2ui_headless_problems(ima2ui_headless* headless, ima2ui_text* json);
/** A JSON array of all messages for the agent so far. */
IMA2UI_API ima2ui_status ima2ui_headless_outbound(ima2ui_headless* headless, ima2ui_text* json);
/** What `ima2ui render` writes: the bytes of a PNG file. */
IMA2UI_API ima2ui_status ima2ui_headless_png(ima2ui_headless* headless, ima2ui_text* png);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
