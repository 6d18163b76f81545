#include <catch2/catch_test_macros.hpp>
#include <ima2ui/overlay.hpp>
#include <ima2ui/tools_catalog.hpp>
#include <ima2ui/watch.hpp>

#include <cmath>

#include "tests/embedding/screen.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view form = R"([
    {"id":"root","component":"Column","children":["modal","name","agree","words","log"],"align":"start"},
    {"id":"modal","component":"Modal","trigger":"open","content":"inside"},
    {"id":"open","component":"Button","child":"word","action":{"event":{"name":"open"}}},
    {"id":"word","component":"Text","text":"Open"},
    {"id":"inside","component":"CheckBox","label":"Inside","value":{"path":"/inside"}},
    {"id":"name","component":"TextField","label":"Name","value":{"path":"/name"}},
    {"id":"agree","component":"CheckBox","label":"Agree","value":{"path":"/agrees"}},
    {"id":"words","component":"Text","text":"Only words"},
    {"id":"log","component":"Log","visibleRows":2,"lines":["a","b","c","d","e"]}])";

struct Game : Screen {
    Game() {
        host = [this] { status = overlay.draw(options); };
    }

    void show(std::string_view components) {
        create_surface(client, "s", components);
        frame(2);
    }

    ImVec2 center_of(std::string_view id) { return rect_of(renderer, id).center(); }
    Value data(std::string_view path) const { return read(client.state(), "s", path); }
    bool holds_anything() const { return status.holds_mouse || status.holds_keyboard || status.holds_gamepad; }

    Client client{{.catalogs = {tools_catalog()}}};
    Renderer renderer{client};
    Overlay overlay{renderer, "s"};
    OverlayOptions options{.fade_seconds = 0};
    OverlayStatus status;
};

int most_opaque() {
    ImU32 most = 0;
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        for (const ImDrawVert& vertex : list->VtxBuffer) most = std::max(most, vertex.col >> IM_COL32_A_SHIFT);
    }
    return static_cast<int>(most);
}

}  // namespace

TEST_CASE("an overlay is in its place on its first frame, within its area and its limits") {
    Game game;
    game.options.area = Rect{100, 50, 600, 400};
    game.options.margin = {10, 20};
    game.frame();
    CHECK_FALSE(game.status.rect);
    create_surface(game.client, "s", R"([{"id":"root","component":"Text","text":{"path":"/text"}}])",
                   R"({"text":"Hi"})");
    game.frame();
    const Rect first = *game.status.rect;
    CHECK((first.max().x == 690 && first.y == 70 && first.width < 60));
    CHECK(most_opaque() == 255);

    game.options.anchor = Anchor::bottom;
    game.frame();
    CHECK((std::abs(game.status.rect->center().x - 400) <= 1 && game.status.rect->max().y == 430));
    game.options.point = ImVec2(300, 200);
    game.frame();
    CHECK((std::abs(game.status.rect->center().x - 300) <= 1 && game.status.rect->max().y == 180));
    game.options.point = ImVec2(-1e30F, 200);
    game.frame();
    CHECK(game.status.rect->x == 110);

    game.options.max_size = {200, 120};
    game.client.write("s", "/text", std::string(5000, 'a'));
    game.frame();
    CHECK((game.status.rect->width == 200 && game.status.rect->height == 120));
    game.options.point = ImVec2(std::nanf(""), 0);
    game.frame();
    CHECK_FALSE(game.status.rect);
}

TEST_CASE("an overlay fades in to its opacity, and out") {
    Game game;
    game.options = {.opacity = 0.8F, .fade_seconds = 0.5F};
    game.frame(60);
    game.show(form);
    CHECK(most_opaque() < 20);
    game.frame(40);
    CHECK(most_opaque() == 204);
    game.options.is_shown = false;
    game.frame(15);
    CHECK(std::abs(most_opaque() - 102) <= 2);
    game.frame(16);
    CHECK_FALSE(game.status.rect);
}

TEST_CASE("a passive overlay takes no input, whether a surface arrives or a dialog is open") {
    Game game;
    bool has_captured = false;
    game.host = [&] {
        game.status = game.overlay.draw(game.options);
        has_captured |= !game.options.is_interactive && (game.captures_input() || game.holds_anything());
    };
    const auto try_everything = [&] {
        for (const char* id : {"open", "name", "agree", "log"}) game.click(game.center_of(id));
        for (const ImGuiKey key : {ImGuiKey_Tab, ImGuiKey_DownArrow, ImGuiKey_Space, ImGuiKey_GamepadDpadDown,
                                   ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadFaceLeft, ImGuiKey_Escape}) {
            game.press(key);
        }
        game.type("x");
    };
    game.move_mouse({1200, 40});
    // An older ImGui gives the keys to its own first window for a frame.
    has_captured = false;
    game.show(form);
    const std::uint64_t untouched = game.client.state().revision;
    try_everything();
    CHECK_FALSE(has_captured);
    CHECK(game.client.state().revision == untouched);

    game.options.is_interactive = true;
    game.click(game.center_of("open"));
    game.move_mouse(game.center_of("inside"));
    REQUIRE(game.captures_input());
    game.options.is_interactive = false;
    // ImGui has decided about this frame before it hears of the change.
    game.frame();
    has_captured = false;
    const std::uint64_t with_dialog = game.client.state().revision;
    try_everything();
    CHECK_FALSE(has_captured);
    CHECK(game.client.state().revision == with_dialog);
}

