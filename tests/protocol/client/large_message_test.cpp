// A message of many components, which `update` spreads over frames.

#include <random>

#include "protocol/client/client_access.hpp"
#include "protocol/evaluate/ui_state.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;

namespace {

constexpr int count = 400;

Value text(const std::string& id, const std::string& words) {
    return Value::object({{"id", id}, {"component", "Text"}, {"text", words}});
}

/// A Column of Texts.
Value column(const std::string& words) {
    Value ids = Value::array();
    Value components = Value::array();
    for (int i = 0; i < count; ++i) {
        ids.push("c" + std::to_string(i));
        components.push(text("c" + std::to_string(i), words));
    }
    components.push(Value::object({{"id", "root"}, {"component", "Column"}, {"children", ids}}));
    return components;
}

/// A tree with, now and then, a cycle, a forbidden pair, a repeated id, an unknown type or no component at all.
Value tangle(std::mt19937& random, unsigned one_fault_in) {
    const auto is_faulty = [&] { return random() % one_fault_in == 0; };
    const auto id = [](std::size_t i) { return i == 0 ? "root" : "c" + std::to_string(i); };
    Value components = Value::array();
    for (std::size_t i = 0; i < count; ++i) {
        Value component = text(id(is_faulty() ? random() % count : i), std::to_string(random() % 10));
        if (i < 8) {
            Value ids = Value::array();
            for (std::size_t child = i * 50 + 1; child <= i * 50 + 50; ++child)
                ids.push(id(is_faulty() ? random() % 8 : child));
            component =
                Value::object({{"id", id(i)}, {"component", is_faulty() ? "Row" : "Column"}, {"children", ids}});
        }
        if (is_faulty()) component.set("component", random() % 2 == 0 ? "Txet" : "Pinned");
        components.push(is_faulty() ? Value(7) : component);
    }
    return components;
}

std::string message(std::string_view kind, const Value& components, std::string_view version = "v0.9") {
    Value body = Value::object({{"surfaceId", "s"}, {"components", components}});
    if (kind == "createSurface") body.set("catalogId", "game");
    return Value::object({{"version", version}, {kind, body}}).json() + "\n";
}

}  // namespace

TEST_CASE("a large message takes several frames, shows only whole, and keeps its place in the stream") {
    Host host;
    host.create();
    host.client.post(message("updateComponents", column("old")));
    host.client.post(message("updateComponents", Value::array({text("c0", "new")})));
    int frames = 0;
    for (; host.client.state().surfaces[0].components.size() == 0; ++frames) REQUIRE(host.client.update(0, 0));
    CHECK(frames > 10);
    CHECK(host.client.state().surfaces[0].components.size() == count + 1);
    CHECK_FALSE(host.client.update(0, 0));
    CHECK(host.texts().starts_with("new|old|"));
    CHECK(host.client.counters().queued_bytes == 0);
    CHECK_EMPTY(host.take_problems());
}

TEST_CASE("what the host does while a large message is on its way is kept") {
    Host host;
    host.create();
    host.components(R"([{"id": "c1", "component": "Divider"}, {"id": "c2", "component": "Text", "text": "x"}])");
    host.client.post(message("updateComponents", column("a")));
    REQUIRE(host.client.update(0, 0));
    const auto finish = [&] {
        while (host.client.update(0, 0)) {
        }
    };

    SECTION("a write, and the view state of components that keep their type") {
        host.client.write("s", "/score", 3);
        for (const char* id : {"c1", "c2"}) {
            const auto* component = detail::Component::find(host.client.state().surfaces[0].components, id);
            detail::ClientAccess(host.client)
                .carry_out("s", {{component->shared_from_this(), {}, detail::SetViewState{"open", true}}});
        }
        finish();
        CHECK(host.model()["score"] == 3);
        CHECK_FALSE(detail::view_state(host.client.state().surfaces[0].ui_state, {}, "c1").is_defined());
        CHECK(detail::view_state(host.client.state().surfaces[0].ui_state, {}, "c2").is_defined());
    }
    SECTION("a component") {
        host.components(Value::array({text("own", "b")}).json());
        finish();
        CHECK(host.client.state().surfaces[0].components.size() == count + 2);
    }
    SECTION("deleting the surface") {
        host.send("deleteSurface", "{}");
        finish();
        CHECK(host.client.state().surfaces.empty());
        CHECK_HAS(host.take_problems(), "There is no surface 's'");
    }
}

TEST_CASE("large messages end the same over many frames as at once") {
    CatalogDefinition catalog = basic_definition().extend("game");
    catalog.define({.name = "Pinned", .is_open = true, .allowed_parents = {{"Row"}}});
    for (unsigned seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const unsigned one_fault_in = std::array{40U, 400U, 100'000U}[seed % 3];
        std::string stream = message("createSurface", tangle(random, one_fault_in), "1.0");
        for (int i = 0; i < 2; ++i) stream += message("updateComponents", tangle(random, one_fault_in), "1.0");
        const ClientOptions options{.catalogs = {catalog}, .strict = seed % 2 == 0, .limits = {.diagnostics = 20}};
        Host at_once(options);
        at_once.play(stream);
        Host paced(options);
        paced.client.post(stream);
        paced.client.finish();
        while (paced.client.update(0, 0)) {
        }
        CHECK(paced.take_problems() == at_once.take_problems());
        CHECK(paced.sent == at_once.sent);
        CHECK(paced.client.state().surfaces.size() == at_once.client.state().surfaces.size());
        for (const Surface& surface : paced.client.state().surfaces) {
            const ComponentTable& expected = at_once.client.state().surfaces.at(0).components;
            const Value ids = surface.components.ids();
            CHECK(ids == expected.ids());
            for (const Value& id : ids.items()) {
                if (surface.components.source(id.string()) != expected.source(id.string())) FAIL(id.string());
            }
        }
    }
}

TEST_CASE("the check at a turn's end takes several frames, and finds what it would in one") {
    Value components = column("a");
    components.push(text("lone", "b"));
    components.push(Value::object({{"id", "c7"}, {"component", "Card"}, {"child", "line"}}));
    const auto problems_after = [&](double budget, int least_frames) {
        Host host;
        host.create();
        host.components(components.json());
        host.take_problems();
        host.client.finish();
        int frames = 0;
        while (host.client.update(0, budget)) ++frames;
        CHECK(frames >= least_frames);
        return host.take_problems();
    };
    const std::string problems = problems_after(0, 3);
    CHECK_HAS(problems, "'line', which never arrived");
    CHECK_HAS(problems, "No component names 'lone'");
    CHECK(problems == problems_after(100, 0));
}

TEST_CASE("that check ends also while the host changes the surface on each frame") {
    Host host;
    host.create();
    host.components(column("a").json());
    host.client.finish();
    int frames = 0;
    for (; frames < 100 && host.client.update(0, 0); ++frames)
        host.components(Value::array({text("lone" + std::to_string(frames), "b")}).json());
    CHECK(frames < 100);
    CHECK_HAS(host.take_problems(), "No component names 'lone" + std::to_string(frames - 1) + "'");
}
