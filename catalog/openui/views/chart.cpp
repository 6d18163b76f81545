#include "catalog/openui/views/chart.hpp"

#include "protocol/base/coercion.hpp"

namespace ima2ui::openui {
namespace {

void read_rows(Node& node, const Value& rows, ChartData& data) {
    const Value names = std::exchange(data.labels, Value::array());
    data.series.resize(count_shown(node, "series", std::max<std::size_t>(rows[0].size(), 1) - 1, most_series));
    for (std::size_t i = 0; i < data.series.size(); ++i) data.series[i].name = names[i + 1];
    for (const Value& row : rows.items()) {
        data.labels.push(row[0].is_defined() ? row[0] : "");
        for (std::size_t i = 0; i < data.series.size(); ++i)
            data.series[i].values.push_back(detail::to_number(row[i + 1]).value_or(no_value));
    }
}

}  // namespace

ChartData read_chart(Node& node, std::size_t most_values) {
    ChartData data{as_list(node.value("labels")), {}};
    Children series = node.children("series");
    if (const Value& rows = node.value("series"); series.size() == 0 && rows[0].is_array()) read_rows(node, rows, data);
    for (std::size_t i = 0; i < count_shown(node, "series", series.size(), most_series); ++i) {
        const Node one = series.node(i);
        data.series.push_back({one.value("category"), numbers_in(as_list(one.value("values")))});
    }
    for (PlotSeries& one : data.series) {
        one.values.resize(count_shown(node, "labels", one.values.size(), most_values));
        data.count = std::max(data.count, one.values.size());
    }
    return data;
}

std::optional<Polar> pointed_from(ImVec2 center, const Rect& rect) {
    if (!is_pointed_at(rect)) return std::nullopt;
    const ImVec2 way(ImGui::GetMousePos().x - center.x, ImGui::GetMousePos().y - center.y);
    return Polar{std::hypot(way.x, way.y), std::fmod(std::atan2(way.x, -way.y) + full_turn, full_turn)};
}

}  // namespace ima2ui::openui
