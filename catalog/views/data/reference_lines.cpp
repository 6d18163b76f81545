#include "catalog/views/data/reference_lines.hpp"

#include <algorithm>

#include "catalog/views/data/axes.hpp"
#include "catalog/views/data/left_out.hpp"

namespace ima2ui::views {

void ReferenceLines::set(const Theme& theme, const std::vector<ReferenceLine>& lines) {
    entries_.resize(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        entries_[i].value = lines[i].value;
        entries_[i].label.set(theme, lines[i].label, small_text(theme));
        entries_[i].color = ink_of(theme, lines[i].tint);
    }
    std::ranges::stable_sort(entries_, {}, &Entry::value);
}

bool ReferenceLines::has_labels() const {
    return std::ranges::any_of(entries_, [](const Entry& entry) { return !entry.label.empty(); });
}

void ReferenceLines::add_to(Extent& extent) const {
    for (const Entry& entry : entries_) extent.add(entry.value);
}

void ReferenceLines::draw(const Theme& theme, const Rect& area, const Scale& scale, Axis axis) {
    const bool is_upright = axis == Axis::horizontal;
    const float dash = std::max(2.0F, ems(theme, 0.25F));
    const auto is_shown = [&](const Entry& entry) { return entry.value >= scale.low() && entry.value <= scale.high(); };
    const auto place_of = [&](const Entry& entry) {
        const ImVec2 point = point_in(area, scale.fraction(entry.value), scale.fraction(entry.value));
        return std::round(is_upright ? point.x : point.y);
    };
    for (const Entry& entry : entries_) {
        const int dashes = is_shown(entry) ? static_cast<int>((is_upright ? area.height : area.width) / dash) : 0;
        for (int i = 0; i < dashes && has_room_to_draw(); i += 2) {
            const float along = dash * static_cast<float>(i);
            fill(is_upright ? Rect{place_of(entry), area.y + along, theme.hairline, dash}
                            : Rect{area.x + along, place_of(entry), dash, theme.hairline},
                 entry.color);
        }
    }
    Rect last;
    for (Entry& entry : entries_) {
        if (!is_shown(entry) || entry.label.empty()) continue;
        const ImVec2 size = caption_size(theme, entry.label);
        Rect rect{0, 0, std::min(size.x, area.width), size.y};
        const float beside = place_of(entry) + 2 * theme.hairline;
        rect.x = !is_upright                           ? area.max().x - rect.width
                 : beside + rect.width <= area.max().x ? beside
                                                       : std::max(area.x, beside - 3 * theme.hairline - rect.width);
        rect.y = is_upright ? area.max().y - size.y - theme.hairline : std::max(area.y, place_of(entry) - size.y);
        // One that would cover the last goes above it, or beside it.
        if (is_upright && rect.x < last.max().x && last.y - size.y >= area.y) rect.y = last.y - size.y;
        if (!is_upright && rect.max().y > last.y && last.x - rect.width >= area.x) rect.x = last.x - rect.width;
        draw_caption(theme, entry.label, last = rect, entry.color);
    }
}

}  // namespace ima2ui::views
