#include "tests/bench/panel.hpp"

namespace ima2ui::bench {

std::vector<Emitter> emitters() {
    std::vector<Emitter> all(100);
    for (int i = 0; Emitter& one : all) {
        one = {"Emitter " + std::to_string(i), i % 2 == 0, static_cast<float>(i) / 100};
        ++i;
    }
    return all;
}

void draw_by_hand(std::vector<Emitter>& all) {
    for (int i = 0; Emitter& one : all) {
        ImGui::PushID(i++);
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(one.name.c_str());
        ImGui::SameLine();
        ImGui::Checkbox("On", &one.is_on);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-80);
        ImGui::SliderFloat("##rate", &one.rate, 0, 1, "%.2f");
        ImGui::SameLine();
        ImGui::Button("Reset");
        ImGui::PopID();
    }
}

}  // namespace ima2ui::bench
