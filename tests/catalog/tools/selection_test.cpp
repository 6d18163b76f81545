#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <ima2ui/tools_catalog.hpp>

#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view rock = R"({"asset": "rock", "mb": 1})";

/// A table whose rows have no key, with the second of them selected.
struct Assets : Harness {
    explicit Assets(const std::string& rows =
                        R"([{"asset": "sky", "mb": 2}, {"asset": "rock", "mb": 1}, {"asset": "oak", "mb": 1}])")
        : Harness({.catalogs = {tools_catalog()}}) {
        show(R"([{"id": "root", "component": "Column", "children": ["table", "fix"]},
            {"id": "table", "component": "Table", "rows": {"path": "/rows"}, "value": {"path": "/picked"},
             "columns": [{"key": "asset"}], "selection": "multiple"},
            {"id": "fix", "component": "Button", "child": "label",
             "action": {"event": {"name": "fix", "context": {"rows": {"path": "/picked"}}}}},
            {"id": "label", "component": "Text", "text": "Fix selected"}])",
             R"({"rows": )" + rows + "}");
        click("table", "", 1);
    }

    std::string fixed() {
        click("fix");
        return actions().back().context["rows"].json();
    }
};

}  // namespace

TEST_CASE("the selection stays with a row that has no key, or ends with it") {
    const std::vector<std::pair<std::string, const char*>> cases{
        {R"([{"asset": "rock", "mb": 1}, {"asset": "oak", "mb": 1}])", "[0]"},
        {R"([{"asset": "sky", "mb": 2}, {"asset": "oak", "mb": 1}])", "[]"},
        {R"([{"asset": "new"}, {"asset": "sky", "mb": 2}, )" + std::string(rock) + "]", "[2]"},
        {R"([{"asset": "oak", "mb": 3}, {"asset": "sky", "mb": 4}, {"asset": "rock", "mb": 5, "note": "big"}])", "[2]"},
        {R"([{"asset": "sky", "mb": 2}, {"asset": "elm", "mb": 1}, {"asset": "oak", "mb": 1}])", "[]"},
        {"[]", "[]"}};
    for (const auto& [rows, picked] : cases) {
        CAPTURE(rows);
        Assets ui;
        ui.write("/rows", json(rows));
        CHECK(ui.fixed() == picked);
        CHECK(ui.actions().size() == 1);
    }
}

TEST_CASE("the selection stays with its row while the table is scrolled far out of view") {
    Assets ui;
    if (GENERATE(false, true)) {
        // The selection is the agent's, in a table that the user has not touched.
        ui.show(R"([{"id": "root", "component": "Column", "children": ["fix"]}])");
    }
    Value children = Value::array({"table"});
    Value components = Value::array();
    for (int i = 0; i < 300; ++i) {
        children.push("line" + std::to_string(i));
        components.push(Value::object({{"id", "line" + std::to_string(i)}, {"component", "Text"}, {"text", "Line"}}));
    }
    children.push("fix");
    components.push(Value::object({{"id", "root"}, {"component", "Column"}, {"children", children}}));
    ui.show(components.json());
    CHECK(ui.fixed() == "[1]");
    ui.frame(3);
    ui.write("/rows", json("[" + std::string(rock) + R"(, {"asset": "oak", "mb": 1}])"));
    CHECK(ui.fixed() == "[0]");
}

TEST_CASE("a row that is edited in its place stays selected, and one that is removed there does not") {
    Assets ui;
    ui.write("/rows/1/asset", "boulder");
    CHECK(ui.fixed() == "[1]");
    ui.write("/rows/1", Value());
    CHECK(ui.fixed() == "[]");
}

TEST_CASE("rows that differ only in numbers are not taken for one another") {
    Assets ui(R"([{"kind": "hit", "at": 1}, {"kind": "hit", "at": 2}])");
    ui.write("/rows", json(R"([{"kind": "hit", "at": 2}, {"kind": "hit", "at": 3}])"));
    CHECK(ui.fixed() == "[0]");
    ui.write("/rows", json(R"([{"kind": "hit", "at": 3}, {"kind": "hit", "at": 4}])"));
    CHECK(ui.fixed() == "[]");
}

TEST_CASE("a selection that comes with new rows is left as it is") {
    Assets ui;
    ui.write("/", json(R"({"picked": [1], "rows": [{"asset": "rock", "mb": 1}, {"asset": "oak", "mb": 1}]})"));
    CHECK(ui.fixed() == "[1]");
}

TEST_CASE("a tree tells items of one label apart, and follows the selected one") {
    Harness ui({.catalogs = {tools_catalog()}});
    const auto crates = [](std::initializer_list<Value> details) {
        Value children = Value::array();
        for (const Value& detail : details) children.push(Value::object({{"label", "Crate"}, {"detail", detail}}));
        return Value::array({Value::object({{"label", "Props"}, {"expanded", true}, {"children", children}})});
    };
    ui.show(R"([{"id": "root", "component": "Tree", "items": {"path": "/items"}, "value": {"path": "/picked"}}])");
    ui.write("/items", crates({"red", "green", "blue"}));
    ui.click("root", "", 2);
    CHECK(ui.data()["picked"] == "Props/Crate (2)");
    ui.write("/items", crates({"green", "blue"}));
    CHECK(ui.data()["picked"] == "Props/Crate");
    ui.write("/items", crates({"blue"}));
    CHECK(ui.data()["picked"] == "");
}

TEST_CASE("the open tab stays open when one before it goes") {
    Harness ui;
    const auto show_tabs = [&](const std::string& first) {
        ui.show(R"([{"id": "root", "component": "Tabs", "tabs": [)" + first +
                R"({"title": "B", "child": "b"}, {"title": "C", "child": "c"}]},
            {"id": "a", "component": "Divider"}, {"id": "b", "component": "Divider"}, {"id": "c", "component": "Divider"}])");
    };
    show_tabs(R"({"title": "A", "child": "a"},)");
    ui.click("root", "", 1);
    show_tabs("");
    CHECK(ui.find("b"));
    CHECK_FALSE(ui.find("c"));
}

}  // namespace ima2ui::test
