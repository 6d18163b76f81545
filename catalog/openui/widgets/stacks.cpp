// Stack, Card, Buttons, FollowUpBlock, Form, Modal and Separator.

#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/views/sources.hpp"
#include "catalog/openui/widgets/widgets.hpp"

namespace ima2ui::openui {
namespace {

float gap_named(const Theme& theme, const Value& name) {
    return std::round(
        theme.gap *
        pick(name, {{"none", 0}, {"xs", 0.4F}, {"s", 0.8F}, {"l", 1.8F}, {"xl", 2.4F}, {"2xl", 3.6F}}, 1.2F));
}

Justify justify_named(const Value& name) {
    if (name == "center") return Justify::center;
    if (name == "end") return Justify::end;
    if (name == "between") return Justify::space_between;
    if (name == "around") return Justify::space_around;
    return name == "evenly" ? Justify::space_evenly : Justify::start;
}

/// A row that stretches also lines up its children's first lines, which serves for "baseline".
Align align_named(const Value& name, bool is_row) {
    if (name == "start" || (name == "baseline" && !is_row)) return Align::start;
    if (name == "center") return Align::center;
    return name == "end" ? Align::end : Align::stretch;
}

/// Also a TabItem, an AccordionItem or a SectionItem, whose title is its parent's to draw.
class Stack : public Widget {
public:
    explicit Stack(std::string_view slot = "children") : slot_(slot) {}

    void update(Node& node) override {
        is_row_ = node.value("direction") == "row";
        node.children(slot_).set_flex({.axis = is_row_ ? Axis::horizontal : Axis::vertical,
                                       .justify = justify_named(node.value("justify")),
                                       .align = align_named(node.value("align"), is_row_),
                                       .gap = gap_named(node.theme(), node.value("gap")),
                                       .wraps_early = node.boolean("wrap")});
    }

    Widths widths(Node& node) override { return node.children(slot_).widths(); }

    Heights heights(Node& node, float width) override {
        const Heights own = node.children(slot_).heights(width);
        return is_row_ ? own : Heights{own.natural, own.slack};
    }

    void arrange(Node& node, ImVec2 size) override { node.children(slot_).place({0, 0, size.x, size.y}); }
    void draw(Node& node) override { node.children(slot_).draw(); }

private:
    std::string_view slot_;
    bool is_row_ = false;
};

class Card : public Stack {
public:
    void update(Node& node) override {
        ground_ = Ground(node.value("variant"), Ground::Kind::card);
        sources_.set(node);
        Stack::update(node);
    }

    Widths widths(Node& node) override {
        const Widths own = ground_.around(node.theme(), stacked(Stack::widths(node), sources_.widths(node.theme())));
        const float comfortable = std::min(own.natural, ems(node.theme(), 8));
        return {.min = std::max(own.min, comfortable), .natural = own.natural, .fills = true, .shares = true};
    }

    Heights heights(Node& node, float width) override {
        const float sides = 2 * ground_.padding(node.theme(), width);
        const Heights inner = Stack::heights(node, width - sides);
        return {.natural = inner.natural + sources_.lay_out(node.theme(), width - sides) + sides, .slack = inner.slack};
    }

    void arrange(Node& node, ImVec2 size) override {
        Rect inside = ground_.inside(node.theme(), {0, 0, size.x, size.y});
        inside.height -= sources_.lay_out(node.theme(), inside.width);
        node.children("children").place(inside);
        foot_ = {inside.x, inside.max().y};
    }

    void draw(Node& node) override {
        ground_.paint(node.theme(), node.box());
        Stack::draw(node);
        sources_.draw(node, {node.box().x + foot_.x, node.box().y + foot_.y});
    }

    /// Also without sources: their arrival would change the ImGui ids within it, and a field would lose the focus.
    bool takes_input() const override { return true; }

    Rect control(ImVec2 size, std::size_t part) const override {
        return part < sources_.size() ? moved(sources_.row(part), foot_) : Stack::control(size, part);
    }

private:
    Ground ground_;
    SourceList sources_;
    /// Where the sources start.
    ImVec2 foot_;
};

class Buttons : public Stack {
public:
    Buttons() : Stack("buttons") {}

    void update(Node& node) override {
        node.children("buttons").set_flex(
            {.axis = node.value("direction") == "column" ? Axis::vertical : Axis::horizontal,
             .gap = gap_named(node.theme(), "s"),
             .wraps_early = true});
    }

    Heights heights(Node& node, float width) override { return node.children("buttons").heights(width); }
};

class FollowUpBlock : public Stack {
public:
    FollowUpBlock() : Stack("items") {}

    void update(Node& node) override { node.children("items").set_flex({.gap = node.theme().label_gap}); }
};

class Form : public Widget {
public:
    void update(Node& node) override {
        gap_ = std::round(1.5F * node.theme().gap);
        node.children("fields").set_flex({.gap = gap_});
    }

    Widths widths(Node& node) override {
        Widths own = stacked(node.children("fields").widths(), node.children("buttons").widths());
        own.fills = true;
        return own;
    }

    Heights heights(Node& node, float width) override {
        of_fields_ = node.children("fields").heights(width).natural;
        of_buttons_ = node.children("buttons").heights(width).natural;
        return {buttons_top() + of_buttons_};
    }

    void arrange(Node& node, ImVec2 size) override {
        node.children("fields").place({0, 0, size.x, of_fields_});
        node.children("buttons").place({0, buttons_top(), size.x, of_buttons_});
    }

    void draw(Node& node) override {
        node.children("fields").draw();
        node.children("buttons").draw();
    }

private:
    float buttons_top() const { return of_fields_ + (of_fields_ > 0 && of_buttons_ > 0 ? gap_ : 0); }

    float gap_ = 0;
    float of_fields_ = 0;
    float of_buttons_ = 0;
};

class Modal : public Widget {
public:
    void update(Node& node) override {
        is_open_ = node.value("open") == true || node.value("open") == "true";
        title_.set(node.theme(), node.value("title"), strong_text(node.theme()));
        node.children("children").set_flex({.scrolls = true, .gap = gap_named(node.theme(), "m")});
    }

    Widths widths(Node& /*node*/) override { return {.is_absent = true}; }
    Heights heights(Node& /*node*/, float /*width*/) override { return {}; }

    void arrange(Node& node, ImVec2 /*size*/) override {
        if (is_open_) node.children("children").place_in_dialog();
    }

    void draw(Node& /*node*/) override {}

    float dialog_width(Node& node) override {
        return ems(node.theme(), pick(node.value("size"), {{"sm", 20}, {"lg", 40}}, 28));
    }

    void draw_dialog_title(Node& node, const Rect& rect) override {
        title_.draw(node.theme(), rect, node.theme().text);
    }
    void reveal(Node& node, std::string_view /*slot*/) override { node.write("open", true); }
    void dismiss(Node& node) override { node.write("open", false); }

private:
    Line title_;
    bool is_open_ = false;
};

}  // namespace

void bind_stacks(Catalog& catalog) {
    catalog.bind("Stack", widget<Stack>());
    catalog.bind("TabItem", widget_with<Stack>("content"));
    catalog.bind("AccordionItem", widget_with<Stack>("content"));
    catalog.bind("SectionItem", widget_with<Stack>("content"));
    catalog.bind("Card", widget<Card>());
    catalog.bind("Buttons", widget<Buttons>());
    catalog.bind("FollowUpBlock", widget<FollowUpBlock>());
    catalog.bind("Form", widget<Form>());
    catalog.bind("Modal", widget<Modal>());
    catalog.bind("Separator", divider_widget("orientation"));
}

}  // namespace ima2ui::openui
