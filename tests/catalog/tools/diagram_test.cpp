#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <random>

#include "tests/catalog/tools/support.hpp"
#include "tests/support/layout_faults.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view graph_of_data = R"([{"id":"root","component":"Graph","nodes":{"path":"/nodes"},
    "edges":{"path":"/edges"},"direction":"down","value":{"path":"/picked"},"action":{"event":{"name":"pick"}}}])";
constexpr std::string_view guard = R"({"nodes":[{"id":"guard"},{"id":"fight","parent":"guard"},
    {"id":"patrol","parent":"guard"},{"id":"walk","parent":"patrol"}]})";

constexpr std::string_view timeline_of_data = R"([{"id":"root","component":"Timeline","items":{"path":"/items"},
    "value":{"path":"/picked"},"playhead":{"path":"/now"},"action":{"event":{"name":"pick"}}}])";
constexpr std::string_view slow_frame = R"({"items":[{"id":"physics","start":2,"duration":6},
    {"id":"update","start":0,"duration":10},{"id":"draw","start":10,"duration":10}]})";

constexpr std::string_view curve_of_data = R"([{"id":"root","component":"Curve","value":{"path":"/keys"},
    "xMin":0,"xMax":10,"min":0,"max":10,"action":{"event":{"name":"edit"}}}])";
constexpr std::string_view three_keys = R"({"keys":[{"x":0,"y":0},{"x":4,"y":5,"ease":"in"},{"x":10,"y":0}]})";

}  // namespace

TEST_CASE("a host that has not asked for the diagrams has none") {
    for (const char* name : {"Graph", "Timeline", "Curve"}) {
        CHECK(tools_catalog().find_component(name) == nullptr);
        CHECK(whole_tools_catalog().find_component(name) != nullptr);
    }
}

TEST_CASE("a tree's children lie below it in their order, and stay in place as tones change") {
    Tools ui;
    ui.show(graph_of_data, guard);
    CHECK(ui.part(1).y > ui.part(0).max().y);
    CHECK(ui.part(2).x > ui.part(1).max().x);
    const Rect before = ui.part(3);
    ui.write("/nodes/3/tone", "#20C060");
    CHECK(drawn_in(IM_COL32(0x20, 0xC0, 0x60, 255)));
    CHECK((ui.part(3).x == before.x && ui.part(3).y == before.y));
}

TEST_CASE("a graph's node is selected by mouse, keys and gamepad") {
    Tools ui;
    ui.show(graph_of_data, guard);
    SECTION("mouse") { ui.click("root", "", 2); }
    SECTION("buttons") {
        const Buttons keys = GENERATE(keyboard, gamepad);
        ui.start_with(keys);
        ui.press_all({keys.accept, keys.down, keys.right, keys.accept});
    }
    CHECK(ui.data()["picked"] == "patrol");
    CHECK(ui.actions().size() == 1);
}

TEST_CASE("the nodes of any graph, with cycles and loops too, lie apart") {
    std::mt19937 random(20);
    Tools ui({.width = 4000, .height = 4000});
    for (int round = 0; round < 40; ++round) {
        const std::size_t count = 1 + random() % 12;
        Value nodes = Value::array();
        Value edges = Value::array();
        for (std::size_t i = 0; i < count; ++i)
            nodes.push(Value::object({{"id", i}, {"label", std::string(1 + random() % 12, 'n')}}));
        for (auto left = random() % (2 * count); left > 0; --left)
            edges.push(Value::object({{"from", random() % count}, {"to", random() % count}}));
        ui.show(
            R"([{"id":"root","component":"Graph","nodes":{"path":"/nodes"},"edges":{"path":"/edges"},"height":3000}])",
            Value::object({{"nodes", nodes}, {"edges", edges}}).json());
        INFO(edges.json());
        for (std::size_t i = 0; i < count; ++i) {
            REQUIRE(ui.part(i).width > 0);
            for (std::size_t j = 0; j < i; ++j) REQUIRE_FALSE(overlap(ui.part(i), ui.part(j)));
        }
    }
}

