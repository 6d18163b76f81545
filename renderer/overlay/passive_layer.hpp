#pragma once

#include "renderer/imgui/imgui_bridge.hpp"

namespace ima2ui::detail {

/// The window that a renderer's passive overlays share, since a window costs more than a small overlay does. There is
/// one for each of the host's windows that overlays are drawn from.
class PassiveLayer {
public:
    /// `ImGui::End` follows.
    void begin();
    /// Its list on this frame, with room for that many vertices.
    ImDrawList& list(int vertices);

private:
    bool is_current() const;

    int frame_ = -1;
    ImGuiID owner_ = 0;
    const ImGuiViewport* viewport_ = nullptr;
    /// Where a backend cannot offset vertices, a window holds only so many, and another follows it.
    int page_ = 0;
    ImDrawList* list_ = nullptr;
};

}  // namespace ima2ui::detail
