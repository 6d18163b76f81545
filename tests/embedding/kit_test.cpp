// A host's widgets, made of the public kit, beside the built-in ones.

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/ima2ui.hpp>
#include <ima2ui/kit.hpp>
#include <ima2ui/watch.hpp>

#include <algorithm>
#include <array>
#include <tuple>

#include "tests/embedding/screen.hpp"

namespace {

class Level : public ima2ui::Field {
    void draw_control(ima2ui::Node& node, const ima2ui::Rect& rect) override {
        const ima2ui::Theme& theme = node.theme();
        const float pitch = (rect.width + theme.gap) / 5;
        for (int i = 0; i < 5; ++i) {
            const ima2ui::Rect step{rect.x + pitch * static_cast<float>(i), rect.y, pitch - theme.gap, rect.height};
            const ima2ui::Press state = ima2ui::press(i, step);
            if (state.pressed) commit(node, i + 1);
            const auto look = i < node.number("value") ? ima2ui::Emphasis::primary : ima2ui::Emphasis::standard;
            ima2ui::paint_button(theme, step, look, state);
            outline_error(theme, step);
        }
    }
};

class Names : public ima2ui::Widget {
    static ima2ui::RowList::Shape shape(const ima2ui::Node& node) {
        return {.count = node.value("items").size(), .row_height = node.theme().control_height};
    }

    bool takes_input() const override { return true; }
    ima2ui::Widths widths(ima2ui::Node& node) override { return ima2ui::Widths::filling(0, 12 * node.theme().em); }
    ima2ui::Heights heights(ima2ui::Node& node, float) override { return ima2ui::RowList::heights(shape(node), 8); }

    void draw(ima2ui::Node& node) override {
        list_.draw(node.box(), shape(node), [&](std::size_t index, const ima2ui::Rect& row) {
            const ima2ui::Value& name = node.value("items")[index];
            const ima2ui::Press state = ima2ui::press(static_cast<int>(index), row);
            if (state.pressed) node.write("value", name);
            ima2ui::paint_row(node.theme(), row, name == node.value("value"), state);
            text_.set(node.theme(), node.as_text(name));
            ima2ui::draw_in_field(node.theme(), text_, row, node.ink());
        });
    }

    ima2ui::RowList list_;
    ima2ui::TextBlock text_;
};

}  // namespace

namespace ima2ui::test {
namespace {

void draw_angle(Node& node) {
    auto degrees = static_cast<int>(std::clamp(node.number("value"), 0.0, 360.0));
    if (ImGui::SliderInt("##angle", &degrees, 0, 360)) node.write("value", degrees);
    if (ImGui::IsItemDeactivatedAfterEdit()) node.trigger();
}

/// With the component "Own", which has the properties of a field.
template <typename Draw>
Catalog kit_catalog(Draw draw) {
    Catalog catalog = basic_catalog().extend("com.example:kit");
    catalog.add("Own", {number("value"), action("action"), string("label"), checks()}, std::move(draw));
    catalog.add("Level", {ima2ui::number("value"), ima2ui::string("label"), ima2ui::checks()}, ima2ui::widget<Level>());
    catalog.add("Names", {any("items"), string("value")}, widget<Names>());
    return catalog;
}

/// A field of a type, bound to "/value", whose check holds from 300 on.
std::string checked_field(const std::string& type) {
    return R"([{"id":"root","component":"Column","children":["it"],"align":"start"},{"id":"it","component":")" + type +
           R"(","label":"Turn","value":{"path":"/value"},"checks":[{"message":"Turn it further.",
           "condition":{"call":"numeric","args":{"value":{"path":"/value"},"min":300}}}]}])";
}

struct KitPanel {
    KitPanel(const Catalog& catalog, std::string_view components, std::string_view data = "{}")
        : client({.catalogs = {catalog}}), renderer(client, {.adjust_theme = [this](Theme& now) { theme = now; }}) {
        create_surface(client, "s", components, data, "com.example:kit");
        screen.host = [this] {
            ImGui::SetNextWindowSize({width, 400});
            ImGui::Begin("Panel", nullptr, ImGuiWindowFlags_NoTitleBar);
            renderer.draw();
            const ImVector<ImDrawVert>& drawn = ImGui::GetWindowDrawList()->VtxBuffer;
            vertices.assign(drawn.begin(), drawn.end());
            ImGui::End();
        };
        screen.frame(3);
    }

    Rect field() { return rect_of(renderer, "it"); }
    Value value() { return read(client.state(), "s", "/value"); }

    /// Where something of that colour was drawn, above a line.
    std::vector<std::pair<float, float>> painted(ImU32 color, float above = 1e6F) const {
        std::vector<std::pair<float, float>> points;
        for (const ImDrawVert& vertex : vertices) {
            if (vertex.col == color && vertex.pos.y < above) points.emplace_back(vertex.pos.x, vertex.pos.y);
        }
        return points;
    }

    /// Clicks the control of a field that shows no message, a fraction of the way along.
    void click_at(float fraction) {
        screen.click({field().x + field().width * fraction, field().max().y - theme.control_height / 2});
        screen.frame(2);
    }

    Screen screen;
    Client client;
    Theme theme;
    Renderer renderer;
    float width = 400;
    std::vector<ImDrawVert> vertices;
};

}  // namespace

