#include <catch2/catch_test_macros.hpp>
#include <ima2ui/basic_definition.hpp>
#include <ima2ui/client.hpp>

#include "tests/support/files.hpp"

using namespace ima2ui;

TEST_CASE("a snapshot keeps the data that it was taken with") {
    Client client({.catalogs = {basic_definition()}});
    client.process(test::json(R"([
        {"version": "v0.9", "createSurface": {"surfaceId": "s", "catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}},
        {"version": "v0.9", "updateDataModel": {"surfaceId": "s", "path": "/hp", "value": 10}}])"));
    const State before = client.state();
    REQUIRE_FALSE(client.write("s", "/hp", 7));
    CHECK(before.find("s")->data_model["hp"] == 10);
    CHECK(client.state().find("s")->data_model["hp"] == 7);
}
