#include "renderer/overlay/passive_layer.hpp"

#include <ima2ui/controls.hpp>

#include <array>
#include <cstdio>

namespace ima2ui::detail {

bool PassiveLayer::is_current() const {
    return frame_ == ImGui::GetFrameCount() && owner_ == outermost_window() && viewport_ == &current_viewport();
}

void PassiveLayer::begin() {
    if (!is_current()) page_ = 0;
    frame_ = ImGui::GetFrameCount();
    owner_ = outermost_window();
    viewport_ = &current_viewport();
    constexpr ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                                       ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoMove |
                                       ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing |
                                       ImGuiWindowFlags_NoBringToFrontOnFocus;
    for (;; ++page_) {
        std::array<char, 80> name{};
        std::snprintf(name.data(), name.size(), "##ima2ui overlays %p %x %d", static_cast<void*>(this), owner_, page_);
        ImGui::SetNextWindowPos(viewport_->Pos);
        ImGui::SetNextWindowSize(viewport_->Size);
        begin_in_place(name.data(), flags);
        constexpr int for_one_overlay = 48'000;
        if (has_room_to_draw(for_one_overlay)) break;
        ImGui::End();
    }
    if (owner_ != 0) keep_in_front_of(owner_);
    list_ = ImGui::GetWindowDrawList();
}

ImDrawList& PassiveLayer::list(int vertices) {
    if (!is_current() || !has_room_in(*list_, vertices)) {
        begin();
        ImGui::End();
    }
    return *list_;
}

}  // namespace ima2ui::detail
