#pragma once

#include "catalog/views/data/axes.hpp"
#include "catalog/views/data/curve.hpp"
#include "catalog/views/data/reference_lines.hpp"

namespace ima2ui::views {

enum class PlotKind : std::uint8_t { line, bar, histogram };
/// The lines that have the area below them shaded. With `all` it reaches to zero, and with `none` values have dots.
enum class Shading : std::uint8_t { lone, all, none };

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

struct PlotSeries {
    Value name{};
    /// `no_value` leaves a gap.
    std::vector<double> values{};
    std::optional<ImU32> color{};
    /// An array with a tone or a colour for each bar.
    Value tones{};

    double at(std::size_t index) const { return index < values.size() ? values[index] : no_value; }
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
    Value x_title{};
    Value y_title{};
    Curve curve = Curve::straight;
    Shading shading = Shading::lone;
    bool is_stacked = false;
    /// A lone series has a legend too.
    bool always_has_legend = false;
    /// For a line: where each position lies, ascending. Without them they are evenly spaced.
    std::vector<double> x{};
    std::vector<ReferenceLine> thresholds{};

    /// What follows an amount.
    std::string unit_suffix() const { return (unit.empty() || unit == "%" ? "" : " ") + unit; }
};

/// The items of an array, for a series.
std::vector<double> numbers_in(const Value& array);

/// What bars need of an axis: zero, and the values or the ends of their stacks.
Extent extent_of_bars(const std::vector<PlotSeries>& all, bool is_stacked = false);
/// Up to `wanted`, but none between whole numbers if the values are all whole.
int intervals_for(const std::vector<PlotSeries>& all, const Extent& extent, int wanted);
/// The names and colours, and at a position the amounts. A series without a value there is left out.
std::vector<Key> keys_of(const Theme& theme, const std::vector<PlotSeries>& all,
                         std::optional<std::size_t> position = {});

/// That of a series, unless it has one for that bar.
ImU32 bar_color(const Theme& theme, const PlotSeries& series, std::size_t index, ImU32 usual);

/// With keys a chart is an ImGui item, in which the arrows step through the values. With `picking` they can be pressed.
enum class PlotInput : std::uint8_t { mouse, mouse_and_keys, picking };

/// Lines or bars with their axes, title and legend. A frame's cost depends on its width, not on the number of values.
class PlotView {
public:
    /// O(n) in the values.
    void set(const Theme& theme, PlotData data);

    Widths widths(const Theme& theme) const;
    Heights heights(const Theme& theme, float width);
    void arrange(const Theme& theme, ImVec2 size);
    /// Gives the position that the user pressed.
    std::optional<std::size_t> draw(const Theme& theme, const Rect& box, PlotInput input = PlotInput::mouse);
    /// Relative to its box.
    Rect rect_of(std::size_t index) const;
    Value label_at(std::size_t index) const;

private:
    struct Series {
        ImU32 color = 0;
        std::vector<Mark> marks;
        /// The series at which its shade ends.
        std::optional<std::size_t> below;
    };

    void bin_values();
    float position(double index) const;
    std::size_t nearest(float along) const;
    void make_marks(const std::vector<double>& values, std::vector<Mark>& marks) const;
    void make_stacks();
    void find_lines_below();
    void make_x_ticks(const Theme& theme);
    std::size_t label_stride(const Theme& theme) const;
    void draw_line(const Theme& theme, const Rect& area, std::size_t index) const;
    void draw_dot(const Theme& theme, const Rect& area, std::size_t series, std::size_t index, float radius) const;
    void draw_bars(const Theme& theme, const Rect& area, std::size_t index) const;
    void draw_readout(const Theme& theme, const Rect& area, std::size_t index);

    PlotData data_;
    /// The length of the longest series; for a histogram, the number of bins.
    std::size_t count_ = 0;
    std::size_t mark_count_ = 0;
    const Words* words_ = nullptr;
    Scale scale_;
    /// For a histogram, and for a line with x values.
    Scale x_scale_;
    ReferenceLines thresholds_;
    std::vector<Series> series_;
    Axes axes_;
    Line title_;
    Line aside_;

    float line_height_ = 0;
    float top_ = 0;
    float label_room_ = 0;
    Rect area_;
    Readout readout_;
};

}  // namespace ima2ui::views
