#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/line.hpp"

namespace ima2ui::tools {
namespace {

class Section : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        title_.set(theme, node.value("title"), {.bold = theme.fonts.bold != nullptr && !has_imgui_shapes(theme)});
        detail_.set(theme, node.value("detail"), small_text(theme));
        is_open_ = node.boolean("open");
        heading_height_ = theme.control_height;
        node.children("child").set_flex({.justify = Justify::stretch});
    }

    /// What is folded away is neither made nor measured.
    Widths widths(Node& node) override {
        const Theme& theme = node.theme();
        const Widths inner = is_open_ ? node.children("child").widths() : Widths();
        const float heading = indent(theme) + title_.width() + detail_.width() + 2 * theme.gap;
        return Widths::filling(std::max(inner.min, std::min(heading, ems(theme, 6))), std::max(inner.natural, heading));
    }

    Heights heights(Node& node, float width) override {
        if (!is_open_) return {heading_height_, 0, heading_height_ / 2};
        const Heights inner = node.children("child").heights(width);
        return {content_top(node) + inner.natural, inner.slack, heading_height_ / 2};
    }

    void arrange(Node& node, ImVec2 size) override {
        if (is_open_) node.children("child").place({0, content_top(node), size.x, size.y - content_top(node)});
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        Rect heading = node.box();
        heading.height = heading_height_;
        const Press state = press(0, heading);
        if (state.pressed) node.write("open", !is_open_);
        const bool is_imguis = has_imgui_shapes(theme);
        fill(heading, is_imguis ? header_color(state) : theme.well, theme.control_rounding);
        is_imguis ? frame_border(theme, heading) : paint_hover(theme, heading, state);
        paint_chevron(theme, take_left(heading, indent(theme)).center(), is_open_ ? ImGuiDir_Down : ImGuiDir_Right,
                      state.hovered || is_imguis ? theme.text : theme.muted);
        take_right(heading, theme.gap);
        draw_pair(theme, heading, title_, node.ink(), detail_);
        node.children("child").draw();
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 size, std::size_t /*part*/) const override { return {0, 0, size.x, heading_height_}; }
    void reveal(Node& node, std::string_view /*slot*/) override { node.write("open", true); }

private:
    static float indent(const Theme& theme) { return 2 * ems(theme, 0.8F); }
    float content_top(const Node& node) const {
        return heading_height_ + (node.has_label_beside() ? node.theme().row_gap : node.theme().gap);
    }

    Line title_;
    Line detail_;
    bool is_open_ = true;
    float heading_height_ = 0;
};

}  // namespace

WidgetFactory section_widget() { return widget<Section>(); }

}  // namespace ima2ui::tools
