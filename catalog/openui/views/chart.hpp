#pragma once

// What the charts share.

#include <ima2ui/widget.hpp>

#include <numbers>

#include "catalog/openui/views/common.hpp"
#include "catalog/views/data/plot_view.hpp"

namespace ima2ui::openui {

constexpr std::size_t most_series = 24;
constexpr float full_turn = 2 * std::numbers::pi_v<float>;

struct ChartData {
    /// An array.
    Value labels;
    std::vector<PlotSeries> series;
    /// The length of the longest series.
    std::size_t count = 0;
};

/// From `labels` and `series`. Where that has rows in place of Series, as a query gives them, the labels name their
/// columns, and the first column has the categories.
ChartData read_chart(Node& node, std::size_t most_values = std::numeric_limits<std::size_t>::max());

/// It fills its place, shares a row with its neighbours, and is an item that keys can go into.
class Chart : public Widget {
public:
    Widths widths(Node& node) override {
        return {.min = ems(node.theme(), 11), .natural = ems(node.theme(), 20), .fills = true, .shares = true};
    }
    bool takes_input() const override { return true; }

protected:
    /// Of the area for the data, at a width.
    static float area_height(const Theme& theme, float width) {
        return std::clamp(std::round(width * 0.36F), ems(theme, 5.5F), ems(theme, 12));
    }
    void set_empty(const Theme& theme, bool is_empty) {
        notice_.set(theme, is_empty ? theme.words->no_data : "", small_text(theme));
    }
    void draw_notice(const Theme& theme, const Rect& rect) { notice_.draw(theme, rect, theme.muted, 0.5F); }

private:
    Line notice_;
};

/// Angles run clockwise from the top.
inline ImVec2 point_on_circle(ImVec2 center, float radius, float angle) {
    return {center.x + radius * std::sin(angle), center.y - radius * std::cos(angle)};
}

struct Polar {
    float radius = 0;
    /// From 0 up to a full turn.
    float angle = 0;
};

/// Where the mouse is from a centre, if it is within the rectangle.
std::optional<Polar> pointed_from(ImVec2 center, const Rect& rect);

}  // namespace ima2ui::openui
