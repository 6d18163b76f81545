#include "catalog/views/data/picker.hpp"

namespace ima2ui::views {

void Picker::show(const Theme& theme, const Value& text, const Value& placeholder, Ellipsis where) {
    is_empty_ = text.is_nothing() || text == "";
    text_.set(theme, is_empty_ ? placeholder : text, {}, where);
}

Heights Picker::control_heights(Node& node, float /*width*/) {
    const float height = std::round(node.theme().control_height * height_scale_);
    return {height, 0, height / 2};
}

Rect Picker::paint(const Theme& theme, const Rect& rect, const Press& state, bool is_open, float lead) {
    const Rect mark = paint_picker(theme, rect, state, is_open, shows_error());
    const float left = rect.x + std::max(lead, theme.control_padding);
    text_.draw(theme, {left, rect.y, mark.x - left, rect.height}, is_empty_ ? theme.muted : theme.text);
    return mark;
}

void SelectField::show_chosen(Node& node, std::size_t chosen) {
    chosen_ = chosen;
    list_.forget();
    list_.mark(chosen);
    const Value& placeholder = node.value("placeholder");
    show(node.theme(), chosen < options_.size() ? options_[chosen].label : node.value("value"),
         placeholder.is_nothing() ? Value(node.theme().words->select) : placeholder);
}

void SelectField::draw_control(Node& node, const Rect& rect) {
    const Theme& theme = node.theme();
    const Press state = press(0, rect);
    if (state.pressed) list_.open(theme, options_, chosen_);
    const Rect mark = paint(theme, rect, state, list_.is_open());
    if (has_imgui_shapes(theme)) {
        const Rect button{rect.max().x - rect.height, rect.y, rect.height, rect.height};
        ImGui::GetWindowDrawList()->AddRectFilled(button.min(), button.max(),
                                                  ImGui::GetColorU32(button_color({.hovered = state.hovered})),
                                                  theme.control_rounding, ImDrawFlags_RoundCornersRight);
        paint_triangle(button.center(), 0.35F * theme.em, ImGuiDir_Down, theme.text);
    } else {
        paint_chevron(theme, mark.center(), list_.is_open() ? ImGuiDir_Up : ImGuiDir_Down, theme.muted);
    }
    if (const auto picked = list_.draw(node, rect, options_)) commit(node, options_[*picked].value);
}

Rect SelectField::control(ImVec2 size, std::size_t part) const {
    if (!list_.is_open()) return Field::control(size, 0);
    return part < options_.size() ? beside_field(size, list_.rect_of(part)) : Rect();
}

}  // namespace ima2ui::views