TEST_CASE("a large graph draws what is in view, is panned and zoomed, and shows the node that the agent selects") {
    Tools ui;
    ui.show(graph_of_data);
    Value nodes = Value::array({Value::object({{"id", 0}})});
    for (int i = 1; i < 2000; ++i) nodes.push(Value::object({{"id", i}, {"parent", (i - 1) / 3}}));
    ui.write("/nodes", nodes);
    CHECK(ui.vertices() < 10'000);
    CHECK(ui.part(1500).width == 0);
    ui.write("/picked", 1500);
    const Rect before = ui.part(1500);
    REQUIRE(before.width > 0);
    const float by = before.x > 240 ? -60 : 60;
    ui.drag(ui.rect("root").center(), {by, 0});
    CHECK(std::abs(ui.part(1500).x - before.x - by) <= 1);
    CHECK(ui.actions().empty());
    ui.move_mouse(ui.part(1500).center());
    ui.wheel(-2);
    CHECK(ui.part(1500).width > before.width);
}

TEST_CASE("a graph and a timeline draw what they can of wrong data, and say the rest") {
    Tools ui;
    ui.show(graph_of_data, R"({"nodes":[{"id":"a"},{"id":"a"},{"label":"b"}],"edges":[{"from":"a","to":"z"}]})");
    CHECK(ui.part(0).width > 0);
    CHECK(ui.has_problem("each needs an 'id' of its own"));
    CHECK(ui.has_problem("must be the ids of nodes"));
    ui.show(timeline_of_data, R"({"items":[{"start":"soon"},{"start":1,"duration":2},{"start":1,"duration":-2}]})");
    CHECK(ui.part(1).width > 0);
    CHECK(ui.has_problem("each needs a number as its 'start'"));
}

TEST_CASE("a span lies below the one that contains it, and is selected by mouse, keys and gamepad") {
    Tools ui;
    ui.show(timeline_of_data, slow_frame);
    CHECK(ui.part(0).y > ui.part(1).y);
    CHECK(ui.part(2).y == ui.part(1).y);
    SECTION("mouse") { ui.click("root", "", 0); }
    SECTION("buttons") {
        const Buttons keys = GENERATE(keyboard, gamepad);
        const float width = ui.part(0).width;
        ui.start_with(keys);
        ui.press_all({keys.accept, keys.down, keys.accept, keys.closer});
        CHECK(ui.part(0).width > width);
    }
    CHECK(ui.data()["picked"] == "physics");
}

TEST_CASE("a playhead is dragged along the ruler, and the agent hears of it once") {
    Tools ui;
    ui.show(timeline_of_data, slow_frame);
    ui.write("/now", 0);
    ui.drag({ui.part(0).x, ui.rect("root").y + 8}, {ui.part(2).x - ui.part(0).x, 0});
    CHECK(std::abs(ui.data()["now"].number() - 10) < 0.2);
    CHECK(ui.actions().size() == 1);
}

TEST_CASE("a timeline of 100,000 spans draws few, and hides no error among them") {
    Tools ui;
    ui.show(timeline_of_data);
    Value items = Value::array();
    for (int i = 0; i < 100'000; ++i) items.push(Value::object({{"start", i}, {"duration", 0.5}, {"label", "Job"}}));
    ui.write("/items", items);
    CHECK(ui.vertices() < 3000);
    CHECK_FALSE(drawn_in(ui.view().theme.error));
    ui.write("/items/54321/tone", "error");
    CHECK(drawn_in(ui.view().theme.error));
}

TEST_CASE("the selection stays with a span that has no id, or ends with it") {
    Tools ui;
    ui.show(timeline_of_data,
            R"({"items":[{"label":"a","start":0,"duration":1},{"label":"b","start":1,"duration":1}]})");
    ui.click("root", "", 1);
    ui.write("/items", json(R"([{"label":"b","start":1,"duration":1},{"label":"c","start":2,"duration":1}])"));
    CHECK(ui.data()["picked"] == 0);
    ui.write("/items", json(R"([{"label":"c","start":2,"duration":1}])"));
    CHECK(ui.data()["picked"].is_nothing());
}

TEST_CASE("a curve's key is dragged within its limits, added and removed, and keeps its other members") {
    Tools ui;
    ui.show(curve_of_data, three_keys);
    ui.drag(ui.part(1).center(), {(ui.part(2).x - ui.part(0).x) / 5, -500});
    ui.frame();
    CHECK(std::abs(ui.data()["keys"][1]["x"].number() - 6) < 0.1);
    CHECK(ui.data()["keys"][1]["y"] == 10);
    CHECK(ui.data()["keys"][1]["ease"] == "in");
    CHECK(ui.actions().size() == 1);

    const ImVec2 free(ui.part(0).x + 80, ui.part(1).y + 30);
    ui.click_at(free);
    ui.click_at(free);
    REQUIRE(ui.data()["keys"].size() == 4);
    CHECK(ui.data()["keys"][2]["ease"] == "in");
    for (const bool is_down : {true, false}) {
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Right, is_down);
        ui.frame(2);
    }
    CHECK(ui.data()["keys"].size() == 3);
}

TEST_CASE("keys and a gamepad move, add and remove a curve's keys") {
    const Buttons keys = GENERATE(keyboard, gamepad);
    Tools ui;
    ui.show(curve_of_data, three_keys);
    ui.start_with(keys);
    ui.press_all({keys.accept, keys.right, keys.accept, keys.up, keys.accept});
    CHECK(ui.data()["keys"][1]["y"].number() > 5);
    ui.press(keys.add);
    CHECK(ui.data()["keys"][2]["x"] == 7);
    ui.press_all({keys.remove, keys.remove, keys.cancel});
    CHECK(ui.data()["keys"] == json(R"([{"x":0,"y":0},{"x":10,"y":0}])"));
    CHECK(ui.actions().size() == 1);
}

}  // namespace ima2ui::test
