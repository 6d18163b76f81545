// The agents in samples/agents, on their frameworks' own packages.

#include <catch2/generators/catch_generators.hpp>
#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/connection.hpp>
#include <ima2ui/headless.hpp>

#include "tests/src/transport/server.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;

namespace {

struct Sample {
    const char* script;
    std::unique_ptr<transport::Transport> (*connect)(transport::Endpoint);
    const char* first_words;
};

}  // namespace

TEST_CASE("each sample agent draws, takes a click and draws the answer, and its capture draws the same") {
    const Sample sample = GENERATE(Sample{"a2a_agent.py", transport::a2a, "I need enemies"},
                                   Sample{"ag_ui_agent.py", transport::ag_ui, "I need enemies"},
                                   Sample{"mcp_server.py", transport::mcp, "show_spawner"});
    INFO(sample.script);
    const std::filesystem::path python = test::project_path(".deps/agents/bin/python");
    if (!std::filesystem::exists(python)) SKIP("The sample agents are not installed. ./run test does that.");
    const test::Process agent(
        {python.string(), "-B", (test::project_path("samples/agents") / sample.script).string(), "0"});
    const bool has_started =
        test::eventually([&] { return agent.out().ends_with('\n') || test::has(agent.err(), "Error"); });
    INFO(agent.err());
    const std::string url = agent.out();
    REQUIRE((has_started && url.starts_with("http://127.0.0.1:")));

    const test::Server tap("tap");
    const test::ScratchFolder folder;
    const std::size_t port = url.rfind(':') + 1;
    transport::Endpoint endpoint = tap.at("/" + url.substr(port, url.size() - port - 1));
    endpoint.headers = {"X-Capture: " + folder.path("capture.sse")};
    Headless ui({.client = {.catalogs = {basic_catalog()}}});
    transport::Connection connection(ui.client(), sample.connect(endpoint));
    const auto status = [&] {
        REQUIRE(test::eventually([&] {
            ui.frame();
            return !connection.is_busy();
        }));
        INFO(test::describe(ui.problems()));
        REQUIRE(ui.client().state().find("spawner") != nullptr);
        for (const Value& node : test::nodes_of(ui.dump())) {
            if (node["id"] == "status") return node["shown"];
        }
        return Value();
    };

    connection.say(sample.first_words);
    CHECK(status() == "Nothing spawned yet.");
    REQUIRE(ui.step(R"({"click": "spawn"})"));
    CHECK(status() == "Spawned 3 × Goblin.");
    const test::Outcome replay = test::run_program({"dump", folder.path("capture.sse")});
    CHECK_EMPTY(replay.err);
    CHECK(test::json(replay.out)["surfaces"] == ui.dump()["surfaces"]);

    REQUIRE(ui.step(R"({"type": "name", "text": "Orc"})"));
    REQUIRE(ui.step(R"({"click": "spawn"})"));
    CHECK(status() == "Spawned 3 × Orc.");
    CHECK_EMPTY(test::describe(ui.problems()));
}
