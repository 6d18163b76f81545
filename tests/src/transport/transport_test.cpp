// WebSocket, HTTP and child processes, to the agents in agents/ on loopback.

#include "tests/src/transport/panel.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
using test::agent_script;
using test::counting;
using test::Panel;
using test::Server;

TEST_CASE("a click makes its round trip over WebSocket, server-sent events and JSON Lines") {
    const Server server("plain");
    Panel(websocket(server.at("/", "ws"))).round_trip();
    Panel(websocket(server.at("/metadata", "ws"), Framing::with_metadata)).round_trip(" Zoë");
    Panel(http(server.at("/sse"))).round_trip();
    Panel(http(server.at("/ndjson"))).round_trip();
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

TEST_CASE("frames may be split, and those that are too long are named") {
    const Server server("plain");
    Panel panel(websocket(server.at("/fragments", "ws")), {}, {.message_bytes = 100'000});
    panel.expect("ready");
    CHECK(panel.prose == std::vector<std::string>{"Welcome!"});
    CHECK_HAS(panel.take_problems(), "message_bytes");

    Panel expelled(websocket(server.at("/", "ws")));
    expelled.connection->say("Not allowed");
    expelled.expect_problem("code 1008, Not allowed");
}

TEST_CASE("HTTP errors come out with their cause, and with no secret") {
    const Server server("plain");
    Endpoint endpoint = server.at("/locked?token=private");
    endpoint.headers = {"X-Key: private"};
    for (const auto& [place, cause] : {std::pair(endpoint, "HTTP 401: Bad key …"),
                                       std::pair(server.at("/moved"), "another origin, which is not followed"),
                                       std::pair(server.at("/circle"), "one redirect too many")}) {
        Panel panel(http(place));
        panel.expect_problem(cause);
        CHECK(panel.connection->state() == Connection::State::closed);
        CHECK_FALSE(test::has(panel.take_problems(), "private"));
    }

    endpoint.headers = {"X-Key: session=private1111; theme=dark"};
    Panel(http(endpoint)).expect_problem("Bad key session=…;");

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

TEST_CASE("a server's error event is shown, without even the start of a key that it echoes") {
    const Server server("plain");
    Panel panel(http(server.at("/echoing?token=private-and-long")));
    panel.expect_problem("The agent failed: ...");
    CHECK_FALSE(test::has(panel.take_problems(), "priv"));
    CHECK(panel.sent.empty());
}

TEST_CASE("a redirect within the origin is followed, with the body of a POST") {
    const Server server("plain");
    Panel(http(server.at("/slash"))).round_trip();
}

TEST_CASE("events may have names, and those of one unknown kind are named once") {
    const Server server("plain");
    Panel panel(http(server.at("/named")));
    panel.expect("ready");
    REQUIRE(panel.diagnostics.size() == 1);
    CHECK_HAS(panel.take_problems(), "tokens");
    CHECK(panel.prose.empty());
}

TEST_CASE("the answer to a POST, and frames that are no JSON, are read as a model's reply") {
    const Server server("plain");
    Panel posted(http(server.at("/text")));
    posted.say("Accepted");
    posted.say(R"(root = Text("Short"))");
    posted.say("That is all.");
    CHECK(posted.texts() == "Short");
    CHECK(posted.prose == std::vector<std::string>{"That is all."});
    CHECK_EMPTY(posted.take_problems());

    Panel framed(websocket(server.at("/tokens", "ws")));
    framed.say(R"(Here| it| is.|<a2|ui>root = Column(|[|Text("To|kens")|]|)</a2ui>| Bye.)");
    framed.expect("Tokens");
    CHECK(framed.until([&] { return framed.prose.size() == 2; }));
    CHECK(framed.prose == std::vector<std::string>{"Here it is.", "Bye."});
    CHECK_EMPTY(framed.take_problems());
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
