#include "catalog/views/data/line.hpp"

#include <algorithm>
#include <cmath>

#include "catalog/views/data/values.hpp"

namespace ima2ui::views {

void Line::set(const Theme& theme, const Value& text, const TextStyle& style, Ellipsis where) {
    if (!text.same(given_)) {
        given_ = text;
        shown_ = single_line(text);
    }
    TextLine::set(theme, shown_, style, where);
}

void draw_pair(const Theme& theme, Rect rect, Line& title, ImU32 color, Line& detail) {
    if (!detail.empty()) {
        const float spare = rect.width - (title.empty() ? 0 : title.width() + theme.gap);
        const float assured = std::min(detail.width() <= 6 * theme.em ? detail.width() : theme.em, rect.width / 2);
        const float width = std::min(detail.width(), std::floor(std::max(spare, assured)));
        detail.draw(theme, take_right(rect, width, theme.gap), theme.muted, 1);
    }
    title.draw(theme, rect, color);
}

}  // namespace ima2ui::views
