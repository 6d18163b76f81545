#pragma once

#include <ima2ui/layout.hpp>
#include <ima2ui/text.hpp>

#include <optional>
#include <vector>

namespace ima2ui::views {

/// Titles side by side, in as many lines as they need, of which one is underlined.
class TabStrip {
public:
    std::size_t size() const { return tabs_.size(); }
    void resize(std::size_t count) { tabs_.resize(count); }
    void set_title(const Theme& theme, std::size_t tab, const Value& text) { tabs_[tab].title.set(theme, text); }

    /// Of the strip and a page below it.
    Widths widths(const Theme& theme, const Widths& page) const;
    /// Places the tabs, and gives the top of the page.
    float lay_out(const Theme& theme, float width);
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
};

}  // namespace ima2ui::views
