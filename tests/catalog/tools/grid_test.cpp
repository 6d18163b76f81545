// Grid, Layers, and components in a Table's cells.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/catalog/tools/support.hpp"

namespace ima2ui::test {
namespace {

struct Bag : Tools {
    explicit Bag(float width = 480) : Tools({.width = width}) {
        show(R"([{"id":"root","component":"Grid","children":{"componentId":"item","path":"/bag"},"columns":5,"slots":10,
                  "draggable":true,"value":{"path":"/picked"},"disabled":{"path":"/locked"},
                  "action":{"event":{"name":"moved"}}},
                 {"id":"item","component":"Label","text":{"path":"id"}}])",
             R"({"bag":[{"id":"axe"},{"id":"key"},null,{"id":"gem"}]})");
        frame();
    }

    void move(std::size_t from, std::size_t to) {
        drag(part(from).center(), {part(to).x - part(from).x, part(to).y - part(from).y});
    }

    std::string slots() {
        std::string names;
        for (const Value& item : data()["bag"].items()) names += item.is_null() ? "_ " : item["id"].text() + " ";
        return names;
    }
};

}  // namespace

TEST_CASE("an inventory stays five across at any width, with equal slots") {
    Bag ui(GENERATE(250.0F, 480.0F));
    CHECK(ui.part(4).y == ui.part(0).y);
    CHECK(ui.part(4).max().x <= ui.rect("root").max().x);
    CHECK(ui.part(5).x == ui.part(0).x);
    CHECK(ui.part(9).width == ui.part(0).width);
}

TEST_CASE("an item is dragged onto another or into an empty slot, and its selection goes with it") {
    Bag ui;
    ui.click("root", "", 0);
    ui.move(0, 1);
    CHECK(ui.slots() == "key axe _ gem ");
    CHECK(ui.actions().back().context == json(R"({"index":1,"from":0})"));
    ui.move(1, 6);
    CHECK(ui.slots() == "key _ _ gem _ _ axe ");
    CHECK(ui.data()["picked"] == "axe");
    ui.drag(ui.part(0).center(), {0, 400});
    ui.write("/locked", true);
    ui.move(0, 2);
    CHECK(ui.slots() == "key _ _ gem _ _ axe ");
}

TEST_CASE("keys and a gamepad pick an item up, and put it down or back") {
    const Buttons keys = GENERATE(keyboard, gamepad);
    Bag ui;
    ui.start_with(keys);
    ui.press_all({keys.accept, keys.right, keys.right, keys.accept});
    CHECK(ui.slots() == "_ key axe gem ");
    ui.press_all({keys.accept, keys.down, keys.cancel});
    CHECK(ui.slots() == "_ key axe gem ");
}

TEST_CASE("a long grid makes only the cells in view, and scrolls to the others") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Grid","children":{"componentId":"item","path":"/all"},"value":{"path":"/at"}},
                {"id":"item","component":"Label","text":{"path":""}}])");
    Value all = Value::array();
    for (int i = 0; i < 100'000; ++i) all.push(i);
    ui.write("/all", all);
    ui.move_mouse(ui.rect("root").center());
    for (int turn = 0; turn < 20; ++turn) ui.wheel(20);
    // One of these may fall between two cells.
    for (const float down : {40.0F, 55.0F}) ui.click_at({ui.rect("root").x + 30, ui.rect("root").y + down});
    CHECK(ui.data()["at"].number() > 1000);
    CHECK(ui.view().instance_count < 400);
}

TEST_CASE("pins follow their coordinates over a base, and one outside of it is reported") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Layers","base":"map","children":{"componentId":"pin","path":"/pins"},
                 "bounds":[-100,100,100,-100]},
                {"id":"map","component":"Image","url":"map.png","width":400,"height":200},
                {"id":"pin","component":"Pin","x":{"path":"x"},"y":{"path":"y"},
                 "action":{"event":{"name":"go","context":{"x":{"path":"x"}}}}}])",
            R"({"pins":[{"x":0,"y":0},{"x":50,"y":50}]})");
    const auto center = [&](const char* scope) { return ui.rect("pin", scope).center(); };
    CHECK(center("/pins/1").x > center("/pins/0").x + 90);
    CHECK(center("/pins/1").y < center("/pins/0").y - 45);
    ui.click("pin", "/pins/1");
    CHECK(ui.actions().back().context["x"] == 50);
    ui.write("/pins/1/x", -50);
    CHECK(center("/pins/1").x < center("/pins/0").x - 90);
    ui.write("/pins/1/x", 500);
    CHECK_FALSE(ui.find("pin", "/pins/1"));
    CHECK(ui.has_problem("must be numbers within 'bounds'"));
}