TEST_CASE("an interactive overlay works by gamepad, and B leaves a dialog or a list before it asks to close") {
    Game game;
    int closings = 0;
    game.host = [&] {
        game.status = game.overlay.draw(game.options);
        closings += game.status.wants_to_close ? 1 : 0;
    };
    game.options.is_interactive = true;
    game.show(form);
    CHECK((game.status.holds_gamepad && game.status.holds_keyboard && !game.status.holds_mouse));
    game.press(ImGuiKey_GamepadFaceDown);
    game.press(ImGuiKey_GamepadFaceDown);
    CHECK(game.data("/inside") == true);
    game.press(ImGuiKey_GamepadFaceRight);
    game.press(ImGuiKey_GamepadDpadDown);
    game.press(ImGuiKey_GamepadDpadDown);
    game.press(ImGuiKey_GamepadFaceDown);
    CHECK(game.data("/agrees") == true);
    game.press(ImGuiKey_GamepadDpadDown);
    game.press(ImGuiKey_GamepadFaceDown);
    game.press(ImGuiKey_GamepadFaceRight);
    CHECK(closings == 0);
    game.press(ImGuiKey_GamepadFaceRight);
    CHECK(closings == 1);
}

TEST_CASE("without a panel, an interactive overlay takes the mouse over its controls alone") {
    Game game;
    game.options.is_interactive = true;
    game.options.panel_opacity = 0;
    game.show(form);
    for (const ImVec2 empty :
         {game.center_of("words"), ImVec2(game.status.rect->max().x - 4, game.center_of("open").y)}) {
        game.move_mouse(empty);
        CHECK_FALSE((game.io().WantCaptureMouse || game.status.holds_mouse));
    }
    game.click(game.center_of("agree"));
    CHECK((game.io().WantCaptureMouse && game.status.holds_mouse));
    CHECK(game.data("/agrees") == true);
    game.options.panel_opacity = 1;
    game.move_mouse(game.center_of("words"));
    CHECK((game.io().WantCaptureMouse && game.status.holds_mouse));
}

TEST_CASE("an overlay stays in front of its game view, and hands the focus back to where it was") {
    Game game;
    bool view_has_focus = false;
    const ImDrawList* of_view = nullptr;
    game.host = [&] {
        ImGui::SetNextWindowPos({100, 100});
        ImGui::SetNextWindowSize({800, 500});
        ImGui::Begin("Game");
        view_has_focus = ImGui::IsWindowFocused();
        of_view = ImGui::GetWindowDrawList();
        game.options.area = Rect{100, 130, 800, 470};
        game.status = game.overlay.draw(game.options);
        ImGui::End();
    };
    const auto is_in_front = [&] { return ImGui::GetDrawData()->CmdLists[0] == of_view; };
    game.show(form);
    game.click({200, 300});
    CHECK((view_has_focus && is_in_front()));
    game.options.is_interactive = true;
    game.frame(2);
    CHECK_FALSE(view_has_focus);
    game.click({200, 300});
    CHECK((view_has_focus && is_in_front() && !game.holds_anything()));
    game.click(game.center_of("agree"));
    game.options.is_interactive = false;
    game.frame(2);
    CHECK(view_has_focus);

    // With no focus before, none comes of the surface going.
    game.click({20, 20});
    game.options.is_interactive = true;
    game.frame(2);
    CHECK(game.io().WantCaptureKeyboard);
    game.client.process(json(R"({"version":"v1.0","deleteSurface":{"surfaceId":"s"}})"));
    game.frame(3);
    CHECK_FALSE((view_has_focus || game.captures_input()));
}

TEST_CASE("an overlay that is destroyed while it has the focus gives it to no other window") {
    Game game;
    std::optional<Overlay> survey(std::in_place, game.renderer, "s");
    game.host = [&] {
        ImGui::Begin("Stats", nullptr, ImGuiWindowFlags_NoFocusOnAppearing);
        ImGui::Button("Reset");
        ImGui::End();
        if (survey) survey->draw({.is_interactive = true});
    };
    game.show(form);
    CHECK(game.io().WantCaptureKeyboard);
    survey.reset();
    game.frame(4);
    CHECK_FALSE(game.captures_input());
}

}  // namespace ima2ui::test
