// The charts of series over labels: BarChart, LineChart, AreaChart and HorizontalBarChart.

#include "catalog/openui/views/chart.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/bar_rows_view.hpp"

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
        view_.draw(node.theme(), node.box(), PlotInput::mouse_and_keys);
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
        ChartData data = read_chart(node, most_items);
        set_empty(node.theme(), data.count == 0);
        view_.set(node.theme(), {.series = std::move(data.series),
                                 .labels = data.labels,
                                 .x_title = node.value("xLabel"),
                                 .y_title = node.value("yLabel"),
                                 .is_stacked = node.value("variant") == "stacked",
                                 .always_has_legend = true});
    }

    Heights heights(Node& node, float width) override { return view_.heights(node.theme(), width); }
    void arrange(Node& node, ImVec2 size) override { view_.arrange(node.theme(), size); }

    void draw(Node& node) override {
        view_.draw(node.theme(), node.box(), PlotInput::mouse_and_keys);
        draw_notice(node.theme(), moved(view_.area(), node.box().min()));
    }

private:
    BarRowsView view_;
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
