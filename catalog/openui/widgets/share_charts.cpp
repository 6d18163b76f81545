// The charts of one value for each label: PieChart, RadialChart and SingleStackedBarChart.

#include <numeric>

#include "catalog/openui/views/chart.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/values.hpp"
#include "protocol/base/coercion.hpp"
#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::openui {
namespace {

struct Slice {
    Value name;
    double value = 0;
    /// Of the sum of the positive values.
    float share = 0;
};

std::vector<Slice> read_slices(Node& node) {
    std::vector<Slice> slices;
    Children given = node.children("labels");
    slices.reserve(given.size());
    for (std::size_t i = 0; i < given.size(); ++i)
        slices.push_back({given.node(i).value("category"), given.node(i).number("value")});
    const Value labels = as_list(node.value("labels"));
    const Value values = as_list(node.value("values"));
    for (std::size_t i = 0; given.size() == 0 && i < values.size(); ++i)
        slices.push_back({labels[i], detail::to_number(values[i]).value_or(0)});
    return slices;
}

/// Past as many as there are colours, the smallest become one.
void merge_smallest(std::vector<Slice>& slices, const Words& words) {
    constexpr std::size_t most = 10;
    if (slices.size() <= most) return;
    std::vector<std::size_t> order(slices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::ranges::greater(), [&](std::size_t i) { return slices[i].value; });
    std::sort(order.begin(), order.begin() + most - 1);
    std::vector<Slice> kept;
    Slice rest{fill_in(words.others, {std::to_string(slices.size() - most + 1)})};
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (i < most - 1)
            kept.push_back(slices[order[i]]);
        else
            rest.value =
                std::min(rest.value + std::max(0.0, slices[order[i]].value), std::numeric_limits<double>::max());
    }
    kept.push_back(rest);
    slices = std::move(kept);
}

/// A figure with a list of its slices, beside it where there is room and else below.
class ShareChart : public Chart {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        slices_ = read_slices(node);
        merge_smallest(slices_, *theme.words);
        // In sixteenths, so that the sum of the largest numbers is finite.
        double sum = 0;
        for (const Slice& slice : slices_) sum += std::max(0.0, slice.value) / 16;
        keys_.clear();
        for (Slice& slice : slices_) {
            slice.share = sum > 0 ? static_cast<float>(std::max(0.0, slice.value) / 16 / sum) : 0;
            const std::string percent =
                slice.share > 0 && slice.share < 0.005F ? "<1" : number_text(100 * slice.share, 0);
            keys_.push_back({slice.name, series_color(theme, keys_.size()), amount_text(slice.value),
                             shows_shares() ? percent + "%" : Value()});
        }
        sum_ = 16 * sum;
        list_.set(theme, keys_);
        set_empty(theme, slices_.empty());
        readout_.forget();
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const ImVec2 list = list_.size();
        const float between = ems(theme, 1.3F);
        const float list_width = std::max(list.x, ems(theme, 8));
        const ImVec2 beside = figure_size(theme, width - between - list_width);
        if (beside.x >= ems(theme, 6.5F) && !spans() && !slices_.empty()) {
            const float height = std::max(beside.y, list.y);
            const float own = std::min(width - beside.x - between, list_width + ems(theme, 3));
            const float left = std::floor((width - beside.x - between - own) / 2);
            figure_ = {left, std::floor((height - beside.y) / 2), beside.x, beside.y};
            list_rect_ = {figure_.max().x + between, std::floor((height - list.y) / 2), own, list.y};
            return {height};
        }
        const ImVec2 above = figure_size(theme, width);
        figure_ = {std::floor((width - above.x) / 2), 0, above.x, above.y};
        list_rect_ = {0, above.y + (slices_.empty() ? 0 : theme.gap), width, list.y};
        return {list_rect_.max().y};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect figure = moved(figure_, node.box().min());
        const Rect list = moved(list_rect_, node.box().min());
        const std::optional<std::size_t> stepped = readout_.step_by_keys(figure, slices_.size());
        const std::optional<std::size_t> pointed = slice_pointed_at(theme, figure);
        marked_ = stepped ? stepped : pointed ? pointed : list_.pointed(list);
        draw_figure(theme, figure);
        draw_notice(theme, figure);
        list_.draw(theme, list, marked_);
        if (pointed) readout_.show(theme, *pointed, [&] { return std::pair(Value(), std::vector{keys_[*pointed]}); });
    }

