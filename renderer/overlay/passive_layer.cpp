#include "renderer/overlay/passive_layer.hpp"

#include <ima2ui/controls.hpp>

#include <array>
#include <cstdio>

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::detail {

bool PassiveLayer::is_current() const {
    return frame_ == ImGui::GetFrameCount() && owner_ == outermost_window() && viewport_ == &current_viewport();
}

void PassiveLayer::begin() {
    if (!is_current()) {
        page_ = 0;
        behind_ = outermost_window();
    }
    frame_ = ImGui::GetFrameCount();
    owner_ = outermost_window();
    viewport_ = &current_viewport();
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                                       ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoMove |
                                       ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing |
                                       ImGuiWindowFlags_NoBringToFrontOnFocus;
    for (;;) {
        std::array<char, 80> name{};
        std::snprintf(name.data(), name.size(), "##ima2ui overlays %p %x %d", static_cast<void*>(this), owner_, page_);
        ImGui::SetNextWindowPos(viewport_->Pos);
        ImGui::SetNextWindowSize(viewport_->Size);
        begin_in_place(name.data(), flags);
        if (behind_ != 0) keep_in_front_of(behind_);
        constexpr int for_one_overlay = 48'000;
        if (has_room_to_draw(for_one_overlay)) break;
        turn_page();
        ImGui::End();
    }
    list_ = ImGui::GetWindowDrawList();
}

void PassiveLayer::end() {
    if (has_child_window()) turn_page();
    ImGui::End();
}

void PassiveLayer::turn_page() {
    ++page_;
    behind_ = outermost_window();
    list_ = nullptr;
}

ImDrawList& PassiveLayer::list(int vertices) {
    if (!is_current() || list_ == nullptr || !has_room_in(*list_, vertices)) {
        begin();
        ImGui::End();
    }
    return *list_;
}

}  // namespace ima2ui::detail
