#include "renderer/imgui/imgui_bridge.hpp"

#include <ima2ui/controls.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/imgui/imgui_shapes.hpp"

namespace ima2ui {
namespace {

ImGuiContext& context() { return *ImGui::GetCurrentContext(); }
ImGuiWindow& window() { return *context().CurrentWindow; }

/// Keys and sticks move a slider by its own steps; ImGui's would be rounded away where those are coarse.
double steps_by_keys() {
    if (context().ActiveIdIsJustActivated) return 0;
    const float amount = ImGui::GetNavTweakPressedAmount(ImGuiAxis_X);
    const bool is_fast = ImGui::IsKeyDown(ImGuiMod_Shift) || ImGui::IsKeyDown(ImGuiKey_GamepadR1);
    return is_fast ? 10 * amount : amount;
}

/// Draws the focus ring if the item has it, and says so.
bool show_focus(const ImRect& box, ImGuiID id) {
    if (context().NavId != id) return false;
#if IMGUI_VERSION_NUM >= 19137
    ImGui::RenderNavCursor(box, id);
#else
    ImGui::RenderNavHighlight(box, id);
#endif
    return context().IO.NavVisible;
}

bool is_hovering(const ImRect& box, ImGuiID id) {
#if IMGUI_VERSION_NUM >= 19136
    return ImGui::ItemHoverable(box, id, context().LastItemData.ItemFlags);
#elif IMGUI_VERSION_NUM >= 18968
    return ImGui::ItemHoverable(box, id, context().LastItemData.InFlags);
#else
    return ImGui::ItemHoverable(box, id);
#endif
}

bool is_clicking(ImGuiID id) {
#if IMGUI_VERSION_NUM >= 19067
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left, ImGuiInputFlags_None, id);
#else
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left, id);
#endif
}

void take_hold(ImGuiID id) {
    ImGui::SetActiveID(id, &window());
    ImGui::SetFocusID(id, &window());
    ImGui::FocusWindow(&window());
}

float count_pressed(std::initializer_list<ImGuiKey> keys) {
    return std::ranges::any_of(keys, [](ImGuiKey key) { return ImGui::IsKeyPressed(key); }) ? 1 : 0;
}

void steer_by_keys(Steering& result) {
    ImGuiContext& g = context();
    // The mouse may go elsewhere at any time.
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return ImGui::ClearActiveID();
    g.ActiveIdAllowOverlap = true;
    g.ActiveIdUsingNavDirMask |= (1U << ImGuiDir_COUNT) - 1;
    result.is_entered = true;
    if (g.ActiveIdIsJustActivated) return;
    result.step = {count_pressed({ImGuiKey_RightArrow, ImGuiKey_GamepadDpadRight}) -
                       count_pressed({ImGuiKey_LeftArrow, ImGuiKey_GamepadDpadLeft}),
                   count_pressed({ImGuiKey_DownArrow, ImGuiKey_GamepadDpadDown}) -
                       count_pressed({ImGuiKey_UpArrow, ImGuiKey_GamepadDpadUp})};
    result.zoom += count_pressed({ImGuiKey_Equal, ImGuiKey_KeypadAdd, ImGuiKey_GamepadR1}) -
                   count_pressed({ImGuiKey_Minus, ImGuiKey_KeypadSubtract, ImGuiKey_GamepadL1});
    const auto is_struck = [](ImGuiKey key) { return ImGui::IsKeyPressed(key, false); };
    result.activates = g.NavActivatePressedId == g.ActiveId || is_struck(ImGuiKey_Enter);
    result.adds = is_struck(ImGuiKey_Insert) || is_struck(ImGuiKey_GamepadR2);
    result.removes = is_struck(ImGuiKey_Delete) || is_struck(ImGuiKey_Backspace) || is_struck(ImGuiKey_GamepadL2);
}

}  // namespace

Press press(int part, const Rect& rect, Overlap overlap) {
    const ImGuiID id = window().GetID(part);
    const ImRect box(rect.min(), rect.max());
    Press result;
    if (!ImGui::ItemAdd(box, id)) return result;
#if IMGUI_VERSION_NUM >= 18968
    const ImGuiButtonFlags flags = overlap == Overlap::allowed ? ImGuiButtonFlags{ImGuiButtonFlags_AllowOverlap} : 0;
    result.pressed = ImGui::ButtonBehavior(box, id, &result.hovered, &result.held, flags);
#else
    const ImGuiButtonFlags flags = overlap == Overlap::allowed ? ImGuiButtonFlags_AllowItemOverlap : 0;
    result.pressed = ImGui::ButtonBehavior(box, id, &result.hovered, &result.held, flags);
    if (overlap == Overlap::allowed) ImGui::SetItemAllowOverlap();
#endif
    result.focused = show_focus(box, id);
    result.disabled = detail::is_disabled();
    return result;
}

