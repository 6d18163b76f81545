// Tabs, dialogs, long lists, and surfaces that come and go.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "renderer/frame/renderer_access.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view dialog_form = R"([
  {"id": "root", "component": "Column", "children": ["behind", "modal"]},
  {"id": "behind", "component": "CheckBox", "label": "Behind", "value": {"path": "/behind"}},
  {"id": "modal", "component": "Modal", "trigger": "open", "content": "inside"},
  {"id": "open", "component": "Button", "child": "label", "action": {"event": {"name": "opened"}}},
  {"id": "label", "component": "Text", "text": "Open"},
  {"id": "inside", "component": "CheckBox", "label": "Inside", "value": {"path": "/inside"}}])";

constexpr std::string_view long_list = R"([
  {"id": "root", "component": "Column", "children": ["list", "footer"]},
  {"id": "list", "component": "List", "children": {"componentId": "row", "path": "/rows"}},
  {"id": "row", "component": "Row", "children": ["note", "name"]},
  {"id": "note", "component": "Text", "text": {"path": "note"}, "weight": 1},
  {"id": "name", "component": "TextField", "label": "", "value": {"path": "name"}, "weight": 1},
  {"id": "footer", "component": "Text", "text": "The end"}])";

/// Of three heights.
Value rows(int first, int last) {
    Value list = Value::array();
    for (int i = first; i < last; ++i) {
        std::string note = "Row";
        for (int word = 0; word < (i + 300) % 3 * 12; ++word) note += " longer";
        list.push(Value::object({{"id", i}, {"note", note}, {"name", ""}}));
    }
    return list;
}

std::string row_scope(std::size_t index) { return "/rows/" + std::to_string(index); }

/// Either the List scrolls within a bounded height, or the host's window does.
HarnessOptions scrolling() {
    const bool is_bounded = GENERATE(true, false);
    return {.settings = {.height = is_bounded ? std::optional(600.0F) : std::nullopt}};
}

}  // namespace

TEST_CASE("a tab opens on a click, and stays open when the Tabs are sent again") {
    constexpr std::string_view tabs = R"([
      {"id": "root", "component": "Tabs", "tabs": [{"title": "One", "child": "one"}, {"title": "Two", "child": "two"}]},
      {"id": "one", "component": "Text", "text": "1"}, {"id": "two", "component": "Text", "text": "2"}])";
    Harness ui;
    ui.show(tabs);
    CHECK_FALSE(ui.find("two"));
    ui.click("root", "", 1);
    ui.show(tabs);
    CHECK(ui.find("two"));
    CHECK_FALSE(ui.find("one"));
    CHECK(ui.data().size() == 0);
}

TEST_CASE("a row's open tab moves with its item") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "List", "children": {"componentId": "tabs", "path": "/rows"}},
      {"id": "tabs", "component": "Tabs", "tabs": [{"title": "One", "child": "one"}, {"title": "Two", "child": "two"}]},
      {"id": "one", "component": "Text", "text": "1"}, {"id": "two", "component": "Text", "text": "2"}])",
            R"({"rows": [{"name": "Rogue"}, {"name": "Bard"}]})");
    ui.click("tabs", "/rows/0", 1);
    ui.write("/rows", json(R"([{"name": "Monk"}, {"name": "Rogue"}, {"name": "Bard"}])"));
    CHECK(ui.find("one", "/rows/0"));
    CHECK(ui.find("two", "/rows/1"));
    CHECK(ui.find("one", "/rows/2"));
}

TEST_CASE("a Modal blocks its own surface and not the host") {
    Harness ui;
    int host_clicks = 0;
    ImVec2 host_button;
    ui.host_ui = [&] {
        host_clicks += ImGui::Button("Host") ? 1 : 0;
        host_button = {ImGui::GetItemRectMin().x + 5, ImGui::GetItemRectMin().y + 5};
    };
    ui.show(dialog_form);
    ui.click("open");
    CHECK(ui.actions().size() == 1);
    ui.click_at(host_button);
    CHECK(host_clicks == 1);
    ui.click_at(ui.rect("inside").min());
    CHECK(ui.data()["inside"] == true);

    // A click beside the dialog closes it, and does not reach what lies there.
    ui.click_at({4, 4});
    CHECK_FALSE(ui.find("inside"));
    CHECK_FALSE(ui.data()["behind"].is_defined());
}

