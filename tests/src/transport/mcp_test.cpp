#include "tests/src/transport/panel.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
using test::agent_script;
using test::Panel;
using test::Server;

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
        panel.expect_problem("It has: a2ui_action, ");
    }
}

TEST_CASE("a tool's layout is read once, and later results only change its data") {
    const Server server("mcp");
    Panel panel(mcp(server.at("/")));
    panel.say(R"(show_status {"status": "one"})");
    panel.save("Zoë");
    panel.expect("save Zoë");
    const std::uint64_t created = panel.client.state().surfaces.at(0).created;
    panel.say(R"(show_status {"status": "two"})");
    CHECK(panel.texts() == "two");
    CHECK(panel.client.state().surfaces.at(0).created == created);
    const std::string methods = server.methods();
    CHECK(methods.find("resources/read") == methods.rfind("resources/read"));

    panel.client.process(test::json(R"({"version": "v0.9", "deleteSurface": {"surfaceId": "form"}})"));
    panel.say(R"(show_status {"status": "three"})");
    CHECK(panel.texts() == "three");
    panel.say("link_form");
    CHECK(panel.texts() == "ready");
    CHECK(panel.prose.empty());
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("an MCP server's tools may change, over HTTP and over its standard streams") {
    const Server server("mcp");
    for (const bool is_child : {false, true}) {
        Panel panel(is_child ? mcp_process({"node", agent_script("child.mjs"), "mcp"}) : mcp(server.at("/")));
        panel.say("change");
        CHECK(panel.client.state().surfaces.empty());
        panel.take_problems();
        // It has given that same tool a layout.
        panel.say("change");
        CHECK(panel.texts() == "changed");
        CHECK_EMPTY(panel.take_problems());
    }
}

TEST_CASE("a result comes though the server ends its stream first") {
    const Server server("mcp");
    Panel panel(mcp(server.at("/")));
    panel.say("hang_up");
    CHECK(panel.texts() == "ready");
    CHECK_HAS(server.methods(), "tools/call GET");
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("stopping cancels a tool's call, and closing ends the session") {
    const Server server("mcp");
    Panel panel(mcp(server.at("/")));
    panel.connection->say("endless");
    REQUIRE(panel.until([&] { return server.methods().ends_with("tools/call"); }));
    panel.connection->stop_turn();
    panel.settle();
    panel.connection.reset();
    REQUIRE(test::eventually([&] { return server.methods().ends_with("tools/call notifications/cancelled DELETE"); }));
    const std::vector<Value> requests = server.requests();
    CHECK(requests.end()[-2]["body"]["params"]["requestId"] == requests.end()[-3]["body"]["id"]);
    CHECK(requests.back()["headers"]["mcp-session-id"].is_string());
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("a child that ends on a request of the newest revision is started again, and greeted in the older way") {
    Panel panel(mcp_process({"node", agent_script("child.mjs"), "fragile-mcp"}));
    panel.say("a2ui://form");
    CHECK(panel.texts() == "ready");
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("a server with only the deprecated transport is named as such") {
    const Server server("mcp");
    for (const bool names_protocol : {true, false}) {
        Panel panel(names_protocol ? mcp(server.at("/sse")) : http(server.at("/sse")));
        panel.expect_problem("deprecated HTTP+SSE transport");
        CHECK(panel.connection->state() == Connection::State::closed);
    }
}

TEST_CASE("a server of the newest revision gets the headers that it routes by, and a surface calls its tools") {
    const Server server("mcp_stateless");
    Panel panel(mcp(server.at("/")));
    panel.say(R"(show {"region": "Zoë"})");
    panel.expect("5 gold");
    CHECK(server.methods().starts_with("server/discover tools/list"));
    CHECK_FALSE(test::has(server.methods(), "initialize"));
    CHECK(panel.diagnostics.size() == 1);
    CHECK_HAS(panel.take_problems(), "The agent is asked to run it");

    panel.click("root");
    panel.settle();
    CHECK(panel.model()["bought"] == "rope");
    CHECK_EMPTY(panel.take_problems());

    panel.client.dispatch("s", {.name = "for_model"});
    panel.expect_problem("does not let a surface call 'for_model'");
    Result<Value> answer = Value();
    const auto call = [&](FunctionCall function) {
        panel.client.call_agent("s", std::move(function), [&](const Result<Value>& given) { answer = given; });
        panel.settle();
    };
    call({"callMcpTool", test::json(R"({"name": "gold"})")});
    CHECK((*answer)["content"][0]["text"] == "5 gold");
    call({"silver"});
    CHECK_HAS(answer.error().message, "no tool 'silver'");
}
