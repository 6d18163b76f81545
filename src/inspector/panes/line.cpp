#include <algorithm>
#include <cmath>

#include "src/inspector/model/facts.hpp"
#include "src/inspector/panes/ui.hpp"

namespace ima2ui::inspector {

Rect Line::rest(float height) const { return {left_, std::round(middle_ - height / 2), room(), height}; }

void Line::text(std::string_view text, ImU32 color, Face face, float share) {
    if (!text.empty()) left_ += ui_.print({left_, middle_}, text, color, face, room() * share) + ui_.ems(0.4F);
}

void Line::right_text(std::string_view text, ImU32 color, Face face, float share) {
    if (text.empty()) return;
    const float width = std::min(ui_.width(text, face), room() * share);
    ui_.print({right_ - width, middle_}, text, color, face, width);
    right_ -= width + ui_.ems(0.5F);
}

void Line::icon(const char* name, ImU32 color) {
    ui_.icon(name, {left_ + ui_.ems(0.48F), middle_}, color);
    left_ += ui_.ems(1.4F);
}

void Line::right_icon(const char* name, ImU32 color) {
    ui_.icon(name, {right_ - ui_.ems(0.48F), middle_}, color);
    right_ -= ui_.ems(1.3F);
}

bool Line::button(const Button& button) {
    Rect rect = rest(ui_.ems(1.7F));
    rect.width = ui_.width(button);
    if (rect.width > room()) return false;
    left_ += rect.width + ui_.ems(0.12F);
    return ui_.button(button, rect);
}

bool Line::right_button(const Button& button) {
    Rect rect = rest(ui_.ems(1.7F));
    if (ui_.width(button) > room()) return false;
    right_ -= ui_.width(button) + ui_.ems(0.12F);
    return ui_.button(button, cut_right(rect, ui_.width(button)));
}

bool Line::link_at(int id, std::string_view text, float x, float width) {
    if (width <= 0) return false;
    Rect rect{x, std::round(middle_ - ui_.ems(0.55F)), width, 2 * ui_.ems(0.55F)};
    // Rows and buttons have the part 0.
    const Press state = press(id + 1, rect);
    ui_.print({x, middle_}, text, ui_.theme.link, Face::small, width);
    if (state.hovered) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        fill(cut_bottom(rect, ui_.theme.hairline), ui_.theme.link);
    }
    return state.pressed;
}

bool Line::link(int id, std::string_view text) {
    const float width = std::min(ui_.width(text, Face::small), room());
    const float x = std::exchange(left_, left_ + width + ui_.ems(0.4F));
    return link_at(id, text, x, width);
}

bool Line::right_link(int id, std::string_view text) {
    const float width = std::min(ui_.width(text, Face::small), room());
    const float x = right_ - width;
    right_ = x - ui_.ems(0.5F);
    return link_at(id, text, x, width);
}

bool Line::tab(const char* label, bool is_open, std::size_t count) {
    const Theme& theme = ui_.theme;
    const std::string number = count > 0 ? grouped(count) : "";
    const float margin = ui_.ems(0.45F);
    const float words = ui_.width(label, Face::body);
    Rect rect = rest(ui_.bar);
    rect.width = words + (count > 0 ? ui_.width(number, Face::small) + ui_.ems(0.3F) : 0) + 2 * margin;
    if (rect.width > room()) return false;
    left_ += rect.width;
    ImGui::PushID(label);
    const Press state = press(0, rect);
    ImGui::PopID();
    ui_.print({rect.x + margin, middle_}, label, is_open || state.hovered ? theme.text : theme.muted, Face::body,
              words);
    ui_.print({rect.x + margin + words + ui_.ems(0.3F), middle_}, number, theme.link, Face::small, rect.width);
    if (is_open) {
        fill({rect.x + margin, rect.max().y - 2 * theme.hairline, rect.width - 2 * margin, 2 * theme.hairline},
             theme.accent);
    }
    return state.pressed;
}

bool Line::twisty(bool is_there, bool is_open) {
    Rect rect = rest(ui_.row);
    rect.width = ui_.ems(1.1F);
    left_ += rect.width;
    if (!is_there) return false;
    constexpr int part = -1;
    const Press state = press(part, rect);
    ui_.icon(is_open ? "expandMore" : "chevronRight", {rect.x + ui_.ems(0.42F), middle_},
             state.hovered ? ui_.theme.text : ui_.theme.muted);
    return state.pressed;
}

}  // namespace ima2ui::inspector
