#include <ima2ui/attach.hpp>

#include "src/attach/socket.hpp"
#include "tests/src/app/streams.hpp"

namespace ima2ui::test {
namespace {

/// A host that lets viewers attach.
struct AttachedHost : Host {
    explicit AttachedHost(const AttachOptions& options = {.port = 0}, ClientOptions own = {})
        : Host(std::move(own)), door(std::move(*allow_attach(client, options))) {}

    bool runs_until(const std::function<bool()>& condition) {
        return eventually([&] {
            client.update();
            return condition();
        });
    }
    std::vector<std::string> viewer_command(const std::string& token) const {
        return {program_path(), "attach", std::to_string(door.port()), "--token", token, "--print"};
    }
    /// One that has greeted the host, and reads nothing unless the test does.
    attach::Socket bare_viewer() {
        attach::Socket socket = std::move(*attach::Socket::connect(door.port()));
        socket.send(Value::object({{"ima2ui", "attach"}, {"version", 1}, {"token", door.token()}}).json() + "\n");
        REQUIRE(runs_until([&] { return door.viewer_count() == 1; }));
        return socket;
    }

    Attachable door;
};

}  // namespace

TEST_CASE("another process sees a host's surfaces, what comes after, and no secret") {
    AttachedHost host;
    host.play(sign_in_form() + data("/secret", "\"from-the-agent\""));
    const Process viewer(host.viewer_command(host.door.token()));
    REQUIRE(host.runs_until([&] { return has(viewer.out(), "Welcome"); }));
    for (const char* typed : {"hun", "hunter", "hunter2"}) {
        host.type("secret", typed);
        host.client.update();
    }
    host.click("go");
    host.play(data("/title", "\"Hello, hunter2\""));
    REQUIRE(host.runs_until([&] { return has(viewer.out(), "Hello"); }));
    CHECK(!has(viewer.out(), "hun"));
    CHECK(!has(viewer.out(), "from-the-agent"));
    const Value seen = json(run_program({"dump", "-"}, viewer.out()).out);
    CHECK(seen["surfaces"][0]["dataModel"]["title"] == "Hello, ********");
    CHECK(seen["outbound"][0]["action"]["name"] == "go");
}

TEST_CASE("a viewer without the token is told so, and sees nothing") {
    AttachedHost host;
    host.play(sign_in_form());
    CHECK(host.door.token() != AttachedHost().door.token());
    Process viewer(host.viewer_command(host.door.token().substr(1)));
    REQUIRE(host.runs_until([&] { return has(viewer.err(), "The token is wrong"); }));
    CHECK(viewer.wait() == 2);
    CHECK_EMPTY(viewer.out());
    CHECK(!allow_attach(host.client, {.port = host.door.port()}));
}

TEST_CASE("a viewer changes the host only if the host has allowed that") {
    for (const bool is_allowed : {false, true}) {
        AttachedHost host({.port = 0, .accepts_changes = is_allowed});
        host.play(sign_in_form());
        const attach::Socket viewer = host.bare_viewer();
        viewer.send(data("/title", "\"Changed\""));
        REQUIRE(host.runs_until([&] { return host.model()["title"] == "Changed" || host.door.viewer_count() == 0; }));
        CHECK(host.model()["title"] == (is_allowed ? "Changed" : "Welcome"));
    }
}

TEST_CASE("a viewer that stops reading holds nothing up and later catches up, and one that vanishes is let go") {
    AttachedHost host;
    host.play(sign_in_form());
    std::optional<attach::Socket> viewer = host.bare_viewer();
    constexpr std::size_t count = 400;
    constexpr std::size_t size = 100'000;
    std::string received;
    REQUIRE(host.runs_until([&] { return viewer->receive(received) && has(received, "Welcome"); }));
    for (std::size_t i = 0; i < count; ++i) {
        host.client.write("s", "/filler", std::to_string(i) + std::string(size, 'x'));
        host.client.update();
    }
    host.type("secret", "hunter2");
    host.click("go");
    host.client.update();
    host.type("secret", "");
    host.client.write("s", "/title", "The end, hunter2");
    std::size_t searched = 0;
    REQUIRE(host.runs_until([&] {
        while (viewer->receive(received).value_or(0) > 0) host.client.update();
        const bool is_there = received.find("The end", searched) != std::string::npos;
        searched = received.size() - 10;
        return is_there;
    }));
    CHECK(has(received, "fell behind"));
    CHECK(!has(received, "hunter2"));
    CHECK(received.size() < count * size);
    viewer.reset();
    CHECK(host.runs_until([&] { return host.door.viewer_count() == 0; }));
}

TEST_CASE("a viewer knows the host's own catalogs") {
    const CatalogDefinition own = *CatalogDefinition::from_schema(json(R"({"catalogId": "game", "components": {
        "Meter": {"properties": {"level": {"type": "number"}}, "required": ["level"]}}})"));
    AttachedHost host({.port = 0}, {.catalogs = {own}});
    host.create();
    const Process viewer(host.viewer_command(host.door.token()));
    REQUIRE(host.runs_until([&] { return has(viewer.out(), "Meter"); }));
    host.components(R"([{"id": "root", "component": "Meter", "level": 731}])");
    REQUIRE(host.runs_until([&] { return has(viewer.out(), "731") && viewer.out().ends_with('\n'); }));
    const Outcome check = run_program({"check", "-"}, viewer.out());
    INFO(check.out);
    CHECK(check.status == 0);
    CHECK(run_program({"check", "-"}, viewer.out() + components(R"({"id":"root","component":"Meter"})")).status == 1);
}

}  // namespace ima2ui::test
