#include <ima2ui/controls.hpp>
#include <ima2ui/text.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "renderer/imgui/imgui_fonts.hpp"

namespace ima2ui {
namespace {

/// About `size` bytes of a text, and the ellipsis. In the middle it keeps more of the end, where a path has its name.
std::string cut_to(std::string_view text, std::size_t size, Ellipsis where, std::string_view ellipsis) {
    std::size_t head = where == Ellipsis::end ? size : size / 3;
    std::size_t tail = text.size() - (size - head);
    while (head > 0 && detail::is_continuation_byte(text[head])) --head;
    while (head > 0 && text[head - 1] == ' ') --head;
    while (tail < text.size() && detail::is_continuation_byte(text[tail])) ++tail;
    return std::string(text.substr(0, head)).append(ellipsis).append(text.substr(tail));
}

}  // namespace

void TextLine::set(const Theme& theme, const Value& text, const TextStyle& style, Ellipsis where) {
    const float width_before = width();
    whole_.set(theme, text, style);
    // Another font or size shows in the width.
    if (!text.same(text_) || where != where_ || width() != width_before) room_ = -1;
    text_ = text;
    style_ = style;
    where_ = where;
}

void TextLine::shorten(const Theme& theme, float room) {
    room_ = room;
    const std::string_view text = text_.string();
    const char* ellipsis = detail::FontMetrics(theme.font, theme.em).has(0x2026) ? "\xE2\x80\xA6" : "..";
    const auto fits = [&](std::size_t size) {
        shortened_.set(theme, cut_to(text, size, where_, ellipsis), style_);
        return shortened_.natural_width() <= room;
    };
    std::size_t fitting = 0;
    for (std::size_t too_long = text.size(); too_long - fitting > 1;) {
        const std::size_t middle = (fitting + too_long) / 2;
        (fits(middle) ? fitting : too_long) = middle;
    }
    if (!fits(fitting)) shortened_.set(theme, "", style_);
}

void TextLine::draw(const Theme& theme, const Rect& rect, ImU32 color, float align) {
    if (empty() || !ImGui::IsRectVisible(rect.min(), rect.max())) return;
    const bool is_cut = width() > rect.width;
    if (is_cut && room_ != rect.width) shorten(theme, rect.width);
    TextBlock& shown = is_cut ? shortened_ : whole_;
    const float left = rect.x + (rect.width - shown.natural_width()) * align;
    shown.draw(theme, {std::floor(left), std::floor(rect.center().y - shown.midline())}, shown.natural_width(), color);

    const bool is_asked_for = is_cut && ImGui::IsMouseHoveringRect(rect.min(), rect.max()) && ImGui::IsWindowHovered();
    hovered_seconds_ = is_asked_for ? hovered_seconds_ + ImGui::GetIO().DeltaTime : 0;
    if (hovered_seconds_ > ImGui::GetStyle().HoverDelayNormal) show_tooltip(theme, whole_);
}

}  // namespace ima2ui
