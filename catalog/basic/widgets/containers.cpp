// Row, Column, List and Card.

#include <ima2ui/text.hpp>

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
        const float indent = kind == Kind::list ? marker_room(node) : 0;
        children(node).set_flex({.axis = is_row_ ? Axis::horizontal : Axis::vertical,
                                 .justify = justify_of(node.value("justify").string()),
                                 .align = align_of(node.value("align").string()),
                                 .scrolls = kind == Kind::list,
                                 // A marker must stand nearer to its own item than to the one before.
                                 .gap = is_row_ && indent > 0 ? 2 * node.theme().gap : -1,
                                 .indent = indent});
    }

    Widths widths(Node& node) override { return children(node).widths(); }

    Heights heights(Node& node, float width) override {
        const Heights own = children(node).heights(width);
        // A column is stretched by its Row, so that it has room to justify in.
        return is_row_ ? own : Heights{own.natural, own.slack};
    }

    void arrange(Node& node, ImVec2 size) override { children(node).place({0, 0, size.x, size.y}); }
    void draw(Node& node) override { children(node).draw(); }

    bool is_still() const override { return true; }

    void draw_marker(Node& node, std::size_t index, ImVec2 end) override {
        const Theme& theme = node.theme();
        end.x -= marker_gap(theme);
        if (!is_ordered(node)) return views::fill_disc({end.x - theme.em / 4, end.y}, theme.em * 0.135F, node.ink());
        TextBlock number = ordinal(theme, std::to_string(index + 1));
        const float width = number.natural_width();
        number.draw(theme, {end.x - width, std::floor(end.y - number.midline())}, width, node.ink());
    }

private:
    static Children children(Node& node) { return node.children("children"); }
    static bool is_ordered(const Node& node) { return node.value("listStyle") == "ordered"; }
    static float marker_gap(const Theme& theme) { return views::ems(theme, 0.4F); }

    static TextBlock ordinal(const Theme& theme, const std::string& digits) {
        TextBlock text;
        text.set(theme, digits + ".");
        return text;
    }

    static float marker_room(Node& node) {
        const Theme& theme = node.theme();
        if (!is_ordered(node)) return node.value("listStyle") == "unordered" ? views::ems(theme, 1.1F) : 0;
        const std::string widest(std::to_string(children(node).size()).size(), '0');
        return ordinal(theme, widest).natural_width() + marker_gap(theme);
    }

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
        if (node.is_label()) {
            outline(node.box(), theme.border, theme.card_rounding, theme.hairline);
        } else {
            paint_card(theme, node.box());
        }
        node.children("child").draw();
    }

    bool is_still() const override { return true; }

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
