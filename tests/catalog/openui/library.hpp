#pragma once

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/openui_catalog.hpp>

#include "renderer/imgui/imgui_host.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {

/// A surface of statements.
struct Library : Harness {
    explicit Library(std::string_view statements, const app::Settings& settings = {})
        : Harness({.settings = settings, .catalogs = {openui_catalog()}}) {
        // ImGui shows no window on its first frame.
        frame();
        send(R"({"version": "v1.0", "createSurface": {"surfaceId": "s", "catalogId": "openui"}})");
        patch(statements);
    }

    void patch(std::string_view statements) {
        const Value body = Value::object({{"surfaceId", "s"}, {"components", Value::array({statements})}});
        client().process(Value::object({{"version", "v1.0"}, {"updateComponents", body}}));
        frame(2);
    }

    void keys(std::initializer_list<ImGuiKeyChord> chords) {
        for (const ImGuiKeyChord chord : chords) press(chord);
    }

    /// From 0 to 1 across and down a component.
    ImVec2 point_in(std::string_view id, float across, float down = 0.5F) {
        const Rect box = rect(id);
        return {box.x + box.width * across, box.y + box.height * down};
    }

    void drag(ImVec2 from, ImVec2 to) {
        move_mouse(from);
        hold_mouse(true);
        move_mouse(to);
        hold_mouse(false);
    }

    /// What the last action told the agent.
    std::string said() const { return actions().empty() ? "" : actions().back().user_message; }

    static std::size_t hash_of(const ImDrawList& list) {
        const auto* bytes = reinterpret_cast<const char*>(list.VtxBuffer.Data);
        return std::hash<std::string_view>()({bytes, static_cast<std::size_t>(list.VtxBuffer.size_in_bytes())});
    }

    /// Of all that was drawn on the last frame.
    static std::size_t picture() {
        std::size_t hash = 0;
        for (const ImDrawList* list : detail::lists_of(*ImGui::GetDrawData())) hash = 31 * hash + hash_of(*list);
        return hash;
    }

    /// Of the popup or the tooltip alone, or 0 if there is none.
    static std::size_t floating() {
        const ImDrawList& last = *detail::lists_of(*ImGui::GetDrawData()).back();
        return std::string_view(last._OwnerName).starts_with("##") ? hash_of(last) : 0;
    }
};

}  // namespace ima2ui::test
