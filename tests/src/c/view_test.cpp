#include <algorithm>
#include <span>

#include "tests/src/c/game.hpp"

namespace ima2ui::test {
namespace {

using Strings = std::vector<std::string>;

bool has(std::uint32_t flags, std::uint32_t flag) { return (flags & flag) != 0; }

std::string picture_at(std::string_view url) {
    return surface_with(concat(R"([{"id": "root", "component": "Image", "url": ")", url, R"("}])"));
}

}  // namespace

TEST_CASE("a player types a name and clicks, and the host gets the action") {
    Game game;
    game.show(form());
    CHECK(game.frame.flags == 0);

    game.click("name");
    CHECK(game.frame.cursor == IMA2UI_CURSOR_TEXT);
    CHECK(has(game.frame.flags, IMA2UI_FRAME_WANTS_MOUSE));
    CHECK(has(game.frame.flags, IMA2UI_FRAME_WANTS_KEYS));
    REQUIRE(has(game.frame.flags, IMA2UI_FRAME_WANTS_TEXT));
    const float caret_before = game.frame.caret_x;
    ok(ima2ui_view_text(game.view, text("Zoë 🙂!")));
    game.frames(2);
    game.press(IMA2UI_KEY_BACKSPACE);
    CHECK(game.frame.caret_x > caret_before + 20);

    game.click("save");
    CHECK(game.actions == Strings{R"(save {"name":"Zoë 🙂"})"});
    CHECK(!has(game.frame.flags, IMA2UI_FRAME_WANTS_TEXT));

    game.click_at(-50, 20);
    CHECK(!has(game.frame.flags, IMA2UI_FRAME_WANTS_MOUSE | IMA2UI_FRAME_WANTS_KEYS));
    CHECK(game.problems.empty());
}

TEST_CASE("a view says that it has changed when it has, and only then") {
    Game game;
    game.show(form());
    CHECK(game.frames(30) == 0);

    const auto changes_once = [&] {
        const Image before = game.pixels();
        const bool has_said_so = has(game.frames(3), IMA2UI_FRAME_CHANGED);
        return has_said_so && game.pixels().rgba != before.rgba && !has(game.frames(3), IMA2UI_FRAME_CHANGED);
    };
    ok(ima2ui_client_write(game.client, text("s"), text("/name"), text(R"("11")")));
    CHECK(changes_once());
    // The same glyphs, in as many triangles.
    for (const char* name : {R"("12")", R"("21")"}) {
        ok(ima2ui_client_write(game.client, text("s"), text("/name"), text(name)));
        CHECK(changes_once());
    }
    game.scale = 1.5F;
    CHECK(changes_once());
    CHECK(share_that_differs(game.triangles(), game.pixels(), 4) < 0.001);
    ok(ima2ui_client_post(game.client, text(R"({"version": "v1.0", "deleteSurface": {"surfaceId": "s"}})")));
    CHECK(changes_once());
}

TEST_CASE("after a lost device the host gets all textures again") {
    Game game;
    game.show(form());
    const Image before = game.triangles();
    game.graphics.textures.clear();
    ok(ima2ui_view_resend_textures(game.view));
    CHECK(has(game.frames(), IMA2UI_FRAME_CHANGED));
    CHECK(game.triangles().rgba == before.rgba);
    game.frames();
    CHECK(game.frame.texture_update_count == 0);
}

TEST_CASE("textures that the fonts have outgrown are destroyed") {
    Game game;
    game.show(surface_with(R"([{"id": "root", "component": "Text", "text": "Sphinx of black quartz, judge my VOW"}])"));
    for (const float scale : {2.0F, 4.0F, 6.0F, 8.0F, 1.0F}) {
        game.scale = scale;
        game.frames(4);
        CHECK(game.graphics.textures.size() == 1);
    }
    CHECK(share_that_differs(game.triangles(), game.pixels(), 4) < 0.001);
}

TEST_CASE("copy and paste go through the host's clipboard") {
    std::string clipboard = "caf\xE9 au lait";
    Game game(
        {},
        {.get_clipboard = [](void* user, ima2ui_text* given) { *given = text(*static_cast<std::string*>(user)); },
         .set_clipboard = [](void* user, ima2ui_text given) { *static_cast<std::string*>(user) = string_of(given); },
         .user = &clipboard});
    game.show(form());
    game.click("name");
    game.press_with_ctrl('V');
    CHECK(game.read("/name") == "\"caf\uFFFD au lait\"");
    ok(ima2ui_view_text(game.view, text("!")));
    game.frames(2);
    game.press_with_ctrl('A');
    game.press_with_ctrl('X');
    CHECK(clipboard == "caf\uFFFD au lait!");
    CHECK(game.read("/name") == R"("")");
}

TEST_CASE("a pad works a panel once the host has given it the focus") {
    Game game;
    game.show(form());
    const auto push = [&](ima2ui_pad_input input) {
        ok(ima2ui_view_pad(game.view, input, 1));
        ok(ima2ui_view_pad(game.view, input, 0));
        game.frames(4);
    };
    for (const ima2ui_pad_input input : {IMA2UI_PAD_DOWN, IMA2UI_PAD_WEST, IMA2UI_PAD_DOWN, IMA2UI_PAD_SOUTH})
        push(input);
    game.press(IMA2UI_KEY_TAB);
    CHECK(!has(game.frame.flags, IMA2UI_FRAME_WANTS_KEYS));
    CHECK(game.actions.empty());

    ok(ima2ui_view_focus(game.view, 1));
    CHECK(has(game.frames(3), IMA2UI_FRAME_WANTS_KEYS));
    push(IMA2UI_PAD_DOWN);
    push(IMA2UI_PAD_SOUTH);
    CHECK(game.actions.size() == 1);

    ok(ima2ui_view_focus(game.view, 0));
    game.frames(2);
    CHECK(!has(game.frame.flags, IMA2UI_FRAME_WANTS_KEYS));
    game.click("save");
    CHECK(game.actions.size() == 2);
}

TEST_CASE("a new view has the keys only if it is given the focus, which may come before its surface") {
    CHECK(!has(Game().frames(3), IMA2UI_FRAME_WANTS_KEYS));
    Game game;
    ok(ima2ui_view_focus(game.view, 1));
    game.frames(3);
    game.show(form());
    CHECK(has(game.frame.flags, IMA2UI_FRAME_WANTS_KEYS));
    for (const ima2ui_key key : {IMA2UI_KEY_DOWN, IMA2UI_KEY_DOWN, IMA2UI_KEY_ENTER}) game.press(key);
    CHECK(game.actions.size() == 1);
}

TEST_CASE("the wheel scrolls a panel that is too low") {
    Game game;
    game.height = 60;
    game.show(form());
    CHECK(game.frame.content_height > 100);
    ok(ima2ui_view_mouse_move(game.view, 40, 30));
    game.frames(2);
    ok(ima2ui_view_mouse_wheel(game.view, 0, -10));
    game.frames(3);
    game.click_at(40, 35);
    CHECK(game.actions.size() == 1);
}

TEST_CASE("an overlay takes the mouse only over itself, and is clear elsewhere") {
    Game game({}, {.placement = IMA2UI_OVERLAY_BOTTOM_RIGHT, .surface_id = text("s")});
    game.width = 640;
    game.height = 360;
    game.show(form());
    game.frames(20);
    const Image shown = game.pixels();
    CHECK(shown.at(20, 20)[3] == 0);
    CHECK(shown.at(610, 340)[3] > 200);
    for (const auto& [x, is_over] : {std::pair(20.0F, false), {610.0F, true}}) {
        ok(ima2ui_view_mouse_move(game.view, x, 340));
        game.frames(2);
        CHECK(has(game.frame.flags, IMA2UI_FRAME_WANTS_MOUSE) == is_over);
    }
    ok(ima2ui_view_key(game.view, IMA2UI_KEY_ESCAPE, 1));
    CHECK(has(game.frames(2), IMA2UI_FRAME_WANTS_TO_CLOSE));
}

TEST_CASE("a passive view without a background only shows") {
    Game game({}, {.flags = IMA2UI_VIEW_PASSIVE | IMA2UI_VIEW_NO_BACKGROUND});
    game.show(form());
    game.click("save");
    CHECK(game.actions.empty());
    CHECK(game.frame.flags == 0);
    CHECK(game.pixels().at(3, 3)[3] == 0);
    CHECK(share_that_differs(game.triangles(), game.pixels(), 4) < 0.001);
}

TEST_CASE("a picture is drawn with the host's texture, whatever its id") {
    static ima2ui_picture answer;
    const auto get_picture = [](void* /*user*/, ima2ui_text url, ima2ui_picture* picture) {
        if (string_of(url) == "game://map") *picture = answer;
    };
    const Image red{1, 1, {255, 0, 0, 255}};
    for (const std::uint64_t id : {std::uint64_t{0}, std::uint64_t{1}, UINT64_MAX}) {
        answer = {.size = sizeof(answer), .state = IMA2UI_PICTURE_LOADING};
        Game game({}, {.get_picture = get_picture});
        game.graphics.host_textures[id] = red;
        game.show(picture_at("game://map"));
        CHECK(game.triangles().at(160, 60)[0] < 100);

        answer = {.size = sizeof(answer), .state = IMA2UI_PICTURE_READY, .texture = id, .width = 400, .height = 200};
        game.frames(3);
        const Image shown = game.triangles();
        CHECK(std::ranges::equal(std::span(shown.at(160, 60), 4), red.rgba));
        CHECK(game.problems.empty());

        std::vector<std::uint8_t> room(shown.rgba.size());
        CHECK(ima2ui_view_pixels(game.view, room.data(), room.size()) == IMA2UI_ERROR_REFUSED);
        CHECK(error_has("without its pixels"));
        std::vector<std::uint8_t> whole;
        for (int i = 0; i < 400 * 200; ++i) whole.insert(whole.end(), red.rgba.begin(), red.rgba.end());
        answer.pixels = whole.data();
        game.frames();
        CHECK(share_that_differs(game.pixels(), shown, 4) < 0.001);
    }
}

TEST_CASE("a skin's JSON gives the look, and its pictures are the host's") {
    static Strings asked;
    asked.clear();
    const ima2ui_look look{.size = sizeof(look), .skin_json = text(R"({"skin": 1, "colors": {"background": "#102030"},
        "parts": {"button": {"picture": "ui/button", "slice": 4}}})")};
    Game game({}, {.look = &look, .get_picture = [](void* /*user*/, ima2ui_text url, ima2ui_picture* picture) {
                       asked.push_back(string_of(url));
                       picture->state = IMA2UI_PICTURE_LOADING;
                   }});
    game.show(form());
    const Image shown = game.pixels();
    CHECK(std::vector(shown.at(2, 2), shown.at(3, 2)) == std::vector<std::uint8_t>{0x10, 0x20, 0x30, 0xFF});
    REQUIRE(!asked.empty());
    CHECK(asked[0] == "ui/button");
}

TEST_CASE("two views of one client each have their own size and focus") {
    Game game;
    ima2ui_view* second = nullptr;
    ok(ima2ui_view_create(game.client, nullptr, &second));
    game.show(form());
    ima2ui_frame other{.size = sizeof(other)};
    const auto draw_second = [&] { ok(ima2ui_view_frame(second, 200, 300, 1, game.time, &other)); };
    // Also from within the first one's frame.
    game.after_action = draw_second;
    for (int i = 0; i < 3; ++i) draw_second();
    game.click("name");
    ok(ima2ui_view_text(game.view, text("Ada")));
    game.frames(2);
    game.click("save");
    CHECK(game.actions.size() == 1);
    CHECK(other.flags == IMA2UI_FRAME_CHANGED);
}

TEST_CASE("what is typed in the frame that gives a view the focus reaches its first field") {
    Game game;
    game.show(form());
    ok(ima2ui_view_focus(game.view, 1));
    ok(ima2ui_view_key(game.view, IMA2UI_KEY_ENTER, 1));
    ok(ima2ui_view_key(game.view, IMA2UI_KEY_ENTER, 0));
    ok(ima2ui_view_text(game.view, text("Ada")));
    game.frames(12);
    CHECK(game.read("/name") == R"("Ada")");
}

TEST_CASE("a click is not kept waiting by a mouse that has moved and scrolled on every frame") {
    Game game;
    game.show(form());
    for (int i = 0; i < 100; ++i) {
        ok(ima2ui_view_mouse_move(game.view, static_cast<float>(i), 5));
        ok(ima2ui_view_mouse_wheel(game.view, 0, 0.1F));
        game.frames();
    }
    game.click("save");
    CHECK(game.actions.size() == 1);
}

}  // namespace ima2ui::test