protected:
    /// In a width of `room`.
    virtual ImVec2 figure_size(const Theme& theme, float room) const = 0;
    virtual std::optional<std::size_t> slice_pointed_at(const Theme& theme, const Rect& figure) const = 0;
    virtual void draw_figure(const Theme& theme, const Rect& figure) = 0;
    virtual bool shows_shares() const { return true; }
    /// The figure takes the whole width.
    virtual bool spans() const { return false; }

    ImU32 color_of(const Theme& theme, std::size_t slice) const {
        return marked_ && marked_ != slice ? mix(keys_[slice].color, theme.background, 0.55F) : keys_[slice].color;
    }

    /// The slice that lies `along` the whole, from 0 to 1.
    std::optional<std::size_t> slice_at(float along) const {
        for (std::size_t i = 0; i < slices_.size() && along >= 0; ++i) {
            along -= slices_[i].share;
            if (along < 0) return i;
        }
        return std::nullopt;
    }

    std::vector<Slice> slices_;
    double sum_ = 0;

private:
    std::vector<Key> keys_;
    KeyList list_;
    Readout readout_;
    std::optional<std::size_t> marked_;
    Rect figure_;
    Rect list_rect_;
};

void add_arc(ImVec2 center, float radius, float from, float to) {
    const int pieces = 1 + static_cast<int>(std::abs(to - from) * std::sqrt(radius) * 1.2F);
    for (int i = 0; i <= pieces; ++i) {
        const float angle = std::lerp(from, to, static_cast<float>(i) / static_cast<float>(pieces));
        ImGui::GetWindowDrawList()->PathLineTo(point_on_circle(center, radius, angle));
    }
}

/// A part of a ring, whose straight edges keep `margin` from those of its neighbours at every radius.
void fill_sector(ImVec2 center, float inner, float outer, float from, float to, float margin, ImU32 color) {
    const float half = (to - from) / 2;
    margin = std::min(margin, outer * std::sin(std::min(half, full_turn / 4)) / 3);
    const auto trim = [&](float radius) { return std::asin(margin / radius); };
    // Where the two edges meet, for a sector that has no inner arc.
    const float tip = margin / std::max(0.2F, std::sin(half));
    add_arc(center, outer, from + trim(outer), to - trim(outer));
    if (inner > margin && trim(inner) < half) {
        add_arc(center, inner, to - trim(inner), from + trim(inner));
    } else {
        ImGui::GetWindowDrawList()->PathLineTo(point_on_circle(center, std::max(inner, tip), from + half));
    }
    detail::fill_concave_path(*ImGui::GetWindowDrawList(), ImGui::GetColorU32(color));
}

void stroke_ring(ImVec2 center, float radius, float thickness, ImU32 color) {
    ImGui::GetWindowDrawList()->AddCircle(center, radius + 0.5F, ImGui::GetColorU32(color), 72, thickness);
}

class PieChart : public ShareChart {
    void update(Node& node) override {
        ShareChart::update(node);
        is_half_ = node.value("appearance") == "semiCircular";
        hole_ = node.value("variant") == "donut" || slices_.empty() ? 0.64F : 0;
        const bool shows_total = hole_ > 0 && sum_ > 0 && std::isfinite(sum_);
        total_.set(node.theme(), shows_total ? amount_text(sum_) : "", {.scale = 1.15F, .bold = true});
    }

    ImVec2 figure_size(const Theme& theme, float room) const override {
        const float radius = std::floor(std::clamp(room, 0.0F, ems(theme, is_half_ ? 12 : 9)) / 2);
        return {2 * radius, is_half_ ? radius : 2 * radius};
    }

    static ImVec2 center_of(const Rect& figure) { return {figure.center().x, figure.y + figure.width / 2}; }
    float start() const { return is_half_ ? -full_turn / 4 : 0; }
    float sweep() const { return is_half_ ? full_turn / 2 : full_turn; }

    std::optional<std::size_t> slice_pointed_at(const Theme& /*theme*/, const Rect& figure) const override {
        const std::optional<Polar> mouse = pointed_from(center_of(figure), figure);
        if (!mouse || mouse->radius > figure.width / 2 || mouse->radius < hole_ * figure.width / 2) return std::nullopt;
        return slice_at(std::fmod(mouse->angle - start(), full_turn) / sweep());
    }

    void draw_figure(const Theme& theme, const Rect& figure) override {
        const ImVec2 center = center_of(figure);
        const float radius = figure.width / 2;
        if (radius < 4) return;
        float angle = start();
        const auto draw_part = [&](float share, ImU32 color) {
            const float from = std::exchange(angle, angle + share * sweep());
            if (share * sweep() * radius < 0.5F) return;
            if (is_half_ || share < 0.9995F)
                return fill_sector(center, hole_ * radius, radius, from, angle, theme.hairline, color);
            if (hole_ > 0) return stroke_ring(center, radius * (1 + hole_) / 2, radius * (1 - hole_), color);
            fill_disc(center, radius, color, 72);
        };
        if (sum_ == 0) draw_part(1, theme.well);
        for (std::size_t i = 0; i < slices_.size(); ++i) draw_part(slices_[i].share, color_of(theme, i));
        const float room = 1.8F * hole_ * radius;
        if (total_.width() > room) return;
        total_.draw(theme,
                    {center.x - room / 2, center.y - total_.height() * (is_half_ ? 1 : 0.5F), room, total_.height()},
                    theme.text, 0.5F);
    }

