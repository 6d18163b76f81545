#include "catalog/tools/widgets/widgets.hpp"

namespace ima2ui::tools {
namespace {

/// Its rows put their labels beside them by themselves.
class Properties : public Widget {
public:
    void update(Node& node) override { rows(node).set_flex({.labels_beside = true}); }

    Widths widths(Node& node) override {
        const Widths own = rows(node).widths();
        return Widths::filling(own.min, own.natural);
    }

    Heights heights(Node& node, float width) override {
        const Heights own = rows(node).heights(width);
        return {own.natural, own.slack};
    }

    void arrange(Node& node, ImVec2 size) override { rows(node).place({0, 0, size.x, size.y}); }
    void draw(Node& node) override { rows(node).draw(); }

private:
    static Children rows(Node& node) { return node.children("children"); }
};

}  // namespace

WidgetFactory properties_widget() { return widget<Properties>(); }

}  // namespace ima2ui::tools
