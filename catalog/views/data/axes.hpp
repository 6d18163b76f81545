#pragma once

#include "catalog/views/data/keys.hpp"
#include "catalog/views/data/scale.hpp"

namespace ima2ui::views {

struct Tick {
    /// From 0 at the left or the bottom to 1.
    float at = 0;
    Value text{};
};

std::vector<Tick> ticks_of(const Scale& scale);

inline ImVec2 point_in(const Rect& area, float x, float y) {
    return {area.x + x * area.width, area.max().y - y * area.height};
}

/// The axes whose ticks have lines across the area.
enum class GridLines : std::uint8_t { none, y, x, both };

/// What surrounds the data of a chart: the grid, the ticks, the titles of the axes and the legend.
class Axes {
public:
    /// Without a grid there are no ticks either.
    void set(const Theme& theme, GridLines grid, const Value& x_title, const Value& y_title,
             std::span<const Key> legend);
    void set_y_ticks(const Theme& theme, std::span<const Tick> ticks);
    void set_x_ticks(const Theme& theme, std::span<const Tick> ticks);

    /// The height that it takes above and below the data.
    float lay_out(const Theme& theme, float width);
    /// After `lay_out`: the part of a box that is left for the data.
    Rect area_in(const Theme& theme, const Rect& box) const;
    /// `label_room` is the most that a label below the area may take.
    void draw(const Theme& theme, const Rect& box, float label_room);

private:
    struct Label {
        Line text;
        float at = 0;
    };

    static void set_labels(const Theme& theme, std::span<const Tick> ticks, std::vector<Label>& labels);
    void draw_x_labels(const Theme& theme, const Rect& box, const Rect& area, float room);

    GridLines grid_ = GridLines::y;
    std::vector<Label> y_labels_;
    std::vector<Label> x_labels_;
    Line x_title_;
    Line y_title_;
    Legend legend_;
    float line_height_ = 0;
    float above_ = 0;
    float below_ = 0;
    float legend_height_ = 0;
};

}  // namespace ima2ui::views
