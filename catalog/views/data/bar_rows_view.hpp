#pragma once

#include "catalog/views/data/plot_view.hpp"

namespace ima2ui::views {

/// Horizontal bars, with a row for each label.
class BarRowsView {
public:
    enum class Amounts : std::uint8_t { in_tooltip, beside_bars };

    /// O(n) in the values. The data's `kind`, `x` and what concerns lines play no part.
    void set(const Theme& theme, PlotData data, Amounts amounts = Amounts::in_tooltip);

    Heights heights(const Theme& theme, float width);
    void arrange(const Theme& theme, ImVec2 size);
    /// Gives the row that the user pressed.
    std::optional<std::size_t> draw(const Theme& theme, const Rect& box, PlotInput input);
    /// These two are relative to its box.
    const Rect& area() const { return area_; }
    Rect rect_of(std::size_t row) const;

private:
    float bars_in_row() const;
    float x_of(const Rect& area, double value) const;
    void draw_bars(const Theme& theme, const Rect& row, std::size_t index) const;

    PlotData data_;
    std::size_t count_ = 0;
    Extent extent_;
    Scale scale_;
    Axes axes_;
    ReferenceLines thresholds_;
    Readout readout_;
    Line title_;
    Line unit_;
    /// For a lone series, in a column at the right.
    std::vector<Line> amounts_;
    float amounts_width_ = 0;
    float top_ = 0;
    Rect area_;
};

}  // namespace ima2ui::views
