#include "catalog/views/data/axes.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::views {
namespace {

float label_distance(const Theme& theme) { return ems(theme, 0.4F); }

}  // namespace

std::vector<Tick> ticks_of(const Scale& scale) {
    std::vector<Tick> ticks;
    for (const double tick : scale.ticks()) ticks.push_back({scale.fraction(tick), scale.tick_text(tick)});
    return ticks;
}

void Axes::set(const Theme& theme, GridLines grid, const Value& x_title, const Value& y_title,
               std::span<const Key> legend) {
    grid_ = grid;
    x_title_.set(theme, x_title, small_text(theme));
    y_title_.set(theme, y_title, small_text(theme));
    legend_.set(theme, legend);
    line_height_ = x_title_.height();
}

void Axes::set_labels(const Theme& theme, std::span<const Tick> ticks, std::vector<Label>& labels) {
    labels.resize(ticks.size());
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        labels[i].at = ticks[i].at;
        const bool is_path = ticks[i].text.string().find_first_of("/\\") != std::string_view::npos;
        labels[i].text.set(theme, ticks[i].text, small_text(theme), is_path ? Ellipsis::middle : Ellipsis::end);
    }
}

void Axes::set_y_ticks(const Theme& theme, std::span<const Tick> ticks) { set_labels(theme, ticks, y_labels_); }
void Axes::set_x_ticks(const Theme& theme, std::span<const Tick> ticks) { set_labels(theme, ticks, x_labels_); }

float Axes::lay_out(const Theme& theme, float width) {
    const float line = line_height_ + theme.label_gap;
    const bool has_label_at_top = grid_ == GridLines::y || grid_ == GridLines::both;
    above_ = (y_title_.empty() ? 0 : line) + (has_label_at_top ? std::ceil(line_height_ / 2) : theme.hairline);
    legend_height_ = legend_.lay_out(theme, width);
    below_ = (grid_ == GridLines::none ? 0 : line) + (x_title_.empty() ? 0 : line) +
             (legend_height_ > 0 ? theme.label_gap + legend_height_ : 0);
    return above_ + below_;
}

Rect Axes::area_in(const Theme& theme, const Rect& box) const {
    float left = 0;
    for (const Label& label : y_labels_) left = std::max(left, label.text.width() + label_distance(theme));
    left = std::min(left, std::floor(box.width * 0.42F));
    return {box.x + left, box.y + above_, std::max(1.0F, box.width - left),
            std::max(1.0F, box.height - above_ - below_)};
}

void Axes::draw(const Theme& theme, const Rect& box, float label_room) {
    const Rect area = area_in(theme, box);
    const float line = line_height_ + theme.label_gap;
    for (Label& label : y_labels_) {
        const float y = std::round(point_in(area, 0, label.at).y);
        if (label.at > 0 && grid_ != GridLines::x) fill({area.x, y, area.width, theme.hairline}, theme.well);
        const float room = area.x - box.x - label_distance(theme);
        label.text.draw(theme, {box.x, y - line_height_ / 2, room, line_height_}, theme.muted, 1);
    }
    for (const Label& label : x_labels_) {
        const float x = std::min(std::round(point_in(area, label.at, 0).x), area.max().x - theme.hairline);
        if (grid_ != GridLines::y) fill({x, area.y, theme.hairline, area.height}, theme.well);
    }
    if (grid_ != GridLines::x) fill({area.x, area.max().y, area.width, theme.hairline}, theme.border);
    draw_x_labels(theme, box, area, label_room);
    y_title_.draw(theme, {box.x, box.y, box.width, line_height_}, theme.muted);
    x_title_.draw(theme, {area.x, area.max().y + line + theme.label_gap, area.width, line_height_}, theme.muted, 0.5F);
    legend_.draw(theme, {box.x, box.max().y - legend_height_});
}

/// Labels stay within the box, and one that would run into its neighbour is left out.
void Axes::draw_x_labels(const Theme& theme, const Rect& box, const Rect& area, float room) {
    float free_from = box.x;
    for (Label& label : x_labels_) {
        const float width = std::floor(std::min(label.text.width(), room));
        const float centered = std::round(point_in(area, label.at, 0).x - width / 2);
        const float left = std::min(std::max(centered, box.x), area.max().x - width);
        if (left < free_from) continue;
        label.text.draw(theme, {left, area.max().y + theme.label_gap, width, line_height_}, theme.muted, 0.5F);
        free_from = left + width + theme.label_gap - 1;
    }
}

}  // namespace ima2ui::views
