#include <catch2/catch_test_macros.hpp>

#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

/// Runs the test's own code in each step of a widget.
class Meddler : public Widget {
public:
    explicit Meddler(const std::function<void(Node&)>& meddle) : meddle_(meddle) {}

    void update(Node& node) override { meddle_(node); }
    Widths widths(Node& node) override {
        meddle_(node);
        return {10, 10};
    }
    Heights heights(Node& /*node*/, float /*width*/) override { return {10}; }
    void draw(Node& node) override { meddle_(node); }

private:
    const std::function<void(Node&)>& meddle_;
};

Catalog with_meddler(const std::function<void(Node&)>& meddle) {
    Catalog catalog = basic_catalog().extend("test:meddler");
    catalog.add("Meddler", {boolean("on")}, WidgetFactory{[&meddle] { return std::make_unique<Meddler>(meddle); }});
    return catalog;
}

constexpr std::string_view meddled_form = R"([{"id": "root", "component": "Column", "children": ["box", "meddler"]},
    {"id": "box", "component": "CheckBox", "label": "On", "value": {"path": "/on"}},
    {"id": "meddler", "component": "Meddler", "on": {"path": "/on"}}])";

}  // namespace

TEST_CASE("callbacks wait until the widget that called the client has been drawn") {
    std::function<void(Node&)> meddle;
    Harness ui({.catalogs = {with_meddler(meddle)}});
    bool is_in_widget = false;
    int calls = 0;
    int heard = 0;
    meddle = [&](Node& /*node*/) {
        is_in_widget = true;
        ui.client().write("s", "/count", ++calls);
        ui.client().dispatch("s", {.name = "ping"});
        ui.client().process(
            json(R"({"version": "v0.9", "updateDataModel": {"surfaceId": "s", "path": "/x", "value": 1}})"));
        is_in_widget = false;
    };
    const Subscription changes = ui.client().subscribe([&](const State&) { CHECK_FALSE(is_in_widget); });
    const Subscription messages = ui.client().listen([&](const Outbound&) {
        CHECK_FALSE(is_in_widget);
        ++heard;
    });
    ui.show(meddled_form, R"({"on": false})");
    ui.frame();
    CHECK(calls >= 3);
    CHECK(heard == calls);
}

TEST_CASE("a widget may delete its surface while it follows the user's edit") {
    std::function<void(Node&)> meddle;
    Harness ui({.catalogs = {with_meddler(meddle)}});
    meddle = [&](Node& node) {
        if (!node.boolean("on") || ui.client().state().find("s") == nullptr) return;
        ui.client().process(json(R"([{"version": "v0.9", "deleteSurface": {"surfaceId": "s"}},
            {"version": "v0.9", "createSurface": {"surfaceId": "next", "catalogId": "test:meddler"}}])"));
    };
    ui.show(meddled_form, R"({"on": false})");
    ui.frame();
    ui.move_mouse({ui.rect("box").x + 5, ui.rect("box").center().y});
    ui.hold_mouse(true);
    ui.hold_mouse(false);
    REQUIRE(ui.client().state().find("s") == nullptr);
    // The other surface now lies where the first did, and must not have been taken for it.
    CHECK(ui.view().surface.id == "s");
}

}  // namespace ima2ui::test
