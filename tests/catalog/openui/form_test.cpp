#include <catch2/generators/catch_generators.hpp>

#include "tests/catalog/openui/library.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view regions = R"(
    $v = "eu"
    pick = Select("region", [SelectItem("as", "Asia"), SelectItem("eu", "Europe"), SelectItem("na", "America")], null, null, $v)
)";

constexpr std::string_view stock = R"(root = EditableTable("stock",
    [{type: "text", key: "name", header: "Name"}, {type: "number", key: "count", header: "Count"},
     {type: "select", key: "rarity", header: "Rarity", options: [{value: "c", label: "Common"}, {value: "r", label: "Rare"}]},
     {type: "date-single", key: "until", header: "Until"}], $rows)
    $rows = [{id: "a", values: ["Rope", 3, "c", "2027-03-01"]}, {id: "b", values: ["Lamp", 1, "c", "2027-03-02"]}])";
constexpr std::size_t reset_part = 8;
constexpr std::size_t save_part = 9;

const Value& saved_rows(const Action& action) {
    const Value& state = action.context["formState"]["stock"];
    return state.is_array() ? state : state["stock"];
}

}  // namespace

TEST_CASE("a Select drops its options down, and takes the one that is clicked") {
    Library ui("root = Stack([pick])" + std::string(regions));
    CHECK(Library::floating() == 0);
    ui.click("pick");
    CHECK(Library::floating() != 0);
    ui.click("pick", "", 2);
    CHECK(ui.data()["v"] == "na");
    CHECK(Library::floating() == 0);

    ui.click("pick");
    ui.click_at({200, 600});
    CHECK(Library::floating() == 0);
    CHECK(ui.data()["v"] == "na");
}

TEST_CASE("the keyboard opens a Select at its value, and goes on from the field") {
    Library ui("root = Stack([pick, Button(\"Next\")])" + std::string(regions));
    ui.keys({ImGuiKey_Tab, ImGuiKey_Enter, ImGuiKey_UpArrow, ImGuiKey_Enter});
    CHECK(ui.data()["v"] == "as");
    ui.keys({ImGuiKey_Enter, ImGuiKey_DownArrow, ImGuiKey_Escape});
    CHECK(ui.data()["v"] == "as");
    ui.keys({ImGuiKey_Tab, ImGuiKey_Enter});
    CHECK(ui.said() == "Next");
}

TEST_CASE("a long Select opens at the chosen option") {
    Library ui(R"(root = Select("level", @Each($levels, "n", SelectItem("l" + n, "Level " + n)), null, null, $v))");
    Value levels = Value::array();
    for (int i = 0; i < 3000; ++i) levels.push(i);
    ui.write("/levels", levels);
    ui.write("/v", "l2500");
    ui.click("root");
    ui.click("root", "", 2501);
    CHECK(ui.data()["v"] == "l2501");
}

TEST_CASE("Escape closes a Select before the Modal around it, and then sets the Modal's state") {
    Library ui(R"(root = Stack([open, Modal("Move", $shown, [pick])])
        open = Button("Move", Action([@Set($shown, true)]))
        $shown = false)" +
               std::string(regions));
    CHECK(!ui.find("pick"));
    ui.click("open");
    ui.click("pick");
    ui.press(ImGuiKey_Escape);
    CHECK(Library::floating() == 0);
    CHECK(ui.find("pick"));
    ui.press(ImGuiKey_Escape);
    CHECK(ui.data()["shown"] == false);
    CHECK(!ui.find("pick"));
}

TEST_CASE("a DatePicker gives a day, or two in their order") {
    Library ui(R"(root = Stack([one, two])
        one = DatePicker("one", "single", null, $one)
        two = DatePicker("two", "range", null, $two)
        $one = "2027-03-08T10:00:00Z"
        $two = {from: "2027-05-01", to: "2027-05-02"})");
    ui.click("one");
    ui.click("one", "", 21);
    CHECK(ui.data()["one"] == "2027-03-21");
    CHECK(Library::floating() == 0);
    ui.click("two");
    ui.click("two", "", 20);
    CHECK(Library::floating() != 0);
    ui.click("two", "", 11);
    CHECK(ui.data()["two"] == json(R"({"from": "2027-05-11", "to": "2027-05-20"})"));
    CHECK(Library::floating() == 0);
}