TEST_CASE("a Modal takes the keyboard, and Escape gives it back to the trigger") {
    Harness ui;
    ui.show(dialog_form);
    for (const ImGuiKey key : {ImGuiKey_Tab, ImGuiKey_Tab, ImGuiKey_Space}) ui.press(key);
    REQUIRE(ui.find("inside"));
    for (const ImGuiKey key : {ImGuiKey_Tab, ImGuiKey_Tab, ImGuiKey_Space}) ui.press(key);
    CHECK(ui.data() == json(R"({"inside": true})"));
    ui.press(ImGuiKey_Escape);
    CHECK_FALSE(ui.find("inside"));
    ui.press(ImGuiKey_Space);
    CHECK(ui.find("inside"));
}

TEST_CASE("plain text opens a Modal too, and one dialog can open another") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Modal", "trigger": "text", "content": "inner"},
      {"id": "text", "component": "Text", "text": "More"}, {"id": "again", "component": "Text", "text": "Even more"},
      {"id": "inner", "component": "Modal", "trigger": "again", "content": "last"},
      {"id": "last", "component": "Text", "text": "That is all"}])");
    ui.click("text");
    ui.click("again");
    CHECK(ui.find("last"));
    ui.press(ImGuiKey_Escape);
    CHECK_FALSE(ui.find("last"));
    CHECK(ui.find("again"));
}

