#include <cmath>

#include "catalog/views/paint.hpp"
#include "catalog/views/widgets.hpp"

namespace ima2ui::views {
namespace {

class Divider : public Widget {
public:
    explicit Divider(std::string_view axis) : axis_(axis) {}

    void update(Node& node) override { is_vertical_ = node.value(axis_) == "vertical"; }

    Widths widths(Node& node) override {
        return is_vertical_ ? Widths{breadth(node), breadth(node)} : Widths::filling(length(node), length(node));
    }

    Heights heights(Node& node, float /*width*/) override {
        if (is_vertical_) return {.natural = length(node), .midline = length(node) / 2, .fills = true};
        return {breadth(node), 0, breadth(node) / 2};
    }

    bool is_still() const override { return true; }

    void draw(Node& node) override {
        const Rect box = node.box();
        const float line = node.theme().hairline;
        fill(is_vertical_ ? Rect{box.x + std::floor((box.width - line) / 2), box.y, line, box.height}
                          : Rect{box.x, box.y + std::floor((box.height - line) / 2), box.width, line},
             with_alpha(node.ink(), 0.16F));
    }

private:
    static float length(const Node& node) { return std::ceil(node.theme().em); }
    static float breadth(const Node& node) { return node.theme().hairline + 2 * std::floor(node.theme().gap / 4); }

    std::string_view axis_;
    bool is_vertical_ = false;
};

}  // namespace

WidgetFactory divider_widget(const char* axis) { return widget_with<Divider>(axis); }

}  // namespace ima2ui::views
