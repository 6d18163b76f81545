// What `check` makes of a connection that is cut.

#include "tests/src/transport/server.hpp"

using namespace ima2ui;

namespace {

void expect_check(int status, transport::Command arguments) {
    if (!std::filesystem::exists(test::program_path())) SKIP("The program is not built");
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
