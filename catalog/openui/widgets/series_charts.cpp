// The charts of series over labels: BarChart, LineChart, AreaChart and HorizontalBarChart.

#include "catalog/openui/views/chart.hpp"
#include "catalog/openui/widgets/widgets.hpp"

namespace ima2ui::openui {
namespace {

enum class Shape : std::uint8_t { bars, line, area };

class UprightChart : public Chart {
public:
    explicit UprightChart(Shape shape) : shape_(shape) {}

    void update(Node& node) override {
        ChartData data = read_chart(node);
        const Value& variant = node.value("variant");
        const double height = node.number("height");
        height_ = height > 0 ? from_css(node.theme(), height, 48, 1200) : 0;
        set_empty(node.theme(), data.count == 0);
        // While values stream in, the labels that wait for theirs keep their places.
        for (PlotSeries& series : data.series)
            series.values.resize(std::max(series.values.size(), data.labels.size()), no_value);
        view_.set(node.theme(), {.kind = shape_ == Shape::bars ? PlotKind::bar : PlotKind::line,
                                 .series = std::move(data.series),
                                 .labels = data.labels,
                                 .height = nominal_height,
                                 .x_title = node.value("xLabel"),
                                 .y_title = node.value("yLabel"),
                                 .curve = shape_ == Shape::bars || variant == "linear" ? Curve::straight
                                          : variant == "step"                          ? Curve::stepped
                                                                                       : Curve::smooth,
                                 .shading = shape_ == Shape::area ? Shading::all : Shading::none,
                                 .is_stacked = shape_ == Shape::bars && variant == "stacked",
                                 .always_has_legend = true});
    }

    /// A height that is given includes the axes and the legend.
    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float around = view_.heights(theme, width).natural - ems(theme, nominal_height);
        return {height_ > 0 ? std::max(height_, around + ems(theme, 4)) : around + area_height(theme, width)};
    }

    void arrange(Node& node, ImVec2 size) override { view_.arrange(node.theme(), size); }

    void draw(Node& node) override {
        view_.draw(node.theme(), node.box(), PlotView::Input::mouse_and_keys);
        draw_notice(node.theme(), node.box());
    }

private:
    /// The view chooses its number of ticks by this.
    static constexpr float nominal_height = 8;

    Shape shape_;
    float height_ = 0;
    PlotView view_;
};

class HorizontalBarChart : public Chart {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        data_ = read_chart(node, most_items);
        is_stacked_ = node.value("variant") == "stacked";
        extent_ = extent_of_bars(data_.series, is_stacked_);
        axes_.set(theme, GridLines::x, node.value("xLabel"), node.value("yLabel"), keys_of(theme, data_.series));
        std::vector<Tick> ticks;
        ticks.reserve(data_.count);
        for (std::size_t i = 0; i < data_.count; ++i)
            ticks.push_back({1 - (static_cast<float>(i) + 0.5F) / static_cast<float>(data_.count), data_.labels[i]});
        axes_.set_y_ticks(theme, ticks);
        set_empty(theme, data_.count == 0);
        readout_.forget();
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float row = ems(theme, std::max(1.6F, 0.7F + 0.6F * bars_in_row()));
        return {axes_.lay_out(theme, width) + row * static_cast<float>(std::max<std::size_t>(data_.count, 2))};
    }

    void arrange(Node& node, ImVec2 size) override {
        const Theme& theme = node.theme();
        area_ = axes_.area_in(theme, {0, 0, size.x, size.y});
        const int wanted = static_cast<int>(std::clamp(area_.width / (3.2F * theme.em), 2.0F, 8.0F));
        scale_ = Scale(extent_, {}, {}, intervals_for(data_.series, extent_, wanted));
        axes_.set_x_ticks(theme, ticks_of(scale_));
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect area = moved(area_, node.box().min());
        axes_.draw(theme, node.box(), 6 * theme.em);
        draw_notice(theme, area);
        if (data_.count == 0) return;
        const float pitch = area.height / static_cast<float>(data_.count);
        std::optional<std::size_t> marked = readout_.step_by_keys(area, data_.count);
        if (!marked && is_pointed_at(area))
            marked = std::min(data_.count - 1, static_cast<std::size_t>((ImGui::GetMousePos().y - area.y) / pitch));
        fill({x_of(area, 0), area.y, theme.hairline, area.height}, theme.border);
        for (std::size_t i = 0; i < data_.count; ++i) {
            const Rect row{area.x, area.y + std::round(pitch * static_cast<float>(i)), area.width, std::floor(pitch)};
            if (marked == i) fill(row, theme.well);
            if (is_worth_drawing(row)) draw_bars(theme, row, i);
        }
        if (marked)
            readout_.show(theme, *marked,
                          [&] { return std::pair(data_.labels[*marked], keys_of(theme, data_.series, marked)); });
    }

private:
    float bars_in_row() const {
        return is_stacked_ ? 1 : static_cast<float>(std::max<std::size_t>(1, data_.series.size()));
    }
    float x_of(const Rect& area, double value) const {
        return std::round(area.x + scale_.fraction(value) * area.width);
    }

    void draw_bars(const Theme& theme, const Rect& row, std::size_t index) const {
        const float pitch = std::floor(std::min((row.height - 0.6F * theme.em) / bars_in_row(), 1.3F * theme.em));
        const float top = std::round(row.center().y - pitch * bars_in_row() / 2);
        Extent whole{0, 0};
        for (const PlotSeries& series : data_.series) whole.stack(series.at(index));
        Extent stack{0, 0};
        for (std::size_t i = 0; i < data_.series.size(); ++i) {
            const double value = data_.series[i].at(index);
            if (std::isnan(value) || value == 0) continue;
            if (!is_stacked_) stack = {0, 0};
            const float from = x_of(row, value > 0 ? stack.high : stack.low);
            const double end = stack.stack(value);
            const bool is_outermost = !is_stacked_ || end == whole.high || end == whole.low;
            const float y = top + (is_stacked_ ? 0 : pitch * static_cast<float>(i));
            const float left = std::min(from, x_of(row, end));
            ImGui::GetWindowDrawList()->AddRectFilled(
                {left, y}, {std::max({from, x_of(row, end), left + 1}), y + pitch - theme.hairline},
                ImGui::GetColorU32(series_color(theme, i)), is_outermost ? theme.control_rounding / 2 : 0,
                value > 0 ? ImDrawFlags_RoundCornersRight : ImDrawFlags_RoundCornersLeft);
        }
    }

    ChartData data_;
    bool is_stacked_ = false;
    Extent extent_;
    Scale scale_;
    Axes axes_;
    Readout readout_;
    Rect area_;
};

}  // namespace

void bind_series_charts(Catalog& catalog) {
    catalog.bind("BarChart", widget_with<UprightChart>(Shape::bars));
    catalog.bind("LineChart", widget_with<UprightChart>(Shape::line));
    catalog.bind("AreaChart", widget_with<UprightChart>(Shape::area));
    catalog.bind("HorizontalBarChart", widget<HorizontalBarChart>());
    catalog.bind("Series", widget_with<Part>("a chart's series"));
}

}  // namespace ima2ui::openui