TEST_CASE("a list of 100,000 rows keeps only those in view, and its last can be edited") {
    Harness ui(scrolling());
    ui.show(long_list);
    ui.write("/rows", rows(0, 100'000));
    CHECK(ui.view().instance_count < 100);
    ui.type("name", "last", row_scope(99'999));
    CHECK(ui.data()["rows"][99'999]["name"] == "last");
    CHECK(ui.view().instance_count < 100);
    CHECK(ui.rect("row", row_scope(99'999)).y - ui.rect("row", row_scope(99'998)).max().y == ui.view().theme.gap);
}

TEST_CASE("what the user reads stays still while rows arrive above it") {
    Harness ui(scrolling());
    ui.show(long_list);
    ui.write("/rows", rows(0, 5000));
    ui.type("name", "ab", row_scope(2500));
    const Rect before = ui.rect("row", row_scope(2500));

    Value longer = rows(-7, 0);
    for (const Value& row : ui.data()["rows"].items()) longer.push(row);
    ui.write("/rows", longer);
    CHECK(ui.rect("row", row_scope(2507)) == before);
    ui.type_more("c");
    CHECK(ui.rect("row", row_scope(2507)) == before);
    CHECK(ui.data()["rows"][2507]["name"] == "abc");
    CHECK(ui.data()["rows"][2500]["name"] == "");
}

TEST_CASE("scrolling up through rows that were never measured moves at an even pace") {
    Harness ui(scrolling());
    ui.show(long_list);
    ui.write("/rows", rows(0, 5000));
    ui.click("note", row_scope(2500));
    ui.move_mouse({20, 300});
    std::size_t row = 2500;
    std::optional<float> pace;
    for (int turn = 0; turn < 40; ++turn) {
        while (ui.rect("row", row_scope(row)).y > 300) --row;
        const float before = ui.rect("row", row_scope(row)).y;
        ui.wheel(-1);
        const float moved = ui.rect("row", row_scope(row)).y - before;
        REQUIRE(moved > 0);
        REQUIRE(moved == pace.value_or(moved));
        pace = moved;
    }
}

TEST_CASE("a field that scrolls out of view keeps the focus") {
    Harness ui(scrolling());
    ui.show(long_list);
    ui.write("/rows", rows(0, 5000));
    ui.type("name", "ab", row_scope(1));
    ui.move_mouse({20, 300});
    ui.wheel(100);
    ui.frame(2);
    REQUIRE_FALSE(ui.find("row", row_scope(2)));
    ui.type_more("c");
    CHECK(ui.data()["rows"][1]["name"] == "abc");
}

TEST_CASE("an edit under way never lands in another item") {
    Harness ui;
    ui.show(long_list);
    ui.write("/rows", rows(0, 3));
    ui.type("name", "ab", row_scope(0));
    ui.write("/rows", rows(1, 4));
    ui.type_more("c");
    CHECK(ui.data()["rows"] == rows(1, 4));
}

TEST_CASE("an item with no id is not mistaken for the one that takes its place") {
    Harness ui;
    ui.show(long_list, R"({"rows": [{"name": "Rogue"}, {"name": "Mage"}]})");
    ui.type("name", "Edited", row_scope(GENERATE(0, 1)));
    const Value sent = json(GENERATE(R"([{"name": "Knight"}, {"name": "Rogue"}, {"name": "Mage"}])",
                                     R"([{"name": "Rogue"}, {"name": "Knight"}, {"name": "Mage"}])",
                                     R"([{"name": "Monk"}, {"name": "Bard"}])"));
    ui.write("/rows", sent);
    ui.type_more("!");
    CHECK(ui.data()["rows"] == sent);
}

TEST_CASE("the user can type into what an item is known by") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "List", "children": {"componentId": "key", "path": "/rows"}},
      {"id": "key", "component": "TextField", "label": "", "value": {"path": "key"}}])",
            R"({"rows": [{"key": "a"}, {"key": "b"}]})");
    ui.type("key", "x", row_scope(0));
    ui.type_more("y");
    ui.type_more("z");
    CHECK(ui.data()["rows"][0]["key"] == "xyz");
}

TEST_CASE("a trigger with a link in it still opens its Modal") {
    Harness ui;
    ui.show(dialog_form);
    ui.show(R"json([{"id": "open", "component": "Text", "text": "[Terms](https://example.com)"}])json");
    ui.click("open");
    CHECK(ui.find("inside"));
}

TEST_CASE("Tab walks down a long list, past the rows that were in view") {
    Harness ui(scrolling());
    ui.show(long_list);
    ui.write("/rows", rows(0, 500));
    ui.click("name", row_scope(0));
    for (int i = 0; i < 40; ++i) ui.press(ImGuiKey_Tab);
    ui.type_more("here");
    CHECK(ui.data()["rows"][40]["name"] == "here");
    CHECK(ui.rect("name", row_scope(40)).max().y <= ui.stage().display.y);
}

TEST_CASE("in a bounded height the List gives way, and what follows it stays in view") {
    Harness ui({.settings = {.height = 300.0F}});
    ui.show(long_list);
    ui.write("/rows", rows(0, GENERATE(20, 2000)));
    CHECK(ui.rect("footer").max().y == 300);
}

TEST_CASE("a horizontal List scrolls to a far item") {
    Harness ui;
    const int count = GENERATE(30, 3000);
    ui.show(
        R"([{"id": "root", "component": "List", "direction": "horizontal", "children": {"componentId": "box", "path": "/rows"}},
      {"id": "box", "component": "CheckBox", "label": {"path": "id"}, "value": {"path": "on"}}])");
    ui.write("/rows", rows(0, count));
    ui.click("box", row_scope(count - 2));
    CHECK(ui.data()["rows"][count - 2]["on"] == true);
    CHECK(ui.view().instance_count < 40);
}

TEST_CASE("a placeholder holds the place of a child until it arrives") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Column", "children": ["late", "root"]}])");
    CHECK(ui.rect("late").height > 0);
    CHECK(ui.dump()["surfaces"][0]["root"]["children"].size() == 0);
    ui.show(R"([{"id": "late", "component": "CheckBox", "label": "Here", "value": {"path": "/on"}}])");
    ui.click("late");
    CHECK(ui.data()["on"] == true);
}

TEST_CASE("a host may delete the surface in answer to its action") {
    Harness ui;
    ui.show(dialog_form);
    const Subscription listening = ui.client().listen([&](const Outbound&) {
        ui.client().process(json(R"({"version": "v0.9", "deleteSurface": {"surfaceId": "s"}})"));
    });
    ui.click("open");
    CHECK(ui.client().state().surfaces.empty());
    ui.show(dialog_form);
    CHECK_FALSE(ui.find("inside"));
}

