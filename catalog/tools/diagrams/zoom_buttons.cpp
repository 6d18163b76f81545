#include "catalog/tools/diagrams/zoom_buttons.hpp"

#include "catalog/views/picture_paint.hpp"

namespace ima2ui::tools {

using namespace views;

ZoomButtons::Wish ZoomButtons::take_input(const Theme& theme, const Rect& canvas) {
    const float side = ems(theme, 1.4F);
    const bool is_pressing = std::ranges::any_of(buttons_, [](const Button& button) { return button.state.held; });
    are_shown_ = (is_pressing || is_pointed_at(canvas)) && canvas.width > 5 * side && canvas.height > 2 * side;
    if (!are_shown_) return {};
    const detail::WithItemTrait for_mouse(detail::ItemTrait::skipped_by_keys);
    Rect strip = inset(canvas, theme.label_gap, theme.label_gap);
    strip = take_bottom(strip, side);
    for (std::size_t i = buttons_.size(); i-- > 0;) {
        buttons_[i].rect = take_right(strip, side, 2 * theme.hairline);
        buttons_[i].state = press(-1 - static_cast<int>(i), buttons_[i].rect);
    }
    return {buttons_[0].state.pressed ? -2.0F : buttons_[1].state.pressed ? 2.0F : 0.0F, buttons_[2].state.pressed};
}

void ZoomButtons::draw(const Theme& theme) {
    if (!are_shown_) return;
    for (Button& button : buttons_) {
        fill(button.rect, theme.background, theme.control_rounding);
        paint_hover(theme, button.rect, button.state);
        outline(button.rect, theme.border, theme.control_rounding, theme.hairline);
        draw_centered(button.icon, button.rect, ems(theme, 0.9F), button.state.hovered ? theme.text : theme.muted);
    }
}

}  // namespace ima2ui::tools
