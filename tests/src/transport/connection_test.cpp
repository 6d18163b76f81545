// What a Connection does whatever its transport: budgets, queues, and keeping agents apart.

#include <atomic>
#include <thread>

#include "tests/src/transport/panel.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
using test::counting;
using test::json;
using test::Panel;
using test::Scripted;
using test::Server;

namespace {

/// Says whatever the user says, and keeps the messages that it gets. Read those only while it is not busy.
std::unique_ptr<Transport> parrot(std::vector<Outgoing>& heard) {
    return std::make_unique<Scripted>([&heard](const Outgoing& outgoing, Link& link) {
        if (outgoing.text.empty()) heard.push_back(outgoing);
        link.receive(outgoing.text);
    });
}

/// Sends a stream unasked, and says when all of it is on its way.
class Sender final : public Transport {
public:
    Sender(std::string stream, std::atomic<int>& done) : stream_(std::move(stream)), done_(done) {}
    std::optional<Failure> listen(Link& link) override {
        link.receive(stream_);
        ++done_;
        return std::nullopt;
    }
    std::optional<Failure> send(const Outgoing& /*outgoing*/, Link& /*link*/) override { return std::nullopt; }

private:
    std::string stream_;
    std::atomic<int>& done_;
};

/// Sends a stream unasked, and keeps the connection open.
class Lingerer final : public Transport {
public:
    explicit Lingerer(std::string stream) : stream_(std::move(stream)) {}
    std::optional<Failure> listen(Link& link) override {
        link.opened();
        link.receive(stream_);
        while (!link.is_stopped()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
        return std::nullopt;
    }
    std::optional<Failure> send(const Outgoing& /*outgoing*/, Link& /*link*/) override { return std::nullopt; }

private:
    std::string stream_;
};

}  // namespace

TEST_CASE("agents and posted bytes share the client's update and its budget") {
    test::Host host;
    std::atomic<int> done = 0;
    Connection loud(host.client, std::make_unique<Sender>(counting("loud", 500), done));
    Connection quiet(host.client, std::make_unique<Sender>(counting("quiet", 1), done));
    host.client.post(counting("posted", 1));
    REQUIRE(test::eventually([&] { return done == 2; }));
    const auto count_of = [&](const char* id) {
        const Surface* surface = host.client.state().find(id);
        return surface != nullptr ? surface->data_model["n"].number() : 0;
    };

    // With no budget, a frame applies one message.
    SECTION("the client's update alone") {
        for (int frame = 0; frame < 6; ++frame) host.client.update(0, 0);
    }
    SECTION("the connections' alone") {
        for (int frame = 0; frame < 6; ++frame) {
            loud.update(0);
            quiet.update(0);
        }
    }
    SECTION("all of them") {
        for (int frame = 0; frame < 6; ++frame) {
            host.client.update(0, 0);
            loud.update(0);
            quiet.update(0);
        }
    }
    CHECK(host.client.counters().messages == 6);
    CHECK(count_of("loud") == 1);
    CHECK(count_of("quiet") == 1);
    CHECK(count_of("posted") == 1);
    while (host.client.update()) {
    }
    CHECK(count_of("loud") == 500);
}

TEST_CASE("a surface that asks for its data model over bare envelopes is an error that names the option") {
    const Server server("plain");
    const std::string creation = R"({"version": "v0.9", "createSurface": {"surfaceId": "s", "sendDataModel": true,
        "catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}})";
    const auto expect_error = [](std::unique_ptr<Transport> transport) {
        Panel panel(std::move(transport));
        panel.expect_problem("Framing::with_metadata");
        CHECK(panel.diagnostics.at(0).severity == Severity::error);
        CHECK(panel.sent.empty());
    };
    expect_error(websocket(server.at("/metadata", "ws")));
    expect_error(http(server.at("/metadata")));
    expect_error(process({"node", "-e", "process.stdout.write(process.argv[1] + '\\n')", creation}));
}

TEST_CASE("the host's wake may ask the connection how it is") {
    test::Host host;
    std::vector<Outgoing> heard;
    std::atomic<bool> was_busy = false;
    Connection connection(host.client, parrot(heard), {.wake = [&] {
                              if (connection.state() == Connection::State::ready && connection.is_busy())
                                  was_busy = true;
                          }});
    connection.say("Hello");
    CHECK(test::eventually([&] { return was_busy.load(); }));
}

TEST_CASE("an agent's text is read as a posted reply is, and its surfaces stay its own after a retraction") {
    std::vector<std::string> heard;
    Panel panel(std::make_unique<Scripted>([&](const Outgoing& outgoing, Link& link) {
        heard.push_back(outgoing.text);
        link.receive(outgoing.text);
    }));
    for (const char* turn :
         {"<a2ui>root = Text($/t) $/t = \"One\"</a2ui>", "Hm <a2ui>deleteSurface(\"default_surface\")</a2ui></think>",
          "<a2ui>$/t = \"Two\"</a2ui>"}) {
        panel.connection->say(turn);
        REQUIRE(panel.until([&] { return !panel.connection->is_busy(); }));
    }
    CHECK(panel.texts() == "Two");
    CHECK(heard.size() == 3);
    CHECK_EMPTY(panel.take_problems());
}

TEST_CASE("the host hears of a root that an open stream has not sent for five seconds") {
    test::Host host;
    Connection agent(host.client, std::make_unique<Lingerer>(R"({"version": "v1.0", "createSurface": {"surfaceId": "s",
        "catalogId": "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json",
        "components": [{"id": "Root", "component": "Divider"}]}})"));
    REQUIRE(test::eventually([&] { return host.client.update(100), host.client.state().find("s") != nullptr; }));
    host.client.update(104);
    CHECK_EMPTY(host.take_problems());

