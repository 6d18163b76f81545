#pragma once

#include "tests/support/drawn.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/whole_tools.hpp"

namespace ima2ui::test {

/// The keys that do the same on a keyboard and on a gamepad.
struct Buttons {
    ImGuiKey left, right, up, down, accept, cancel, add, remove, closer;
};

inline constexpr Buttons keyboard{ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow,
                                  ImGuiKey_DownArrow, ImGuiKey_Enter,      ImGuiKey_Escape,
                                  ImGuiKey_Insert,    ImGuiKey_Delete,     ImGuiKey_Equal};
inline constexpr Buttons gamepad{ImGuiKey_GamepadDpadLeft, ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadDpadUp,
                                 ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadFaceDown,  ImGuiKey_GamepadFaceRight,
                                 ImGuiKey_GamepadR2,       ImGuiKey_GamepadL2,        ImGuiKey_GamepadR1};

struct Tools : Harness {
    explicit Tools(const app::Settings& settings = {}, AssetHooks assets = {})
        : Harness({.settings = settings, .catalogs = {whole_tools_catalog(std::move(assets))}}) {}

    /// Counted from the top of what is in view; the header is -1.
    ImVec2 row_point(int row, float across = 0.5F) {
        const Rect box = rect("root");
        return {box.x + box.width * across, box.y + view().theme.control_height * (static_cast<float>(row) + 1.5F)};
    }

    /// Of one of the root's controls.
    Rect part(std::size_t index) {
        const Rect box = rect("root");
        const Rect own = view().root->widget->control({box.width, box.height}, index);
        return {box.x + own.x, box.y + own.y, own.width, own.height};
    }

    void drag(ImVec2 from, ImVec2 by) {
        move_mouse(from);
        hold_mouse(true);
        move_mouse({from.x + by.x, from.y + by.y});
        hold_mouse(false);
    }

    /// Puts the focus on the first control.
    void start_with(const Buttons& buttons) {
        ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasGamepad;
        frame();
        press(buttons.up);
    }

    void press_all(std::initializer_list<ImGuiKey> keys) {
        for (const ImGuiKey key : keys) press(key);
    }

    int vertices() { return ImGui::GetDrawData()->TotalVtxCount; }

    /// Of all that was drawn on the last frame.
    std::size_t picture() {
        std::string bytes;
        for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
            bytes.append(reinterpret_cast<const char*>(list->VtxBuffer.Data), list->VtxBuffer.size_in_bytes());
        }
        return std::hash<std::string>()(bytes);
    }
};

}  // namespace ima2ui::test
