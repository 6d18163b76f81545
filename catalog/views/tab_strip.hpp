#pragma once

#include <ima2ui/node.hpp>
#include <ima2ui/text.hpp>

#include <optional>
#include <vector>

namespace ima2ui::views {

/// Titles side by side, in as many lines as they need, of which one is open.
class TabStrip {
public:
    std::size_t size() const { return tabs_.size(); }
    void resize(std::size_t count) { tabs_.resize(count); }
    void set_title(const Theme& theme, std::size_t tab, const Value& text) { tabs_[tab].title.set(theme, text); }

    /// A widget's steps, for the strip and a page below it.
    Widths widths(const Theme& theme, Children page) const;
    Heights heights(const Theme& theme, Children page, float width);
    void arrange(Children page, ImVec2 size) const { page.place({0, page_top_, size.x, size.y - page_top_}); }
    /// At the top of the box. Gives the tab that the user pressed.
    std::optional<std::size_t> draw(const Theme& theme, const Rect& box, std::size_t open, ImU32 ink);
    Rect rect_of(std::size_t tab) const { return tab < tabs_.size() ? tabs_[tab].rect : Rect(); }

private:
    struct Tab {
        TextBlock title;
        Rect rect;
    };

    std::vector<Tab> tabs_;
    float height_ = 0;
    float page_top_ = 0;
};

}  // namespace ima2ui::views
