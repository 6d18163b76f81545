#include "catalog/views/data/badge.hpp"

namespace ima2ui::views {
namespace {

float icon_size(const Theme& theme, float scale) { return std::round(theme.em * theme.small_text * scale * 0.9F); }

}  // namespace

bool Symbol::set(std::string_view name) {
    if (name == name_) return is_known_;
    name_ = name;
    is_known_ = name.empty() || shape_.set_name(name);
    return is_known_;
}

void Symbol::draw(Rect& rect, float size, ImU32 color) {
    if (empty() || rect.width < size) return;
    shape_.draw({rect.x, std::floor(rect.center().y - size / 2)}, size, color);
    take_left(rect, room(size));
}

bool BadgeView::set(const Theme& theme, const Value& text, const Tint& tone, std::string_view icon) {
    TextStyle style = label_style(theme);
    style.scale *= scale_;
    text_.set(theme, text, style);
    color_ = color_of(theme, tone);
    ink_ = ink_of(theme, tone);
    return icon_.set(icon);
}

ImVec2 BadgeView::size(const Theme& theme) const {
    const float height = std::round(theme.em * theme.small_text * scale_) + 2 * ems(theme, 0.15F);
    const float icon =
        text_.empty() && !icon_.empty() ? icon_size(theme, scale_) : icon_.room(icon_size(theme, scale_));
    return {icon + text_.width() + 2 * padding(theme), height};
}

void BadgeView::draw(const Theme& theme, const Rect& rect, float align) {
    if (text_.empty() && icon_.empty()) return;
    const ImVec2 own = size(theme);
    const float width = std::min(own.x, rect.width);
    const Rect pill{std::floor(rect.x + (rect.width - width) * align), std::floor(rect.center().y - own.y / 2), width,
                    own.y};
    fill(pill, with_alpha(color_, is_dark(theme) ? 0.18F : 0.13F), theme.control_rounding > 0 ? own.y / 2 : 0);
    // The tinted ground takes some of the contrast.
    const ImU32 ink = mix(ink_, theme.text, 0.2F);
    Rect content = inset(pill, padding(theme));
    icon_.draw(content, icon_size(theme, scale_), ink);
    text_.draw(theme, content, ink);
}

}  // namespace ima2ui::views
