// A passive overlay may copy its last triangles. It must still show what one that is drawn would.

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/kit.hpp>
#include <ima2ui/overlay.hpp>
#include <ima2ui/tools_catalog.hpp>

#include "src/headless/rasterizer.hpp"
#include "tests/embedding/screen.hpp"
#include "tests/support/drawn.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view squad = R"([
    {"id":"root","component":"Column","children":["name","health","mark"]},
    {"id":"name","component":"Text","text":{"path":"/name"}},
    {"id":"health","component":"ProgressBar","value":{"path":"/health"}},
    {"id":"mark","component":"Mark"}])";

struct MarkLook {
    ImU32 color = IM_COL32(200, 10, 90, 255);
    bool is_still = true;
    int draws = 0;
};

class Mark : public Widget {
public:
    explicit Mark(MarkLook& look) : look_(look) {}
    Widths widths(Node& /*node*/) override { return {10, 10}; }
    Heights heights(Node& /*node*/, float /*width*/) override { return {10}; }
    bool is_still() const override { return look_.is_still; }
    void draw(Node& node) override {
        ++look_.draws;
        fill(node.box(), look_.color);
    }

private:
    MarkLook& look_;
};

struct Hud : Screen {
    Hud() {
        create_surface(client, "s", squad, R"({"name": "Ada", "health": 0.5})");
        host = [this] { overlay->draw(options); };
    }

    Catalog catalog() {
        Catalog tools = tools_catalog();
        tools.add("Mark", {}, WidgetFactory{[this] { return std::make_unique<Mark>(mark); }});
        return tools;
    }

    /// The next frame, against the first of a new overlay.
    bool shows_what_a_new_one_would() {
        const auto pixels = [this] {
            frame();
            return headless::rasterize(*ImGui::GetDrawData(), IM_COL32_BLACK).rgb;
        };
        const auto kept = pixels();
        overlay.emplace(renderer, "s");
        const bool is_alike = pixels() == kept;
        frame(3);
        return is_alike;
    }

    MarkLook mark;
    Client client{{.catalogs = {catalog()}}};
    Renderer renderer{client};
    std::optional<Overlay> overlay{std::in_place, renderer, "s"};
    OverlayOptions options{.fade_seconds = 0};
};

}  // namespace

TEST_CASE("a passive overlay that only moves is not drawn again") {
    Hud hud;
    hud.options.point = ImVec2(300, 100);
    hud.frame(4);
    const int draws = hud.mark.draws;
    const Rect before = drawn_in(hud.mark.color).value();
    hud.options.point = ImVec2(280.4F, 130);
    hud.frame(5);
    CHECK(hud.mark.draws == draws);
    // An ImGui with assertions stops at a list whose cursors are not at its ends.
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        CHECK(list->_VtxWritePtr == list->VtxBuffer.end());
        CHECK(list->_IdxWritePtr == list->IdxBuffer.end());
    }
    CHECK(drawn_in(hud.mark.color).value().y == before.y + 30);
    CHECK(hud.shows_what_a_new_one_would());
}

TEST_CASE("a passive overlay shows each change on the next frame") {
    Hud hud;
    hud.frame(4);
    hud.client.write("s", "/name", "Eda");
    CHECK(hud.shows_what_a_new_one_would());
    hud.client.write("s", "/health", 0.2);
    CHECK(hud.shows_what_a_new_one_would());
    hud.options.panel_opacity = 0;
    CHECK(hud.shows_what_a_new_one_would());
    hud.options.min_size = {300, 200};
    CHECK(hud.shows_what_a_new_one_would());
    ImGui::GetStyle().Colors[ImGuiCol_Text] = {1, 1, 0, 1};
    CHECK(hud.shows_what_a_new_one_would());
    hud.client.process(R"({"version": "v1.0", "deleteSurface": {"surfaceId": "s"}})");
    create_surface(hud.client, "s", squad, R"({"name": "Oda", "health": 0.9})");
    CHECK(hud.shows_what_a_new_one_would());
}

TEST_CASE("a host's widget in a passive overlay is drawn on each frame, unless it says that it is still") {
    Hud hud;
    hud.mark.is_still = false;
    hud.frame(4);
    hud.mark.color = IM_COL32(1, 2, 3, 255);
    hud.frame();
    CHECK(drawn_in(hud.mark.color));
}

TEST_CASE("a later passive overlay is in front of an earlier one's list that scrolls") {
    Hud hud;
    create_surface(hud.client, "log", R"([{"id": "root", "component": "Log", "lines": ["one", "two"]}])");
    Overlay log(hud.renderer, "log");
    hud.host = [&] {
        log.draw(hud.options);
        hud.overlay->draw(hud.options);
    };
    for (int frames = 0; frames < 5; ++frames) {
        hud.frame(2);
        const ImVector<ImDrawVert>& in_front = ImGui::GetDrawData()->CmdLists.back()->VtxBuffer;
        CHECK(std::ranges::count(in_front, hud.mark.color, &ImDrawVert::col) > 0);
    }
}

TEST_CASE("the counters have the time of update, and of each surface that was drawn") {
    Hud hud;
    create_surface(hud.client, "hidden", R"([{"id": "root", "component": "Divider"}])");
    hud.client.post(R"({"version": "v1.0", "updateDataModel": {"surfaceId": "s", "path": "/name", "value": "Bo"}})");
    hud.client.update(0);
    hud.frame();
    const Counters counters = hud.client.counters();
    CHECK(counters.update_seconds > 0);
    REQUIRE(counters.surfaces.size() == 2);
    const SurfaceTimes& shown = counters.surfaces[0];
    CHECK((shown.surface_id == "s" && shown.layout_seconds > 0 && shown.draw_seconds > 0));
    CHECK((counters.surfaces[1].surface_id == "hidden" && counters.surfaces[1].draw_seconds == 0));
}

}  // namespace ima2ui::test
