// A view against `ima2ui render`.

#include <cmath>

#include "tests/src/c/game.hpp"
#include "tests/support/process.hpp"

namespace ima2ui::test {
namespace {

Image rendered(const std::string& file, std::vector<std::string> arguments) {
    const ScratchFolder folder;
    arguments.insert(arguments.begin(), {"render", file, "-o", folder.path("out.png")});
    const Outcome outcome = run_program(std::move(arguments));
    REQUIRE(outcome.status == 0);
    return decode_png(read_file(folder.file("out.png")));
}

void show_as_large_as(Game& game, const Image& picture, const std::string& stream) {
    game.width = picture.width;
    game.height = picture.height;
    game.show(stream);
}

}  // namespace

TEST_CASE("a view's pixels are those of render, and so are its triangles within a tolerance") {
    for (const char* name : {"bug-report", "frame-profile", "guard-behaviour", "shader-guide", "string-fixes"}) {
        INFO(name);
        const std::string file = project_path(concat("samples/streams/", name, ".jsonl")).string();
        const Image expected = rendered(file, {});
        Game game;
        show_as_large_as(game, expected, read_file(file));
        CHECK(static_cast<int>(std::ceil(game.frame.content_height)) == expected.height);
        CHECK(share_that_differs(game.pixels(), expected, 0) == 0);
        CHECK(share_that_differs(game.triangles(), expected, 4) < 0.001);
    }
}

TEST_CASE("a view has the program's themes and scales") {
    const ScratchFolder folder;
    const std::string file = folder.write("form.jsonl", form());
    for (const auto& [name, theme] : {std::pair("light", IMA2UI_THEME_LIGHT), {"imgui", IMA2UI_THEME_IMGUI}}) {
        const Image expected = rendered(file, {"--theme", name, "--scale", "1.5", "--width", "200"});
        const ima2ui_look look{.size = sizeof(look), .theme = theme};
        Game game({}, {.look = &look});
        game.scale = 1.5F;
        show_as_large_as(game, expected, form());
        CHECK(share_that_differs(game.pixels(), expected, 0) == 0);
    }
}

#ifdef IMA2UI_TEST_HAS_MEDIA
TEST_CASE("a view loads the pictures of its folder and its skin, and gives them as textures") {
    const std::string file = project_path("samples/streams/inventory.jsonl").string();
    const std::string folder = project_path("samples/streams").string();
    const Image expected = rendered(file, {"--theme", "parchment"});
    const ima2ui_look look{.size = sizeof(look), .skin = text("parchment"), .media_folder = text(folder)};
    Game game({}, {.look = &look});
    show_as_large_as(game, expected, read_file(file));
    CHECK(eventually([&] { return game.frames(20), share_that_differs(game.pixels(), expected, 0) == 0; }));
    game.graphics.textures.clear();
    ok(ima2ui_view_resend_textures(game.view));
    game.frames();
    CHECK(share_that_differs(game.triangles(), expected, 4) < 0.001);
}
#endif

}  // namespace ima2ui::test
