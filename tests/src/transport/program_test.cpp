// The program with live agents, and what `check` makes of a connection that is cut.

#include "tests/src/transport/server.hpp"
#include "tests/support/host.hpp"
#include "tests/support/loopback_server.hpp"

using namespace ima2ui;

namespace {

void expect_check(int status, transport::Command arguments) {
    const std::string source = arguments[0];
    arguments.insert(arguments.begin(), "check");
    const test::Outcome outcome = test::run_program(arguments);
    INFO(source << "\n" << outcome.out << outcome.err);
    CHECK(outcome.status == status);
}

}  // namespace

TEST_CASE("check fails on an HTTP stream that is cut within a message, and passes a whole one") {
    const test::Server server("cuts");
    for (const std::string form : {"/lines/", "/events/", "/numbered/"}) {
        for (const std::string ending : {"reset", "short", "close", "end"}) {
            for (const char* kept : {"/2", "/30"}) expect_check(1, {server.at(form + ending += kept).url});
        }
        expect_check(1, {server.at(form + "stall/30").url, "--wait", "0.5"});
        expect_check(0, {server.at(form + "end/all").url});
        expect_check(0, {server.at(form + "stall/all").url, "--wait", "0.5"});
    }
}

TEST_CASE("check fails on a WebSocket that is cut within a frame or between the frames of a message") {
    const test::Server server("cuts");
    for (const char* path : {"/ws/short/1", "/ws/short/2", "/ws/short/30", "/ws/reset/30", "/ws/end/30", "/ws/end/999"})
        expect_check(1, {server.at(path, "ws").url});
    expect_check(1, {server.at("/ws/stall/30", "ws").url, "--wait", "0.5"});
    expect_check(0, {server.at("/ws/end/all", "ws").url});
}

TEST_CASE("check fails on an answer that is cut, in every protocol") {
    const test::Server server("cuts");
    for (const std::string ending : {"/reset/12", "/close/12", "/end/12", "/end/all"}) {
        const int status = ending == "/end/all" ? 0 : 1;
        expect_check(status, {server.at("/posted" + ending).url, "--say", "go"});
        expect_check(status, {server.at("/a2a" + ending).url, "--via", "a2a", "--say", "go"});
        expect_check(status, {server.at("/ag-ui" + ending).url, "--via", "ag-ui", "--say", "go"});
        // Nothing at all has arrived then, which makes the source unusable.
        expect_check(2 * status, {server.at("/mcp" + ending).url, "--via", "mcp", "--say", "a2ui://form"});
    }
    expect_check(1, {server.at("/a2a/end/0").url, "--via", "a2a", "--say", "go"});
}

TEST_CASE("check fails on a child that ends, or falls silent, within a message") {
    const std::string child = test::agent_script("child.mjs");
    expect_check(1, {"--", "node", child, "cut", "end"});
    expect_check(1, {"--wait", "0.5", "--", "node", child, "cut", "stall"});
}

TEST_CASE("the program takes a URL or a command as its source") {
    const test::Server server("plain");
    const std::string child = test::agent_script("child.mjs");
    for (const transport::Command& arguments :
         {transport::Command{"dump", server.at("/ndjson").url},
          transport::Command{"dump", server.at("/", "ws").url, "--wait", "1"},
          transport::Command{"dump", "--via", "mcp", "--say", "a2ui://form", "--", "node", child, "mcp"}}) {
        const test::Outcome outcome = test::run_program(arguments);
        CHECK_EMPTY(outcome.err);
        CHECK(test::json(outcome.out)["surfaces"][0]["dataModel"]["status"] == "ready");
    }
    const test::Outcome refused = test::run_program({"check", server.at("/locked").url, "--header", "X-Key: private"});
    CHECK(refused.status == 2);
    CHECK_HAS(refused.err, "HTTP 401: Bad key …");
}

TEST_CASE("a URL and a child process give the dump that a file of the same text does") {
    const test::Server server("plain");
    const test::ScratchFolder folder;
    const std::string steps = "{\"type\": \"name\", \"text\": \"Ada\"}\n{\"click\": \"save\"}\n";
    const std::string express = R"x(<a2ui>
name = TextField("Name", $/name)
save = Button(Text("Save"), action=Event("save", {name: $/name}))
root = Column([name, save])
</a2ui>
)x";
    const std::string recording = R"({"ima2ui": "recording", "version": 1}
{"version": "v0.9", "createSurface": {"surfaceId": "s", "catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}
{"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [{"id": "root", "component": "Text", "text": "Ada"}]}}
)";
    for (const std::string& text : {express + steps + "<a2ui>$/after = 1</a2ui>", recording,
                                    std::string("root = Stack([TextContent(\"Ada\")])")}) {
        INFO(text);
        const auto dump = [](transport::Command arguments) {
            arguments.insert(arguments.begin(), "dump");
            const test::Outcome outcome = test::run_program(arguments);
            INFO(outcome.err);
            CHECK_FALSE(test::has(outcome.err, "error"));
            const Value printed = test::json(outcome.out);
            return printed["surfaces"].json() + printed["outbound"][0]["action"]["context"].json();
        };
        std::string query;
        for (const char c : text) query += std::string("%") + "0123456789abcdef"[c / 16] + "0123456789abcdef"[c % 16];
        const std::string from_file = dump({folder.write("stream.txt", text)});
        CHECK_HAS(from_file, "Ada");
        CHECK(dump({server.at("/text?is=" + query).url}) == from_file);
        CHECK(dump({"--", "node", "-e", "process.stdout.write(process.argv[1])", text}) == from_file);
    }
}

TEST_CASE("the program quotes an agent that answers with words alone") {
    const test::Server server("plain");
    const test::Outcome outcome = test::run_program({"dump", server.at("/text").url, "--say", "Set the key first."});
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, "no A2UI message: Set the key first.");
}

TEST_CASE("the program lets an A2A card lead to another origin only with --allow-origin") {
    const test::Server other("cuts");
    transport::Command check{"check", "http://localhost:" + other.port + "/a2a/end/all", "--via", "a2a", "--say",
                             "A form"};
    CHECK_HAS(test::run_program(check).err, "--allow-origin");
    check.insert(check.end(), {"--allow-origin", other.at("").url});
    CHECK(test::run_program(check).status == 0);
}

TEST_CASE("an agent on this machine is reached past the proxy") {
    const test::Server server("plain");
    test::LoopbackServer proxy;
    for (const std::string& url :
         {server.at("/ndjson").url, "http://localhost:" + server.port + "/ndjson", server.at("/", "ws").url}) {
        test::Process program(
            {test::program_path(), "check", url, "--wait", "0.2", "--header", "Authorization: Bearer private"}, "", "",
            {"no_proxy=", "NO_PROXY=", "http_proxy=" + proxy.host(), "all_proxy=" + proxy.host()});
        CHECK(program.wait() == 0);
    }
    CHECK(proxy.connections() == 0);
}
