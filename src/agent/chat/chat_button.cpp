#include "src/agent/chat/chat_button.hpp"

#include <cmath>

namespace ima2ui::agent {

ImVec2 ChatButton::set(const Theme& theme, std::string_view label, Emphasis emphasis) {
    if (text_.string() != label) text_ = label;
    emphasis_ = emphasis;
    const bool is_small = emphasis == Emphasis::borderless;
    label_.set(theme, text_, {.scale = is_small ? theme.small_text : 1});
    const float width = label_.natural_width();
    if (is_small) return {std::ceil(width + theme.em * 0.8F), std::ceil(label_.height(width) + theme.em * 0.5F)};
    return {std::ceil(width + 2.8F * theme.control_padding), theme.control_height};
}

bool ChatButton::draw(const Theme& theme, const Rect& rect) {
    rect_ = rect;
    ImGui::PushID(this);
    const Press state = press(0, rect);
    ImGui::PopID();
    const ImU32 color = paint_button(theme, rect, emphasis_, state);
    const float width = label_.natural_width();
    const ImVec2 origin{std::round(rect.x + (rect.width - width) / 2),
                        std::round(rect.y + (rect.height - label_.height(width)) / 2)};
    label_.draw(theme, origin, width,
                emphasis_ != Emphasis::borderless ? color
                : state.hovered                   ? theme.text
                                                  : theme.muted);
    return state.pressed;
}

}  // namespace ima2ui::agent
