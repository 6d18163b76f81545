#pragma once

// What the renderer needs of ImGui's internals. Only the files in this folder, which also define the public controls,
// include imgui_internal.h or test ImGui's version and branch.

#include <ima2ui/layout.hpp>

namespace ima2ui::detail {

/// Without `ImGuiStyle::Alpha`.
inline ImU32 style_color(ImGuiCol which) { return ImGui::ColorConvertFloat4ToU32(ImGui::GetStyleColorVec4(which)); }

/// As `ImGui::PushID`, without the cost of a checksum.
void push_id(int id);

/// `has_room_to_draw` for any list.
inline bool has_room_in(const ImDrawList& list, int vertices) {
    constexpr int enough = 56'000;
    return sizeof(ImDrawIdx) > 2 || (list.Flags & ImDrawListFlags_AllowVtxOffset) != 0 ||
           list.VtxBuffer.Size + vertices < enough;
}

/// Tells whether the focused or active item is among those submitted between two calls of `sign`: it then differs.
struct FocusWatch {
    const ImGuiID* active = nullptr;
    const bool* navigated = nullptr;

    std::uint64_t sign() const { return (std::uint64_t{*active} << 1U) | (*navigated ? 1U : 0U); }
};

FocusWatch watch_focus();
/// True on a frame on which ImGui looks for the next item to focus in this window, and on the one after, on
/// which that item takes the focus.
bool is_navigating();
/// 0 for none.
ImGuiID focused_window();
void focus_window(ImGuiID window);
/// Of the current window, before its items are submitted.
void focus_first_item();

/// True if it was the last to move the focus.
bool is_gamepad_in_use();
/// True between `BeginDisabled` and its end.
bool is_disabled();
/// True if the current window is collapsed or clipped away.
bool is_window_hidden();
/// How much height the current window can show.
float window_height();
/// Scrolls the current window on this frame, where ImGui's own functions wait for the next. The cursor moves along.
void scroll_now(Axis axis, float distance);

/// ImGui's Begin, for a window that stays in the current viewport and cannot be docked.
void begin_in_place(const char* name, ImGuiWindowFlags flags);
/// The outermost window around the current one, or 0 where the host has begun none.
ImGuiID outermost_window();
/// True if the current window has had a child window on this frame.
bool has_child_window();
/// Moves the current window to just in front of another, unless it is in front already.
void keep_in_front_of(ImGuiID other);
/// Adds flags such as NoInputs to the current window and to its child windows, which do not inherit them. Call it
/// before `End`: they hold until the next frame's `Begin`.
void refuse_input(ImGuiWindowFlags flags);
/// Focuses the first item of the current window and shows that, so that a gamepad can go on from there.
void take_focus();
/// If the focus is in `from` or its children or popups, it goes to `to`, or to no window if that is 0 or closed.
void hand_back_focus(ImGuiID from, ImGuiID to);
/// True if Escape would end an edit or leave a child window or a popup of the current window.
bool has_something_to_cancel();

class Scoped {
public:
    Scoped() = default;
    ~Scoped() = default;
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
};

/// Makes all that is drawn meanwhile count as one item of a given size at the cursor.
class Item : Scoped {
public:
    explicit Item(ImVec2 size);
    ~Item();

private:
    ImVec2 start_;
    ImVec2 size_;
};

/// Items take no input meanwhile, and look as they always do.
class Blocked : Scoped {
public:
    explicit Blocked(bool blocks);
    ~Blocked();

private:
    bool blocks_;
};

/// Ends the room of the items that fill a window's width at `right`, at less cost than a child window.
class Narrowed : Scoped {
public:
    explicit Narrowed(float right);
    ~Narrowed();

private:
    float work_right_;
    float content_right_;
};

/// ImGui takes keys and clicks a few on each frame, and keeps the rest for the next.
bool has_queued_input();

}  // namespace ima2ui::detail
