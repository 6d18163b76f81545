#include "tests/bench/panel.hpp"

#include <ima2ui/json.hpp>

#include <cmath>

namespace ima2ui::bench {

std::vector<Emitter> emitters() {
    std::vector<Emitter> all(100);
    for (int i = 0; Emitter& one : all) {
        one = {"Emitter " + std::to_string(i), i % 2 == 0, static_cast<float>(i) / 100};
        ++i;
    }
    return all;
}

void show_emitters(Panel& panel) {
    Value rows = Value::array();
    for (const Emitter& one : emitters()) {
        rows.push(Value::object({{"name", one.name}, {"on", one.is_on}, {"rate", std::round(one.rate * 100.0) / 100}}));
    }
    panel.show(*parse_json(R"([
      {"id": "root", "component": "Column", "children": {"componentId": "row", "path": "/rows"}},
      {"id": "row", "component": "Row", "children": ["name", "on", "rate", "reset"]},
      {"id": "name", "component": "Text", "text": {"path": "name"}},
      {"id": "on", "component": "CheckBox", "label": "On", "value": {"path": "on"}},
      {"id": "rate", "component": "Slider", "max": 1, "value": {"path": "rate"}},
      {"id": "reset", "component": "Button", "child": "label", "action": {"event": {"name": "reset"}}},
      {"id": "label", "component": "Text", "text": "Reset"}])"),
               Value::object({{"rows", rows}}));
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
