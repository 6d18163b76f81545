// What goes wrong on the way to an agent, as the inspector shows it.

#include <ima2ui/connection.hpp>

#include "tests/src/inspector/screen.hpp"
#include "tests/src/transport/server.hpp"

namespace ima2ui::test {
namespace {

/// A host with an inspector and an agent.
struct LiveHost {
    explicit LiveHost(std::unique_ptr<transport::Transport> way) : connection(client, std::move(way)) {
        screen.before_frame = [this] { connection.update(); };
    }

    bool comes_to_show(std::string_view words) {
        return eventually([&] {
            screen.frame();
            return screen.shows(words);
        });
    }

    Client client{{.catalogs = {basic_catalog()}, .limits = {.message_bytes = 100'000}}};
    Screen screen{client};
    transport::Connection connection;
};

}  // namespace

TEST_CASE("oversized frames, HTTP errors and refused connections show with their cause") {
    std::optional<Server> server(std::in_place, "plain");
    {
        LiveHost host(transport::websocket(server->at("/fragments", "ws")));
        CHECK(host.comes_to_show("message_bytes"));
    }
    {
        LiveHost host(transport::http(server->at("/broken")));
        REQUIRE(host.comes_to_show("updateDataModel"));
        host.screen.click(inspector::box_of(host.screen.shared(), {"form", "save"}).value());
        CHECK(host.comes_to_show("HTTP 500: Disk full"));
        CHECK(host.screen.shows("1 error"));
    }
    const transport::Endpoint gone = server->at("/sse");
    server.reset();
    CHECK(LiveHost(transport::http(gone)).comes_to_show("connect to server. Trying again."));
}

TEST_CASE("a recording has a connection's fault but not its key, and replays it to no agent") {
    const Server server("plain");
    transport::Endpoint endpoint = server.at("/locked?token=private");
    endpoint.headers = {"X-Key: private"};
    LiveHost host(transport::http(endpoint));
    REQUIRE(host.comes_to_show("HTTP 401"));
    const inspector::Timeline& timeline = host.screen.shared().timeline;
    const std::string recording = timeline.recording(timeline.size());
    CHECK(recording.find("private") == std::string::npos);
    Harness replayed;
    replayed.send(recording);
    CHECK(replayed.has_problem("HTTP 401"));
    CHECK(replayed.dump()["outbound"].size() == 0);
}

TEST_CASE("the user's words are in the timeline and in its recording") {
    const Server server("plain");
    LiveHost host(transport::websocket(server.at("/", "ws")));
    REQUIRE(host.comes_to_show("updateDataModel"));
    host.connection.say("Not allowed");
    REQUIRE(host.comes_to_show("code 1008"));
    CHECK(host.screen.shows("The user's words"));
    const inspector::Timeline& timeline = host.screen.shared().timeline;
    Screen reopened(timeline.recording(timeline.size()));
    reopened.click("The user's words");
    CHECK(reopened.rect("Not allowed").x > 800);
}

TEST_CASE("a message for another's surface shows as refused") {
    const Server server("plain");
    LiveHost host(transport::http(server.at("/ndjson")));
    host.client.process(create("form"));
    CHECK(host.comes_to_show("'form' is not this agent's"));
    CHECK(host.screen.shared().now().surfaces.at(0).components.size() == 0);
}

}  // namespace ima2ui::test
