// A long Table or Log looks only at the rows that have changed. It must show what a new one would.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <random>
#include <set>

#include "tests/catalog/tools/support.hpp"

namespace ima2ui::test {
namespace {

/// All are of one width, since columns never narrow. Few rank first, and those are the ones in view.
Value random_row(std::mt19937& random, int id) {
    const auto rank = random() % 30;
    return Value::object({{"id", id},
                          {"rank", static_cast<int>(10 + rank)},
                          {"text", (random() % 20 == 0 ? "rare " : "mere ") + std::to_string(1000 + id)}});
}

Value many_rows() {
    std::mt19937 random(5);
    Value rows = Value::array();
    for (int id = 0; id < 300; ++id) rows.push(random_row(random, id));
    return rows;
}

bool shows_what_a_new_one_would(Tools& live, const std::string& components) {
    live.frame(3);
    const std::size_t followed = live.picture();
    const std::string data = live.data().json();
    live.send(R"({"version": "v1.0", "deleteSurface": {"surfaceId": "s"}})");
    live.show(components, data);
    live.frame(3);
    return live.picture() == followed;
}

void follows_changes(const std::string& components) {
    std::mt19937 random(23);
    const Value rows = many_rows();
    int ids = static_cast<int>(rows.size());
    Tools live({.look = {standalone::ThemeName::imgui}});
    live.show(components, Value::object({{"rows", rows}, {"picked", Value::array({3, 40, 301})}}).json());
    std::set<std::size_t> pictures;
    for (int round = 0; round < 12; ++round) {
        for (int change = 0; change < 25; ++change) {
            const std::size_t count = live.data()["rows"].size();
            const std::size_t row = random() % 4 == 0 ? count : random() % count;
            live.write("/rows/" + std::to_string(row), random_row(random, ids++));
        }
        REQUIRE(shows_what_a_new_one_would(live, components));
        pictures.insert(live.picture());
    }
    CHECK(pictures.size() > 6);
}

}  // namespace

TEST_CASE("a long Table whose rows change one by one shows what a new one would") {
    const char* sort = GENERATE("rank", "-rank", "");
    const char* filter = GENERATE("rare", "e");
    if (*sort == 0 && *filter == 'e') return;
    CAPTURE(sort, filter);
    follows_changes(concat(R"([{"id": "root", "component": "Table", "rows": {"path": "/rows"}, "rowKey": "id",
        "selection": "multiple", "value": {"path": "/picked"}, "columns": [{"key": "text"}, {"key": "rank"}],
        "sortBy": ")",
                           sort, R"(", "filter": ")", filter, "\"}]"));
}

TEST_CASE("a long Table shows the user's selection while its rows keep changing") {
    const char* table = R"([{"id": "root", "component": "Table", "rows": {"path": "/rows"}, "selection": "multiple",
        "value": {"path": "/picked"}, "columns": [{"key": "text"}, {"key": "rank"}]}])";
    Tools live({.look = {standalone::ThemeName::imgui}});
    live.show(table, Value::object({{"rows", many_rows()}}).json());
    live.move_mouse(live.row_point(1));
    live.hold_mouse(true);
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    live.frame();
    live.write("/rows/200/note", "changed before the next frame");
    REQUIRE(live.data()["picked"] == Value::array({1}));
    live.move_mouse({-100, -100});
    CHECK(shows_what_a_new_one_would(live, table));
}

TEST_CASE("a long Table's column is aligned by what it holds, not by which rows were written most") {
    const char* table = R"([{"id": "root", "component": "Table", "rows": {"path": "/rows"},
        "columns": [{"key": "rank", "label": "A long heading"}, {"key": "text"}]}])";
    Tools live({.look = {standalone::ThemeName::imgui}});
    live.show(table, Value::object({{"rows", many_rows()}}).json());
    live.write("/rows/2/rank", "?");
    for (int i = 0; i < 400; ++i) {
        live.write("/rows/2/note", i);
        live.frame();
    }
    CHECK(shows_what_a_new_one_would(live, table));
    for (int i = 0; i < 300; ++i) {
        live.write("/rows/" + std::to_string(i) + "/rank", "?");
        live.frame();
    }
    CHECK(shows_what_a_new_one_would(live, table));
}

TEST_CASE("a filtered Log whose lines change one by one shows what a new one would") {
    follows_changes(
        R"([{"id": "root", "component": "Log", "lines": {"path": "/rows"}, "filter": "rare", "visibleRows": 40}])");
}

}  // namespace ima2ui::test
