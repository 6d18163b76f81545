#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/plot_view.hpp"
#include "catalog/views/data/values.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t most_series = 16;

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
        const Value all = list_in(node, "series");
        for (std::size_t i = 0; i < std::min(all.size(), most_series); ++i) {
            const Value& values = all[i]["values"];
            if (!values.is_array() && !values.is_nothing()) {
                node.report(Severity::warning, "series", {Code::data_error, "'values' must be a list of numbers."});
            }
            data.series.push_back({all[i]["label"], numbers_in(values), parse_color(all[i]["color"].string())});
        }
        view_.set(node.theme(), std::move(data));
    }

    Widths widths(Node& node) override { return view_.widths(node.theme()); }
    Heights heights(Node& node, float width) override { return view_.heights(node.theme(), width); }
    void arrange(Node& node, ImVec2 size) override { view_.arrange(node.theme(), size); }
    void draw(Node& node) override { view_.draw(node.theme(), node.box()); }

private:
    PlotView view_;
};

}  // namespace

WidgetFactory plot_widget() { return widget<Plot>(); }

}  // namespace ima2ui::tools
