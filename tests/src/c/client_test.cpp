#include <array>
#include <atomic>
#include <thread>

#include "tests/src/c/game.hpp"

namespace ima2ui::test {
namespace {

std::string data_update(std::string_view path, const Value& value) {
    const Value body = Value::object({{"surfaceId", "s"}, {"path", path}, {"value", value}});
    return Value::object({{"version", "v1.0"}, {"updateDataModel", body}}).json() + "\n";
}

std::string surfaces_of(ima2ui_client* client) {
    ima2ui_text ids{};
    ok(ima2ui_client_surfaces(client, &ids));
    return string_of(ids);
}

}  // namespace

TEST_CASE("a reply is posted a byte at a time, with its words and its faults") {
    static std::string words;
    words.clear();
    Game game({.on_prose = [](void* /*user*/, ima2ui_text given) { words += string_of(given); }});
    const std::string reply = "Voilà 🙂\n<a2ui-json>[" + form() + "," + data_update("/name", "Zoë") +
                              R"(, {"version": "v1.0", "deleteSurface": {}}]</a2ui-json>)";
    for (const char& byte : reply) ok(ima2ui_client_post(game.client, {&byte, 1}));
    game.show("");
    CHECK(words.starts_with("Voilà 🙂"));
    CHECK(surfaces_of(game.client) == R"(["s"])");
    CHECK(game.read("/name") == R"("Zoë")");
    CHECK(game.read("/other").empty());
    REQUIRE(game.problems.size() == 1);
    CHECK(game.problems[0].starts_with("VALIDATION_FAILED: "));
    ima2ui_counters counters{.size = sizeof(counters)};
    ok(ima2ui_client_counters(game.client, &counters));
    CHECK((counters.messages == 3 && counters.errors == 1 && counters.queued_bytes == 0));
}

TEST_CASE("a full queue refuses a post, and takes it after an update") {
    Game game;
    game.show(form());
    const std::string large = data_update("/large", std::string(std::size_t{16} << 20U, 'x'));
    ima2ui_status status = IMA2UI_OK;
    for (int i = 0; i < 32 && status == IMA2UI_OK; ++i)
        status = ima2ui_client_post(game.client, {large.data(), large.size()});
    REQUIRE(status == IMA2UI_ERROR_FULL);
    const std::string late = data_update("/name", "Ada");
    CHECK(ima2ui_client_post(game.client, {late.data(), late.size()}) == IMA2UI_ERROR_FULL);
    for (std::int32_t has_more = 1; has_more != 0;) ok(ima2ui_client_update(game.client, 0, &has_more));
    CHECK(game.read("/name") != R"("Ada")");
    game.show(late);
    CHECK(game.read("/name") == R"("Ada")");
    REQUIRE(game.problems.size() == 1);
    CHECK(game.problems[0].starts_with("LIMIT_EXCEEDED: "));
}

TEST_CASE("the host writes, watches and protects data") {
    Game game;
    std::vector<std::string> heard;
    const auto on_change = [](void* user, const ima2ui_change* change) {
        static_cast<std::vector<std::string>*>(user)->push_back(
            concat(std::to_string(change->author), " ", std::to_string(change->phase), " ", string_of(change->before),
                   " ", string_of(change->value)));
    };
    ima2ui_subscription* watching = nullptr;
    ima2ui_subscription* protecting = nullptr;
    ok(ima2ui_client_watch(game.client, text("s"), text("/name"), on_change, &heard, &watching));
    game.show(form());
    game.click("name");
    ok(ima2ui_view_text(game.view, text("A")));
    game.frames(2);
    game.click("save");
    ok(ima2ui_client_write(game.client, text("s"), text("/name"), text("9007199254740993")));
    CHECK(heard ==
          std::vector<std::string>{R"(1 0  "")", R"(0 1 "" "A")", R"(0 3 "" "A")", R"(2 0 "A" 9007199254740993)"});

    ok(ima2ui_subscription_destroy(watching));
    ok(ima2ui_client_make_read_only(game.client, text("s"), text("/name"), &protecting));
    game.show(data_update("/name", "the agent's"));
    CHECK(game.read("/name") == "9007199254740993");
    ok(ima2ui_client_write(game.client, text("s"), text("/name"), {}));
    CHECK(game.read("/name").empty());
    CHECK(heard.size() == 4);
    CHECK(ima2ui_client_write(game.client, text("other"), text("/a"), text("1")) == IMA2UI_ERROR_REFUSED);
}

TEST_CASE("a saved state opens in another client") {
    Game first;
    first.show(form() + data_update("/name", "Ada"));
    ima2ui_text saved{};
    ok(ima2ui_client_save(first.client, &saved));
    const std::string stored = string_of(saved);
    Game second;
    CHECK(ima2ui_client_restore(second.client, text(stored.substr(0, 40))) == IMA2UI_ERROR_REFUSED);
    ok(ima2ui_client_restore(second.client, text(stored)));
    second.frames(3);
    CHECK(second.pixels().rgba == first.pixels().rgba);
    ok(ima2ui_client_dispatch(second.client, text("s"), text("reopened"), text(R"({"slot": 2})")));
    CHECK(second.actions == std::vector<std::string>{R"(reopened {"slot":2})"});
}

TEST_CASE("a client has the catalogs that it is given") {
    static std::vector<std::string> warnings;
    warnings.clear();
    ima2ui_catalog* catalog = nullptr;
    const auto on_warning = [](void* /*user*/, const ima2ui_diagnostic* given) {
        warnings.push_back(string_of(given->message));
    };
    ok(ima2ui_catalog_from_schema(text(R"({"catalogId": "my:hud", "components": {
        "Text": {"type": "object", "properties": {"text": {"type": "string"}, "size": {"multipleOf": 2}}}}})"),
                                  on_warning, nullptr, &catalog));
    CHECK(warnings.size() == 1);
    ima2ui_text given{};
    ok(ima2ui_catalog_schema(catalog, text("v0.9"), &given));
    CHECK(json(string_of(given))["components"].keys() == Value::array({"Text"}));
    Game game({.catalogs = &catalog, .catalog_count = 1});
    ok(ima2ui_catalog_destroy(catalog));

    ok(ima2ui_client_metadata(game.client, text("v0.9"), &given));
    CHECK(json(string_of(given))["a2uiClientCapabilities"]["v0.9"]["supportedCatalogIds"] == Value::array({"my:hud"}));
    const Image empty = (game.frames(3), game.pixels());
    game.show(surface_with(R"([{"id": "root", "component": "Text", "text": "Hello"}])", "{}", "my:hud"));
    CHECK(game.problems.empty());
    CHECK(game.pixels().rgba != empty.rgba);
}

