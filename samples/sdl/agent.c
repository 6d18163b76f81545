#include "agent.h"

// Spares the JSON its backslashes.
#define JSON(...) #__VA_ARGS__

// clang-format off
static const char* const surface = JSON(
    {"version": "v0.9", "createSurface": {"surfaceId": "bay", "catalogId": "ima2ui:tools"}}
    {"version": "v0.9", "updateDataModel": {"surfaceId": "bay", "value": {"lights": 80, "callsign": "Kestrel"}}}
    {"version": "v0.9", "updateComponents": {"surfaceId": "bay", "components": [
        {"id": "root", "component": "Column", "children": ["head", "camera", "lights", "callsign", "advice", "door"]},
        {"id": "head", "component": "Row", "children": ["title", "state"], "justify": "spaceBetween",
         "align": "center"},
        {"id": "title", "component": "Text", "text": "LAUNCH BAY 7", "variant": "h2"},
        {"id": "camera", "component": "Image", "url": "cameras/bay", "variant": "largeFeature",
         "description": "The bay from above"},
        {"id": "lights", "component": "Slider", "label": "Floodlights", "max": 100, "value": {"path": "/lights"}},
        {"id": "callsign", "component": "TextField", "label": "Callsign", "value": {"path": "/callsign"}}]}});

static const char* const sealed = JSON(
    {"version": "v0.9", "updateDataModel": {"surfaceId": "bay", "path": "/open", "value": false}}
    {"version": "v0.9", "updateComponents": {"surfaceId": "bay", "components": [
        {"id": "state", "component": "Badge", "text": "Sealed", "tone": "warning", "icon": "lock"},
        {"id": "advice", "component": "Text", "text": "The lane is free. Ask, and I will open up."},
        {"id": "verb", "component": "Text", "text": "Request launch"},
        {"id": "door", "component": "Button", "child": "verb", "variant": "primary",
         "checks": [{"condition": {"call": "required", "args": {"value": {"path": "/callsign"}}},
                     "message": "A launch needs a callsign."}],
         "action": {"event": {"name": "launch", "context": {"callsign": {"path": "/callsign"}}}}}]}});

static const char* const request_begins = JSON(
    {"version": "v0.9", "updateDataModel": {"surfaceId": "bay", "path": "/request", "value":);

static const char* const cleared = JSON(
    {"version": "v0.9", "updateDataModel": {"surfaceId": "bay", "path": "/open", "value": true}}
    {"version": "v0.9", "updateComponents": {"surfaceId": "bay", "components": [
        {"id": "state", "component": "Badge", "text": "Open", "tone": "success", "icon": "lockOpen"},
        {"id": "advice", "component": "Label",
         "text": {"call": "formatString", "args": {"value": "${/request/callsign}, you are clear to launch."}}},
        {"id": "verb", "component": "Text", "text": "Seal the bay"},
        {"id": "door", "component": "Button", "child": "verb", "action": {"event": {"name": "seal"}}}]}});
        // clang-format on

        // A few small messages cannot fill the queue. A transport would look for IMA2UI_ERROR_FULL, and try again.
        static void say(ima2ui_client * client, const char* bytes) { ima2ui_client_post(client, ima2ui_string(bytes)); }

        void agent_greet(ima2ui_client * client) {
            say(client, surface);
            say(client, sealed);
            ima2ui_client_finish(client);
        }

        void agent_answer(ima2ui_client * client, const ima2ui_message* message) {
            if (strcmp(message->action_name.data, "launch") == 0) {
                // A stream may be cut anywhere, so the context goes back as it came, with no JSON library.
                say(client, request_begins);
                say(client, message->action_context.data);
                say(client, "}}");
                say(client, cleared);
            } else if (strcmp(message->action_name.data, "seal") == 0) {
                say(client, sealed);
            }
            ima2ui_client_finish(client);
        }
