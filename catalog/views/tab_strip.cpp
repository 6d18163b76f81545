#include "catalog/views/tab_strip.hpp"

#include <cmath>

#include "catalog/views/flow.hpp"
#include "catalog/views/paint.hpp"

namespace ima2ui::views {
namespace {

float padding(const Theme& theme) { return ems(theme, 0.65F); }
float title_inset(const Theme& theme) { return std::floor((theme.control_height - theme.em) / 2); }
float underline(const Theme& theme) { return 2 * theme.hairline; }

}  // namespace

Widths TabStrip::widths(const Theme& theme, Children page) const {
    const Widths below = page.widths();
    float least = below.min;
    float strip = 0;
    for (const Tab& tab : tabs_) {
        least = std::max(least, tab.title.min_width() + 2 * padding(theme));
        strip += tab.title.natural_width() + 2 * padding(theme);
    }
    // It fills, so that its width does not jump from one tab to the next.
    return Widths::filling(least, std::max(below.natural, strip));
}

Heights TabStrip::heights(const Theme& theme, Children page, float width) {
    Flow flow(width, 0);
    for (Tab& tab : tabs_) {
        const float own = std::min(width, tab.title.natural_width() + 2 * padding(theme));
        tab.rect =
            flow.add(own, tab.title.height(own - 2 * padding(theme)) + 2 * title_inset(theme) + underline(theme));
    }
    height_ = flow.height();
    page_top_ = height_ + std::round(theme.gap * 1.25F);
    const Heights below = page.heights(width);
    return {page_top_ + below.natural, below.slack};
}

std::optional<std::size_t> TabStrip::draw(const Theme& theme, const Rect& box, std::size_t open, ImU32 ink) {
    std::optional<std::size_t> pressed;
    fill({box.x, box.y + height_ - theme.hairline, box.width, theme.hairline}, theme.border);
    for (std::size_t i = 0; i < tabs_.size(); ++i) {
        const Rect rect = moved(tabs_[i].rect, box.min());
        const Press state = press(static_cast<int>(i), rect);
        if (state.pressed) pressed = i;
        if (!ImGui::IsItemVisible() || !has_room_to_draw()) continue;
        const float bar = underline(theme);
        paint_hover(theme, {rect.x, rect.y, rect.width, rect.height - 2 * bar}, state);
        if (i == open) fill({rect.x, rect.max().y - bar, rect.width, bar}, theme.accent);
        tabs_[i].title.draw(theme, {rect.x + padding(theme), rect.y + title_inset(theme)},
                            rect.width - 2 * padding(theme), i == open || state.hovered ? ink : theme.muted);
    }
    return pressed;
}

}  // namespace ima2ui::views