TEST_CASE("a locale holds for the base of a host's catalog too") {
    ima2ui_catalog* basic = nullptr;
    ima2ui_catalog* own = nullptr;
    ok(ima2ui_catalog_built_in(IMA2UI_CATALOG_BASIC, &basic));
    ok(ima2ui_catalog_extend(basic, text("my:game"), &own));
    for (const char* id : {"my:game", ""}) {
        Game game({.catalogs = &own, .catalog_count = 1, .locale = text("de-DE")});
        game.show(
            surface_with(R"([{"id": "root", "component": "Button", "child": "label", "action": {"event": {"name": "buy",
            "context": {"price": {"call": "formatNumber", "args": {"value": 1234.5}}}}}},
            {"id": "label", "component": "Text", "text": "Buy this"}])",
                         "{}", id));
        game.click_at(40, 24);
        CHECK(game.actions == std::vector<std::string>{R"(buy {"price":"1.234,5"})"});
    }
    for (ima2ui_catalog* catalog : {basic, own}) ok(ima2ui_catalog_destroy(catalog));
}

TEST_CASE("a client reads OpenUI Lang") {
    Game game;
    game.show("root = Stack([TextContent(\"Hello\")])\n");
    CHECK(json(surfaces_of(game.client)).size() == 1);
    CHECK(game.problems.empty());
}

TEST_CASE("a callback writes, posts and updates, but cannot draw its own view again") {
    Game game;
    game.show(form());
    ima2ui_status nested = IMA2UI_OK;
    game.after_action = [&] {
        ima2ui_frame frame{.size = sizeof(frame)};
        nested = ima2ui_view_frame(game.view, 100, 100, 1, 0, &frame);
        ima2ui_client_write(game.client, text("s"), text("/name"), text(R"("saved")"));
        ima2ui_client_post(game.client, text(data_update("/more", 1)));
        ima2ui_client_update(game.client, 1, nullptr);
    };
    game.click("save");
    CHECK(nested == IMA2UI_ERROR_BUSY);
    CHECK(game.read("/") == R"({"name":"saved","more":1})");
}

TEST_CASE("a callback destroys the view, or the client, that is calling it") {
    for (const bool takes_client : {false, true}) {
        Game game;
        game.show(form());
        ima2ui_view* view = game.view;
        ima2ui_status status = IMA2UI_ERROR_INTERNAL;
        game.after_action = [&] {
            status = takes_client ? ima2ui_client_destroy(game.client) : ima2ui_view_destroy(view);
            game.view = nullptr;
        };
        game.click("save");
        CHECK(status == IMA2UI_OK);
        CHECK((game.frame.command_count == 0 && game.frame.vertices == nullptr));
        CHECK(ima2ui_view_mouse_leave(view) == IMA2UI_ERROR_HANDLE);
        CHECK(ima2ui_client_finish(game.client) == (takes_client ? IMA2UI_ERROR_HANDLE : IMA2UI_OK));
    }
}

TEST_CASE("threads draw their own views while others post, until the clients are destroyed under them") {
    std::array<Game, 2> games;
    for (Game& game : games) game.show(form());
    std::atomic<int> failures = 0;
    std::vector<std::thread> threads;
    for (Game& game : games) {
        threads.emplace_back([&, client = game.client] {
            ima2ui_status status = IMA2UI_OK;
            for (int i = 0; status == IMA2UI_OK; ++i, std::this_thread::sleep_for(std::chrono::microseconds(200)))
                status = ima2ui_client_post(client, text(data_update("/name", std::to_string(i))));
            if (status != IMA2UI_ERROR_HANDLE) ++failures;
        });
        threads.emplace_back([&] {
            ima2ui_frame frame{.size = sizeof(frame)};
            for (int changes = 0; changes < 20 && failures == 0;) {
                if (ima2ui_client_update(game.client, 0, nullptr) != IMA2UI_OK) ++failures;
                if (ima2ui_view_frame(game.view, 300, 200, 1, 0, &frame) != IMA2UI_OK) ++failures;
                if ((frame.flags & IMA2UI_FRAME_CHANGED) != 0) ++changes;
            }
            if (ima2ui_client_destroy(game.client) != IMA2UI_OK) ++failures;
        });
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(failures == 0);
}

}  // namespace ima2ui::test
