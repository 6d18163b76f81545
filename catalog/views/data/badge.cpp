#include "catalog/views/data/badge.hpp"

namespace ima2ui::views {
namespace {

float brightness(ImU32 color) {
    const ImVec4 channels = ImGui::ColorConvertU32ToFloat4(color);
    return 0.3F * channels.x + 0.6F * channels.y + 0.1F * channels.z;
}

float icon_size(const Theme& theme, float scale) { return std::round(theme.em * theme.small_text * scale * 0.9F); }

}  // namespace

Tone tone_named(std::string_view name) {
    if (name == "info") return Tone::info;
    if (name == "success") return Tone::success;
    if (name == "warning") return Tone::warning;
    return name == "error" ? Tone::error : Tone::neutral;
}

bool is_dark(const Theme& theme) { return brightness(theme.text) > brightness(theme.background); }

ImU32 color_of(const Theme& theme, Tone tone) {
    switch (tone) {
        case Tone::info: return theme.link;
        case Tone::success: return is_dark(theme) ? IM_COL32(84, 204, 138, 255) : IM_COL32(18, 122, 66, 255);
        case Tone::warning: return theme.warning;
        case Tone::error: return theme.error;
        case Tone::neutral: break;
    }
    return theme.muted;
}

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

bool BadgeView::set(const Theme& theme, const Value& text, Tone tone, std::string_view icon) {
    TextStyle style = label_style(theme);
    style.scale *= scale_;
    text_.set(theme, text, style);
    tone_ = tone;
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
    const ImU32 color = color_of(theme, tone_);
    fill(pill, with_alpha(color, is_dark(theme) ? 0.18F : 0.13F), theme.control_rounding > 0 ? own.y / 2 : 0);
    // The tinted ground takes some of the contrast.
    const ImU32 ink = mix(color, theme.text, 0.2F);
    Rect content = inset(pill, padding(theme));
    icon_.draw(content, icon_size(theme, scale_), ink);
    text_.draw(theme, content, ink);
}

}  // namespace ima2ui::views
