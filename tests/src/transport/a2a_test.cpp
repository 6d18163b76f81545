#include "tests/src/transport/panel.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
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

TEST_CASE("an A2A conversation goes on in its context after a hot reload") {
    const Server server("a2a");
    Panel panel(a2a(server.at("/1.0")));
    panel.say("A form, please");
    const std::string saved = panel.connection->save();
    panel.connection.emplace(panel.client, a2a(server.at("/1.0")), ConnectionOptions{.saved = saved});
    panel.round_trip(" turn=2 model=Zoë catalogs=1 extension=true");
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

TEST_CASE("an A2A answer that creates its surface again costs no further turn") {
    const Server server("a2a_puppet");
    Panel panel(a2a(server.at("/streaming")));
    panel.say("twice");
    panel.say("twice");
    CHECK(panel.texts() == "ready");
    CHECK(server.methods() == "SendStreamingMessage SendStreamingMessage");
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("an A2A task whose stream ends early is followed to its end") {
    const Server server("a2a_puppet");
    std::string methods;
    Panel panel(a2a(server.at("/streaming")));
    SECTION("by subscribing again") {
        panel.say("cut");
        methods = "SendStreamingMessage SubscribeToTask";
    }
    SECTION("by asking for it, if it has ended meanwhile") {
        panel.say("ended");
        methods = "SendStreamingMessage SubscribeToTask GetTask";
    }
    SECTION("by asking for it, if the agent does not stream") {
        panel.connection.emplace(panel.client, a2a(server.at("/whole")));
        panel.say("ended");
        methods = "SendMessage GetTask";
    }
    CHECK(server.methods() == methods);
    CHECK(panel.texts() == "ready");
    CHECK(panel.prose == std::vector<std::string>{"One two three."});
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("an A2A task that is lost, or never ends, is reported") {
    const Server server("a2a_puppet");
    Panel panel(a2a(server.at("/streaming")));
    panel.say("lost");
    CHECK_HAS(panel.take_problems(), "broke off before the task's end. The agent answered with error -32001");
    panel.say("stuck");
    CHECK_HAS(panel.take_problems(), "broke off before the task's end.");
}

TEST_CASE("stopping an A2A agent's turn cancels its task") {
    const Server server("a2a_puppet");
    Panel panel(a2a(server.at("/streaming")));
    panel.connection->say("endless");
    panel.expect("ready");
    panel.connection->stop_turn();
    panel.settle();
    CHECK(server.methods() == "SendStreamingMessage CancelTask");
    CHECK(server.requests().at(1)["body"]["params"]["id"] == "endless");
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("an A2A agent gets the schemas that it lacks, unless they are too large for it") {
    const Server server("a2a_puppet");
    const auto schemas_sent = [&] {
        return server.requests()
            .back()["body"]["params"]["message"]["metadata"]["a2uiClientCapabilities"]["v0.9"]["inlineCatalogs"]
            .size();
    };
    Panel(a2a(server.at("/streaming"))).say("twice");
    CHECK(schemas_sent() == 1);
    Panel(a2a(server.at("/knowing"))).say("twice");
    CHECK(schemas_sent() == 0);
    Panel small(a2a(server.at("/small")));
    small.say("twice");
    CHECK(small.texts() == "ready");
    CHECK_HAS(small.take_problems(), "as too large");
}
