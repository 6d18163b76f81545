// Connections, to the agents in agents/ on loopback and to scripted ones in this process.

#include <ima2ui/connection.hpp>
#include <ima2ui/model_transport.hpp>
#include <ima2ui/openui_definition.hpp>
#include <ima2ui/openui_lang.hpp>

#include <atomic>
#include <mutex>
#include <thread>

#include "tests/src/transport/server.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
using test::agent_script;
using test::json;
using test::Server;

namespace {

/// A client and its connection, with quick retries.
struct Panel : test::Host {
    explicit Panel(std::unique_ptr<Transport> transport, ConnectionOptions options = {}, const Limits& limits = {})
        : Host({.limits = limits}) {
        options.first_retry_seconds = options.longest_retry_seconds = 0.05;
        connection.emplace(client, std::move(transport), options);
    }

    bool until(const std::function<bool()>& condition) {
        return test::eventually([&] { return !connection->update(1) && condition(); });
    }
    void expect(const std::string& text) {
        const bool is_shown = until([&] { return texts() == text; });
        INFO("It shows " << texts().substr(0, 200) << "\n" << test::describe(diagnostics));
        REQUIRE(is_shown);
    }
    void expect_problem(const std::string& words) {
        const bool is_told = until([&] { return test::has(test::describe(diagnostics), words); });
        INFO(test::describe(diagnostics));
        REQUIRE(is_told);
    }
    void save(const std::string& name) {
        type("name", name);
        click("save");
    }
    /// A surface arrives, a click goes back, and the agent's update shows.
    void round_trip(const std::string& more = {}) {
        expect("ready");
        save("Zoë");
        expect("save Zoë" + more);
        CHECK(until([&] { return !connection->is_busy(); }));
        CHECK_EMPTY(take_problems());
    }

    std::optional<Connection> connection;
};

/// An agent that answers each delivery with the text that it was given for it.
class Scripted final : public Transport {
public:
    using Script = std::function<void(const Outgoing&, Link&)>;
    explicit Scripted(Script script) : script_(std::move(script)) {}
    std::optional<Failure> listen(Link& /*link*/) override { return std::nullopt; }
    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        script_(outgoing, link);
        return std::nullopt;
    }
    bool takes_turns() const override { return true; }

private:
    Script script_;
};

/// Says whatever the user says, and keeps the messages that it gets. Read those only while it is not busy.
std::unique_ptr<Transport> parrot(std::vector<Outgoing>& heard) {
    return std::make_unique<Scripted>([&heard](const Outgoing& outgoing, Link& link) {
        if (outgoing.text.empty()) heard.push_back(outgoing);
        link.receive(outgoing.text);
    });
}

std::unique_ptr<Transport> model_at(Endpoint endpoint, const std::string& name, const std::string& key = "sk-right",
                                    agent::Format format = agent::Format::json) {
    agent::CatalogConfig catalog = basic_definition();
    catalog.dialect = Dialect::v0_9;
    endpoint.headers = {"Authorization: Bearer " + key};
    return model(endpoint, *agent::Generator({.catalogs = {catalog}, .format = format}).create_processor(),
                 {.name = name});
}

}  // namespace

TEST_CASE("a click makes its round trip over WebSocket, server-sent events and JSON Lines") {
    const Server server("plain");
    Panel(websocket(server.at("/", "ws"))).round_trip();
    Panel(websocket(server.at("/metadata", "ws"), Framing::with_metadata)).round_trip(" Zoë");
    Panel(http(server.at("/sse"))).round_trip();
    Panel(http(server.at("/ndjson"))).round_trip();
}

namespace {

/// Creates a surface, and counts up in its data.
std::string counting(const std::string& surface, int count) {
    const std::string id = R"("surfaceId": ")" + surface + "\"";
    std::string stream = R"({"version": "v0.9", "createSurface": {)" + id + R"(, "catalogId": ")" +
                         basic_definition().id(Dialect::v0_9) + "\"}}\n";
    for (int n = 1; n <= count; ++n) {
        stream += R"({"version": "v0.9", "updateDataModel": {)" + id + R"(, "path": "/n", "value": )" +
                  std::to_string(n) + "}}\n";
    }
    return stream;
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

TEST_CASE("a child process is an agent until it ends, and no shell starts it") {
    Panel panel(process({"node", agent_script("child.mjs"), "lines; exit 9"}));
    panel.round_trip();
    panel.connection->say("crash");
    panel.expect_problem("'node' ended with status 3");
    panel.save("late");
    panel.expect_problem("The action 'save' was not delivered");
    Panel(process({"no such program"})).expect_problem("Cannot start 'no such program'");
}

#ifndef _WIN32
TEST_CASE("a child's crash is reported while a child of its own lives on") {
    Panel(process({"sh", "-c", "sleep 5 >/dev/null 2>&1 & exit 3"})).expect_problem("ended with status 3");
}
#endif

