#include <cmath>

#include "catalog/basic/widgets/flow.hpp"
#include "catalog/basic/widgets/paint.hpp"
#include "catalog/basic/widgets/widgets.hpp"

namespace ima2ui::basic {
namespace {

std::string slot_of(std::size_t tab) { return "tabs/" + std::to_string(tab) + "/child"; }

class Tabs : public Widget {
public:
    void update(Node& node) override {
        const Value& tabs = node.value("tabs");
        tabs_.resize(tabs.is_array() ? tabs.size() : 0);
        for (std::size_t i = 0; i < tabs_.size(); ++i) tabs_[i].title.set(node.theme(), node.as_text(tabs[i]["title"]));
        const auto chosen = static_cast<std::size_t>(std::clamp(node.state("tab").number(), 0.0, 1e9));
        open_ = chosen < tabs_.size() ? chosen : 0;
        slot_ = slot_of(open_);
        node.children(slot_).set_flex({.justify = Justify::stretch});
    }

    Widths widths(Node& node) override {
        Widths result = node.children(slot_).widths();
        float strip = 0;
        for (const Tab& tab : tabs_) {
            result.min = std::max(result.min, tab.title.min_width() + 2 * padding(node));
            strip += tab.title.natural_width() + 2 * padding(node);
        }
        // It fills, so that its width does not jump from one tab to the next.
        return {result.min, std::max(result.natural, strip), true};
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        Flow flow(width, 0);
        for (Tab& tab : tabs_) {
            const float own = std::min(width, tab.title.natural_width() + 2 * padding(node));
            tab.rect = flow.add(own, tab.title.height(own - 2 * padding(node)) + 2 * inset(theme) + underline(theme));
        }
        strip_height_ = flow.height();
        const Heights page = node.children(slot_).heights(width);
        return {page_top(theme) + page.natural, page.slack};
    }

    void arrange(Node& node, ImVec2 size) override {
        const float top = page_top(node.theme());
        node.children(slot_).place({0, top, size.x, size.y - top});
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        fill({box.x, box.y + strip_height_ - theme.hairline, box.width, theme.hairline}, theme.border);
        for (std::size_t i = 0; i < tabs_.size(); ++i) {
            const Rect rect = moved(tabs_[i].rect, box.min());
            const Press state = press(static_cast<int>(i), rect);
            if (state.pressed) node.set_state("tab", i);
            if (!ImGui::IsItemVisible() || !has_room_to_draw()) continue;
            const float bar = underline(theme);
            highlight(theme, {rect.x, rect.y, rect.width, rect.height - 2 * bar}, state);
            if (i == open_) fill({rect.x, rect.max().y - bar, rect.width, bar}, theme.accent);
            tabs_[i].title.draw(theme, {rect.x + padding(node), rect.y + inset(theme)}, rect.width - 2 * padding(node),
                                i == open_ || state.hovered ? node.ink() : theme.muted);
        }
        node.children(slot_).draw();
    }

    bool takes_input() const override { return true; }

    Rect control(ImVec2 /*size*/, std::size_t part) const override {
        return part < tabs_.size() ? tabs_[part].rect : Rect();
    }

    void reveal(Node& node, std::string_view slot) override {
        for (std::size_t i = 0; i < tabs_.size(); ++i) {
            if (slot_of(i) == slot) node.set_state("tab", i);
        }
    }

private:
    struct Tab {
        TextBlock title;
        Rect rect;
    };

    static float padding(const Node& node) { return std::round(node.theme().em * 0.65F); }
    static float inset(const Theme& theme) { return std::floor((theme.control_height - theme.em) / 2); }
    static float underline(const Theme& theme) { return 2 * theme.hairline; }
    float page_top(const Theme& theme) const { return strip_height_ + std::round(theme.gap * 1.25F); }

    std::vector<Tab> tabs_;
    std::size_t open_ = 0;
    std::string slot_;
    float strip_height_ = 0;
};

}  // namespace

WidgetFactory tabs_widget() { return widget<Tabs>(); }

}  // namespace ima2ui::basic
