#include <catch2/catch_test_macros.hpp>

#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view name_form = R"([
  {"id": "root", "component": "Column", "children": ["name", "other", "save"]},
  {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"},
   "checks": [{"condition": {"call": "length", "args": {"value": {"path": "/name"}, "min": 3}}, "message": "Too short"}]},
  {"id": "other", "component": "TextField", "label": "Other", "value": {"path": "/other"}},
  {"id": "save", "component": "Button", "child": "label",
   "checks": [{"condition": {"call": "required", "args": {"value": {"path": "/name"}}}, "message": "Name it"}],
   "action": {"event": {"name": "save", "context": {"name": {"path": "/name"}}}}},
  {"id": "label", "component": "Text", "text": "Save"}])";

/// One input as the root, bound to /v.
void show_input(Harness& ui, const std::string& properties, const std::string& value) {
    ui.show(R"([{"id": "root", "value": {"path": "/v"}, )" + properties + "}]", R"({"v": )" + value + "}");
}

const std::string three_options =
    R"("component": "ChoicePicker", "options": [{"label": "Fire", "value": "f"}, {"label": "Ice", "value": "i"},
    {"label": "Wildfire", "value": "w"}])";

}  // namespace

TEST_CASE("an action carries the text just typed") {
    Harness ui;
    ui.show(name_form);
    ui.type("name", "Zoë ##1 100%s");
    ui.click("save");
    REQUIRE(ui.actions().size() == 1);
    CHECK(ui.actions()[0].source_component_id == "save");
    CHECK(ui.actions()[0].context["name"] == "Zoë ##1 100%s");
}

TEST_CASE("a button does nothing while its check fails") {
    Harness ui;
    ui.show(name_form);
    ui.click("save");
    CHECK(ui.actions().empty());
}

TEST_CASE("a failing check shows under an empty input only once it has been touched") {
    Harness ui;
    ui.show(name_form, R"({"name": ""})");
    const float untouched = ui.rect("name").height;
    CHECK(untouched == ui.rect("other").height);
    ui.type("name", "Ad");
    CHECK(ui.rect("name").height > untouched);
    ui.type_more("a");
    CHECK(ui.rect("name").height == untouched);
}

TEST_CASE("drawing, pointing and focusing write nothing") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Column", "children": ["a", "b", "c", "d", "e"]},
      {"id": "a", "component": "TextField", "label": "a", "value": {"path": "/a"}},
      {"id": "b", "component": "Slider", "max": 1, "value": {"path": "/b"}},
      {"id": "c", "component": "CheckBox", "label": "c", "value": {"path": "/c"}},
      {"id": "d", "component": "DateTimeInput", "enableDate": true, "value": {"path": "/d"}},
      {"id": "e", "component": "ChoicePicker", "options": [{"label": "x", "value": "x"}], "value": {"path": "/e"}}])",
            R"({"a": 12, "b": 7.123456789, "d": "soon", "e": "y"})");
    const Value before = ui.data();
    ui.click("a");
    for (int i = 0; i < 6; ++i) ui.press(ImGuiKey_Tab);
    for (const char* id : {"b", "c", "d", "e"}) ui.move_mouse(ui.rect(id).center());
    ui.click("d");
    CHECK(ui.data().same(before));
}

TEST_CASE("an agent's write to a focused field wins over ImGui's copies of the old text") {
    Harness ui;
    ui.show(name_form, R"({"name": "first"})");
    ui.type("name", "mine");
    SECTION("typing goes on from it") {
        ui.write("/name", "theirs");
        ui.type_more("!");
        CHECK(ui.data()["name"] == "theirs!");
    }
    SECTION("Escape goes back to it") {
        ui.write("/name", "theirs");
        ui.type_more("!");
        ui.press(ImGuiKey_Escape);
        CHECK(ui.data()["name"] == "theirs");
    }
    SECTION("it arrives just as the focus leaves") {
        ui.move_mouse(ui.rect("other").center());
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
        ui.frame();
        ui.write("/name", "theirs");
        ui.hold_mouse(false);
        CHECK(ui.data()["name"] == "theirs");
    }
}

TEST_CASE("Escape's return to the earlier text reaches the model") {
    Harness ui;
    ui.show(name_form, R"({"name": "first"})");
    ui.type("name", "second");
    ui.press(ImGuiKey_Escape);
    CHECK(ui.data()["name"] == "first");
}

