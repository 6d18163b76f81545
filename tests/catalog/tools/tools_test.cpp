#include <catch2/catch_test_macros.hpp>
#include <ima2ui/tools_catalog.hpp>
#include <ima2ui/tools_definition.hpp>

#include <random>

#include "catalog/views/data/scale.hpp"
#include "catalog/views/data/values.hpp"
#include "tests/catalog/tools/support.hpp"

namespace ima2ui::test {
namespace {

std::string table(const std::string& more) {
    return R"([{"id":"root","component":"Table","rows":{"path":"/rows"},"value":{"path":"/picked"},
        "columns":[{"key":"name"},{"key":"size"}],"sortBy":{"path":"/sort"},"filter":{"path":"/find"},
        "action":{"event":{"name":"pick","context":{"keys":{"path":"/picked"}}}},)" +
           more + "}]";
}

constexpr std::string_view rocks = R"({"rows":[{"id":"a","name":"rock10","size":5},{"id":"b","name":"Rock2","size":30},
    {"id":"c","name":"tree"},{"id":"d","name":"rock1","size":4}]})";

Value numbered_rows(int from, int to) {
    Value rows = Value::array();
    for (int i = from; i < to; ++i)
        rows.push(Value::object({{"id", i}, {"name", "asset " + std::to_string(i)}, {"size", i}}));
    return rows;
}

}  // namespace

TEST_CASE("a table sorts by the header that is clicked, and all of it can be picked in that order") {
    Tools ui;
    ui.show(table(R"("selection":"multiple")"), rocks);
    const auto order = [&] {
        ui.write("/picked", Value::array());
        ui.click_at(ui.row_point(-1, 0.04F));
        return ui.data()["picked"];
    };
    ui.click_at(ui.row_point(-1, 0.3F));
    CHECK(ui.data()["sort"] == "name");
    CHECK(order() == json(R"(["d","b","a","c"])"));
    ui.click_at(ui.row_point(-1, 0.95F));
    CHECK(order() == json(R"(["d","a","b","c"])"));
    ui.click_at(ui.row_point(-1, 0.95F));
    CHECK(ui.data()["sort"] == "-size");
    CHECK(order() == json(R"(["b","a","d","c"])"));
    ui.click_at(ui.row_point(-1, 0.95F));
    CHECK(order() == json(R"(["a","b","c","d"])"));
}

TEST_CASE("a table sorts, finds and picks integers that differ only in their last digit") {
    Tools ui;
    ui.show(table(R"("selection":"multiple")"), R"({"sort":"size","rows":[
        {"id":18446744073709551611,"size":9007199254740993},{"id":18446744073709551612,"size":9007199254740992}]})");
    ui.click_at(ui.row_point(-1, 0.04F));
    CHECK(ui.data()["picked"].json() == "[18446744073709551612,18446744073709551611]");
    ui.write("/picked", Value::array());
    ui.write("/find", "9007199254740993");
    ui.click_at(ui.row_point(0));
    CHECK(ui.actions().back().context["keys"].json() == "[18446744073709551611]");
}

TEST_CASE("rows are picked singly and in ranges, and a filter keeps what it hides picked") {
    Tools ui;
    ui.show(table(R"("selection":"multiple")"), rocks);
    ui.click("root", "", 1);
    CHECK(ui.actions().back().context["keys"] == json(R"(["b"])"));
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, true);
    ui.click("root", "", 3);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, false);
    CHECK(ui.data()["picked"] == json(R"(["b","c","d"])"));
    ui.write("/find", "ROCK");
    ui.click("root", "", 2);
    CHECK(ui.data()["picked"] == json(R"(["b","c"])"));
    CHECK(ui.actions().size() == 3);
}

