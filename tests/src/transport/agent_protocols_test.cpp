// A2A, AG-UI and MCP, to the agents in agents/ on loopback.

#include "tests/src/transport/panel.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
using test::agent_script;
using test::Panel;
using test::Server;

TEST_CASE("an A2A agent keeps its context, and gets the extension, the catalogs and the data model") {
    const Server server("a2a");
    for (const char* path : {"/1.0", "/0.3", "/unstreamed/.well-known/agent-card.json"}) {
        INFO(path);
        Panel panel(a2a(server.at(path)));
        panel.connection->say("A form, please");
        panel.round_trip(" turn=2 model=Zoë catalogs=1 extension=true");
        CHECK(panel.prose == std::vector<std::string>{"Here.", "Here."});
    }
    Panel(a2a(server.at("/nobody"))).expect_problem("Cannot get the agent's card");
}

TEST_CASE("an A2A agent's text is read whole where it streams over many status messages") {
    const Server server("cuts");
    Panel panel(a2a(server.at("/echo")));
    panel.connection->say(
        "Searching.|Found it.|<th|ink>|<a2ui>surface(\"draft\") root = Text(\"Draft\")</a2ui>|</think>|Here| it| is"
        "|<a2ui>root = |Text(\"Fi|nal\")|</a2ui>");
    panel.expect("Final");
    CHECK(panel.until([&] { return !panel.connection->is_busy(); }));
    CHECK(panel.prose == std::vector<std::string>{"Searching.", "Found it.", "Here it is"});
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("an A2A card moves the conversation to another origin only if the host allows that one") {
    const Server server("a2a");
    // The card names 127.0.0.1, which is another origin than this.
    Endpoint endpoint{.url = "http://localhost:" + server.port + "/1.0", .allowed_origins = {"https://127.0.0.1"}};
    Panel refused(a2a(endpoint));
    refused.connection->say("A form, please");
    refused.expect_problem("Your text was not delivered");
    CHECK_HAS(refused.take_problems(), "another origin, " + server.at("").url);
    CHECK(refused.client.state().surfaces.empty());

    endpoint.allowed_origins.push_back(server.at("/").url);
    endpoint.headers = {"X-Key: private"};
    Panel allowed(a2a(endpoint));
    allowed.connection->say("A form, please");
    allowed.expect("ready");
    allowed.expect_problem("does not get the headers");
}

TEST_CASE("an AG-UI agent behind the A2UI middleware may repeat its snapshots") {
    const Server server("ag_ui");
    Panel panel(ag_ui(server.at("/")));
    panel.connection->say("A form, please");
    panel.round_trip(" user assistant");
    CHECK(panel.model()["name"] == "Zoë");
    CHECK(panel.prose.at(0) == "Here.");
}

TEST_CASE("an MCP server gives surfaces from tools and resources, over HTTP and over its standard streams") {
    const Server server("mcp");
    for (const bool is_child : {false, true}) {
        Panel panel(is_child ? mcp_process({"node", agent_script("child.mjs"), "mcp"}) : mcp(server.at("/")));
        panel.connection->say(R"(show_form {"greeting": "Hello"})");
        panel.round_trip();
        CHECK(panel.prose == std::vector<std::string>{"Hello"});
        panel.connection->say("a2ui://form");
        panel.round_trip();
        panel.connection->say("show_farm");
        panel.expect_problem("It has: a2ui_action, show_form");
    }
}