TEST_CASE("typing goes on while the agent sends the form again, rearranged") {
    Harness ui;
    ui.show(name_form);
    ui.type("name", "Ma");
    ui.show(name_form);
    ui.show(R"([{"id": "root", "component": "Column", "children": ["save", "other", "name"]}])");
    ui.type_more("rsh");
    CHECK(ui.data() == json(R"({"name": "Marsh"})"));
}

TEST_CASE("a field without a binding keeps its text until the agent sends another") {
    Harness ui;
    const auto show = [&](const std::string& value) {
        ui.show(R"([{"id": "root", "component": "TextField", "label": "a", "value": ")" + value + "\"}]");
    };
    const auto shown = [&] { return Node(ui.view(), *ui.view().root).value("value"); };
    show("one");
    ui.type("root", "mine");
    show("one");
    CHECK(shown() == "mine");
    show("two");
    show("one");
    CHECK(shown() == "one");
    CHECK(ui.data().size() == 0);

    ui.show(R"([{"id": "root", "component": "TextField", "label": "a"}])");
    ui.type("root", "mine");
    ui.show(R"([{"id": "root", "component": "TextField", "label": "a", "value": {"path": "/nothing"}}])");
    CHECK_FALSE(shown().is_defined());
}

TEST_CASE("typing into what takes no text is a step that fails") {
    Harness ui;
    show_input(ui, R"("component": "Slider", "max": 100)", "3");
    ui.send(R"({"type": "root", "text": "7"})");
    CHECK(ui.has_problem("takes no typing"));
    CHECK(ui.data()["v"] == 3);
}

TEST_CASE("a calendar whose bounds lie at the edge of time opens") {
    Harness ui;
    show_input(
        ui,
        R"("component": "DateTimeInput", "enableDate": true, "min": "0000-01-01T00:00:00+14:00", "max": "0000-01-01T00:00:00+14:00")",
        R"("10:00:00Z")");
    ui.click("root");
    CHECK(ui.rect("root").height > 100);
}

TEST_CASE("a number field keeps the type that the model has") {
    Harness ui;
    const std::string field = R"("component": "TextField", "label": "n", "variant": "number")";
    SECTION("a number") {
        show_input(ui, field, "3");
        ui.type("root", "1.");
        ui.type_more("0");
        ui.type_more("5");
        CHECK(ui.data()["v"] == 1.05);
    }
    SECTION("a string") {
        show_input(ui, field, R"("3")");
        ui.type("root", "007");
        CHECK(ui.data()["v"] == "007");
    }
}

TEST_CASE("long text takes several lines, and an emptied field stores the empty string") {
    Harness ui;
    show_input(ui, R"("component": "TextField", "label": "n", "variant": "longText")", R"("old")");
    ui.type("root", "one");
    ui.press(ImGuiKey_Enter);
    ui.type_more("two");
    CHECK(ui.data()["v"] == "one\ntwo");
    ui.type("root", "");
    CHECK(ui.data()["v"] == "");
}

TEST_CASE("text that breaks validationRegexp gets a message") {
    Harness ui;
    show_input(ui, R"("component": "TextField", "label": "Code", "validationRegexp": "^[0-9]+$")", R"("")");
    ui.type("root", "12");
    const float valid = ui.rect("root").height;
    ui.type_more("x");
    CHECK(ui.rect("root").height > valid);
    CHECK(ui.data()["v"] == "12x");
}

TEST_CASE("a slider stores round numbers all along its track") {
    Harness ui;
    show_input(ui, R"("component": "Slider", "max": 1)", "0");
    const Rect box = ui.rect("root");
    ui.move_mouse({box.x + 4, box.center().y});
    ui.hold_mouse(true);
    CHECK(ui.data()["v"] == 0);
    bool has_met_three_tenths = false;
    for (int x = 0; x < static_cast<int>(box.width); x += 2) {
        ui.move_mouse({box.x + static_cast<float>(x), box.center().y});
        REQUIRE(ui.data()["v"].json().size() <= 4);
        has_met_three_tenths = has_met_three_tenths || ui.data()["v"].json() == "0.3";
    }
    CHECK(has_met_three_tenths);
    CHECK(ui.data()["v"] == 1);
}

TEST_CASE("keys move a slider by its steps") {
    Harness ui;
    show_input(ui, R"("component": "Slider", "min": 1, "max": 2, "steps": 5)", "1.2");
    ui.press(ImGuiKey_Tab);
    ui.press(ImGuiKey_Space);
    ui.press(ImGuiKey_RightArrow);
    ui.press(ImGuiKey_RightArrow);
    CHECK(ui.data()["v"].json() == "1.6");
}

