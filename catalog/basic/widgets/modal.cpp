#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/paint.hpp"

namespace ima2ui::basic {
namespace {

class Modal : public Widget {
public:
    void update(Node& node) override {
        is_open_ = node.state("open").boolean();
        node.children("content").set_flex({.scrolls = true});
    }

    Widths widths(Node& node) override {
        trigger_has_action_ = node.children("trigger").has_actions();
        return node.children("trigger").widths();
    }

    Heights heights(Node& node, float width) override { return node.children("trigger").heights(width); }

    void arrange(Node& node, ImVec2 size) override {
        node.children("trigger").place({0, 0, size.x, size.y});
        if (is_open_) node.children("content").place_in_dialog();
    }

    /// A Button as the trigger sends its action too. Anything else is made pressable here.
    void draw(Node& node) override {
        const Press state = trigger_has_action_ ? Press() : press(0, node.box(), Overlap::allowed);
        paint_hover(node.theme(), node.box(), state);
        if (node.children("trigger").draw() || state.pressed) node.set_state("open", true);
    }

    bool takes_input() const override { return true; }

    void reveal(Node& node, std::string_view slot) override {
        if (slot == "content") node.set_state("open", true);
    }

    void dismiss(Node& node) override { node.set_state("open", Value()); }

private:
    bool is_open_ = false;
    bool trigger_has_action_ = false;
};

}  // namespace

WidgetFactory modal_widget() { return widget<Modal>(); }

}  // namespace ima2ui::basic
