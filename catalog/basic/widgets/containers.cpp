// Row, Column, List and Card.

#include <algorithm>
#include <cmath>

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/paint.hpp"

namespace ima2ui::basic {
namespace {

Justify justify_of(std::string_view name) {
    if (name == "center") return Justify::center;
    if (name == "end") return Justify::end;
    if (name == "spaceBetween") return Justify::space_between;
    if (name == "spaceAround") return Justify::space_around;
    if (name == "spaceEvenly") return Justify::space_evenly;
    return name == "stretch" ? Justify::stretch : Justify::start;
}

Align align_of(std::string_view name) {
    if (name == "start") return Align::start;
    if (name == "center") return Align::center;
    return name == "end" ? Align::end : Align::stretch;
}

enum class Kind : std::uint8_t { row, column, list };

template <Kind kind>
class Container : public Widget {
public:
    void update(Node& node) override {
        is_row_ = kind == Kind::row || (kind == Kind::list && node.value("direction") == "horizontal");
        children(node).set_flex({.axis = is_row_ ? Axis::horizontal : Axis::vertical,
                                 .justify = justify_of(node.value("justify").string()),
                                 .align = align_of(node.value("align").string()),
                                 .scrolls = kind == Kind::list});
    }

    Widths widths(Node& node) override { return children(node).widths(); }

    Heights heights(Node& node, float width) override {
        const Heights own = children(node).heights(width);
        // A column is stretched by its Row, so that it has room to justify in.
        return is_row_ ? own : Heights{own.natural, own.slack};
    }

    void arrange(Node& node, ImVec2 size) override { children(node).place({0, 0, size.x, size.y}); }
    void draw(Node& node) override { children(node).draw(); }

private:
    static Children children(Node& node) { return node.children("children"); }

    bool is_row_ = false;
};

class Card : public Widget {
public:
    void update(Node& node) override { node.children("child").set_flex({.justify = Justify::stretch}); }

    Widths widths(Node& node) override {
        const Widths inner = node.children("child").widths();
        const float sides = 2 * node.theme().card_padding;
        return {inner.min + sides, inner.natural + sides, inner.fills};
    }

    Heights heights(Node& node, float width) override {
        const float sides = 2 * padding(node, width);
        const Heights inner = node.children("child").heights(width - sides);
        return {inner.natural + sides, inner.slack};
    }

    void arrange(Node& node, ImVec2 size) override {
        const float inset = padding(node, size.x);
        node.children("child").place({inset, inset, size.x - 2 * inset, size.y - 2 * inset});
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        // On a button's face it must not cover the colour that its text is meant for.
        if (!node.is_label()) fill(node.box(), theme.card, theme.card_rounding);
        outline(node.box(), theme.border, theme.card_rounding, theme.hairline);
        node.children("child").draw();
    }

private:
    /// Cards within cards must leave something for their content.
    static float padding(const Node& node, float width) {
        return std::min(node.theme().card_padding, std::floor(width / 4));
    }
};

}  // namespace

WidgetFactory row_widget() { return widget<Container<Kind::row>>(); }
WidgetFactory column_widget() { return widget<Container<Kind::column>>(); }
WidgetFactory list_widget() { return widget<Container<Kind::list>>(); }
WidgetFactory card_widget() { return widget<Card>(); }

}  // namespace ima2ui::basic