TEST_CASE("a Slider keeps to its steps and to the form of its value") {
    Library ui(R"(root = Stack([a, b])
        a = Slider("a", "discrete", 0, 1, 0.1, null, null, null, $a)
        b = Slider("b", "discrete", 0, 10, null, null, null, null, $b)
        $a = [0.2]
        $b = 5)");
    ui.keys({ImGuiKey_Tab, ImGuiKey_Space, ImGuiKey_RightArrow, ImGuiKey_Space});
    CHECK(ui.data()["a"] == json("[0.3]"));
    ui.click_at(ui.point_in("b", 0.01F));
    CHECK(ui.data()["b"] == 0);
}

TEST_CASE("the nearer grab of a range follows the mouse, and does not pass the other") {
    Library ui(R"(root = Slider("levels", "discrete", 0, 100, 10, null, null, null, $v)
        $v = [20, 60])");
    ui.drag(ui.point_in("root", 0.6F), ui.point_in("root", 0.99F));
    CHECK(ui.data()["v"] == json("[20, 100]"));
    ui.drag(ui.point_in("root", 0.7F), ui.point_in("root", 0));
    CHECK(ui.data()["v"] == json("[20, 20]"));
    ui.click_at(ui.point_in("root", 0.01F));
    CHECK(ui.data()["v"] == json("[0, 20]"));
    ui.keys({ImGuiKey_RightArrow, ImGuiKey_Space, ImGuiKey_RightArrow, ImGuiKey_RightArrow, ImGuiKey_Space});
    CHECK(ui.data()["v"] == json("[0, 40]"));
}

TEST_CASE("boxes and switches give true or false for each of their names") {
    const std::string group = GENERATE(
        R"(CheckBoxGroup("g", [CheckBoxItem("A", "", "a", true), second], null, $v)
           second = CheckBoxItem("B", "More", "b"))",
        R"(SwitchGroup("g", [SwitchItem("A", "", "a", true), second], "card", $v)
           second = SwitchItem("B", "More", "b"))");
    Library ui("root = " + group);
    ui.click("second");
    CHECK(ui.data()["v"] == json(R"({"a": true, "b": true})"));
    ui.keys({ImGuiKey_UpArrow, ImGuiKey_Space});
    CHECK(ui.data()["v"] == json(R"({"a": false, "b": true})"));
}

TEST_CASE("radio buttons, chips and option cards send what was picked, and not what is disabled") {
    Library ui(
        R"(root = Form("f", Buttons([send]), [FormControl("Team", team), FormControl("Maps", maps), FormControl("Goal", goal)])
        team = RadioGroup("team", [RadioItem("Red", "", "red"), RadioItem("Blue", "", "blue")], "red")
        maps = Chips("maps", "multiple", [ChipItem("a", "A"), ChipItem("b", "B"), ChipItem("c", "C", null, true)], null, ["a"])
        goal = OptionCards("goal", "single", [OptionCard("x", "X"), OptionCard("y", "Y")], null, "x")
        send = Button("Send"))");
    const auto sent = [&] {
        ui.click("send");
        return ui.actions().back().context["formState"]["f"];
    };
    ui.click("team", "", 1);
    for (const std::size_t chip : {1, 2, 0}) ui.click("maps", "", chip);
    ui.click("goal", "", 1);
    CHECK(sent() == json(R"({"team": "blue", "maps": ["b"], "goal": "y"})"));
    ui.click("team", "", 1);
    ui.click("goal", "", 1);
    CHECK(sent() == json(R"({"team": "blue", "maps": ["b"], "goal": ""})"));
}