Steering steer(int part, const Rect& rect, Zooming zooming) {
    ImGuiContext& g = context();
    const ImGuiID id = window().GetID(part);
    const ImRect box(rect.min(), rect.max());
    Steering result;
    if (!ImGui::ItemAdd(box, id)) return result;
    result.press.hovered = is_hovering(box, id);
    result.grabs = result.press.hovered && is_clicking(id);
    if (result.grabs || (g.NavActivateId == id && g.ActiveId != id)) {
        if (result.grabs) ImGui::SetKeyOwner(ImGuiKey_MouseLeft, id);
        take_hold(id);
    }
    result.press.focused = show_focus(box, id);
    // Otherwise the wheel goes on scrolling the window.
    const bool is_meant = g.IO.KeyCtrl || (g.NavId == id && g.WheelingWindow == nullptr);
    if (zooming == Zooming::on && result.press.hovered && is_meant) {
        ImGui::SetKeyOwner(ImGuiKey_MouseWheelY, id);
        result.zoom = g.IO.MouseWheel;
    }
    if (g.ActiveId != id) return result;
    if (g.ActiveIdSource != ImGuiInputSource_Mouse) {
        steer_by_keys(result);
    } else if (g.IO.MouseDown[ImGuiMouseButton_Left]) {
        result.press.held = true;
        if (!result.grabs) result.drag = g.IO.MouseDelta;
    } else {
        result.press.pressed = g.IO.MouseDragMaxDistanceSqr[0] < g.IO.MouseDragThreshold * g.IO.MouseDragThreshold;
        ImGui::ClearActiveID();
    }
    return result;
}

Press slide(int part, const Rect& rect, float grab_width, double step, double& fraction) {
    ImGuiContext& g = context();
    const ImGuiID id = window().GetID(part);
    const ImRect box(rect.min(), rect.max());
    Press result;
    if (!ImGui::ItemAdd(box, id)) return result;
    result.hovered = is_hovering(box, id);
    const bool is_clicked = result.hovered && is_clicking(id);
    if (is_clicked || (g.NavActivateId == id && g.ActiveId != id)) {
        if (is_clicked) ImGui::SetKeyOwner(ImGuiKey_MouseLeft, id);
        take_hold(id);
        g.ActiveIdUsingNavDirMask |= (1U << ImGuiDir_Left) | (1U << ImGuiDir_Right);
    }
    result.focused = show_focus(box, id);
    if (g.ActiveId != id) return result;

    const double before = fraction;
    const float travel = std::max(1.0F, rect.width - grab_width);
    if (g.ActiveIdSource != ImGuiInputSource_Mouse) {
        fraction += step * steps_by_keys();
        if (g.NavActivatePressedId == id && !g.ActiveIdIsJustActivated) ImGui::ClearActiveID();
    } else if (!g.IO.MouseDown[ImGuiMouseButton_Left]) {
        ImGui::ClearActiveID();
    } else if (ImGui::IsMousePosValid()) {
        // Taking hold of the grab does not move it, and neither does holding it still.
        const float along = g.IO.MousePos.x - rect.x - grab_width / 2;
        const float off_center = along - static_cast<float>(fraction) * travel;
        const bool is_on_grab = std::abs(off_center) <= grab_width / 2;
        if (is_clicked) g.SliderGrabClickOffset = is_on_grab ? off_center : 0;
        if (is_clicked ? !is_on_grab : g.IO.MouseDelta.x != 0) fraction = (along - g.SliderGrabClickOffset) / travel;
    }
    fraction = std::clamp(fraction, 0.0, 1.0);
    result.held = true;
    result.pressed = fraction != before;
    if (result.pressed) ImGui::MarkItemEdited(id);
    return result;
}

void stroke_path(ImU32 color, float thickness, ImDrawFlags flags) {
#if IMGUI_VERSION_NUM >= 19276
    window().DrawList->PathStroke(ImGui::GetColorU32(color), thickness, flags);
#else
    window().DrawList->PathStroke(ImGui::GetColorU32(color), flags, thickness);
#endif
}

void outline(const Rect& rect, ImU32 color, float rounding, float thickness) {
    detail::add_outline(rect, color, rounding, thickness);
}

bool has_room_to_draw(int vertices) { return detail::has_room_in(*window().DrawList, vertices); }

void show_tooltip(const Theme& theme, TextBlock& text) {
    if (text.empty() || !detail::begin_tooltip()) return;
    const float width = std::min(text.natural_width(), std::round(24 * theme.em));
    text.draw(theme, ImGui::GetCursorScreenPos(), width, theme.text);
    ImGui::Dummy({width, text.height(width)});
    ImGui::EndTooltip();
}

