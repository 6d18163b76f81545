// How widgets read the values that they are bound to.

#include <catch2/catch_test_macros.hpp>

#include <stdexcept>

#include "protocol/evaluate/ui_state.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

TEST_CASE("a CheckBox that is bound to text is ticked only by 'true'") {
    for (const char* text : {"false", "Mira", "True"}) {
        Harness ui;
        ui.show(R"([{"id":"root","component":"CheckBox","label":"Loop","value":{"path":"/on"}}])");
        ui.write("/on", text);
        ui.click("root");
        CHECK(ui.data()["on"] == (text != std::string_view("True")));
    }
}

TEST_CASE("a DateTimeInput reads milliseconds, and reports what is no date") {
    Harness ui;
    ui.show(R"([{"id":"root","component":"DateTimeInput","enableDate":true,"value":{"path":"/due"}}])",
            R"({"due":1780272000000})");
    CHECK_FALSE(ui.has_problem("cannot be read"));
    ui.click("root");
    ui.click("root", "", 14);
    CHECK(ui.data()["due"].string().starts_with("2026-06-14"));
    ui.write("/due", "next week");
    CHECK(ui.has_problem("cannot be read as a date"));
}

TEST_CASE("a row keeps its view state by an id that no double can tell from its neighbour's") {
    Harness ui;
    ui.show(R"([{"id":"root","component":"Column","children":{"componentId":"box","path":"/rows"}},
                {"id":"box","component":"CheckBox","label":"Seen","value":false}])",
            R"({"rows":[{"id":9007199254740992},{"id":9007199254740993}]})");
    ui.click("box", "/rows/1");
    ui.write("/rows", json(R"([{"id":9007199254740993},{"id":9007199254740992}])"));
    const Value& state = ui.client().state().surfaces[0].ui_state;
    CHECK(detail::view_state(state, detail::Pointer("/rows/0"), "box").is_defined());
    CHECK_FALSE(detail::view_state(state, detail::Pointer("/rows/1"), "box").is_defined());
}

/// Its `update` throws for the id 2.
class Fussy : public Widget {
public:
    Widths widths(Node& /*node*/) override { return {}; }
    Heights heights(Node& /*node*/, float /*width*/) override { return {}; }
    void update(Node& node) override {
        if (node.value("of") == 2) throw std::out_of_range("no such entity");
    }
    void draw(Node& /*node*/) override {}
};

TEST_CASE("a function, a hook or a widget that throws in the middle of a frame does no lasting harm") {
    Catalog catalog = basic_catalog();
    catalog.function("name").args(any("of")).runs([](const Args& args) {
        if (args["of"] == 2) throw std::out_of_range("no such entity");
        return args["of"];
    });
    catalog.define({.name = "Fussy", .properties = {any("of")}});
    catalog.bind("Fussy", widget<Fussy>());
    const auto picture = [](std::string_view url) {
        if (url == "2") throw std::out_of_range("no such file");
        return Picture{};
    };
    for (const std::string component :
         {R"("component":"Text","text":{"call":"name","args":{"of":{"path":"/id"}}})",
          R"("component":"Image","url":{"path":"/id"})", R"("component":"Fussy","of":{"path":"/id"})"}) {
        INFO(component);
        Client client({.catalogs = {catalog}});
        client.process(R"({"version":"v0.9","createSurface":{"surfaceId":"s"}}
            {"version":"v0.9","updateComponents":{"surfaceId":"s","components":[
              {"id":"root","component":"List","children":["t","t"]}, {"id":"t",)" +
                       component + "}]}}");
        Harness ui;
        Renderer renderer(client, {.media = {.picture = picture}});
        std::string frames;
        ui.host_ui = [&] {
            try {
                frames += renderer.draw("s") ? "drawn " : "empty ";
            } catch (const std::out_of_range&) {
                frames += "threw ";
            }
        };
        for (const int id : {1, 2, 3, 3}) {
            client.write("s", "/id", id);
            ui.frame();
        }
        CHECK(frames == "drawn threw drawn drawn ");
    }
}

}  // namespace
}  // namespace ima2ui::test
