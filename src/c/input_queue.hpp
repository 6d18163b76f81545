#pragma once

#include <ima2ui/imgui_version.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ima2ui::c {

/// A view's input, on its way to ImGui. ImGui has a queue too, but it falls ever further behind a mouse that moves and
/// scrolls on each frame, and it drops what is typed while the focus is on its way to a field.
class InputQueue {
public:
    /// All that the mouse has done between two other events.
    struct Motion {
        std::optional<ImVec2> position{};
        ImVec2 wheel{};
    };
    struct Button {
        ImGuiMouseButton button;
        bool is_down;
    };
    struct Key {
        ImGuiKey key;
        bool is_down;
        /// For the pad.
        std::optional<float> amount{};
    };
    struct Focus {
        bool is_given;
    };
    using Event = std::variant<Motion, Button, Key, std::string, Focus>;

    void push(Event event);
    /// Before each `NewFrame`. A change of the focus has a frame to itself, and is the caller's to carry out.
    std::optional<Focus> feed(ImGuiIO& io);

private:
    std::vector<Event> events_;
    /// Until the focus has followed the last event that could move it.
    int frames_to_settle_ = 0;
};

}  // namespace ima2ui::c