TEST_CASE("a child that has stopped reading, or will not end, costs the host nothing") {
    const std::string created = counting("s", 0);
    // It closes its input and every pipe that it has inherited, and hears no signal.
    const std::string deaf = R"(
        for (const signal of ['SIGTERM', 'SIGBREAK']) process.on(signal, () => {});
        const fs = require('fs');
        fs.closeSync(0);
        if (process.platform === 'linux') {
            for (const name of fs.readdirSync('/proc/self/fdinfo').map(Number).filter(number => number > 2)) {
                try {
                    const isInherited = /flags:\s*01\n/.test(fs.readFileSync(`/proc/self/fdinfo/${name}`, 'utf8'));
                    if (isInherited) fs.closeSync(name);
                } catch {}
            }
        }
        process.stdout.write(process.argv[1] + '\n');
        setTimeout(() => {}, 600000);)";
    Panel panel(process({"node", "-e", deaf, created}));
    REQUIRE(panel.until([&] { return panel.client.state().find("s") != nullptr; }));
#ifndef _WIN32
    panel.connection->say("Are you there?");
    panel.expect_problem("does not read its input");
#endif
    panel.connection.reset();
}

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

TEST_CASE("a stream that breaks in mid-message is taken up again") {
    const Server server("plain");
    Panel events(http(server.at("/resumed")));
    events.expect("after 2");
    CHECK(events.sent.empty());

    Panel killed(websocket(server.at("/killed", "ws")));
    killed.expect("attempt 2");
    CHECK(killed.diagnostics.at(0).severity == Severity::error);
    CHECK_HAS(killed.take_problems(), "in the middle of a message");
    CHECK(killed.sent.empty());
}

TEST_CASE("a stall is given up, and what may have arrived is not sent again") {
    const Server server("plain");
    Endpoint endpoint = server.at("/frozen", "ws");
    endpoint.stall_seconds = 3;
    Panel frozen(websocket(endpoint));
    frozen.expect("ready");
    frozen.save("once");
    frozen.expect_problem("The action 'save' may not have been carried out");
    frozen.expect("attempt 2");

    endpoint.url = server.at("/stalled").url;
    Panel stalled(http(endpoint));
    stalled.expect("ready");
    stalled.save("once");
    stalled.expect_problem("nothing came for 3 s");
}

TEST_CASE("frames may be split, and those that are unusable or too long are named") {
    const Server server("plain");
    Panel panel(websocket(server.at("/fragments", "ws")), {}, {.message_bytes = 100'000});
    panel.expect("ready");
    const std::string problems = panel.take_problems();
    CHECK_HAS(problems, "'Welcome!' is not JSON");
    CHECK_HAS(problems, "message_bytes");

    Panel expelled(websocket(server.at("/", "ws")));
    expelled.connection->say("Not allowed");
    expelled.expect_problem("code 1008, Not allowed");
}

TEST_CASE("HTTP errors come out with their cause, and with no secret") {
    const Server server("plain");
    Endpoint endpoint = server.at("/locked?token=private");
    endpoint.headers = {"X-Key: private"};
    for (const auto& [place, cause] :
         {std::pair(endpoint, "HTTP 401: Bad key …"), std::pair(server.at("/moved"), "not followed")}) {
        Panel panel(http(place));
        panel.expect_problem(cause);
        CHECK(panel.connection->state() == Connection::State::closed);
        CHECK_FALSE(test::has(panel.take_problems(), "private"));
    }

    Panel busy(http(server.at("/busy")));
    busy.expect("ready");
    busy.save("Ada");
    busy.expect("save Ada waited=true");
    CHECK_HAS(busy.take_problems(), "HTTP 429");

    Panel broken(http(server.at("/broken")));
    broken.expect("ready");
    broken.save("Ada");
    broken.expect_problem("HTTP 500: Disk full");
    broken.save("Bo");
    broken.expect("posts=2");
}

TEST_CASE("what a server says never adds a line to a request's headers") {
    const Server server("plain");
    Panel panel(mcp(server.at("/two-lines")));
    panel.expect_problem("X-Extra is undefined");
}

// On Windows libcurl has the system check certificates, which Wine cannot.
#ifndef _WIN32
TEST_CASE("a certificate must be trusted") {
    const test::ScratchFolder folder;
    const std::string key = folder.path("key.pem");
    const std::string certificate = folder.path("certificate.pem");
    const std::string another = folder.path("another.pem");
    for (const std::string& file : {another, certificate}) {
        if (test::Process({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                           "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", file})
                .wait() != 0) {
            SKIP("openssl is not installed");
        }
    }
    const Server server("plain", {"0", key, certificate});
    Endpoint endpoint = server.at("/", "wss");
    Panel(websocket(endpoint)).expect_problem("certificate");
    Panel(http(server.at("/sse", "https"))).expect_problem("certificate");
    endpoint.ca_file = another;
    Panel(websocket(endpoint)).expect_problem("certificate");
    endpoint.ca_file = certificate;
    Panel(websocket(endpoint)).round_trip();
}
#endif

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
