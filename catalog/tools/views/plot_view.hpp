#pragma once

#include "catalog/tools/views/line.hpp"
#include "catalog/tools/views/scale.hpp"

namespace ima2ui::tools {

enum class PlotKind : std::uint8_t { line, bar, histogram };

struct PlotSeries {
    Value name{};
    /// NaN leaves a gap.
    std::vector<double> values{};
    std::optional<ImU32> color{};
};

struct PlotData {
    PlotKind kind = PlotKind::line;
    Value title{};
    std::vector<PlotSeries> series{};
    /// An array with a name for each position. Without it they are numbered.
    Value labels{};
    /// The ends of the axis that the values are on.
    std::optional<double> min{};
    std::optional<double> max{};
    std::string unit{};
    /// 0 lets a histogram choose.
    std::size_t bins = 0;
    bool has_axes = true;
    /// Of the area that the data is drawn in, in em.
    float height = 7;
};

/// The items of an array, for a series.
std::vector<double> numbers_in(const Value& array);

/// Lines or bars with their axes, title and legend. A frame's cost depends on its width, not on the number of values.
class PlotView {
public:
    /// O(n) in the values.
    void set(const Theme& theme, PlotData data);

    Widths widths(const Theme& theme) const;
    Heights heights(const Theme& theme, float width);
    void arrange(const Theme& theme, ImVec2 size);
    void draw(const Theme& theme, const Rect& box);

private:
    /// What stands for one or more neighbouring values, with `x` and the two ends from 0 to 1.
    struct Mark {
        float x = 0;
        float first = 0;
        float second = 0;
        bool follows_gap = false;
    };
    struct Series {
        Line name;
        ImU32 color = 0;
        Rect legend;
        std::vector<Mark> marks;
    };
    struct Tick {
        Line text;
        float at = 0;
    };

    void bin_values();
    float position(double index) const;
    Value label_at(std::size_t index) const;
    std::string with_unit(double number) const;
    void make_marks(const std::vector<double>& values, std::vector<Mark>& marks) const;
    void make_x_ticks(const Theme& theme);
    void draw_axes(const Theme& theme, const Rect& area);
    void draw_line(const Theme& theme, const Rect& area, const Series& series) const;
    void draw_bars(const Theme& theme, const Rect& area, std::size_t index) const;
    void draw_readout(const Theme& theme, const Rect& area);

    PlotData data_;
    /// The length of the longest series; for a histogram, the number of bins.
    std::size_t count_ = 0;
    std::size_t mark_count_ = 0;
    Scale scale_;
    Scale bin_scale_;
    std::vector<Series> series_;
    std::vector<Tick> y_ticks_;
    std::vector<Tick> x_ticks_;
    Line title_;
    Line aside_;

    float line_height_ = 0;
    float top_ = 0;
    float legend_height_ = 0;
    Rect area_;
    std::optional<std::size_t> read_at_;
    TextBlock readout_;
};

}  // namespace ima2ui::tools
