#include <unordered_set>

#include "catalog/openui/views/chart.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/values.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::openui {
namespace {

class ScatterChart : public Chart {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        Children datasets = node.children("datasets");
        points_.clear();
        keys_.clear();
        for (std::size_t i = 0; i < count_shown(node, "datasets", datasets.size(), most_series); ++i) {
            Node series = datasets.node(i);
            keys_.push_back({series.value("name"), series_color(theme, i)});
            Children points = series.children("points");
            for (std::size_t k = 0; k < points.size(); ++k) {
                const Node point = points.node(k);
                add(i, point.value("x"), point.value("y"), point.value("z"));
            }
            // As a query gives them.
            for (const Value& point : series.value("points").items()) add(i, point["x"], point["y"], point["z"]);
        }
        titles_ = {node.value("xLabel"), node.value("yLabel")};
        axes_.set(theme, GridLines::both, titles_[0], titles_[1], keys_);
        set_empty(theme, points_.empty());
        readout_.forget();
    }

    Heights heights(Node& node, float width) override {
        return {axes_.lay_out(node.theme(), width) + std::round(1.15F * area_height(node.theme(), width))};
    }

    void arrange(Node& node, ImVec2 size) override {
        const Theme& theme = node.theme();
        Extent across;
        Extent up;
        double largest = 0;
        for (const Point& point : points_) {
            across.add(point.x);
            up.add(point.y);
            largest = std::max(largest, point.z.value_or(0));
        }
        const Scale y(up, {}, {}, 4);
        axes_.set_y_ticks(theme, ticks_of(y));
        area_ = axes_.area_in(theme, {0, 0, size.x, size.y});
        const Scale x(across, {}, {}, static_cast<int>(std::clamp(area_.width / (3.2F * theme.em), 2.0F, 10.0F)));
        axes_.set_x_ticks(theme, ticks_of(x));

        dots_.clear();
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const Point& point = points_[i];
            // z is the dot's area.
            const float radius =
                point.z && largest > 0
                    ? std::max(0.14F, 0.6F * static_cast<float>(std::sqrt(std::max(0.0, *point.z) / largest)))
                    : 0.22F;
            dots_.push_back({point_in(area_, x.fraction(point.x), y.fraction(point.y)), radius * theme.em, i});
        }
        thin_out();
        std::ranges::stable_sort(dots_, {}, [](const Dot& dot) { return dot.center.x; });
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const Rect area = moved(area_, box.min());
        axes_.draw(theme, box, 6 * theme.em);
        draw_notice(theme, area);
        std::optional<std::size_t> marked = readout_.step_by_keys(area, dots_.size());
        if (!marked && is_pointed_at(inset(area, -theme.gap, -theme.gap)))
            marked = nearest({ImGui::GetMousePos().x - box.x, ImGui::GetMousePos().y - box.y}, 1.5F * theme.em);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (std::size_t i = 0; i < dots_.size() && has_room_to_draw(); ++i) {
            const ImVec2 center(box.x + dots_[i].center.x, box.y + dots_[i].center.y);
            const ImU32 color = keys_[points_[dots_[i].point].series].color;
            fill_disc(center, dots_[i].radius, with_alpha(color, 0.8F), dots_.size() > 500 ? 6 : 0);
            if (marked == i)
                list.AddCircle(center, dots_[i].radius + 2 * theme.hairline, ImGui::GetColorU32(theme.text), 0,
                               theme.hairline);
        }
        if (marked) readout_.show(theme, dots_[*marked].point, [&] { return describe(points_[dots_[*marked].point]); });
    }

private:
    struct Point {
        std::size_t series = 0;
        double x = 0;
        double y = 0;
        std::optional<double> z;
    };
    struct Dot {
        ImVec2 center;
        float radius = 0;
        std::size_t point = 0;
    };

    void add(std::size_t series, const Value& x, const Value& y, const Value& z) {
        if (detail::to_number(x) && detail::to_number(y))
            points_.push_back({series, *detail::to_number(x), *detail::to_number(y), detail::to_number(z)});
    }

    /// Where dots crowd, one of each colour stands for those around it, so that a frame's cost has a bound.
    void thin_out() {
        constexpr std::size_t most_dots = 3000;
        for (float cell = 2; dots_.size() > most_dots; cell *= 1.4F) {
            std::unordered_set<std::uint64_t> taken;
            std::erase_if(dots_, [&](const Dot& dot) {
                const auto column = static_cast<std::uint64_t>(dot.center.x / cell);
                const auto row = static_cast<std::uint64_t>(dot.center.y / cell);
                return !taken.insert(((column << 24U) + row) * most_series + points_[dot.point].series).second;
            });
        }
    }

    std::optional<std::size_t> nearest(ImVec2 to, float within) const {
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < dots_.size(); ++i) {
            const float distance = std::hypot(dots_[i].center.x - to.x, dots_[i].center.y - to.y);
            if (distance >= within) continue;
            within = distance;
            found = i;
        }
        return found;
    }

    std::pair<Value, std::vector<Key>> describe(const Point& point) const {
        const auto name = [&](std::size_t axis, const char* fallback) {
            return titles_[axis].is_nothing() ? fallback : titles_[axis];
        };
        std::vector<Key> lines{{name(0, "x"), 0, amount_text(point.x)},
                               {name(1, "y"), 0, amount_text(point.y)},
                               {"z", 0, amount_text(point.z.value_or(0))}};
        if (!point.z) lines.pop_back();
        return {keys_[point.series].name, lines};
    }

    std::vector<Point> points_;
    std::vector<Key> keys_;
    std::array<Value, 2> titles_;
    /// From left to right, relative to the box.
    std::vector<Dot> dots_;
    Axes axes_;
    Readout readout_;
    Rect area_;
};

}  // namespace

void bind_scatter_chart(Catalog& catalog) {
    catalog.bind("ScatterChart", widget<ScatterChart>());
    catalog.bind("ScatterSeries", widget_with<Part>("a ScatterChart"));
    catalog.bind("Point", widget_with<Part>("a ScatterSeries"));
}

}  // namespace ima2ui::openui
