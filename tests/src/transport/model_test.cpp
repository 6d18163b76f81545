// The transport for a model, to a stand-in on loopback.

#include <ima2ui/model_transport.hpp>
#include <ima2ui/openui_definition.hpp>
#include <ima2ui/openui_lang.hpp>

#include "tests/src/transport/panel.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
using test::agent_script;
using test::Panel;
using test::Server;

namespace {

std::unique_ptr<Transport> model_at(Endpoint endpoint, const std::string& name, const std::string& key = "sk-right",
                                    agent::Format format = agent::Format::json) {
    agent::CatalogConfig catalog = basic_definition();
    catalog.dialect = Dialect::v0_9;
    endpoint.headers = {"Authorization: Bearer " + key};
    return model(endpoint, *agent::Generator({.catalogs = {catalog}, .format = format}).create_processor(),
                 {.name = name});
}

}  // namespace

TEST_CASE("a call to a model's agent is answered by its function, and the model is not asked") {
    const Server server("model");
    agent::CatalogConfig catalog = basic_definition();
    catalog.agent_function("gold").runs([](const Args&) { return Value("12 gold"); });
    Endpoint endpoint = server.at("/v1");
    endpoint.headers = {"Authorization: Bearer sk-right"};
    Panel panel(model(endpoint, *agent::Generator({.catalogs = {catalog}}).create_processor(), {.name = "caller"}));
    panel.connection->say("How rich am I?");
    panel.expect("12 gold");
    CHECK(panel.prose.empty());
}

TEST_CASE("a model is told of a rejected block, and then of the user's action") {
    const Server server("model");
    Panel panel(model_at(server.at("/v1"), "able"));
    panel.connection->say("A form, please");
    panel.round_trip(" turns=6");

    Panel stubborn(model_at(server.at("/v1"), "stubborn"));
    stubborn.connection->say("A form, please");
    stubborn.expect_problem("not asked again");

    Panel endless(model_at(server.at("/v1/"), "endless"));
    endless.connection->say("A form, please");
    endless.expect("writing");
    CHECK(endless.connection->is_busy());
    endless.connection->stop_turn();
    CHECK(endless.until([&] { return !endless.connection->is_busy(); }));
    CHECK_EMPTY(endless.take_problems());

    Panel locked(model_at(server.at("/v1"), "able", "sk-wrong"));
    locked.connection->say("A form, please");
    locked.expect_problem("HTTP 401: Incorrect key: Bearer …");
}

TEST_CASE("a model's answer must say that it is finished, in either way") {
    const Server server("model");
    Panel cut(model_at(server.at("/v1"), "cut"));
    cut.connection->say("A form, please");
    cut.expect_problem("no finish_reason and no [DONE]");
    CHECK(cut.diagnostics.back().severity == Severity::error);
    cut.expect("writing");

    Panel terse(model_at(server.at("/v1"), "terse"));
    terse.connection->say("A form, please");
    terse.expect("writing");
    CHECK(terse.until([&] { return !terse.connection->is_busy(); }));
    CHECK_EMPTY(terse.take_problems());
}

TEST_CASE("an integer that is rounded is named, in an agent's answer and in a tool's arguments") {
    const std::string digits = "123456789012345678901234567";
    const Server server("cuts");
    Panel events(ag_ui(server.at("/integer")));
    events.connection->say("go");
    events.expect_problem(digits + " has too many digits");

    const std::string greeting = R"({"jsonrpc":"2.0","id":0,"result":{"n":)" + digits + "}}";
    Panel child(mcp_process(
        {"node", "-e", "process.stdin.once('data', () => process.stdout.write(process.argv[1] + '\\n'))", greeting}));
    child.expect_problem(digits + " has too many digits");

    Panel typed(mcp_process({"node", agent_script("child.mjs"), "mcp"}));
    typed.connection->say(R"(show_form {"greeting": "Hello", "n": )" + digits + "}");
    typed.expect_problem("was not delivered. The number " + digits);
}

TEST_CASE("a model's draft is taken back, with no turn spent on it and none of the user's input lost") {
    const Server server("model");
    Panel panel(model_at(server.at("/v1"), "thinker", "sk-right", agent::Format::express));
    panel.connection->say("first");
    REQUIRE(panel.until([&] { return !panel.connection->is_busy(); }));
    panel.type("name", "Zoë");
    panel.connection->say("second");
    panel.expect("Zoë|Final");
    CHECK(panel.until([&] { return !panel.connection->is_busy(); }));
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("a model that writes OpenUI Lang is told of its mistake, and mends it") {
    const Server server("model");
    Client client({.language = openui_lang(openui_definition())});
    Endpoint endpoint = server.at("/v1");
    endpoint.headers = {"Authorization: Bearer sk-right"};
    const agent::Generator generator({.catalogs = {openui_definition()}, .format = agent::Format::openui});
    Connection connection(client, model(endpoint, *generator.create_processor(), {.name = "openui"}));
    connection.say("A title, please");
    CHECK(test::eventually([&] {
        connection.update();
        const Surface* surface = client.state().find("main");
        return surface != nullptr && surface->source() == "root = Stack([title])\ntitle = Tag(\"Mended\")";
    }));
}
