#include "catalog/openui/views/common.hpp"
#include "catalog/openui/views/icon_names.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::openui {
namespace {

Emphasis emphasis_of(const Node& node, Emphasis fallback) {
    const Value& variant = node.value("variant");
    if (variant == "primary") return Emphasis::primary;
    if (variant == "secondary") return Emphasis::standard;
    return variant == "tertiary" || variant == "ghost" ? Emphasis::borderless : fallback;
}

float height_of(const Node& node) {
    const Theme& theme = node.theme();
    const float scale = pick(node.value("size"), {{"extra-small", 0.72F}, {"small", 0.86F}, {"large", 1.2F}}, 1);
    return std::max(std::ceil(theme.em), std::round(theme.control_height * scale));
}

class Button : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        emphasis_ = emphasis_of(node, Emphasis::primary);
        height_ = height_of(node);
        padding_ = std::round(theme.control_padding * (emphasis_ == Emphasis::borderless ? 1 : 1.4F) * height_ /
                              theme.control_height);
        label_.set(theme, node.text("label"),
                   {.scale = height_ < theme.control_height ? theme.small_text : 1, .align = 0.5F});
        destructive_.reset();
        if (node.value("type") != "destructive") return;
        destructive_ = std::make_unique<Theme>(theme);
        destructive_->set_accent(IM_COL32(214, 56, 62, 255));
        destructive_->link = destructive_->text = theme.error;
    }

    Widths widths(Node& node) override {
        const float unbroken = std::max(label_.min_width(), std::min(label_.natural_width(), ems(node.theme(), 10)));
        return {unbroken + 2 * padding_, label_.natural_width() + 2 * padding_};
    }

    Heights heights(Node& /*node*/, float width) override {
        const float more_lines = label_.height(text_width(width)) - label_.height(label_.natural_width());
        return {height_ + more_lines, 0, height_ / 2};
    }

    void draw(Node& node) override {
        const Rect box = node.box();
        const Press state = press(0, box);
        node.show_destination();
        if (state.pressed) node.trigger("action", label_.source(), {});
        const ImU32 ink = paint_button(destructive_ ? *destructive_ : node.theme(), box, emphasis_, state);
        const float width = text_width(box.width);
        label_.draw(node.theme(),
                    {std::floor(box.center().x - width / 2), std::floor(box.center().y - label_.height(width) / 2)},
                    width, ink);
    }

    bool takes_input() const override { return true; }

private:
    float text_width(float width) const {
        return std::min(label_.natural_width(), width - 2 * std::min(padding_, std::floor(width / 4)));
    }

    TextBlock label_;
    Emphasis emphasis_ = Emphasis::primary;
    /// The surface's, in red.
    std::unique_ptr<Theme> destructive_;
    float height_ = 0;
    float padding_ = 0;
};

class IconButton : public Widget {
public:
    void update(Node& node) override {
        side_ = height_of(node);
        emphasis_ = emphasis_of(node, Emphasis::standard);
        is_round_ = node.value("shape") == "circle";
        name_.set(node.theme(), node.text("name"));
        icon_.set_name(drawing_in(node, "icon"));
    }

    Widths widths(Node& /*node*/) override { return {side_, side_}; }
    Heights heights(Node& /*node*/, float /*width*/) override { return {side_, 0, side_ / 2}; }

    void draw(Node& node) override {
        Theme theme = node.theme();
        if (is_round_) theme.control_rounding = side_ / 2;
        const Rect face = moved(control({node.box().width, side_}, 0), node.box().min());
        const Press state = press(0, face);
        if (state.pressed) node.trigger("action", name_.source(), {});
        if (detail::wants_tooltip()) show_tooltip(theme, name_);
        node.show_destination();
        const ImU32 ink = paint_button(theme, face, emphasis_, state);
        draw_centered(icon_, face, side_ - 2 * std::round(side_ * 0.19F),
                      emphasis_ == Emphasis::borderless ? theme.text : ink);
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 size, std::size_t /*part*/) const override { return {0, 0, std::min(size.x, side_), side_}; }

private:
    TextBlock name_;
    IconShape icon_;
    Emphasis emphasis_ = Emphasis::standard;
    float side_ = 0;
    bool is_round_ = false;
};

/// A row as wide as its parent, with an arrow at its end.
class FollowUpItem : public Widget {
public:
    void update(Node& node) override {
        text_.set(node.theme(), node.text("text"));
        arrow_.set_name("arrowForward");
    }

    Widths widths(Node& node) override {
        const float around = beside_text(node.theme());
        return Widths::filling(text_.min_width() + around, text_.natural_width() + around);
    }

    Heights heights(Node& node, float width) override {
        const float text = text_.height(std::max(0.0F, width - beside_text(node.theme())));
        return {text + 2 * ems(node.theme(), 0.45F)};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Press state = press(0, node.box());
        node.show_destination();
        if (state.pressed) node.trigger("action", text_.source(), {});
        fill(node.box(), theme.well, theme.control_rounding);
        paint_hover(theme, node.box(), state);
        Rect rest = inset(node.box(), theme.gap, ems(theme, 0.45F));
        draw_centered(arrow_, take_right(rest, ems(theme, 0.9F), theme.gap), ems(theme, 0.9F), theme.link);
        text_.draw(theme, rest.min(), std::max(0.0F, rest.width), node.ink());
    }

    bool takes_input() const override { return true; }

private:
    static float beside_text(const Theme& theme) { return 3 * theme.gap + ems(theme, 0.9F); }

    TextBlock text_;
    IconShape arrow_;
};

}  // namespace

void bind_buttons(Catalog& catalog) {
    catalog.bind("Button", widget<Button>());
    catalog.bind("IconButton", widget<IconButton>());
    catalog.bind("FollowUpItem", widget<FollowUpItem>());
}

}  // namespace ima2ui::openui
