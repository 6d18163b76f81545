#include "renderer/imgui/imgui_compat.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace ima2ui::detail {
namespace {

#if IMGUI_VERSION_NUM < 19044
/// Positive where a clockwise path turns right at `b`.
float turn_at(ImVec2 a, ImVec2 b, ImVec2 c) { return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x); }

/// Cuts one corner after another off the path, each with no other point inside it (G. Meisters, "Polygons Have Ears").
void fill_by_ears(ImDrawList& list, ImU32 color) {
    ImVector<ImVec2>& path = list._Path;
    for (int at = 0, misses = 0; path.Size >= 3 && misses < path.Size; at %= path.Size) {
        const ImVec2 a = path[(at + path.Size - 1) % path.Size];
        const ImVec2 b = path[at];
        const ImVec2 c = path[(at + 1) % path.Size];
        const auto is_inside = [&](ImVec2 p) {
            return turn_at(a, b, p) > 0 && turn_at(b, c, p) > 0 && turn_at(c, a, p) > 0;
        };
        if (turn_at(a, b, c) < 0 || std::any_of(path.begin(), path.end(), is_inside)) {
            ++at;
            ++misses;
            continue;
        }
        list.PrimReserve(3, 3);
        for (const ImVec2 corner : {a, b, c}) list.PrimVtx(corner, list._Data->TexUvWhitePixel, color);
        path.erase(&path[at]);
        misses = 0;
    }
}
#endif

}  // namespace

bool begin_child(const char* name, ImVec2 size, ChildKind kind, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19084
    const ImGuiChildFlags flattening = kind == ChildKind::flattened ? ImGuiChildFlags_NavFlattened : 0;
#else
    [[maybe_unused]] const int flattening = 0;
    if (kind == ChildKind::flattened) flags |= ImGuiWindowFlags_NavFlattened;
#endif
#if IMGUI_VERSION_NUM >= 19000
    return ImGui::BeginChild(
        name, size, flattening | (kind == ChildKind::padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0), flags);
#else
    return ImGui::BeginChild(name, size, false,
                             flags | (kind == ChildKind::padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
#endif
}

const ImGuiViewport& current_viewport() {
#ifdef IMGUI_HAS_VIEWPORT
    return *ImGui::GetWindowViewport();
#else
    return *ImGui::GetMainViewport();
#endif
}

bool begin_tooltip() {
#if IMGUI_VERSION_NUM >= 18936
    return ImGui::BeginTooltip();
#else
    ImGui::BeginTooltip();
    return true;
#endif
}

bool wants_tooltip() {
#if IMGUI_VERSION_NUM >= 18965
    return ImGui::IsItemHovered(ImGuiHoveredFlags_ForTooltip);
#else
    return ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal);
#endif
}

bool shortcut(ImGuiKeyChord keys, KeyRepeat repeat) {
    const ImGuiInputFlags flags = ImGuiInputFlags_RouteFocused | (repeat == KeyRepeat::on ? ImGuiInputFlags_Repeat : 0);
#if IMGUI_VERSION_NUM >= 19067
    return ImGui::Shortcut(keys, flags);
#else
    return ImGui::Shortcut(keys, 0, flags);
#endif
}

ImGuiKey gamepad_cancel_key() {
#if IMGUI_VERSION_NUM >= 19100
    if (ImGui::GetIO().ConfigNavSwapGamepadButtons) return ImGuiKey_GamepadFaceDown;
#endif
    return ImGuiKey_GamepadFaceRight;
}

bool fields_wrap() { return IMGUI_VERSION_NUM >= 19230; }

ImGuiID active_item() { return ImGui::GetActiveID(); }

void hide_focus_ring() {
#if IMGUI_VERSION_NUM >= 19137
    ImGui::SetNavCursorVisible(false);
#else
    ImGui::GetCurrentContext()->NavDisableHighlight = true;
#endif
}

void include_row(ImGuiListClipper& clipper, int index) {
#if IMGUI_VERSION_NUM >= 18984
    clipper.IncludeItemByIndex(index);
#elif IMGUI_VERSION_NUM >= 18958
    clipper.IncludeRangeByIndices(index, index + 1);
#else
    clipper.ForceDisplayRangeByIndices(index, index + 1);
#endif
}

void fill_concave_path(ImDrawList& list, ImU32 color) {
#if IMGUI_VERSION_NUM >= 19044
    list.PathFillConcave(color);
#else
    // The line gives the triangles a smooth edge.
    list.AddPolyline(list._Path.Data, list._Path.Size, color, ImDrawFlags_Closed, 1);
    fill_by_ears(list, color);
    list.PathClear();
#endif
}

#if IMGUI_VERSION_NUM >= 19280

bool set_sampling(Sampling sampling) {
    const ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    if (io.DrawCallback_SetSamplerLinear == nullptr || io.DrawCallback_SetSamplerNearest == nullptr) return false;
    ImGui::GetWindowDrawList()->AddCallback(sampling == Sampling::nearest ? io.DrawCallback_SetSamplerNearest
                                                                          : io.DrawCallback_SetSamplerLinear);
    return true;
}

std::optional<Sampling> sampling_set_by(const ImDrawCmd& command) {
    const ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    if (command.UserCallback == nullptr) return std::nullopt;
    if (command.UserCallback == io.DrawCallback_SetSamplerNearest) return Sampling::nearest;
    return command.UserCallback == io.DrawCallback_SetSamplerLinear ? std::optional(Sampling::linear) : std::nullopt;
}

#else

bool set_sampling(Sampling /*sampling*/) { return false; }
std::optional<Sampling> sampling_set_by(const ImDrawCmd& /*command*/) { return std::nullopt; }

#endif

WithItemTrait::WithItemTrait(ItemTrait trait) {
    switch (trait) {
        case ItemTrait::skipped_by_keys: ImGui::PushItemFlag(ImGuiItemFlags_NoNav, true); break;
        case ItemTrait::repeats_while_held: ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true); break;
#if IMGUI_VERSION_NUM >= 19095
        case ItemTrait::keeps_popup_open: ImGui::PushItemFlag(ImGuiItemFlags_AutoClosePopups, false); break;
#else
        case ItemTrait::keeps_popup_open: ImGui::PushItemFlag(ImGuiItemFlags_SelectableDontClosePopup, true); break;
#endif
    }
}

WithItemTrait::~WithItemTrait() { ImGui::PopItemFlag(); }

}  // namespace ima2ui::detail
