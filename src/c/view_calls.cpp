// The C API's calls on a view: its life, its input and its frames.

#include <array>
#include <cfloat>
#include <cmath>

#include "src/c/view.hpp"

using namespace ima2ui;
using namespace ima2ui::c;

namespace {

/// Each in the order of its enum.
constexpr std::array<ImGuiKey, IMA2UI_KEY_MINUS> named_keys{
    ImGuiMod_Ctrl,      ImGuiMod_Shift,      ImGuiMod_Alt,     ImGuiMod_Super,     ImGuiKey_Tab,
    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow, ImGuiKey_PageUp,
    ImGuiKey_PageDown,  ImGuiKey_Home,       ImGuiKey_End,     ImGuiKey_Insert,    ImGuiKey_Delete,
    ImGuiKey_Backspace, ImGuiKey_Space,      ImGuiKey_Enter,   ImGuiKey_Escape,    ImGuiKey_Equal,
    ImGuiKey_Minus};
constexpr std::array<ImGuiKey, IMA2UI_PAD_STICK_DOWN + 1> pad_keys{
    ImGuiKey_GamepadFaceDown,   ImGuiKey_GamepadFaceRight,   ImGuiKey_GamepadFaceLeft, ImGuiKey_GamepadFaceUp,
    ImGuiKey_GamepadDpadLeft,   ImGuiKey_GamepadDpadRight,   ImGuiKey_GamepadDpadUp,   ImGuiKey_GamepadDpadDown,
    ImGuiKey_GamepadL1,         ImGuiKey_GamepadR1,          ImGuiKey_GamepadL2,       ImGuiKey_GamepadR2,
    ImGuiKey_GamepadLStickLeft, ImGuiKey_GamepadLStickRight, ImGuiKey_GamepadLStickUp, ImGuiKey_GamepadLStickDown};

ImGuiKey imgui_key(ima2ui_key key) {
    if (key >= IMA2UI_KEY_A && key <= IMA2UI_KEY_Z) return static_cast<ImGuiKey>(ImGuiKey_A + key - IMA2UI_KEY_A);
    if (key < IMA2UI_KEY_CTRL || key > IMA2UI_KEY_MINUS) reject("The key", std::to_string(key) + " is no ima2ui_key");
    return named_keys.at(key - IMA2UI_KEY_CTRL);
}

/// ImGui turns positions into integers.
float coordinate(float given, const char* name) {
    require_within(given, -1e9, 1e9, name);
    return given;
}

template <typename Use>
ima2ui_status use_view(const ima2ui_view* handle, const Use& use) {
    return in_turn(Access::changes, [&] {
        const auto view = find<View>(handle);
        const headless::RestoreContext restore;
        use(*view);
    });
}

template <typename Make>
ima2ui_status add_event(const ima2ui_view* handle, const Make& make) {
    return use_view(handle, [&](View& view) { view.add_input(make()); });
}

}  // namespace

ima2ui_status ima2ui_view_create(ima2ui_client* client, const ima2ui_view_options* options, ima2ui_view** view) {
    return in_turn(Access::changes, [&] {
        ima2ui_view*& made = place_for(view);
        const auto owner = find<ClientObject>(client);
        const headless::RestoreContext restore;
        const auto object = make_for_turns<View>(*owner, sized_or_default(options, "The view's options struct"));
        object->handle = made = add(object, client);
    });
}

ima2ui_status ima2ui_view_destroy(ima2ui_view* view) {
    return in_turn(Access::reads, [&] { remove<View>(view); });
}

ima2ui_status ima2ui_view_mouse_move(ima2ui_view* view, float x, float y) {
    return add_event(view, [&] { return InputQueue::Motion{ImVec2(coordinate(x, "x"), coordinate(y, "y"))}; });
}

ima2ui_status ima2ui_view_mouse_leave(ima2ui_view* view) {
    return add_event(view, [] { return InputQueue::Motion{ImVec2(-FLT_MAX, -FLT_MAX)}; });
}

ima2ui_status ima2ui_view_mouse_button(ima2ui_view* view, ima2ui_button button, int32_t is_down) {
    return add_event(view, [&] {
        require_within(button, IMA2UI_BUTTON_LEFT, IMA2UI_BUTTON_MIDDLE, "The button");
        return InputQueue::Button{button, is_down != 0};
    });
}

ima2ui_status ima2ui_view_mouse_wheel(ima2ui_view* view, float x, float y) {
    return add_event(view, [&] {
        for (const float notches : {x, y}) require_within(notches, -1e4, 1e4, "The wheel's turn");
        return InputQueue::Motion{.wheel = {x, y}};
    });
}

ima2ui_status ima2ui_view_key(ima2ui_view* view, ima2ui_key key, int32_t is_down) {
    return add_event(view, [&] { return InputQueue::Key{imgui_key(key), is_down != 0}; });
}

ima2ui_status ima2ui_view_text(ima2ui_view* view, ima2ui_text text) {
    return add_event(view, [&] { return std::string(utf8_of(text, "The text")); });
}

ima2ui_status ima2ui_view_pad(ima2ui_view* view, ima2ui_pad_input input, float amount) {
    return add_event(view, [&] {
        require_within(input, IMA2UI_PAD_SOUTH, IMA2UI_PAD_STICK_DOWN, "The pad's input");
        require_within(amount, 0, 1, "The amount");
        // A stick at rest is seldom at 0.
        constexpr float dead_zone = 0.25F;
        return InputQueue::Key{pad_keys.at(input), amount > dead_zone,
                               std::max(0.0F, amount - dead_zone) / (1 - dead_zone)};
    });
}

ima2ui_status ima2ui_view_focus(ima2ui_view* view, int32_t has_focus) {
    return add_event(view, [&] { return InputQueue::Focus{has_focus != 0}; });
}

ima2ui_status ima2ui_view_frame(ima2ui_view* view, int32_t width, int32_t height, float scale, double time,
                                ima2ui_frame* frame) {
    return use_view(view, [&](View& object) {
        ima2ui_frame& result = sized(frame, "The frame");
        result = {.size = sizeof(result)};
        require_within(width, 1, 16384, "The width");
        require_within(height, 1, 16384, "The height");
        require_within(scale, 0.5, 8, "The scale");
        if (!std::isfinite(time)) reject("The time", "is not a finite number");
        const ImVec2 size(static_cast<float>(width), static_cast<float>(height));
        object.busy.during("view", [&] { result = object.frame(size, scale, time); });
    });
}

ima2ui_status ima2ui_view_pixels(ima2ui_view* view, uint8_t* pixels, size_t length) {
    return use_view(view, [&](View& object) {
        object.busy.require_idle("view");
        object.draw_pixels({&required(pixels, "The place for the pixels"), length});
    });
}

ima2ui_status ima2ui_view_resend_textures(ima2ui_view* view) {
    return use_view(view, [](View& object) { object.resend_textures(); });
}
