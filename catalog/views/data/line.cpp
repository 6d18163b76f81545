#include "catalog/views/data/line.hpp"

#include <algorithm>
#include <cmath>

#include "catalog/views/data/values.hpp"
#include "protocol/base/characters.hpp"
#include "renderer/imgui/imgui_fonts.hpp"

namespace ima2ui::views {

void Line::set(const Theme& theme, const Value& text, const TextStyle& style) {
    if (!text.same(given_)) {
        given_ = text;
        text_ = single_line(text);
        room_ = -1;
    }
    style_ = style;
    whole_.set(theme, text_, style);
    // Another font or size shows in the width.
    if (std::exchange(whole_width_, width()) != width()) room_ = -1;
}

void Line::shorten(const Theme& theme, float room) {
    room_ = room;
    const std::string_view text = text_.string();
    const char* ellipsis = detail::FontMetrics(theme.font, theme.em).has(0x2026) ? "\xE2\x80\xA6" : "..";
    const auto fits = [&](std::size_t size) {
        while (size > 0 && detail::is_continuation_byte(text[size])) --size;
        while (size > 0 && text[size - 1] == ' ') --size;
        shortened_.set(theme, std::string(text.substr(0, size)) + ellipsis, style_);
        return shortened_.natural_width() <= room;
    };
    std::size_t fitting = 0;
    for (std::size_t too_long = text.size(); too_long - fitting > 1;) {
        const std::size_t middle = (fitting + too_long) / 2;
        (fits(middle) ? fitting : too_long) = middle;
    }
    if (!fits(fitting)) shortened_.set(theme, "", style_);
}

void Line::draw(const Theme& theme, const Rect& rect, ImU32 color, float align) {
    if (empty() || !ImGui::IsRectVisible(rect.min(), rect.max())) return;
    const bool is_cut = width() > rect.width;
    if (is_cut && room_ != rect.width) shorten(theme, rect.width);
    TextBlock& shown = is_cut ? shortened_ : whole_;
    const float left = rect.x + (rect.width - shown.natural_width()) * align;
    shown.draw(theme, {std::floor(left), std::floor(rect.center().y - shown.midline())}, shown.natural_width(), color);

    hovered_seconds_ = is_cut && is_pointed_at(rect) ? hovered_seconds_ + ImGui::GetIO().DeltaTime : 0;
    if (hovered_seconds_ > ImGui::GetStyle().HoverDelayNormal) show_tooltip(theme, whole_);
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
