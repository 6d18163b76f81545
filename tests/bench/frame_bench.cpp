// What a frame costs, from NewFrame through Render.

#include <ima2ui/ima2ui.hpp>
#include <ima2ui/json.hpp>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "renderer/frame/renderer_access.hpp"
#include "src/app/allocations.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/panel.hpp"

namespace ima2ui::bench {
namespace {

constexpr int runs = 600;

void compare_with_hand(const standalone::Look& look) {
    Panel ours(tall_display, look);
    show_emitters(ours);
    Panel hand(tall_display, look);
    std::vector<Emitter> all = emitters();
    const auto by_hand = [&] { hand.stage.frame([&] { draw_by_hand(all); }); };

    report("idle", compare(runs, [&] { ours.frame(); }, by_hand), 0.8);
    if (look.theme != standalone::ThemeName::imgui) {
        Panel stock(tall_display, {standalone::ThemeName::imgui});
        const auto in_stock_style = [&] { stock.stage.frame([&] { draw_by_hand(all); }); };
        report("idle, against by hand in the stock style", compare(runs, [&] { ours.frame(); }, in_stock_style), 1.3);
    }
    report("allocations when idle", static_cast<double>(app::allocations_during([&] { ours.frame(); })), "");
    int tick = 0;
    const auto change_value = [&] {
        ours.client.write("s", "/rows/40/rate", ++tick % 100 / 100.0);
        ours.frame();
    };
    report("one value changing", compare(runs, change_value, by_hand), 1);
    const auto change_width = [&] {
        ours.stage.display.x = static_cast<float>(500 + ++tick % 200);
        ours.frame();
    };
    report("the width changing", compare(runs, change_width, by_hand), 4);

    const std::filesystem::path examples = IMA2UI_SOURCE_DIR "/../shared/cases/official/v0_9";
    if (!std::filesystem::exists(examples)) return report("the official examples are not here; skipped", 0, "");
    Times slowest{0, median_cpu_time(runs, by_hand)};
    Panel panel({480, 2000}, look);
    for (const auto& entry : std::filesystem::directory_iterator(examples)) {
        if (entry.path().string().ends_with(".expected.json")) continue;
        std::stringstream text;
        text << std::ifstream(entry.path()).rdbuf();
        panel.client.process(text.str());
        panel.stage.settle();
        // A new renderer has nothing cached, though the fonts are warm.
        const auto first_frame = [&] {
            Renderer fresh(panel.client, {.fonts = panel.stage.gui().faces()});
            panel.stage.frame([&] { ImGui::SetCursorPos({}), fresh.draw(); });
        };
        slowest.ours = std::max(slowest.ours, median_cpu_time(9, first_frame));
        while (!panel.client.state().surfaces.empty()) {
            const Value which = Value::object({{"surfaceId", panel.client.state().surfaces[0].id}});
            panel.client.process(Value::object({{"version", "v0.9"}, {"deleteSurface", which}}));
        }
    }
    report("the slowest first frame of an official example", slowest, 20);
}

const Group dark("frames: 100 rows of Text, CheckBox, Slider and Button, against the same by hand; dark theme",
                 [] { compare_with_hand({}); });
const Group stock("frames: 100 rows of Text, CheckBox, Slider and Button, against the same by hand; stock style",
                  [] { compare_with_hand({standalone::ThemeName::imgui}); });

void show_findings(Panel& panel, int count) {
    Value rows = Value::array();
    for (int i = 0; i < count; ++i) {
        std::string note = "Finding " + std::to_string(100'000 + i);
        for (int word = 0; word < i % 3 * 9; ++word) note += " longer";
        rows.push(Value::object({{"note", note}, {"on", i % 2 == 0}}));
    }
    panel.stage.room.max_height = panel.stage.display.y;
    panel.show(*parse_json(R"([
      {"id": "root", "component": "List", "children": {"componentId": "row", "path": "/rows"}},
      {"id": "row", "component": "Row", "children": ["note", "on"]},
      {"id": "note", "component": "Text", "text": {"path": "note"}, "weight": 1},
      {"id": "on", "component": "CheckBox", "label": "Fix", "value": {"path": "on"}}])"),
               Value::object({{"rows", rows}}));
}

const Group long_lists("frames: a List of 100,000 rows of differing heights, against 100", [] {
    Panel many({480, 800});
    show_findings(many, 100'000);
    Panel few({480, 800});
    show_findings(few, 100);
    const auto both = [&](const char* work, const std::function<void(Panel&, int)>& change) {
        const auto frame_of = [&](Panel& panel) {
            return [&, tick = 0]() mutable {
                panel.stage.gui().make_current();
                change(panel, tick++);
                panel.frame();
            };
        };
        report(work, compare(runs, frame_of(many), frame_of(few)), 1.2);
    };
    both("idle", [](Panel&, int) {});
    both("one row changing",
         [](Panel& panel, int tick) { panel.client.write("s", "/rows/3/note", "Seen " + std::to_string(tick)); });
    both("scrolling", [](Panel&, int tick) {
        ImGui::GetIO().AddMousePosEvent(100, 100);
        ImGui::GetIO().AddMouseWheelEvent(0, tick % 60 < 30 ? -1 : 1);
    });
});

void show_column(Panel& panel, int count) {
    Value ids = Value::array();
    Value components = Value::array();
    for (int i = 0; i < count; ++i) {
        ids.push("t" + std::to_string(i));
        components.push(Value::object({{"id", ids[i]}, {"component", "Text"}, {"text", "Line " + std::to_string(i)}}));
    }
    components.push(Value::object({{"id", "root"}, {"component", "Column"}, {"children", ids}}));
    panel.show(components, Value::object());
}

const Group static_column("frames: a Column of 5,000 components, against its visible part", [] {
    Panel whole({480, 800});
    show_column(whole, 5000);
    Panel part({480, 800});
    show_column(part, static_cast<int>(detail::RendererAccess(whole.stage.renderer()).views()[0]->drawn) - 1);
    report("idle", compare(runs, [&] { whole.frame(); }, [&] { part.frame(); }), 1.5);
});

}  // namespace
}  // namespace ima2ui::bench
