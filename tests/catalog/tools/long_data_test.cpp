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

void follows_changes(const std::string& components) {
    std::mt19937 random(23);
    int ids = 0;
    Value rows = Value::array();
    while (ids < 300) rows.push(random_row(random, ids++));
    Tools live({.look = {standalone::ThemeName::imgui}});
    live.show(components, Value::object({{"rows", rows}, {"picked", Value::array({3, 40, 301})}}).json());
    std::set<std::size_t> pictures;
    for (int round = 0; round < 12; ++round) {
        for (int change = 0; change < 25; ++change) {
            const std::size_t count = live.data()["rows"].size();
            const std::size_t row = random() % 4 == 0 ? count : random() % count;
            live.write("/rows/" + std::to_string(row), random_row(random, ids++));
        }
        live.frame(3);
        const std::size_t followed = live.picture();
        pictures.insert(followed);
        const std::string data = live.data().json();
        live.send(R"({"version": "v1.0", "deleteSurface": {"surfaceId": "s"}})");
        live.show(components, data);
        live.frame(3);
        REQUIRE(live.picture() == followed);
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

TEST_CASE("so does a filtered Log") {
    follows_changes(
        R"([{"id": "root", "component": "Log", "lines": {"path": "/rows"}, "filter": "rare", "visibleRows": 40}])");
}

}  // namespace ima2ui::test