TEST_CASE("a long table draws what is in view, and stays on its row while others arrive above it") {
    Tools ui;
    ui.show(table(R"("selection":"single")"), R"({"sort":"-size"})");
    ui.write("/rows", numbered_rows(0, 50'000));
    CHECK(ui.vertices() < 3000);
    ui.move_mouse(ui.row_point(2));
    ui.wheel(30);
    ui.click_at(ui.row_point(2));
    const Value picked = ui.data()["picked"];
    CHECK(picked[0].number() < 49'950);

    ui.write("/picked", Value::array());
    ui.write("/rows", numbered_rows(0, 50'700));
    ui.click_at(ui.row_point(2));
    CHECK(ui.data()["picked"] == picked);
}

TEST_CASE("a gamepad enters a long table, walks past the rows in view and picks one") {
    Tools ui;
    ui.show(table(R"("selection":"single","visibleRows":4)"));
    ui.write("/rows", numbered_rows(0, 100));
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasGamepad;
    ui.press(ImGuiKey_GamepadDpadDown);
    ui.press(ImGuiKey_GamepadDpadDown);
    ui.press(ImGuiKey_GamepadFaceDown);
    for (int i = 0; i < 9; ++i) ui.press(ImGuiKey_GamepadDpadDown);
    ui.press(ImGuiKey_GamepadFaceDown);
    CHECK(ui.data()["picked"] == json("[9]"));
}

TEST_CASE("a tree opens, and gives the id or the path of what is picked") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Tree","value":{"path":"/picked"},"action":{"event":{"name":"pick"}},
        "items":[{"label":"Props","children":[{"label":"Crate"},{"id":7,"label":"Barrel"}]},{"label":"Lights"}]}])");
    const Rect closed = ui.rect("root");
    ui.click("root", "", 1);
    CHECK(ui.data()["picked"] == "Lights");
    ui.click_at({closed.x + 14, closed.y + 16});
    CHECK(ui.rect("root").height > closed.height * 1.5F);
    ui.click("root", "", 1);
    CHECK(ui.data()["picked"] == "Props/Crate");
    ui.click("root", "", 2);
    CHECK(ui.data()["picked"] == 7);
    CHECK(ui.actions().size() == 3);
}

TEST_CASE("a section folds, by the user or by the agent, and a step finds what is inside") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Section","title":"More","open":{"path":"/open"},"child":"agree"},
        {"id":"agree","component":"CheckBox","label":"Agree","value":{"path":"/agrees"}}])");
    CHECK(ui.find("agree"));
    ui.click("root");
    CHECK(ui.data()["open"] == false);
    CHECK_FALSE(ui.find("agree"));
    ui.click("agree");
    CHECK(ui.data()["agrees"] == true);
    ui.write("/open", false);
    CHECK_FALSE(ui.find("agree"));
}

TEST_CASE("a log follows its newest line until the user scrolls away") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Log","lines":{"path":"/lines"}}])", R"({"lines":[]})");
    int count = 0;
    const auto add = [&](const char* level) {
        ui.write("/lines/" + std::to_string(count++), Value::object({{"text", "line"}, {"level", level}}));
    };
    const auto shows_error = [&] { return drawn_in(ui.view().theme.error).has_value(); };
    while (count < 60) add("info");
    add("error");
    CHECK(shows_error());
    while (count < 80) add("info");
    ui.move_mouse(ui.rect("root").center());
    ui.wheel(-8);
    add("error");
    CHECK_FALSE(shows_error());
    ui.wheel(100);
    while (count < 100) add("info");
    add("error");
    CHECK(shows_error());
}

TEST_CASE("a colour is written back in the form in which it came") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"ColorEdit","value":{"path":"/tint"}}])", R"({"tint":"#102030"})");
    ui.type("root", "#f80");
    CHECK(ui.data()["tint"] == "#FF8800");
    ui.type("root", "orange");
    CHECK(ui.data()["tint"] == "#FF8800");
    ui.write("/tint", json("[0,0,1,0.5]"));
    ui.type("root", "#FF3300");
    CHECK(ui.data()["tint"] == json("[1,0.2,0,0.5]"));

    const ImVec2 swatch(ui.rect("root").x + 10, ui.rect("root").y + 10);
    ui.click_at(swatch);
    ui.click_at({swatch.x + 90, swatch.y + 90});
    CHECK(ui.data()["tint"][0].number() < 0.9);
    CHECK(ui.data()["tint"][3] == 0.5);
}

TEST_CASE("a vector's part is dragged in steps, within its range, and the rest stays") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"VectorField","value":{"path":"/at"},"step":0.1,"max":9}])",
            R"({"at":[1.234,0.1,3]})");
    ui.drag(ui.rect("root").center(), {22, 0});
    CHECK(ui.data()["at"] == json("[1.234,2.3,3]"));
    ui.frame(30);
    ui.write("/at", json(R"({"x":1,"y":2,"z":3,"space":"world"})"));
    ui.drag(ui.rect("root").center(), {200, 0});
    CHECK(ui.data()["at"] == json(R"({"x":1,"y":9,"z":3,"space":"world"})"));
}

