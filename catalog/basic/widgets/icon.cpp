#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/picture_paint.hpp"
#include "protocol/base/report.hpp"

#include <algorithm>

namespace ima2ui::basic {
namespace {

class Icon final : public Widget {
public:
    void update(Node& node) override {
        const Value& name = node.value("name");
        // A binding whose data is still on its way.
        is_blank_ = name.is_nothing();
        if (!name.is_object()) {
            // No check on arrival has seen a name that comes from the data.
            if (shape_.set_name(name.string()) || is_blank_) return;
            node.report(
                Severity::info, "name",
                {Code::data_error, "There is no icon " + detail::quote(name.text()) + ", so a fallback is drawn."});
        } else if (!shape_.set_path(name["svgPath"].string())) {
            node.report(
                Severity::warning, "name",
                {Code::validation_failed,
                 "\"svgPath\" must be SVG path data, such as \"M4 4h16v16z\", of at most 64 KB and 16,384 points."});
        }
    }

    Widths widths(Node& node) override { return {icon_size(node.theme()), icon_size(node.theme())}; }

    Heights heights(Node& node, float /*width*/) override {
        return {.natural = icon_size(node.theme()), .midline = icon_size(node.theme()) / 2};
    }

    Rect content(Node& node, ImVec2 size) override { return {0, 0, std::min(icon_size(node.theme()), size.x), size.y}; }

    bool is_still() const override { return true; }

    void draw(Node& node) override {
        if (is_blank_) return;
        const Rect box = node.box();
        const float size = std::min(icon_size(node.theme()), box.width);
        draw_centered(shape_, {box.x, box.y, node.is_label() ? box.width : size, box.height}, size, node.ink());
    }

private:
    IconShape shape_;
    bool is_blank_ = false;
};

}  // namespace

WidgetFactory icon_widget() { return widget<Icon>(); }

}  // namespace ima2ui::basic
