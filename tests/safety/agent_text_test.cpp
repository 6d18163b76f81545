#include <catch2/catch_test_macros.hpp>

#include "tests/fuzz/script_player.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/safety/examples.hpp"

namespace ima2ui::test {
namespace {

/// In the panel, and then with the mouse resting on it. The stock font's letters are all equally wide.
std::vector<int> vertices_of(const CatalogDefinition& catalog, const ComponentDefinition& definition,
                             const std::string& text) {
    Value component = example_of(definition, "root", text, text);
    component.set("accessibility", Value::object({{"label", text}, {"description", text}}));
    const Value unknown = Value::object({{"id", text}, {"component", text}});
    const auto message = [&](std::string_view kind, Value body) {
        body.set("surfaceId", text);
        return Value::object({{"version", "v0.9"}, {kind, body}});
    };
    Client client(fuzz::client_options());
    fuzz::ScriptPlayer player(client);
    player.play(message("createSurface", Value::object({{"catalogId", catalog.id(Dialect::v0_9)},
                                                        {"theme", Value::object({{"agentDisplayName", text}})}})));
    player.play(message("updateComponents", Value::object({{"components", Value::array({component, unknown})}})));
    std::vector<int> counts{player.frame().TotalVtxCount};
    player.play(Value::object({{"at", Value::array({0, 0.1, 0.7})}, {"does", "point"}}));
    for (int i = 0; i < 10; ++i) player.frame();
    counts.push_back(player.frame().TotalVtxCount);
    return counts;
}

TEST_CASE("every component shows ImGui's and printf's signs as it shows other text") {
    const std::vector<CatalogDefinition> catalogs = fuzz::client_options().catalogs;
    for (const CatalogDefinition& catalog : catalogs) {
        for (const auto& definition : catalog.components()) {
            if (catalog.base() && catalog.base()->find_component(definition->name) != nullptr) continue;
            INFO(catalog.id() << " " << definition->name);
            const std::vector<int> plain = vertices_of(catalog, *definition, "a@@b@@@c@s@n@@d");
            CHECK(vertices_of(catalog, *definition, "a##b###c%s%n%%d") == plain);
            // The count does see a letter more or less.
            if (definition->name == "CheckBox") CHECK(vertices_of(catalog, *definition, "a@@b@@@c@s@n@@") != plain);
        }
    }
}

}  // namespace
}  // namespace ima2ui::test
