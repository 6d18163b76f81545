#include "catalog/views/picture_view.hpp"

#include <algorithm>

namespace ima2ui::views {

void PictureView::set(const Theme& theme, std::string_view property, Value url, const Value& description) {
    if (url != url_) problem_ = {};
    property_ = property;
    url_ = std::move(url);
    caption_.set(theme, description, {.scale = theme.small_text, .align = 0.5F});
}

bool PictureView::draw_if_ready(Node& node, const Rect& frame, const PictureLook& look) {
    if (!ImGui::IsRectVisible(frame.min(), frame.max())) return false;
    const Picture picture = node.media().picture && !empty() ? node.media().picture(url_.string()) : Picture{};
    problem_.note(node, property_, picture.problem);
    is_loading_ = picture.state == Picture::State::loading;
    is_broken_ = !picture.problem.empty();
    if (picture.state != Picture::State::ready) return false;
    draw_picture(picture, frame, look.fit, std::max(node.theme().em / browser_em, 1.0F), look.rounding,
                 ImDrawFlags_RoundCornersAll, look.sampling);
    if (picture.size.x >= 1 && picture.size.y >= 1) aspect_ = picture.size.x / picture.size.y;
    return true;
}

void PictureView::draw(Node& node, const Rect& frame, const PictureLook& look) {
    if (!ImGui::IsRectVisible(frame.min(), frame.max()) || draw_if_ready(node, frame, look)) return;
    fill(frame, node.theme().well, look.rounding);
    draw_placeholder(node.theme(), frame, look.symbol);
}

/// A symbol, with the description under it where that fits.
void PictureView::draw_placeholder(const Theme& theme, const Rect& frame, std::string_view symbol) {
    const std::string_view name = is_broken_ ? "brokenImage" : symbol;
    if (name != symbol_name_) symbol_.set_name(name);
    symbol_name_ = name;

    const float side = std::min({ems(theme, 2), std::max(std::round(frame.height * 0.4F), ems(theme, 1)), frame.width});
    const float text_width = frame.width - 2 * theme.gap;
    const bool has_text = !caption_.empty() && text_width >= std::max(caption_.min_width(), ems(theme, 6)) &&
                          side + caption_.height(text_width) + 3 * theme.gap <= frame.height;
    const float text_height = has_text ? caption_.height(text_width) + theme.label_gap : 0;
    const float top = frame.y + std::floor((frame.height - side - text_height) / 2);
    const float strength = is_loading_ ? 0.3F : 0.7F;
    draw_centered(symbol_, {frame.x, top, frame.width, side}, side, with_alpha(theme.muted, strength));
    if (has_text) {
        caption_.draw(theme, {frame.x + theme.gap, top + side + theme.label_gap}, text_width, theme.muted);
    }
}

}  // namespace ima2ui::views