TEST_CASE("a slider of a huge, empty or reversed range stays within it") {
    for (const auto& [min, max] : {std::pair(-1.7e308, 1.7e308), {5.0, 5.0}, {9.0, 1.0}, {0.0, 5e-324}}) {
        Harness ui;
        show_input(ui, R"("component": "Slider", "min": )" + Value(min).json() + R"(, "max": )" + Value(max).json(),
                   Value(min).json());
        ui.click("root");
        CHECK(ui.data()["v"].number() >= min);
        CHECK(ui.data()["v"].number() <= std::max(min, max));
    }
}

TEST_CASE("radio buttons pick one option, and boxes and chips several") {
    Harness ui;
    SECTION("one") {
        show_input(ui, three_options, R"(["f"])");
        ui.click("root", "", 1);
        ui.click("root", "", 1);
        CHECK(ui.data()["v"] == json(R"(["i"])"));
    }
    SECTION("several, beside one that is not on offer") {
        show_input(ui, three_options + R"(, "variant": "multipleSelection", "displayStyle": "chips")", R"(["x", "f"])");
        ui.click("root", "", 2);
        ui.click("root", "", 0);
        CHECK(ui.data()["v"] == json(R"(["x", "w"])"));
    }
}

TEST_CASE("a filter narrows the options down, whatever the case") {
    Harness ui;
    show_input(ui, three_options + R"(, "filterable": true)", "[]");
    ui.click_at({50, 10});
    ui.type_more("FIRE");
    for (const ImGuiKey key : {ImGuiKey_Tab, ImGuiKey_Tab, ImGuiKey_Space}) ui.press(key);
    CHECK(ui.data() == json(R"({"v": ["w"]})"));
}

TEST_CASE("the calendar changes the day, within its bounds, and leaves the rest") {
    Harness ui;
    show_input(ui, R"("component": "DateTimeInput", "enableDate": true, "min": "2031-01-05", "max": "2031-01-20")",
               R"("2031-01-09T17:30:00+02:00")");
    const float folded = ui.rect("root").height;
    ui.click("root");
    ui.click("root", "", 4);
    ui.click("root", "", 21);
    CHECK(ui.data()["v"] == "2031-01-09T17:30:00+02:00");
    ui.click("root", "", 20);
    CHECK(ui.data()["v"] == "2031-01-20T17:30:00+02:00");
    CHECK(ui.rect("root").height == folded);
}

TEST_CASE("a time is picked by keys, and stops at its bound") {
    Harness ui;
    show_input(ui, R"("component": "DateTimeInput", "enableTime": true, "max": "10:15")", R"("08:30")");
    for (const ImGuiKey key : {ImGuiKey_Tab, ImGuiKey_Space, ImGuiKey_Tab, ImGuiKey_Space, ImGuiKey_RightArrow})
        ui.press(key);
    CHECK(ui.data()["v"] == "09:30");
    ui.press(ImGuiKey_RightArrow);
    CHECK(ui.data()["v"] == "10:15");
}

TEST_CASE("components whose ids and labels collide in ImGui's hashing stay apart") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Row", "children": ["a###x", "b###x"]},
      {"id": "a###x", "component": "CheckBox", "label": "On###same", "value": {"path": "/a"}},
      {"id": "b###x", "component": "CheckBox", "label": "On###same", "value": {"path": "/b"}}])");
    ui.click("b###x");
    CHECK(ui.data() == json(R"({"b": true})"));
}

TEST_CASE("a control inside a button takes its own clicks") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Button", "child": "box", "action": {"event": {"name": "outer"}}},
      {"id": "box", "component": "CheckBox", "label": "Inner", "value": {"path": "/on"}}])");
    ui.click("box");
    CHECK(ui.data()["on"] == true);
    CHECK(ui.actions().empty());
    ui.click("root");
    CHECK(ui.actions().size() == 1);
}

TEST_CASE("a gamepad walks a form and presses its button") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Column", "children": ["box", "go"]},
      {"id": "box", "component": "CheckBox", "label": "Ready", "value": {"path": "/on"}},
      {"id": "go", "component": "Button", "child": "t", "action": {"event": {"name": "go", "context": {"on": {"path": "/on"}}}}},
      {"id": "t", "component": "Text", "text": "Go"}])");
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasGamepad;
    for (const ImGuiKey key :
         {ImGuiKey_GamepadDpadUp, ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadFaceDown}) {
        ui.press(key);
    }
    REQUIRE(ui.actions().size() == 1);
    CHECK(ui.actions()[0].context["on"] == true);
}

}  // namespace ima2ui::test
