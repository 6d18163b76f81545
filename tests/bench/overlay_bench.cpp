// Passive overlays, against ImGui windows that show the same. A frame is NewFrame through Render.

#include <ima2ui/json.hpp>
#include <ima2ui/overlay.hpp>
#include <ima2ui/tools_catalog.hpp>

#include <cmath>
#include <deque>

#include "renderer/imgui/imgui_host.hpp"
#include "src/app/allocations.hpp"
#include "src/standalone/look.hpp"
#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

constexpr ImGuiWindowFlags passive_window = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                                            ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoSavedSettings |
                                            ImGuiWindowFlags_NoFocusOnAppearing;

/// It has no window of its own.
struct GameScreen {
    explicit GameScreen(standalone::ThemeName theme) : gui({theme}) {}

    void create(const std::string& id, const Value& components, const Value& data) {
        const Value body = Value::object(
            {{"surfaceId", id}, {"catalogId", "ima2ui:tools"}, {"components", components}, {"dataModel", data}});
        client.process(Value::object({{"version", "v1.0"}, {"createSurface", body}}));
        overlays.emplace_back(renderer, id);
    }

    template <typename Draw>
    void frame(const Draw& draw) {
        gui.make_current();
        ImGui::GetIO().DisplaySize = {1920, 1080};
        detail::prepare_without_backend();
        ImGui::NewFrame();
        ++tick;
        draw();
        ImGui::Render();
    }

    ImVec2 place_of(std::size_t object) const {
        const float turn = static_cast<float>(tick) / 60 + static_cast<float>(object);
        return {960 + 800 * std::sin(turn), 540 + 450 * std::cos(1.3F * turn)};
    }

    standalone::Gui gui;
    Client client{{.catalogs = {tools_catalog()}}};
    Renderer renderer{client, {.fonts = gui.faces(), .skin = gui.skin()}};
    std::deque<Overlay> overlays;
    int tick = 0;
};

void compare_hud(standalone::ThemeName theme) {
    std::vector<std::pair<std::string, float>> squad;
    Value rows = Value::array();
    for (int i = 0; i < 24; ++i) {
        const auto& [name, health] = squad.emplace_back("Soldier " + std::to_string(i), static_cast<float>(i) / 24);
        rows.push(Value::object({{"name", name}, {"health", health}}));
    }
    GameScreen ours(theme);
    ours.create("hud", *parse_json(R"([
      {"id": "root", "component": "Column", "children": {"componentId": "row", "path": "/rows"}},
      {"id": "row", "component": "Row", "children": ["name", "health"]},
      {"id": "name", "component": "Text", "text": {"path": "name"}},
      {"id": "health", "component": "ProgressBar", "value": {"path": "health"}}])"),
                Value::object({{"rows", rows}}));
    const auto our_frame = [&] {
        ours.client.update(0.0);
        ours.frame([&] { ours.overlays[0].draw(); });
    };
    GameScreen hand(theme);
    const auto by_hand = [&] {
        hand.frame([&] {
            ImGui::SetNextWindowPos({1908, 12}, ImGuiCond_Always, {1, 0});
            ImGui::Begin("hud", nullptr, passive_window);
            for (const auto& [name, health] : squad) {
                ImGui::TextUnformatted(name.c_str());
                ImGui::SameLine();
                ImGui::ProgressBar(health, {10 * ImGui::GetFontSize(), 0});
            }
            ImGui::End();
        });
    };
    report("24 names and bars, in which nothing changes", compare(600, our_frame, by_hand), 0.3);
    report("of each, the empty frame", median_cpu_time(600, [&] { hand.frame([] {}); }) * 1e6, "us");
}

void compare_labels(standalone::ThemeName theme) {
    GameScreen ours(theme);
    std::vector<std::string> names;
    for (int i = 0; i < 200; ++i) {
        names.push_back("Enemy " + std::to_string(i));
        ours.create(names.back(), *parse_json(R"([{"id": "root", "component": "Text", "text": {"path": "/name"}}])"),
                    Value::object({{"name", names.back()}}));
    }
    const std::function<void()> our_frame = [&] {
        ours.client.update(0.0);
        ours.frame([&] {
            for (std::size_t i = 0; i < names.size(); ++i)
                ours.overlays[i].draw({.anchor = Anchor::bottom, .point = ours.place_of(i)});
        });
    };
    GameScreen hand(theme);
    const auto by_hand = [&] {
        hand.frame([&] {
            for (std::size_t i = 0; i < names.size(); ++i) {
                ImGui::SetNextWindowPos(hand.place_of(i), ImGuiCond_Always, {0.5F, 1});
                ImGui::Begin(names[i].c_str(), nullptr, passive_window);
                ImGui::TextUnformatted(names[i].c_str());
                ImGui::End();
            }
        });
    };
    report("200 labels that follow objects, all moving", compare(600, our_frame, by_hand), 0.7);
    report("their allocations", static_cast<double>(app::allocations_during(our_frame)), "");
}

void compare_overlays(standalone::ThemeName theme) {
    compare_hud(theme);
    compare_labels(theme);
}

const Group dark_overlays("overlays: passive ones, against the same by hand; dark theme",
                          [] { compare_overlays(standalone::ThemeName::dark); });
const Group stock_overlays("overlays: passive ones, against the same by hand; stock style",
                           [] { compare_overlays(standalone::ThemeName::imgui); });

}  // namespace
}  // namespace ima2ui::bench
