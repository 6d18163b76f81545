#include <algorithm>

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/tab_strip.hpp"

namespace ima2ui::basic {
namespace {

std::string slot_of(std::size_t tab) { return "tabs/" + std::to_string(tab) + "/child"; }

class Tabs : public Widget {
public:
    void update(Node& node) override {
        const Value& tabs = node.value("tabs");
        tabs_.resize(tabs.is_array() ? tabs.size() : 0);
        for (std::size_t i = 0; i < tabs_.size(); ++i) tabs_.set_title(node.theme(), i, node.as_text(tabs[i]["title"]));
        const auto chosen = static_cast<std::size_t>(std::clamp(node.state("tab").number(), 0.0, 1e9));
        open_ = chosen < tabs_.size() ? chosen : 0;
        // Tabs may have come or gone before it. A title that no tab has any more may just have changed.
        const Value& title = node.state("title");
        for (std::size_t i = 0; title.is_defined() && tabs[open_]["title"] != title && i < tabs_.size(); ++i) {
            if (tabs[i]["title"] == title) open_ = i;
        }
        slot_ = slot_of(open_);
        node.children(slot_).set_flex({.justify = Justify::stretch});
    }

    Widths widths(Node& node) override { return tabs_.widths(node.theme(), node.children(slot_)); }
    Heights heights(Node& node, float width) override {
        return tabs_.heights(node.theme(), node.children(slot_), width);
    }
    void arrange(Node& node, ImVec2 size) override { tabs_.arrange(node.children(slot_), size); }

    void draw(Node& node) override {
        if (const auto pressed = tabs_.draw(node.theme(), node.box(), open_, node.ink())) choose(node, *pressed);
        node.children(slot_).draw();
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 /*size*/, std::size_t part) const override { return tabs_.rect_of(part); }

    void reveal(Node& node, std::string_view slot) override {
        for (std::size_t i = 0; i < tabs_.size(); ++i) {
            if (slot_of(i) == slot) choose(node, i);
        }
    }

private:
    static void choose(Node& node, std::size_t tab) {
        node.set_state("tab", tab);
        node.set_state("title", node.value("tabs")[tab]["title"]);
    }

    TabStrip tabs_;
    std::size_t open_ = 0;
    std::string slot_;
};

}  // namespace

WidgetFactory tabs_widget() { return widget<Tabs>(); }

}  // namespace ima2ui::basic