TEST_CASE("a plot of many values draws few, and loses no spike") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Plot","min":0,"max":10,"series":[{"values":{"path":"/values"}}]}])");
    Value values = Value::array();
    for (int i = 0; i < 100'000; ++i) values.push(1);
    ui.write("/values", values);
    CHECK(ui.vertices() < 8000);
    const std::size_t flat = ui.picture();
    ui.frame();
    CHECK(ui.picture() == flat);
    ui.write("/values/54321", 9);
    CHECK(ui.picture() != flat);
}

TEST_CASE("an axis covers its data with a few ticks that differ, at any magnitude") {
    std::mt19937 random(1);
    const auto number = [&] {
        return std::uniform_real_distribution(-1.0, 1.0)(random) *
               std::pow(10, std::uniform_int_distribution(-30, 30)(random));
    };
    for (int i = 0; i < 500; ++i) {
        views::Extent data;
        data.add(number());
        data.add(i % 5 == 0 ? data.low : data.low + number());
        const views::Scale scale(data, {}, {}, 4);
        const std::vector<double> ticks = scale.ticks();
        CAPTURE(data.low, data.high);
        REQUIRE((scale.low() <= data.low + scale.step() * 1e-3 && data.high - scale.step() * 1e-3 <= scale.high()));
        REQUIRE((ticks.size() >= 2 && ticks.size() <= 7));
        REQUIRE(scale.tick_text(ticks[0]) != scale.tick_text(ticks[1]));
    }
    const std::vector<double> samples{0, 0.3, 0.29, 1, 7};
    CHECK(views::count_into_bins(samples, views::Scale({}, 0, 1, 10), 10) ==
          std::vector<double>{1, 0, 1, 1, 0, 0, 0, 0, 0, 2});
    CHECK(views::number_text(1234567.8) == "1234568");
    CHECK(views::number_text(0.1 + 0.2) == "0.3");
}

TEST_CASE("no data, at any width, makes a tool draw outside of numbers") {
    const Value odd =
        json(R"([null,true,-1e308,1e308,0,"","%s ##x\n",[],[[]],[1e308,-1e308],[5,5],[null,"a",{}],{"x":"y"},
        [{"name":{"a":1},"size":1e308,"label":[],"children":{"a":1},"text":7}]])");
    for (const float width : {20.0F, 250.0F}) {
        Tools ui({.width = width, .height = 4000});
        ui.show(R"([{"id":"root","component":"Column",
             "children":["a","b","c","d","e","f","g","h","i","j","k","l","m","n","o","p","q","r","s","t","u"]},
            {"id":"a","component":"Table","columns":[{"key":"name","toneKey":"size"},{"key":"size","decimals":15}],
             "rows":{"path":"/v"},"value":{"path":"/v"},"selection":"multiple","sortBy":"size"},
            {"id":"b","component":"Plot","series":[{"values":{"path":"/v"}}],"labels":{"path":"/v"},"max":{"path":"/v"}},
            {"id":"c","component":"Plot","variant":"bar","series":[{"values":{"path":"/v"}},{"values":[1]}],"min":{"path":"/v"}},
            {"id":"d","component":"Plot","variant":"histogram","series":[{"values":{"path":"/v"}}]},
            {"id":"e","component":"Tree","items":{"path":"/v"},"value":{"path":"/v"}},
            {"id":"f","component":"Log","lines":{"path":"/v"}},
            {"id":"g","component":"ProgressBar","value":{"path":"/v"},"max":{"path":"/v"},"label":{"path":"/v"}},
            {"id":"h","component":"Badge","text":{"path":"/v"},"tone":{"path":"/v"}},
            {"id":"i","component":"ColorEdit","value":{"path":"/v"}},
            {"id":"j","component":"VectorField","value":{"path":"/v"},"min":1e308,"max":-1e308,"step":0},
            {"id":"k","component":"Section","title":{"path":"/v"},"open":{"path":"/v"},"child":"h"},
            {"id":"l","component":"Label","text":{"path":"/v"},"label":{"path":"/v"},"overflow":"middle"},
            {"id":"m","component":"Select","value":{"path":"/v"},"options":{"path":"/v"}},
            {"id":"n","component":"AssetField","value":{"path":"/v"},"options":{"path":"/v"},"kind":{"path":"/v"}},
            {"id":"o","component":"Grid","children":{"componentId":"h","path":"/v"},"slots":{"path":"/v"},"visibleRows":1},
            {"id":"p","component":"Layers","base":"l","children":["pin"],"bounds":{"path":"/v"}},
            {"id":"pin","component":"Pin","x":{"path":"/v"},"y":0,"width":{"path":"/v"},"label":{"path":"/v"}},
            {"id":"q","component":"Code","text":{"path":"/v"},"before":"a","marks":{"path":"/v"},"firstLine":{"path":"/v"}},
            {"id":"r","component":"Graph","nodes":{"path":"/v"},"edges":{"path":"/v"},"value":{"path":"/v"}},
            {"id":"s","component":"Timeline","items":{"path":"/v"},"marks":{"path":"/v"},"playhead":{"path":"/v"}},
            {"id":"t","component":"Curve","value":{"path":"/v"},"xMin":{"path":"/v"},"max":{"path":"/v"}},
            {"id":"u","component":"Plot","variant":"horizontalBar","series":[{"values":{"path":"/v"}}],"thresholds":{"path":"/v"}}])");
        for (const Value& value : odd.items()) {
            CAPTURE(width, value);
            ui.write("/v", value);
            ui.move_mouse(ui.rect(value.size() == 2 ? "d" : "b").center());
            bool is_finite = true;
            for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
                for (const ImDrawVert& vertex : list->VtxBuffer)
                    is_finite &= std::isfinite(vertex.pos.x + vertex.pos.y);
            }
            CHECK(is_finite);
            CHECK(ui.data()["v"] == value);
        }
        CHECK(ui.has_problem("'rows' shows nothing"));
    }
}