TEST_CASE("kit: a lambda with a label and checks has the box, label, outline and message of a TextField") {
    const auto look_of = [](const std::string& type) {
        KitPanel panel(kit_catalog(draw_angle), checked_field(type));
        const Rect untouched = panel.field();
        CHECK(panel.painted(panel.theme.error).empty());
        panel.click_at(0.25F);
        panel.screen.type("9");
        panel.screen.click({untouched.x, untouched.y + 300});
        panel.screen.frame(2);
        const auto label = panel.painted(panel.theme.text, untouched.max().y - panel.theme.control_height);
        CHECK_FALSE(label.empty());
        CHECK(panel.field().height > untouched.height);
        CHECK_FALSE(panel.painted(panel.theme.error, untouched.max().y).empty());
        return std::tuple(untouched, panel.field(), label, panel.painted(panel.theme.error));
    };
    CHECK(look_of("Own") == look_of("TextField"));
}

TEST_CASE("kit: a lambda's check shows for the user's value, not the agent's, and goes when it holds") {
    KitPanel panel(kit_catalog(draw_angle), checked_field("Own"));
    const Rect calm = panel.field();
    panel.client.write("s", "/value", 10);
    panel.screen.frame(2);
    CHECK(panel.painted(panel.theme.error).empty());
    panel.click_at(0.5F);
    CHECK(std::abs(panel.value().number() - 180) < 5);
    CHECK_FALSE(panel.painted(panel.theme.error).empty());

    panel.screen.move_mouse({calm.max().x - 4, calm.max().y - 4});
    panel.screen.hold_mouse(true);
    panel.screen.frame(2);
    CHECK(panel.painted(panel.theme.error).empty());
    CHECK_FALSE(panel.painted(panel.theme.accent).empty());
    CHECK(panel.field() == calm);
}

TEST_CASE("kit: a lambda's items share the row with what stands beside them, at any width") {
    for (const int count : {1, 2, 3}) {
        float right = 0;
        KitPanel panel(kit_catalog([&](Node&) {
                           for (int i = 0, number = 0; i < count; ++i) {
                               if (i > 0) ImGui::SameLine();
                               ImGui::PushID(i);
                               ImGui::DragInt("deg", &number);
                               ImGui::PopID();
                           }
                           right = ImGui::GetItemRectMax().x;
                       }),
                       checked_field("Own"));
        for (const float width : {400.0F, 220.0F, 600.0F}) {
            CAPTURE(count, width);
            panel.width = width;
            panel.screen.frame(12);
            const float settled = right;
            CHECK(right <= panel.field().max().x);
            CHECK(right > panel.field().max().x - 12);
            panel.screen.frame();
            CHECK(right == settled);
        }
    }
}

TEST_CASE("kit: a lambda's field is as high as what it draws") {
    float height = 60;
    KitPanel panel(kit_catalog([&](Node&) { ImGui::Button("##tall", {40, height}); }), checked_field("Own"));
    const float before = panel.field().height;
    height = 100;
    panel.screen.frame(2);
    CHECK(panel.field().height == before + 40);
}

TEST_CASE("kit: a button's lambda, and one given as a plain widget, get nothing around them") {
    const auto draw = [](Node&) { ImGui::Button("##own", {70, 30}); };
    Catalog catalog = kit_catalog(widget(draw));
    catalog.add("Go", {action("action"), string("label"), checks()}, draw);
    for (const std::string type : {"Own", "Go"}) {
        KitPanel panel(catalog, R"([{"id":"root","component":"Row","children":["it"]},
            {"id":"it","label":"Go","component":")" +
                                    type + R"("}])");
        CHECK(panel.field().width == 70);
        CHECK(panel.field().height == 30);
    }
}

TEST_CASE("kit: a host's Field takes the mouse and the keyboard, and shows its check") {
    KitPanel panel(kit_catalog(draw_angle), checked_field("Level"));
    panel.click_at(0.5F);
    CHECK(panel.value() == 3);
    CHECK_FALSE(panel.painted(panel.theme.error).empty());
    for (const ImGuiKey key : {ImGuiKey_RightArrow, ImGuiKey_Space}) panel.screen.press(key);
    CHECK(panel.value() == 4);
}

TEST_CASE("kit: an item is focused while the keyboard is on it, and not after a click") {
    std::array<Press, 2> states;
    KitPanel panel(kit_catalog([&](Node&) {
                       const ImVec2 corner = ImGui::GetCursorScreenPos();
                       states = {press(0, {corner.x, corner.y, 100, 30}),
                                 press(1, {corner.x + 110, corner.y, 100, 30})};
                       ImGui::Dummy({210, 30});
                   }),
                   checked_field("Own"));
    panel.click_at(0.1F);
    CHECK_FALSE(states[0].focused);
    panel.screen.press(ImGuiKey_RightArrow);
    CHECK_FALSE(states[0].focused);
    CHECK(states[1].focused);
}

TEST_CASE("kit: a host's list of many rows is eight rows high, and scrolls to the one that is clicked") {
    KitPanel panel(kit_catalog(draw_angle), R"([{"id":"root","component":"Column","children":["it"]},
        {"id":"it","component":"Names","items":{"path":"/names"},"value":{"path":"/value"}}])");
    Value names = Value::array();
    for (int i = 0; i < 20'000; ++i) names.push(std::to_string(i));
    panel.client.write("s", "/names", names);
    panel.screen.frame(3);
    CHECK(panel.field().height == 8 * panel.theme.control_height);
    CHECK(ImGui::GetDrawData()->TotalVtxCount < 2000);
    panel.click_at(0.5F);
    CHECK(panel.value() == "7");
    panel.screen.io().AddMouseWheelEvent(0, -1e5F);
    panel.screen.frame(3);
    panel.click_at(0.5F);
    CHECK(panel.value() == "19999");
}

}  // namespace ima2ui::test
