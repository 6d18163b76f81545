#include <ima2ui/field.hpp>

#include <algorithm>

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/paint.hpp"

namespace ima2ui::basic {
namespace {

class CheckBox : public Field {
    bool has_label_above() const override { return false; }

    bool is_still() const override { return true; }

    void update_control(Node& node) override {
        is_on_ = node.boolean("value");
        label_.set(node.theme(), node.has_label_beside() ? "" : node.text("label"));
    }

    Widths control_widths(Node& node) override {
        const float indent = label_.empty() ? mark_size(node.theme()) : mark_indent(node.theme());
        const float narrowest = std::min(label_.natural_width(), ems(node.theme(), 4));
        natural_width_ = indent + label_.natural_width();
        return {indent + std::max(label_.min_width(), narrowest), natural_width_};
    }

    Heights control_heights(Node& node, float width) override {
        const float side = mark_size(node.theme());
        return {std::max(side, mark_drop(node.theme()) + label_.height(width - mark_indent(node.theme()))), 0,
                side / 2};
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        const Press state = press(0, {rect.x, rect.y, std::min(rect.width, natural_width_), rect.height});
        if (state.pressed) commit(node, is_on_ = !is_on_);
        paint_check_box(theme, rect.min(), is_on_, state);
        label_.draw(theme, {rect.x + mark_indent(theme), rect.y + mark_drop(theme)}, rect.width - mark_indent(theme),
                    node.ink());
    }

    Rect control(ImVec2 size, std::size_t part) const override {
        Rect own = Field::control(size, part);
        own.width = std::min(own.width, natural_width_);
        return own;
    }

    TextBlock label_;
    float natural_width_ = 0;
    bool is_on_ = false;
};

}  // namespace

WidgetFactory check_box_widget() { return widget<CheckBox>(); }

}  // namespace ima2ui::basic