TEST_CASE("the exported schema accepts the tools samples, strictly") {
    const Result<CatalogDefinition> exported = CatalogDefinition::from_schema(tools_definition().schema(Dialect::v0_9));
    REQUIRE(exported);
    CHECK(exported->components().size() == 35);
    for (const std::string name : {"frame-profile", "texture-budget", "light-rig"}) {
        for (const CatalogDefinition& catalog : {*exported, tools_definition()}) {
            Client client({.catalogs = {catalog}, .strict = true});
            const ProcessResult result = client.process(read_file(project_path("samples/streams/" + name + ".jsonl")));
            for (const Diagnostic& issue : result.issues) FAIL_CHECK(name + ": " + issue.message);
            CHECK(client.state().surfaces.size() == 1);
        }
    }
}

TEST_CASE("a vector's part takes one typed number within its range, and nothing else") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"VectorField","value":{"path":"/at"},"min":-9}])", R"({"at":[1,2,3]})");
    const auto failed_checks = [&] { return ui.dump()["surfaces"][0]["root"]["failedChecks"].size(); };
    ui.type("root", "1,000");
    CHECK(ui.data()["at"] == json("[1000,2,3]"));
    ui.press(ImGuiKey_Tab);
    ui.type_more("−0.0005");
    CHECK(ui.data()["at"] == json("[1000,-0.0005,3]"));
    ui.press(ImGuiKey_Tab);
    for (const char* key : {"4", ",", "5"}) ui.type_more(key);
    ui.press(ImGuiKey_Enter);
    CHECK(ui.data()["at"] == json("[1000,-0.0005,3]"));
    CHECK(failed_checks() == 1);
    ui.type("root", "-10");
    CHECK(ui.data()["at"][0] == 1000);
    CHECK(failed_checks() == 1);
    ui.type("root", "9007199254740993");
    CHECK(ui.data()["at"][0].json() == "9007199254740993");
    CHECK(failed_checks() == 0);
}

TEST_CASE("a vector shows the digits that a number has beyond its step") {
    CHECK(views::padded_number_text(0.0005, 2) == "0.0005");
    CHECK(views::padded_number_text(1.5, 2) == "1.50");
    CHECK(views::padded_number_text(0.3F, 2) == "0.30");
    CHECK(views::padded_number_text(-1e-12, 2) == "-1e-12");
    CHECK(views::padded_number_text(json("9007199254740993"), 2) == "9007199254740993");
    Tools ui;
    ui.show(R"([{"id":"root","component":"VectorField","value":{"path":"/at"}}])", R"({"at":0})");
    ui.frame();
    const std::size_t zero = ui.picture();
    ui.write("/at", 0.0005);
    CHECK(ui.picture() != zero);
}

}  // namespace ima2ui::test
