// Whose a surface is once its connection has gone, as in a hot reload.

#include <ima2ui/saved_state.hpp>

#include <algorithm>

#include "tests/src/transport/panel.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
using test::counting;
using test::Panel;
using test::Scripted;
using test::Server;

namespace {

/// Says whatever the user says, and counts the actions that it gets. Read that only while it is not busy.
std::unique_ptr<Transport> counting_actions(int& actions) {
    return std::make_unique<Scripted>([&actions](const Outgoing& outgoing, Link& link) {
        actions += outgoing.messages[0]["action"].is_defined() ? 1 : 0;
        link.receive(outgoing.text);
    });
}

void settle(Client& client, std::initializer_list<const Connection*> connections) {
    REQUIRE(
        test::eventually([&] { return !client.update() && std::ranges::none_of(connections, &Connection::is_busy); }));
}

}  // namespace

TEST_CASE("a connection to the same agent takes back the surfaces of a restored state") {
    const Server server("mcp");
    Panel before(mcp(server.at("/?key=first-key")));
    before.say("a2ui://form");
    before.type("name", "Zoë");
    const std::string saved = save_state(before.client.state());
    CHECK_FALSE(test::has(saved, "127.0.0.1"));

    int unused = 0;
    Panel after(counting_actions(unused));
    REQUIRE_FALSE(restore_state(after.client, saved));
    after.connection.emplace(after.client, mcp(server.at("/?key=second-key")));
    after.click("save");
    after.expect("save Zoë");
    after.say("a2ui://form");
    CHECK(after.texts() == "ready");
    CHECK_EMPTY(after.take_problems());
}

TEST_CASE("an action that would reach nobody says so, and no other agent gets it") {
    std::vector<Diagnostic> problems;
    Client client({.catalogs = {basic_definition()},
                   .on_diagnostic = [&](const Diagnostic& problem) { problems.push_back(problem); }});
    int heard = 0;
    int overheard = 0;
    std::optional<Connection> owner(std::in_place, client, counting_actions(heard), ConnectionOptions{.name = "shop"});
    owner->say(counting("s", 1));
    settle(client, {&*owner});
    const std::string saved = save_state(client.state());
    owner.reset();

    Connection other(client, counting_actions(overheard), {.name = "bank"});
    CHECK_HAS(client.dispatch("s", {.name = "buy"}).value_or(Error()).message, "reaches nobody");
    SECTION("until one of its name is made") {
        REQUIRE_FALSE(restore_state(client, saved));
        owner.emplace(client, counting_actions(heard), ConnectionOptions{.name = "shop"});
    }
    SECTION("until one adopts it") {
        owner.emplace(client, counting_actions(heard));
        CHECK_FALSE(owner->adopt("s"));
        CHECK_HAS(other.adopt("s").value_or(Error()).message, "another connection's");
    }
    CHECK_FALSE(client.dispatch("s", {.name = "buy"}));
    settle(client, {&*owner, &other});
    CHECK(heard == 1);
    CHECK(overheard == 0);
}

TEST_CASE("two connections of one name keep their own surfaces through a restore") {
    test::Host host;
    std::array<int, 2> heard{};
    Connection first(host.client, counting_actions(heard[0]), {.name = "twin"});
    Connection second(host.client, counting_actions(heard[1]), {.name = "twin"});
    first.say(counting("one", 1));
    second.say(counting("two", 1));
    settle(host.client, {&first, &second});
    REQUIRE_FALSE(restore_state(host.client, save_state(host.client.state())));
    for (const char* id : {"one", "two", "two"}) host.client.dispatch(id, {.name = "go"});
    settle(host.client, {&first, &second});
    CHECK(heard == std::array{1, 2});
}