TEST_CASE("a field's fault shows once it is left, or the form is refused") {
    Library ui(R"(root = Form("f", Buttons([send]), [FormControl("Mail", mail), FormControl("Notes", notes)])
        mail = Input("mail", null, "email", {email: true})
        notes = TextArea("notes", null, 2, {required: true})
        send = Button("Send"))");
    const float line = ui.rect("mail").height;
    const float area = ui.rect("notes").height;
    ui.type("mail", "ada@");
    CHECK(ui.rect("mail").height == line);
    ui.press(ImGuiKey_Tab);
    CHECK(ui.rect("mail").height > line);
    ui.type("mail", "ada@example.com");
    ui.click("send");
    CHECK(ui.actions().empty());
    CHECK(ui.rect("mail").height == line);
    CHECK(ui.rect("notes").height > area);
    ui.type("notes", "Two\nlines");
    ui.click("send");
    REQUIRE(ui.actions().size() == 1);
    CHECK(ui.actions()[0].context["formState"]["f"]["notes"] == "Two\nlines");
}

TEST_CASE("an IconButton says its name, to the agent and to the mouse") {
    Library ui(R"(root = Stack([bake])
        bake = IconButton("Bake lighting", Icon("sun"), null, "primary", "large", "circle"))");
    ui.click("bake");
    CHECK(ui.said() == "Bake lighting");
    ui.move_mouse(ui.point_in("bake", 0.02F));
    ui.frame(40);
    CHECK(Library::floating() != 0);
}

TEST_CASE("each kind of cell is edited in its own way, and the agent hears of it on saving") {
    Library ui(stock);
    const float height = ui.rect("root").height;
    ui.click("root", "", 4);
    ui.frame(2);
    ui.type_more("Lantern");
    ui.keys({ImGuiKey_Enter, ImGuiKey_RightArrow, ImGuiKey_Enter});
    ui.type_more("12");
    ui.press(ImGuiKey_Enter);
    ui.click("root", "", 2);
    ui.keys({ImGuiKey_DownArrow, ImGuiKey_Enter});
    CHECK(ui.actions().empty());
    CHECK(ui.rect("root").height > height);

    ui.click("root", "", 3);
    const Rect table = ui.rect("root");
    ui.click_at({table.max().x - 100, table.y + 190});
    ui.click("root", "", save_part);
    CHECK(ui.said() == "Save Changes");
    const Value rows = saved_rows(ui.actions().back());
    CHECK(rows[1] == json(R"({"id": "b", "values": ["Lantern", 12, "c", "2027-03-02"]})"));
    CHECK(rows[0]["values"][2] == "r");
    CHECK((rows[0]["values"][3].string().starts_with("2027-03-") && rows[0]["values"][3] != "2027-03-01"));
    CHECK(ui.rect("root").height == height);
}

TEST_CASE("Escape takes back a cell's change and Reset all of them, and a change follows its row") {
    Library ui(stock);
    const float height = ui.rect("root").height;
    const auto type_name = [&](ImGuiKey last) {
        ui.click("root", "", 0);
        ui.frame(2);
        ui.type_more("Chain");
        ui.press(last);
    };
    type_name(ImGuiKey_Escape);
    CHECK(ui.rect("root").height == height);
    type_name(ImGuiKey_Enter);
    ui.click("root", "", reset_part);
    CHECK(ui.rect("root").height == height);

    type_name(ImGuiKey_Enter);
    ui.write("/rows", json(R"([{"id": "b", "values": ["Lamp"]}, {"id": "a", "values": ["Rope", 4]}])"));
    ui.click("root", "", save_part);
    CHECK(saved_rows(ui.actions().back()) ==
          json(R"([{"id": "b", "values": ["Lamp"]}, {"id": "a", "values": ["Chain", 4]}])"));

    const float of_two_rows = ui.rect("root").height;
    ui.write("/rows", json(R"([{"id": "c", "values": ["Torch", 1]}])"));
    CHECK(ui.rect("root").height < of_two_rows);
}

}  // namespace ima2ui::test
