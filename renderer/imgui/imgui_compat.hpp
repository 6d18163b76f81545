#pragma once

// What the newest ImGui offers in imgui.h, and earlier ones under another name, in their internals or not at all.

#include <optional>

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui::detail {

enum class ChildKind : std::uint8_t {
    plain,
    /// The keyboard moves through its items as if they were the parent's.
    flattened,
    /// It has the style's window padding.
    padded,
};

/// ImGui's BeginChild. `EndChild` follows whatever it returns.
bool begin_child(const char* name, ImVec2 size, ChildKind kind, ImGuiWindowFlags flags = 0);

/// That of the current window, with or without ImGui's multiple viewports.
const ImGuiViewport& current_viewport();

/// `EndTooltip` follows if it returns true.
bool begin_tooltip();
/// The mouse has rested on the last item for long enough.
bool wants_tooltip();

enum class KeyRepeat : std::uint8_t { off, on };
/// True if the keys were pressed while the current window has the focus, and no item inside it wants them.
bool shortcut(ImGuiKeyChord keys, KeyRepeat repeat = KeyRepeat::off);
/// The gamepad's button that goes back.
ImGuiKey gamepad_cancel_key();
void hide_focus_ring();
/// Of the item that is being dragged or typed in, or 0.
ImGuiID active_item();
/// Whether a field of several lines wraps its text.
bool fields_wrap();

/// Has a clipper submit a row that may be out of view.
void include_row(ImGuiListClipper& clipper, int index);
/// Fills the list's path, which runs clockwise and may have hollows.
void fill_concave_path(ImDrawList& list, ImU32 color);

enum class Sampling : std::uint8_t { linear, nearest };
/// For what the current window draws from now on. False if the backend offers no way, as none did before 1.92.8.
bool set_sampling(Sampling sampling);
/// The sampling that a command sets, if it is such a one.
std::optional<Sampling> sampling_set_by(const ImDrawCmd& command);

enum class ItemTrait : std::uint8_t { skipped_by_keys, repeats_while_held, keeps_popup_open };

/// Items have this trait meanwhile.
class WithItemTrait : Scoped {
public:
    explicit WithItemTrait(ItemTrait trait);
    ~WithItemTrait();
};

}  // namespace ima2ui::detail
