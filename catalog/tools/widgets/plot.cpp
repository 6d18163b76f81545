#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/bar_rows_view.hpp"
#include "catalog/views/data/values.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t most_series = 16;
constexpr std::size_t most_bar_rows = 1000;

class Plot : public Widget {
public:
    void update(Node& node) override {
        const Value& variant = node.value("variant");
        const Value& size = node.value("size");
        PlotData data{.kind = variant == "bar"         ? PlotKind::bar
                              : variant == "histogram" ? PlotKind::histogram
                                                       : PlotKind::line,
                      .title = node.value("label"),
                      .labels = list_in(node, "labels"),
                      .min = detail::to_number(node.value("min")),
                      .max = detail::to_number(node.value("max")),
                      .unit = single_line(node.value("unit")).text(),
                      .bins = static_cast<std::size_t>(std::clamp(node.number("bins"), 0.0, 256.0)),
                      .has_axes = size != "small",
                      .height = size == "small"   ? 2.5F
                                : size == "large" ? 12
                                                  : 6.5F};
        left_out_.clear();
        data.x_title = node.value("xLabel");
        data.thresholds = reference_lines_in(node, "thresholds", left_out_);
        is_in_rows_ = variant == "horizontalBar";
        read_series(node, data);
        order_.clear();
        if (data.kind == PlotKind::line && !is_in_rows_ && node.is_given("x")) place_along(node, data);
        if (data.kind == PlotKind::bar && data.labels.size() == 0) data.labels = list_in(node, "x");
        input_ = node.is_given("action") ? PlotInput::picking : PlotInput::mouse;
        is_in_rows_ ? rows_.set(node.theme(), std::move(data), BarRowsView::Amounts::beside_bars)
                    : view_.set(node.theme(), std::move(data));
    }

    Widths widths(Node& node) override {
        return is_in_rows_ ? Widths::filling(ems(node.theme(), 10), ems(node.theme(), 18)) : view_.widths(node.theme());
    }

    Heights heights(Node& node, float width) override {
        return is_in_rows_ ? rows_.heights(node.theme(), width) : view_.heights(node.theme(), width);
    }

    void arrange(Node& node, ImVec2 size) override {
        is_in_rows_ ? rows_.arrange(node.theme(), size) : view_.arrange(node.theme(), size);
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const std::optional<std::size_t> pressed =
            is_in_rows_ ? rows_.draw(theme, node.box(), input_) : view_.draw(theme, node.box(), input_);
        left_out_.draw(theme, node.box());
        if (!pressed) return;
        const Value label = is_in_rows_ ? node.value("labels")[*pressed] : view_.label_at(*pressed);
        node.trigger("action", {},
                     Value::object({{"index", order_.empty() ? *pressed : order_[*pressed]}, {"label", label}}));
    }

    bool is_still() const override { return true; }
    bool takes_input() const override { return input_ == PlotInput::picking; }
    Rect control(ImVec2 /*size*/, std::size_t part) const override {
        return is_in_rows_ ? rows_.rect_of(part) : view_.rect_of(part);
    }

private:
    void read_series(Node& node, PlotData& data) {
        const Value all = list_in(node, "series");
        const std::size_t count = left_out_.limit(node, "series", all.size(), most_series);
        std::size_t longest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Value& values = all[i]["values"];
            if (!values.is_array() && !values.is_nothing()) {
                node.report(Severity::warning, "series", {Code::data_error, "'values' must be a list of numbers."});
            }
            data.series.push_back(
                {all[i]["label"], numbers_in(values), parse_color(all[i]["color"].string()), all[i]["tones"]});
            longest = std::max(longest, data.series.back().values.size());
        }
        if (!is_in_rows_ || left_out_.limit(node, "series", longest, most_bar_rows) == longest) return;
        for (PlotSeries& series : data.series) series.values.resize(std::min(series.values.size(), most_bar_rows));
    }

    /// Puts the positions in the order of their x values.
    void place_along(Node& node, PlotData& data) {
        const Value given = list_in(node, "x");
        std::size_t count = 0;
        for (const PlotSeries& series : data.series) count = std::max(count, series.values.size());
        std::vector<double> x(count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::optional<double> number = usable_number(given[i]);
            if (number) order_.push_back(i);
            x[i] = number.value_or(0);
        }
        left_out_.add(node, "series", count - order_.size(), "each value needs a number in 'x'");
        std::ranges::stable_sort(order_, {}, [&](std::size_t i) { return x[i]; });
        const Value labels = std::exchange(data.labels, Value::array());
        for (const std::size_t i : order_) {
            data.x.push_back(x[i]);
            if (labels.size() > 0) data.labels.push(labels[i].is_defined() ? labels[i] : "");
        }
        for (PlotSeries& series : data.series) {
            std::vector<double> values(order_.size());
            std::ranges::transform(order_, values.begin(), [&](std::size_t i) { return series.at(i); });
            series.values = std::move(values);
        }
    }

    PlotView view_;
    BarRowsView rows_;
    bool is_in_rows_ = false;
    PlotInput input_ = PlotInput::mouse;
    /// With x values, the index in the data of each position that is shown.
    std::vector<std::size_t> order_;
    LeftOut left_out_;
};

}  // namespace

WidgetFactory plot_widget() { return widget<Plot>(); }

}  // namespace ima2ui::tools