TEST_CASE("surfaces stand in the order of their creation, each with its own theme") {
    Harness ui;
    ui.send(R"(
{"version": "v0.9", "createSurface": {"surfaceId": "z", "catalogId": "basic", "theme": {"primaryColor": "#102030", "agentDisplayName": "Coach", "font": "Source Code Pro"}}}
{"version": "v0.9", "createSurface": {"surfaceId": "a", "catalogId": "basic"}}
{"version": "v0.9", "updateComponents": {"surfaceId": "a", "components": [{"id": "root", "component": "Card", "child": "second"}, {"id": "second", "component": "Divider"}]}}
{"version": "v0.9", "updateComponents": {"surfaceId": "z", "components": [{"id": "root", "component": "Card", "child": "first"}, {"id": "first", "component": "Divider"}]}}
)");
    CHECK(ui.rect("first").y < ui.rect("second").y);
    CHECK(ui.rect("root").y > 0);
    CHECK(ui.view().theme.accent == IM_COL32(0x10, 0x20, 0x30, 255));
    CHECK(ui.view().theme.font == ui.stage().gui().faces().mono);
    CHECK(detail::RendererAccess(ui.stage().renderer()).find("a")->theme.font == ImGui::GetIO().FontDefault);
}

TEST_CASE("a host's component sits in a Row, writes back, acts and draws its children") {
    Catalog catalog = basic_catalog().extend("studio");
    ImVec2 button;
    catalog.add("Counter", {number("count"), action("action"), child("child")}, [&](Node& node) {
        if (ImGui::Button("More")) {
            node.write("count", node.number("count") + 1);
            node.trigger();
        }
        button = ImGui::GetItemRectMin();
        node.children("child").draw_at_cursor();
    });
    Harness ui({.catalogs = {catalog}});
    ui.show(R"([{"id": "root", "component": "Row", "children": ["counter", "after"]},
      {"id": "counter", "component": "Counter", "count": {"path": "/n"}, "child": "box",
       "action": {"event": {"name": "counted", "context": {"n": {"path": "/n"}}}}},
      {"id": "box", "component": "CheckBox", "label": "A long label inside", "value": {"path": "/on"}},
      {"id": "after", "component": "Text", "text": "After"}])",
            R"({"n": 1})");
    ui.frame();
    CHECK(ui.rect("after").x >= ui.rect("box").max().x);
    CHECK(ui.rect("counter").max().y >= ui.rect("box").max().y);
    ui.click_at({button.x + 3, button.y + 3});
    ui.click("box");
    CHECK(ui.data() == json(R"({"n": 2, "on": true})"));
    REQUIRE(ui.actions().size() == 1);
    CHECK(ui.actions()[0].context["n"] == 2);
}

TEST_CASE("a long text that a template repeats counts toward the limit, also when it comes later") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Row", "children": {"componentId": "text", "path": "/rows"}},
      {"id": "text", "component": "Text", "text": {"call": "formatString", "args": {"value": "${/text}"}}}])");
    ui.write("/rows", rows(0, 2000));
    REQUIRE_FALSE(ui.has_problem("frame_instances"));
    ui.write("/text", std::string(std::size_t{4} << 20U, ' '));
    CHECK(ui.has_problem("frame_instances"));
    CHECK(ui.view().root->groups[0]->children.size() < 20);
    ui.write("/text", "short");
    CHECK(ui.find("text", row_scope(1999)));
}

TEST_CASE("a tree that doubles at each level stops at the limit, and says so") {
    Value components = json(R"([{"id": "root", "component": "Card", "child": "0"}])");
    for (int i = 0; i < 40; ++i) {
        const std::string next = std::to_string(i + 1);
        components.push(Value::object(
            {{"id", std::to_string(i)}, {"component", "Column"}, {"children", Value::array({next, next})}}));
    }
    Harness ui;
    ui.show(components.json());
    CHECK(ui.has_problem("frame_instances"));
    CHECK(ui.view().instance_count == Limits().frame_instances);
}

}  // namespace ima2ui::test
