#include <cfloat>
#include <ranges>

#include "catalog/openui/views/chart.hpp"
#include "catalog/openui/widgets/widgets.hpp"

namespace ima2ui::openui {
namespace {

class RadarChart : public Chart {
public:
    void update(Node& node) override {
        constexpr std::size_t most_spokes = 48;
        const Theme& theme = node.theme();
        data_ = read_chart(node, most_spokes);
        const Extent extent = extent_of_bars(data_.series);
        scale_ = Scale(extent, {}, {}, intervals_for(data_.series, extent, 5));
        // Fewer than three spokes enclose nothing.
        spokes_.resize(std::clamp<std::size_t>(std::max(data_.count, data_.labels.size()), 3, most_spokes));
        for (std::size_t i = 0; i < spokes_.size(); ++i) spokes_[i].set(theme, data_.labels[i], small_text(theme));
        const std::vector<Tick> ticks = ticks_of(scale_);
        rings_.resize(ticks.size());
        for (std::size_t i = 0; i < ticks.size(); ++i) {
            rings_[i].at = ticks[i].at;
            rings_[i].label.set(theme, data_.count > 0 ? ticks[i].text : Value(),
                                {.scale = theme.small_text * theme.small_text});
        }
        legend_.set(theme, keys_of(theme, data_.series));
        set_empty(theme, data_.count == 0);
        readout_.forget();
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        radius_ = ems(theme, 5.5F);
        for (std::size_t i = 0; i < spokes_.size(); ++i) {
            const float across = std::abs(std::sin(angle_of(i)));
            if (across > 0.1F)
                radius_ = std::min(radius_, (width / 2 - spokes_[i].width()) / across - label_distance(theme));
        }
        radius_ = std::floor(std::max(radius_, std::min(width / 4, ems(theme, 5.5F))));
        const float around = label_distance(theme) + spokes_[0].height();
        const float lowest = -std::cos(angle_of(spokes_.size() / 2));
        center_ = {std::round(width / 2), around + radius_};
        legend_top_ = center_.y + std::ceil(radius_ * lowest) + around + theme.label_gap;
        return {legend_top_ + legend_.lay_out(theme, width)};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect figure{node.box().x, node.box().y, node.box().width, legend_top_};
        const ImVec2 center(figure.x + center_.x, figure.y + center_.y);
        std::optional<std::size_t> marked = readout_.step_by_keys(figure, data_.count);
        if (const auto mouse = pointed_from(center, figure); !marked && mouse && mouse->radius < radius_ + theme.em)
            marked = static_cast<std::size_t>(std::round(mouse->angle / angle_of(1))) % spokes_.size();
        if (marked >= data_.count) marked.reset();

        draw_web(theme, figure, center, marked);
        for (std::size_t i = 0; i < data_.series.size() && has_room_to_draw(); ++i)
            draw_series(theme, center, i, marked);
        draw_ticks(theme, center);
        draw_notice(theme, {figure.x, center.y - theme.em, figure.width, 2 * theme.em});
        legend_.draw(theme, {figure.x, figure.max().y});
        if (marked)
            readout_.show(theme, *marked,
                          [&] { return std::pair(data_.labels[*marked], keys_of(theme, data_.series, marked)); });
    }

private:
    struct Ring {
        Line label;
        float at = 0;
    };

    static float label_distance(const Theme& theme) { return ems(theme, 0.4F); }
    float angle_of(std::size_t spoke) const {
        return full_turn * static_cast<float>(spoke) / static_cast<float>(spokes_.size());
    }

    void draw_web(const Theme& theme, const Rect& figure, ImVec2 center, std::optional<std::size_t> marked) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (const Ring& ring : rings_) {
            if (ring.at == 0) continue;
            for (std::size_t i = 0; i < spokes_.size(); ++i)
                list.PathLineTo(point_on_circle(center, ring.at * radius_, angle_of(i)));
            stroke_path(&ring == &rings_.back() ? theme.border : theme.well, theme.hairline, ImDrawFlags_Closed);
        }
        float last_height = -FLT_MAX;
        for (std::size_t i = 0; i < spokes_.size(); ++i) {
            list.PathLineTo(center);
            list.PathLineTo(point_on_circle(center, radius_, angle_of(i)));
            stroke_path(marked == i ? theme.muted : theme.well, theme.hairline);

            // A label hangs outward from the end of its spoke. One that would run into the last is left out.
            const float across = std::sin(angle_of(i));
            const ImVec2 end = point_on_circle(center, radius_ + label_distance(theme), angle_of(i));
            const float height = spokes_[i].height();
            const float top = end.y - height * (1 + std::cos(angle_of(i))) / 2;
            if (spokes_.size() > 12 && std::abs(top - last_height) < height) continue;
            last_height = top;
            const float align = across > 0.1F ? 0 : across < -0.1F ? 1 : 0.5F;
            const float left = align == 0 ? end.x : figure.x;
            const float right = align == 1 ? end.x : figure.max().x;
            spokes_[i].draw(theme, {left, top, std::floor(right - left), height},
                            marked == i ? theme.text : theme.muted, align);
        }
    }

    /// Along the first spoke, as many as can be read. A small web has room for the outermost alone.
    void draw_ticks(const Theme& theme, ImVec2 center) {
        float free_from = center.y - radius_;
        for (auto& ring : std::views::reverse(rings_)) {
            const Rect rect{center.x + theme.label_gap, center.y - ring.at * radius_, ring.label.width(),
                            ring.label.height()};
            if (ring.at == 0 || rect.y < free_from - 0.5F) continue;
            ring.label.draw(theme, rect, theme.muted);
            free_from = radius_ < 4.5F * theme.em ? center.y : rect.max().y + theme.gap;
        }
    }

    void draw_series(const Theme& theme, ImVec2 center, std::size_t series, std::optional<std::size_t> marked) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImU32 color = series_color(theme, series);
        const auto corner = [&](std::size_t spoke) {
            const double value = data_.series[series].at(spoke % spokes_.size());
            return point_on_circle(center, std::isnan(value) ? 0 : radius_ * scale_.fraction(value), angle_of(spoke));
        };
        // A fan of plain triangles, whose seams anti-aliasing would show.
        const int vertices = 3 * static_cast<int>(spokes_.size());
        list.PrimReserve(vertices, vertices);
        for (std::size_t i = 0; i < spokes_.size(); ++i) {
            for (const ImVec2 point : {center, corner(i), corner(i + 1)})
                list.PrimVtx(point, ImGui::GetFontTexUvWhitePixel(), ImGui::GetColorU32(with_alpha(color, 0.16F)));
        }
        for (std::size_t i = 0; i < spokes_.size(); ++i) list.PathLineTo(corner(i));
        stroke_path(color, std::max(1.0F, theme.em / 10), ImDrawFlags_Closed);
        for (std::size_t i = 0; i < spokes_.size(); ++i) {
            if (std::isnan(data_.series[series].at(i)) || (spokes_.size() > 12 && marked != i)) continue;
            fill_disc(corner(i), theme.em * (marked == i ? 0.24F : 0.15F), color);
        }
    }

    ChartData data_;
    Scale scale_;
    std::vector<Line> spokes_;
    std::vector<Ring> rings_;
    Legend legend_;
    Readout readout_;
    ImVec2 center_;
    float radius_ = 0;
    float legend_top_ = 0;
};

}  // namespace

void bind_radar_chart(Catalog& catalog) { catalog.bind("RadarChart", widget<RadarChart>()); }

}  // namespace ima2ui::openui
