#pragma once

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui::detail {

/// The window that a renderer's passive overlays share, since a window costs more than a small overlay does. There is
/// one for each of the host's windows that overlays are drawn from.
class PassiveLayer {
public:
    void begin();
    void end();
    /// Its list on this frame, with room for that many vertices.
    ImDrawList& list(int vertices);

private:
    bool is_current() const;
    void turn_page();

    int frame_ = -1;
    ImGuiID owner_ = 0;
    const ImGuiViewport* viewport_ = nullptr;
    /// Another window follows one that is full, as where a backend cannot offset vertices. So it does after one with a
    /// child window, which ImGui draws in front of all that its parent holds.
    int page_ = 0;
    /// The last page, or else the owner.
    ImGuiID behind_ = 0;
    /// Null until the page is begun.
    ImDrawList* list_ = nullptr;
};

}  // namespace ima2ui::detail