    bool is_half_ = false;
    /// Of the radius.
    float hole_ = 0;
    Line total_;
};

/// The first value is the outermost, and the largest goes three quarters of the way round.
class RadialChart : public ShareChart {
    static constexpr float sweep = 0.75F * full_turn;

    bool shows_shares() const override { return false; }

    ImVec2 figure_size(const Theme& theme, float room) const override {
        const float side = 2 * std::floor(std::clamp(room, 0.0F, ems(theme, slices_.size() > 5 ? 11 : 9)) / 2);
        return {side, side};
    }

    float pitch(const Theme& theme, const Rect& figure) const {
        return std::min(0.95F * theme.em,
                        figure.width * 0.39F / static_cast<float>(std::max<std::size_t>(1, slices_.size())));
    }

    std::optional<std::size_t> slice_pointed_at(const Theme& theme, const Rect& figure) const override {
        const std::optional<Polar> mouse = pointed_from(figure.center(), figure);
        if (!mouse || mouse->radius >= figure.width / 2 || mouse->angle > sweep) return std::nullopt;
        const auto ring = static_cast<std::size_t>((figure.width / 2 - mouse->radius) / pitch(theme, figure));
        return ring < slices_.size() ? std::optional(ring) : std::nullopt;
    }

    void draw_figure(const Theme& theme, const Rect& figure) override {
        if (slices_.empty() || figure.width < 8) return;
        const float largest = std::ranges::max_element(slices_, {}, &Slice::share)->share;
        const float thickness = 0.72F * pitch(theme, figure);
        for (std::size_t i = 0; i < slices_.size(); ++i) {
            const float radius = (figure.width - thickness) / 2 - pitch(theme, figure) * static_cast<float>(i);
            // An opaque track, since its round ends overlap it.
            draw_arc(theme, figure.center(), radius, thickness, sweep,
                     mix(theme.background, with_alpha(theme.text, 1), 0.11F));
            if (slices_[i].share > 0)
                draw_arc(theme, figure.center(), radius, thickness, sweep * slices_[i].share / largest,
                         color_of(theme, i));
        }
    }

    static void draw_arc(const Theme& theme, ImVec2 center, float radius, float thickness, float angle, ImU32 color) {
        if (angle * radius >= 0.5F)
            fill_sector(center, radius - thickness / 2, radius + thickness / 2, 0, angle, 0, color);
        if (theme.control_rounding == 0) return;
        for (const float end : {0.0F, angle}) fill_disc(point_on_circle(center, radius, end), thickness / 2, color);
    }
};

class SingleStackedBarChart : public ShareChart {
    bool spans() const override { return true; }
    ImVec2 figure_size(const Theme& theme, float room) const override {
        return {room, ems(theme, slices_.empty() ? 1.5F : 0.95F)};
    }

    std::optional<std::size_t> slice_pointed_at(const Theme& /*theme*/, const Rect& figure) const override {
        return is_pointed_at(figure) ? slice_at((ImGui::GetMousePos().x - figure.x) / figure.width) : std::nullopt;
    }

    void draw_figure(const Theme& theme, const Rect& figure) override {
        const float rounding = theme.control_rounding / 2;
        if (sum_ == 0) return fill(figure, theme.well, rounding);
        const float gap = 2 * theme.hairline;
        float along = 0;
        for (std::size_t i = 0; i < slices_.size(); ++i) {
            const float left = std::round(along * (figure.width + gap));
            const float right = std::round((along += slices_[i].share) * (figure.width + gap)) - gap;
            if (slices_[i].share > 0)
                fill({figure.x + std::min(left, figure.width - 1), figure.y, std::max(1.0F, right - left),
                      figure.height},
                     color_of(theme, i), rounding);
        }
    }
};

}  // namespace

void bind_share_charts(Catalog& catalog) {
    catalog.bind("PieChart", widget<PieChart>());
    catalog.bind("RadialChart", widget<RadialChart>());
    catalog.bind("SingleStackedBarChart", widget<SingleStackedBarChart>());
    catalog.bind("Slice", widget_with<Part>("a PieChart's labels"));
}

}  // namespace ima2ui::openui
