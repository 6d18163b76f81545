#include <cmath>

#include "tests/src/c/game.hpp"

namespace ima2ui::test {
namespace {

ima2ui_answer do_nothing(void* /*user*/, ima2ui_call* /*call*/, ima2ui_text /*arguments*/, ima2ui_text /*surface*/) {
    return IMA2UI_ANSWER_NOW;
}

/// What each call that takes a handle gives for this one, with all else in order.
std::vector<ima2ui_status> statuses_for(void* handle) {
    auto* catalog = static_cast<ima2ui_catalog*>(handle);
    auto* call = static_cast<ima2ui_call*>(handle);
    auto* client = static_cast<ima2ui_client*>(handle);
    auto* view = static_cast<ima2ui_view*>(handle);
    auto* headless = static_cast<ima2ui_headless*>(handle);
    const ima2ui_text word = text("v0.9");
    const ima2ui_function function{.size = sizeof(function), .name = word, .run = do_nothing};
    const ima2ui_client_options options{.size = sizeof(options), .catalogs = &catalog, .catalog_count = 1};
    ima2ui_counters counters{.size = sizeof(counters)};
    ima2ui_frame frame{.size = sizeof(frame)};
    ima2ui_text given{};
    std::uint8_t pixel = 0;
    ima2ui_catalog* new_catalog = nullptr;
    ima2ui_client* new_client = nullptr;
    ima2ui_view* new_view = nullptr;
    ima2ui_subscription* subscription = nullptr;
    return {ima2ui_catalog_extend(catalog, word, &new_catalog),
            ima2ui_catalog_schema(catalog, word, &given),
            ima2ui_catalog_add_function(catalog, &function),
            ima2ui_client_create(&options, &new_client),
            ima2ui_catalog_destroy(catalog),
            ima2ui_call_return(call, {}),
            ima2ui_call_fail(call, word),
            ima2ui_client_post(client, word),
            ima2ui_client_finish(client),
            ima2ui_client_update(client, 0, nullptr),
            ima2ui_client_surfaces(client, &given),
            ima2ui_client_read(client, word, word, &given),
            ima2ui_client_write(client, word, word, {}),
            ima2ui_client_dispatch(client, word, word, {}),
            ima2ui_client_metadata(client, word, &given),
            ima2ui_client_counters(client, &counters),
            ima2ui_client_watch(
                client, word, word, [](void*, const ima2ui_change*) {}, nullptr, &subscription),
            ima2ui_client_make_read_only(client, word, word, &subscription),
            ima2ui_client_save(client, &given),
            ima2ui_client_restore(client, word),
            ima2ui_client_approvals(client, &given),
            ima2ui_client_allow(client, 1),
            ima2ui_client_deny(client, 1),
            ima2ui_client_destroy(client),
            ima2ui_view_create(client, nullptr, &new_view),
            ima2ui_view_mouse_move(view, 0, 0),
            ima2ui_view_mouse_leave(view),
            ima2ui_view_mouse_button(view, 0, 0),
            ima2ui_view_mouse_wheel(view, 0, 0),
            ima2ui_view_key(view, IMA2UI_KEY_A, 0),
            ima2ui_view_text(view, word),
            ima2ui_view_pad(view, 0, 0),
            ima2ui_view_focus(view, 0),
            ima2ui_view_frame(view, 1, 1, 1, 0, &frame),
            ima2ui_view_pixels(view, &pixel, 1),
            ima2ui_view_resend_textures(view),
            ima2ui_view_destroy(view),
            ima2ui_headless_client(headless, &new_client),
            ima2ui_headless_load(headless, word),
            ima2ui_headless_finish(headless),
            ima2ui_headless_step(headless, text(R"({"click": "a"})")),
            ima2ui_headless_dump(headless, 0, &given),
            ima2ui_headless_problems(headless, &given),
            ima2ui_headless_outbound(headless, &given),
            ima2ui_headless_png(headless, &given),
            ima2ui_headless_destroy(headless)};
}

bool is_wrong(ima2ui_status status, std::string_view cause) {
    UNSCOPED_INFO(last_error());
    return status == IMA2UI_ERROR_ARGUMENT && error_has(cause);
}

}  // namespace

TEST_CASE("each call refuses a handle that is null, destroyed, of another kind or made up") {
    Game game;
    const Game other;
    ima2ui_subscription* subscription = nullptr;
    ok(ima2ui_client_make_read_only(other.client, text("s"), text("/a"), &subscription));
    ok(ima2ui_client_destroy(game.client));
    for (void* handle : std::initializer_list<void*>{nullptr, game.client, game.view, subscription, &game}) {
        const std::vector<ima2ui_status> statuses = statuses_for(handle);
        CHECK(statuses == std::vector<ima2ui_status>(statuses.size(), IMA2UI_ERROR_HANDLE));
    }
    CHECK(ima2ui_subscription_destroy(subscription) == IMA2UI_OK);
    CHECK(ima2ui_subscription_destroy(subscription) == IMA2UI_ERROR_HANDLE);
    CHECK(last_error() == "The subscription has been destroyed, or is no subscription.");
}

TEST_CASE("each struct must have its size") {
    const Game game;
    ima2ui_catalog* catalog = nullptr;
    ok(ima2ui_catalog_built_in(IMA2UI_CATALOG_TOOLS, &catalog));
    for (const std::uint32_t size : {0U, 4U, 1000U}) {
        const ima2ui_client_options client_options{.size = size};
        const ima2ui_view_options view_options{.size = size};
        const ima2ui_headless_options headless_options{.size = size};
        const ima2ui_look look{.size = size};
        const ima2ui_view_options with_look{.size = sizeof(with_look), .look = &look};
        const ima2ui_function function{.size = size, .name = text("f"), .run = do_nothing};
        ima2ui_frame frame{.size = size};
        ima2ui_counters counters{.size = size};
        ima2ui_client* client = game.client;
        ima2ui_view* view = nullptr;
        ima2ui_headless* headless = nullptr;
        CHECK(is_wrong(ima2ui_client_create(&client_options, &client), "sizeof"));
        CHECK(client == nullptr);
        CHECK(is_wrong(ima2ui_view_create(game.client, &view_options, &view), "sizeof"));
        CHECK(is_wrong(ima2ui_view_create(game.client, &with_look, &view), "The look"));
        CHECK(is_wrong(ima2ui_headless_create(&headless_options, &headless), "sizeof"));
        CHECK(is_wrong(ima2ui_catalog_add_function(catalog, &function), "sizeof"));
        CHECK(is_wrong(ima2ui_view_frame(game.view, 100, 100, 1, 0, &frame), "sizeof"));
        CHECK(is_wrong(ima2ui_client_counters(game.client, &counters), "sizeof"));
    }
    const ima2ui_function function{
        .size = sizeof(function), .name = text("f"), .returns = text("int"), .run = do_nothing};
    CHECK(is_wrong(ima2ui_catalog_add_function(catalog, &function), "no type"));
    ok(ima2ui_catalog_destroy(catalog));
}

TEST_CASE("text that is not UTF-8 is refused and changes nothing") {
    Game game;
    game.show(form());
    game.click("name");
    ima2ui_text given{};
    ima2ui_catalog* catalog = nullptr;
    for (const char* bytes : {"\"caf\xE9\"", "\"\xC0\xAF\"", "\"\xED\xA0\x80\"", "\"\xF0\x9F\x99"}) {
        const ima2ui_text wrong = text(bytes);
        CHECK(is_wrong(ima2ui_view_text(game.view, wrong), "not UTF-8"));
        CHECK(is_wrong(ima2ui_client_write(game.client, text("s"), text("/name"), wrong), "not UTF-8"));
        CHECK(is_wrong(ima2ui_client_write(game.client, text("s"), wrong, text("1")), "not UTF-8"));
        CHECK(is_wrong(ima2ui_client_read(game.client, wrong, text("/"), &given), "not UTF-8"));
        CHECK(is_wrong(ima2ui_client_restore(game.client, wrong), "not UTF-8"));
        CHECK(is_wrong(ima2ui_catalog_from_schema(wrong, nullptr, nullptr, &catalog), "not UTF-8"));
    }
    game.show(
        "{\"version\": \"v1.0\", \"updateDataModel\": {\"surfaceId\": \"s\", \"path\": \"/a\", \"value\": "
        "\"\xE9\"}}\n");
    REQUIRE(game.problems.size() == 1);
    CHECK(game.problems[0].find("UTF-8") != std::string::npos);
    CHECK(game.read("/name") == R"("")");
}

TEST_CASE("null pointers and numbers out of range are refused, and the view goes on working") {
    Game game;
    std::vector<std::uint8_t> room(16);
    CHECK(ima2ui_view_pixels(game.view, room.data(), room.size()) == IMA2UI_ERROR_REFUSED);
    game.show(form());
    ima2ui_frame frame{.size = sizeof(frame)};
    CHECK(is_wrong(ima2ui_client_create(nullptr, nullptr), "is null"));
    CHECK(is_wrong(ima2ui_client_save(game.client, nullptr), "is null"));
    CHECK(is_wrong(ima2ui_client_post(game.client, {nullptr, 3}), "no data"));
    CHECK(is_wrong(ima2ui_client_post(game.client, {"a", SIZE_MAX}), "negative"));
    CHECK(is_wrong(ima2ui_client_update(game.client, NAN, nullptr), "budget"));
    CHECK(is_wrong(ima2ui_view_frame(game.view, 100, 100, 1, 0, nullptr), "is null"));
    CHECK(is_wrong(ima2ui_view_frame(game.view, 0, 100, 1, 0, &frame), "width"));
    CHECK(is_wrong(ima2ui_view_frame(game.view, 100, -1, 1, 0, &frame), "height"));
    CHECK(is_wrong(ima2ui_view_frame(game.view, 100, 100, NAN, 0, &frame), "scale"));
    CHECK(is_wrong(ima2ui_view_frame(game.view, 100, 100, 1, INFINITY, &frame), "time"));
    CHECK(is_wrong(ima2ui_view_pixels(game.view, room.data(), room.size()), "256000"));
    CHECK(is_wrong(ima2ui_view_mouse_move(game.view, NAN, 0), "x must"));
    CHECK(is_wrong(ima2ui_view_mouse_button(game.view, 9, 1), "button"));
    CHECK(is_wrong(ima2ui_view_key(game.view, 'a', 1), "97"));
    CHECK(is_wrong(ima2ui_view_pad(game.view, IMA2UI_PAD_UP, 2), "amount"));
    // The smallest view, and a clock that stands still or goes back.
    for (const double time : {5.0, 5.0, -1.0}) ok(ima2ui_view_frame(game.view, 1, 1, 8, time, &frame));
    game.click("save");
    CHECK(game.actions.size() == 1);
}

TEST_CASE("a look that cannot be had is refused with its cause") {
    const Game game;
    const auto refusal_of = [&](ima2ui_look look) {
        look.size = sizeof(look);
        const ima2ui_view_options options{.size = sizeof(options), .look = &look};
        ima2ui_view* view = nullptr;
        return ima2ui_view_create(game.client, &options, &view) != IMA2UI_OK ? last_error() : "";
    };
    CHECK(refusal_of({.skin = text("no/skin.json")}) == "Cannot read the file no/skin.json.");
    CHECK(refusal_of({.skin_json = text(R"({"skin": 1, "colours": {}})")}).find("colours") != std::string::npos);
    CHECK(refusal_of({.resource_folder = text("nowhere")}).starts_with("Cannot read the font nowhere"));
    CHECK(refusal_of({.theme = 3}) == "The theme must be from 0 to 2.");
    CHECK(refusal_of({.flags = 64}).find("flag") != std::string::npos);
    const ima2ui_client_options options{.size = sizeof(options), .locale = text("not a locale")};
    ima2ui_client* client = nullptr;
    CHECK(ima2ui_client_create(&options, &client) == IMA2UI_ERROR_REFUSED);
}

}  // namespace ima2ui::test