    SECTION("once, and in the chat too") {
        host.client.update(106);
        CHECK_HAS(host.take_problems(), "'Root' has no parent, and is probably meant as the root");
        CHECK(agent.transcript().entries().back().kind == ChatEntry::Kind::warning);
        CHECK(host.sent.empty());
    }
    SECTION("unless it has come") {
        host.client.process(R"({"version": "v1.0", "updateComponents": {"surfaceId": "s",
            "components": [{"id": "root", "component": "Card", "child": "Root"}]}})");
    }
    host.client.update(120);
    CHECK_EMPTY(host.take_problems());
}

TEST_CASE("an agent that misspells a function is told the name of one that it may call") {
    CatalogDefinition catalog = basic_definition().extend("own");
    catalog.function("switchLamp").callers(Callers::agent_only).runs([](const Args&) { return true; });
    Client client({.catalogs = {catalog}});
    const ProcessResult result = client.process(R"({"version": "v1.0", "callRendererFunction":
        {"functionCallId": "c", "callFunction": {"call": "switchlamp", "catalogId": "own"}}})");
    CHECK_HAS(result.outbound.at(0).json(),
              "no function 'switchlamp' for the agent to call. Did you mean 'switchLamp'?");
}

TEST_CASE("a call in plain JSON does not wait because the agent has printed a banner") {
    const std::string stream = R"(Agent 1.2 is starting.
{"version": "v1.0", "callRendererFunction": {"functionCallId": "c", "callFunction": {"call": "ping", "catalogId": "own"}}}
)";
    int pings = 0;
    CatalogDefinition catalog = basic_definition().extend("own");
    catalog.function("ping").callers(Callers::agent_only).runs([&](const Args&) { return ++pings; });
    Client client({.catalogs = {catalog}});
    const Connection agent(client, std::make_unique<Lingerer>(stream + counting("after", 1)));
    // The client's clock stands still, so no silence ends a reply.
    REQUIRE(test::eventually([&] { return client.update(0), client.state().find("after") != nullptr; }));
    CHECK(pings == 1);
}

TEST_CASE("actions made while offline are sent in order, and those that cannot be kept are reported") {
    std::optional<Server> server(std::in_place, "plain");
    const std::string port = server->port;
    Panel panel(http(server->at("/ndjson")), {.outgoing_count = 2});
    panel.expect("ready");
    server.reset();
    for (const char* name : {"one", "two", "three"}) panel.save(name);
    panel.expect_problem("outgoing_count");
    panel.expect_problem("Trying again");
    std::vector<std::string> shown;
    const Subscription watching =
        panel.client.subscribe([&](const State&) { shown.push_back(panel.model()["status"].text()); });
    server.emplace("plain", std::vector{port});
    CHECK(test::eventually([&] { return !panel.connection->update(0) && !panel.connection->is_busy(); }));
    CHECK(shown == std::vector<std::string>{"save one", "save two"});

    server.reset();
    panel.save("four");
    panel.take_problems();
    panel.connection.reset();
    CHECK_HAS(panel.take_problems(), "The action 'save' was not delivered");
}