TEST_CASE("an input in a sorted table's cell writes to its own row") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Table","rows":{"path":"/rows"},"sortBy":"-key",
                 "columns":[{"key":"key"},{"key":"de","cell":{"componentId":"field","path":"/rows"}}]},
                {"id":"field","component":"TextField","value":{"path":"de"}}])",
            R"({"rows":[{"key":"a","de":""},{"key":"b","de":""}]})");
    ui.frame();
    CHECK(ui.rect("field", "/rows/1").y < ui.rect("field", "/rows/0").y);
    ui.click_at(ui.rect("field", "/rows/1").center());
    ui.type_more("Tür");
    CHECK(ui.data()["rows"] == json(R"([{"key":"a","de":""},{"key":"b","de":"Tür"}])"));
}

TEST_CASE("a row that is being typed in is sorted only when the edit has ended, and its action runs") {
    Tools ui;
    Value rows = Value::array();
    for (int i = 0; i < 100; ++i) rows.push(Value::object({{"de", "b" + std::to_string(i)}}));
    ui.show(R"([{"id":"root","component":"Table","rows":{"path":"/rows"},"sortBy":"de","disabled":{"path":"/locked"},
                 "columns":[{"key":"de","cell":{"componentId":"field","path":"/rows"}}]},
                {"id":"field","component":"TextField","value":{"path":"de"},"action":{"event":{"name":"edit"}}}])",
            Value::object({{"rows", rows}}).json());
    const auto type_in_first_row = [&] {
        ui.frame(30);
        ui.click_at(ui.row_point(0));
        ui.press(ImGuiMod_Ctrl | ImGuiKey_A);
        for (const char* letter : {"Z", "u", "g"}) ui.type_more(letter);
        ui.press(ImGuiKey_Enter);
    };
    type_in_first_row();
    CHECK(ui.data()["rows"][0]["de"] == "Zug");
    CHECK(ui.actions().size() == 1);
    type_in_first_row();
    CHECK(ui.data()["rows"][1]["de"] == "Zug");
    ui.write("/locked", true);
    type_in_first_row();
    CHECK(ui.data()["rows"][2]["de"] == "b2");
}

TEST_CASE("of two stacks with one id the clicked one is selected, and the host is told") {
    Bag ui;
    ui.write("/bag/3/id", "axe");
    ui.click("root", "", 3);
    CHECK(drawn_in(ui.view().theme.accent).value_or(Rect()).x > ui.part(2).max().x);
    CHECK(ui.has_problem("stands for more than one item"));
}

TEST_CASE("a table's cell wraps where it is asked to, and a log shows the whole of an error") {
    const std::string text = "error: no matching function for call to a function whose name and arguments go on and on";
    Tools ui({.width = 250});
    const auto growth = [&](const std::string& component) {
        ui.show(R"([{"id":"root",)" + component + "}]", R"({"all":[{"text":"ok","level":"error"}]})");
        const float before = ui.rect("root").height;
        ui.write("/all/0/text", text);
        ui.frame(2);
        return (ui.rect("root").height - before) / ui.view().theme.em;
    };
    CHECK(growth(R"("component":"Table","rows":{"path":"/all"},"columns":[{"key":"text"}])") == 0);
    CHECK(growth(R"("component":"Table","rows":{"path":"/all"},"columns":[{"key":"text","wrap":true}])") > 2);
    growth(R"("component":"Log","lines":{"path":"/all"})");
    CHECK(drawn_in(ui.view().theme.error).value_or(Rect()).height > 3 * ui.view().theme.em);
}

}  // namespace ima2ui::test
