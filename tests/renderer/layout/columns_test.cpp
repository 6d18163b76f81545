// The Rows of a template as a table.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view asset_rows = R"([
    {"id": "root", "component": "List", "children": {"componentId": "row", "path": "/rows"}},
    {"id": "row", "component": "Row", "children": ["icon", "name", "size", "fix"]},
    {"id": "icon", "component": "Icon", "name": "folder"},
    {"id": "name", "component": "Text", "text": {"path": "name"}},
    {"id": "size", "component": "Text", "text": {"path": "size"}},
    {"id": "fix", "component": "CheckBox", "label": "Compress", "value": false}])";

}  // namespace

TEST_CASE("the Rows of a template line up and wrap all together, and an icon stays with its text") {
    int wrapped = 0;
    for (int width = 160; width <= 480; width += 20) {
        CAPTURE(width);
        Harness ui({.settings = {.width = static_cast<float>(width)}});
        ui.show(asset_rows, R"({"rows": [{"name": "Sky", "size": "2"}, {"name": "Lighthouse", "size": "1,024.5"}]})");
        const auto wraps = [&](const char* row) { return ui.rect("fix", row).y >= ui.rect("name", row).max().y; };
        for (const char* cell : {"name", "size", "fix"})
            CHECK(ui.rect(cell, "/rows/0").x == ui.rect(cell, "/rows/1").x);
        CHECK(wraps("/rows/0") == wraps("/rows/1"));
        CHECK(ui.rect("name", "/rows/1").x > ui.rect("icon", "/rows/1").x);
        wrapped += wraps("/rows/0") ? 1 : 0;
    }
    CHECK((wrapped > 0 && wrapped < 17));
}

TEST_CASE("the columns of a long list line up, and do not move as it scrolls") {
    Harness ui({.settings = {.height = 300}});
    ui.show(asset_rows);
    Value rows = Value::array();
    for (int i = 0; i < 5000; ++i)
        rows.push(Value::object({{"name", i % 50 < 25 ? "Sky" : "Lighthouse"}, {"size", i}}));
    ui.write("/rows", rows);
    ui.frame();
    const float size = ui.rect("size").x;
    const float fix = ui.rect("fix").x;
    ui.move_mouse({200, 150});
    for (int turn = 0; turn < 30; ++turn) {
        ui.wheel(5);
        REQUIRE(ui.rect("size").x == size);
        REQUIRE(ui.rect("fix").x == fix);
    }
    CHECK_FALSE(ui.find("row", "/rows/20"));
}

}  // namespace ima2ui::test