void show_address(std::string_view address) {
    if (address.empty() || !detail::begin_tooltip()) return;
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 32);
    ImGui::TextUnformatted(address.data(), address.data() + address.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

namespace detail {

void push_id(int id) {
    // It takes ids that are close far apart, and being odd, makes no two the same.
    constexpr ImGuiID golden_ratio = 0x9E3779B1;
    ImGui::PushOverrideID((window().IDStack.back() ^ static_cast<ImGuiID>(id)) * golden_ratio);
}

FocusWatch watch_focus() { return {&context().ActiveIdIsAlive, &context().NavIdIsAlive}; }

bool is_navigating() {
    const ImGuiContext& g = context();
    return (g.NavAnyRequest || g.NavJustMovedToId != 0) && g.NavWindow != nullptr &&
           g.NavWindow->RootWindow == window().RootWindow;
}

ImGuiID focused_window() { return context().NavWindow != nullptr ? context().NavWindow->ID : 0; }

void focus_window(ImGuiID window) {
    if (ImGuiWindow* found = ImGui::FindWindowByID(window)) ImGui::FocusWindow(found);
}

void focus_first_item() {
    ImGui::FocusWindow(&window());
    ImGui::NavInitWindow(&window(), true);
}

bool is_gamepad_in_use() { return context().NavInputSource == ImGuiInputSource_Gamepad && context().IO.NavVisible; }

bool is_disabled() { return context().DisabledStackSize > 0; }

bool is_window_hidden() { return window().SkipItems; }

float window_height() {
    const bool can_grow = (window().Flags & ImGuiWindowFlags_AlwaysAutoResize) != 0;
    return (can_grow ? ImGui::GetIO().DisplaySize.y : window().InnerRect.GetHeight()) - 2 * window().WindowPadding.y;
}

void scroll_now(Axis axis, float distance) {
    const auto along = axis == Axis::horizontal ? &ImVec2::x : &ImVec2::y;
    ImGuiWindowTempData& layout = window().DC;
    window().Scroll.*along += distance;
    for (ImVec2* point : {&layout.CursorStartPos, &layout.CursorPos, &layout.CursorMaxPos, &layout.IdealMaxPos}) {
        point->*along -= distance;
    }
}

void begin_in_place(const char* name, ImGuiWindowFlags flags) {
#ifdef IMGUI_HAS_VIEWPORT
    ImGui::SetNextWindowViewport(current_viewport().ID);
#endif
#ifdef IMGUI_HAS_DOCK
    flags |= ImGuiWindowFlags_NoDocking;
#endif
    ImGui::Begin(name, nullptr, flags);
}

ImGuiID outermost_window() {
    const ImGuiWindow* outer = &window();
    while ((outer->Flags & ImGuiWindowFlags_ChildWindow) != 0) outer = outer->ParentWindow;
    return outer->IsFallbackWindow ? 0 : outer->ID;
}

bool has_child_window() { return !window().DC.ChildWindows.empty(); }

void keep_in_front_of(ImGuiID other) {
    ImVector<ImGuiWindow*>& back_to_front = context().Windows;
    ImGuiWindow** own = back_to_front.find(&window());
    ImGuiWindow** found = std::find(own, back_to_front.end(), ImGui::FindWindowByID(other));
    if (found != back_to_front.end()) std::rotate(own, own + 1, found + 1);
}

void refuse_input(ImGuiWindowFlags flags) {
    const auto add = [flags](const auto& self, ImGuiWindow& to) -> void {
        to.Flags |= flags;
        for (ImGuiWindow* child : to.DC.ChildWindows) self(self, *child);
    };
    add(add, window());
}

void take_focus() {
    focus_first_item();
    context().NavInitRequestFromMove = true;
}

void hand_back_focus(ImGuiID from, ImGuiID to) {
    const ImGuiWindow* focused = context().NavWindow;
    if (focused == nullptr || focused->RootWindowPopupTree->ID != from) return;
    ImGuiWindow* next = ImGui::FindWindowByID(to);
    ImGui::FocusWindow(next != nullptr && next->WasActive ? next : nullptr);
}

bool has_something_to_cancel() {
    const ImGuiContext& g = context();
    return g.ActiveId != 0 || (g.NavWindow != nullptr && g.NavWindow->RootWindowForNav != &window());
}

Item::Item(ImVec2 size) : start_(ImGui::GetCursorScreenPos()), size_(size) { ImGui::BeginGroup(); }

Item::~Item() {
    window().DC.CursorMaxPos = {start_.x + size_.x, start_.y + size_.y};
    window().DC.CursorPos = start_;
    window().DC.IsSetPos = false;
    // EndGroup would also take in the last item, wherever that lies.
    context().LastItemData.Rect = {start_, start_};
    ImGui::EndGroup();
}

Blocked::Blocked(bool blocks) : blocks_(blocks) {
    if (blocks_) ImGui::PushItemFlag(ImGuiItemFlags_Disabled, true);
}

Blocked::~Blocked() {
    if (blocks_) ImGui::PopItemFlag();
}

Narrowed::Narrowed(float right)
    : work_right_(std::exchange(window().WorkRect.Max.x, right)),
      content_right_(std::exchange(window().ContentRegionRect.Max.x, right)) {}

Narrowed::~Narrowed() {
    window().WorkRect.Max.x = work_right_;
    window().ContentRegionRect.Max.x = content_right_;
}

bool has_queued_input() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

}  // namespace detail
}  // namespace ima2ui