TEST_CASE("a flood waits for the client, and does not keep a connection from closing") {
    std::atomic<int> written = 0;
    const auto flood = [&](const Outgoing&, Link& link) {
        for (; written < 100'000 && !link.is_stopped(); ++written)
            link.receive(R"({"version": "v0.9", "deleteSurface": {"surfaceId": "s"}})");
    };
    Panel panel(std::make_unique<Scripted>(flood), {.incoming_bytes = 10'000});
    panel.connection->say("go");
    REQUIRE(test::eventually([&] { return written > 5; }));
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    CHECK(written < 200);
    panel.connection.reset();
    CHECK(written < 200);
}

TEST_CASE("an agent's large message takes several frames, and shows whole") {
    std::string stream = R"({"version": "1.0", "createSurface": {"surfaceId": "s", "components": [)";
    for (int i = 0; i < 500; ++i) stream += R"({"component": "Divider", "id": "d)" + std::to_string(i) + "\"},";
    stream += R"({"id": "root", "component": "Text", "text": "whole"}]}})";
    Panel panel(std::make_unique<Scripted>([&](const Outgoing&, Link& link) { link.receive(stream); }));
    panel.connection->say("go");
    REQUIRE(test::eventually([&] { return panel.connection->update(0); }));
    int frames = 0;
    for (; panel.client.state().surfaces.empty(); ++frames) {
        if (!panel.connection->update(0)) break;
    }
    CHECK(frames > 10);
    CHECK(panel.texts() == "whole");
}

TEST_CASE("two agents on one client know nothing of each other's surfaces and calls") {
    CatalogDefinition catalog = basic_definition().extend("game");
    Reply later;
    catalog.function("bake").callers(Callers::agent_only).answers_later([&](const Args&, Reply reply) {
        later = std::move(reply);
    });
    test::Host host({.catalogs = {catalog}});
    std::vector<Outgoing> first_heard;
    std::vector<Outgoing> second_heard;
    Connection first(host.client, parrot(first_heard));
    Connection second(host.client, parrot(second_heard));
    const auto speak = [&](Connection& agent, const std::string& message) {
        if (!message.empty()) agent.say(R"({"version": "1.0", )" + message + "}");
        REQUIRE(test::eventually([&] {
            host.client.update();
            return !first.update(1) && !second.update(1) && !first.is_busy() && !second.is_busy();
        }));
    };
    const auto creation = [](const std::string& id) {
        return R"("createSurface": {"surfaceId": ")" + id +
               R"(", "catalogId": "game", "sendDataModel": true, "dataModel": {"pin": 1},
                  "components": [{"id": "root", "component": "Divider"}]})";
    };
    speak(first, creation("vault"));
    speak(second, creation("shop"));
    speak(second, R"("deleteSurface": {"surfaceId": "vault"})");
    CHECK(host.client.state().surfaces.size() == 2);
    REQUIRE(second_heard.size() == 1);
    CHECK_HAS(second_heard[0].messages.json(), "not this agent's");
    CHECK(second_heard[0].metadata["a2uiRendererDataModel"]["surfaces"].keys() == json(R"(["shop"])"));
    CHECK(first_heard.empty());

    Value answer;
    host.client.call_agent("vault", {"open"},
                           [&](const Result<Value>& result) { answer = result ? *result : Value(); });
    speak(first, "");
    const std::string id = first_heard.at(0).messages[0]["callAgentFunction"]["functionCallId"].json();
    speak(second, R"("agentFunctionResponse": {"value": "forged", "functionCallId": )" + id + "}");
    speak(first, R"("agentFunctionResponse": {"value": "true", "functionCallId": )" + id + "}");
    CHECK(answer == "true");

    speak(first,
          R"("callRendererFunction": {"functionCallId": "c", "callFunction": {"@call": "bake", "catalogId": "game"}})");
    later("baked");
    speak(first, "");
    CHECK(first_heard.back().messages[0]["rendererFunctionResponse"] ==
          json(R"({"functionCallId": "c", "value": "baked"})"));
    CHECK(second_heard.size() == 1);
    CHECK(host.sent.back() == first_heard.back().messages[0]);
}

TEST_CASE("an agent that answers each complaint with another fault is not told for ever") {
    std::atomic<int> turns = 0;
    Panel panel(std::make_unique<Scripted>([&](const Outgoing&, Link& link) {
        ++turns;
        link.receive(R"({"version": "v0.9", "updateDataModel": {"surfaceId": "nowhere"}})");
    }));
    panel.connection->say("go");
    panel.expect_problem("not told of that again");
    CHECK(turns == 3);
}

TEST_CASE("the words of a child that only talks show at once, and each of them once") {
    const std::string script =
        R"(const answers = ['Which enemy?\n', 'How many?\n', '<a2ui>root = Text("Three")</a2ui>\n'];
        require('readline').createInterface({input: process.stdin}).on('line', () => process.stdout.write(answers.shift())))";
    Panel panel(process({"node", "-e", script}));
    const auto said = [&] {
        std::string text;
        for (const ChatEntry& entry : panel.connection->transcript().entries()) text += entry.text + "|";
        std::erase(text, '\n');
        return text;
    };
    for (const char* question : {"Which enemy?|", "How many?|"}) {
        panel.connection->say("Go");
        REQUIRE(panel.until([&] { return said().ends_with(question); }));
    }
    panel.connection->say("Go");
    panel.expect("Three");
    CHECK(said() == "Go|Which enemy?|Go|How many?|Go|default_surface|");
}
