#include "catalog/openui/views/grid.hpp"

#include "catalog/views/calendar.hpp"
#include "protocol/base/pointer.hpp"

namespace ima2ui::openui {
namespace {

float pager_height(const Theme& theme) { return 2 * ems(theme, 0.72F); }

bool draw_arrow(const Theme& theme, int part, const Rect& rect, ImGuiDir direction, bool can_turn) {
    // The button stays an item when it can turn no further, so that the focus is not lost.
    const Press state = press(part, rect);
    if (can_turn) fill(rect, button_color(state), rect.height / 2);
    outline(rect, can_turn ? theme.border : theme.well, rect.height / 2, theme.hairline);
    paint_chevron(theme, rect.center(), direction, can_turn ? theme.text : theme.border);
    return can_turn && state.pressed;
}

}  // namespace

void Grid::set(const Node& node, const Shape& shape) {
    shape_ = shape;
    wanted_first_ = static_cast<std::size_t>(std::clamp(node.state("first").number(), 0.0, 1e9));
}

Widths Grid::widths(const Theme& theme) const {
    if (shape_.count == 0) return {.is_absent = true};
    const auto columns = static_cast<float>(std::min(shape_.count, shape_.most_columns));
    const float cell = std::max(shape_.least_width, ems(theme, 8));
    return Widths::filling(cell, columns * (cell + shape_.gap) - shape_.gap);
}

/// Rows are as even as they can be, and each fills the width: five cells stand as three and two.
void Grid::place_across(float width) {
    const auto fitting =
        static_cast<std::size_t>((width + shape_.gap) / std::max(1.0F, shape_.least_width + shape_.gap));
    const std::size_t columns = std::clamp<std::size_t>(fitting, 1, shape_.most_columns);
    const std::size_t shown = shape_.is_carousel ? std::min(columns, shape_.count) : shape_.count;
    first_ = std::min(wanted_first_, shape_.count - shown);
    cells_.clear();
    for (std::size_t rows = (shown + columns - 1) / columns; rows > 0; --rows) {
        const std::size_t in_row = (shown - cells_.size() + rows - 1) / rows;
        const float gap = std::min(shape_.gap, std::floor(width / static_cast<float>(2 * in_row)));
        const auto edge = [&](std::size_t column) {
            return std::round((width + gap) * static_cast<float>(column) / static_cast<float>(in_row));
        };
        for (std::size_t i = 0; i < in_row; ++i) {
            // Until `place_down`, y tells the rows apart.
            cells_.push_back({edge(i), static_cast<float>(rows), edge(i + 1) - edge(i) - gap, 0});
        }
    }
}

float Grid::place_down(const Theme& theme) {
    float top = 0;
    for (auto row = cells_.begin(); row != cells_.end();) {
        const auto end = std::find_if(row, cells_.end(), [&](const Rect& cell) { return cell.y != row->y; });
        const float height = std::ranges::max_element(row, end, {}, &Rect::height)->height;
        for (; row != end; ++row) *row = {row->x, top, row->width, height};
        top += height + shape_.gap;
    }
    const float bottom = std::max(0.0F, top - shape_.gap);
    pager_top_ = bottom + theme.gap;
    return is_paged() ? pager_top_ + pager_height(theme) : bottom;
}

void Grid::draw_pager(Node& node) {
    if (!is_paged()) return;
    const Theme& theme = node.theme();
    const float side = pager_height(theme);
    const float pitch = 2 * ems(theme, 0.36F);
    const Rect box = node.box();
    const float of_dots = pitch * static_cast<float>(shape_.count) + 2 * theme.gap;
    const bool has_dots = shape_.count <= 12 && of_dots + 2 * side <= box.width;
    const float width = std::min(box.width, 2 * side + (has_dots ? of_dots : ems(theme, 6)));
    Rect bar{box.x + std::floor((box.width - width) / 2), box.y + pager_top_, width, side};

    const std::size_t shown = cells_.size();
    if (draw_arrow(theme, -1, take_left(bar, side), ImGuiDir_Left, first_ > 0))
        turn_to(node, first_ - std::min(first_, shown));
    if (draw_arrow(theme, -2, take_right(bar, side), ImGuiDir_Right, first_ + shown < shape_.count))
        turn_to(node, first_ + shown);
    if (!has_dots)
        return draw_centered(std::to_string(first_ + 1) + " / " + std::to_string(shape_.count), bar, theme.muted);
    take_left(bar, theme.gap);
    for (std::size_t i = 0; i < shape_.count; ++i) {
        const ImU32 color = i - first_ < shown ? theme.accent : with_alpha(theme.text, 0.22F);
        fill_disc(take_left(bar, pitch).center(), pitch / 4, color);
    }
}

std::optional<std::size_t> revealed_index(std::string_view slot) {
    return detail::array_index(slot.substr(slot.rfind('/') + 1));
}

}  // namespace ima2ui::openui
