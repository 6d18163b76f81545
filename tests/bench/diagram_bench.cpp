// What a frame costs with far more data than is in view, and with all of it in view at once.

#include <ima2ui/json.hpp>

#include "src/app/allocations.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/panel.hpp"
#include "tests/support/whole_tools.hpp"

namespace ima2ui::bench {
namespace {

enum class Scrolling : std::uint8_t { by_drag, by_wheel };

void measure_in(const standalone::Look& look, const char* components, const Value& items, Scrolling scrolling) {
    constexpr int frames = 400;
    Panel ours({700, 800}, look, test::whole_tools_catalog());
    const double first = cpu_time([&] { ours.show(*parse_json(components), Value::object({{"items", items}})); });
    report(look.theme == standalone::ThemeName::imgui ? "stock style: to take the data and draw it"
                                                      : "dark theme: to take the data and draw it",
           first * 1000, "ms");
    Panel hand(tall_display, look);
    std::vector<Emitter> all = emitters();
    const auto by_hand = [&] { hand.stage.frame([&] { draw_by_hand(all); }); };
    const auto measure = [&](const std::string& work, const std::function<void(ImGuiIO&, int)>& use) {
        int tick = 0;
        const auto frame = [&] {
            ours.stage.gui().make_current();
            use(ImGui::GetIO(), tick++);
            ours.frame();
        };
        report(work, compare(frames, frame, by_hand), 3);
    };
    const auto idle_and_scroll = [&](const std::string& view) {
        measure("idle" + view, [](ImGuiIO& io, int) {
            io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);
            io.AddMousePosEvent(-1, -1);
        });
        report("allocations when idle", static_cast<double>(app::allocations_during([&] { ours.frame(); })), "");
        measure("scrolling" + view, [&](ImGuiIO& io, int tick) {
            const auto along = static_cast<float>(scrolling == Scrolling::by_drag ? std::abs(tick % 80 - 40) * 5 : 0);
            io.AddMousePosEvent(200 + along, 100 + along / 4);
            if (scrolling == Scrolling::by_wheel) io.AddMouseWheelEvent(0, -1);
            if (scrolling == Scrolling::by_drag && tick > 2) io.AddMouseButtonEvent(ImGuiMouseButton_Left, true);
        });
    };
    const auto zoom = [&](float steps) {
        ours.stage.gui().make_current();
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
        ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, true);
        for (int i = 0; i < 4; ++i) ours.frame();
        ImGui::GetIO().AddMouseWheelEvent(0, steps);
        for (int i = 0; i < 4; ++i) ours.frame();
    };
    idle_and_scroll("");
    if (scrolling == Scrolling::by_wheel) return;
    zoom(-100);
    idle_and_scroll(", with all in view");
    zoom(12);
    idle_and_scroll(", 12 steps closer");
    zoom(12);
    idle_and_scroll(", 24 steps closer");
}

void measure_view(const char* components, const Value& items, Scrolling scrolling) {
    for (const standalone::ThemeName theme : {standalone::ThemeName::dark, standalone::ThemeName::imgui})
        measure_in({theme}, components, items, scrolling);
}

const Group graph("diagrams: a Graph of 2,000 nodes, against the hand-written frame", [] {
    Value nodes = Value::array();
    for (int i = 0; i < 2000; ++i) {
        nodes.push(Value::object(
            {{"id", i}, {"label", "Node " + std::to_string(i)}, {"parent", i == 0 ? Value() : Value((i - 1) / 3)}}));
    }
    measure_view(R"([{"id": "root", "component": "Graph", "nodes": {"path": "/items"}}])", nodes, Scrolling::by_drag);
});

const Group timeline("diagrams: a Timeline of 100,000 spans, against the hand-written frame", [] {
    Value spans = Value::array();
    // Four threads, on each of which a job has four parts.
    for (int i = 0; i < 100'000; ++i) {
        const int job = i / 20;
        const int part = i % 5;
        spans.push(Value::object({{"start", job * 16 + std::max(0, part - 1) * 3.5},
                                  {"duration", part == 0 ? 15 : 3},
                                  {"label", "Job " + std::to_string(i)},
                                  {"lane", "Thread " + std::to_string(i / 5 % 4)}}));
    }
    measure_view(R"([{"id": "root", "component": "Timeline", "items": {"path": "/items"}}])", spans,
                 Scrolling::by_drag);
});

const Group grid("diagrams: a Grid of 100,000 cells, against the hand-written frame", [] {
    Value items = Value::array();
    for (int i = 0; i < 100'000; ++i) items.push(Value::object({{"name", "Item " + std::to_string(i)}}));
    measure_view(R"([
      {"id": "root", "component": "Grid", "children": {"componentId": "cell", "path": "/items"}, "draggable": true,
       "visibleRows": 8},
      {"id": "cell", "component": "Column", "children": ["icon", "name"], "align": "center"},
      {"id": "icon", "component": "Icon", "name": "star"},
      {"id": "name", "component": "Label", "text": {"path": "name"}, "variant": "caption"}])",
                 items, Scrolling::by_wheel);
});

}  // namespace
}  // namespace ima2ui::bench
