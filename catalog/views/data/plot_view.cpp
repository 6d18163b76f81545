#include "catalog/views/data/plot_view.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <ranges>

#include "catalog/views/data/values.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::views {
namespace {

constexpr std::size_t most_marks = 1024;

Extent extent_of(const std::vector<PlotSeries>& all) {
    Extent extent;
    for (const PlotSeries& series : all) {
        for (const double value : series.values) extent.add(value);
    }
    return extent;
}

/// The area under one piece of a line, down to the heights `under` its two ends, and fading toward the axis.
void shade(const Rect& area, float floor, ImVec2 from, ImVec2 to, std::array<float, 2> under, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    const auto corner = [&](float x, float y) {
        list.PrimVtx({x, y}, white,
                     ImGui::GetColorU32(with_alpha(color, 0.02F + 0.3F * std::abs(floor - y) / area.height)));
    };
    list.PrimReserve(6, 6);
    const ImVec2 under_to(to.x, under[1]);
    for (const ImVec2 point : {from, to, under_to, from, under_to, ImVec2(from.x, under[0])}) corner(point.x, point.y);
}

}  // namespace

std::vector<double> numbers_in(const Value& array) {
    std::vector<double> numbers;
    numbers.reserve(array.size());
    for (const Value& item : array.items()) numbers.push_back(detail::to_number(item).value_or(no_value));
    return numbers;
}

Extent extent_of_bars(const std::vector<PlotSeries>& all, bool is_stacked) {
    Extent extent = extent_of(all);
    extent.add(0);
    std::vector<Extent> stacks;
    for (std::size_t one = 0; is_stacked && one < all.size(); ++one) {
        const std::vector<double>& values = all[one].values;
        stacks.resize(std::max(stacks.size(), values.size()), {0, 0});
        for (std::size_t i = 0; i < values.size(); ++i) extent.add(stacks[i].stack(values[i]));
    }
    return extent;
}

int intervals_for(const std::vector<PlotSeries>& all, const Extent& extent, int wanted) {
    const auto has_fraction = [](double value) { return value > std::floor(value); };
    const auto is_whole = [&](const PlotSeries& one) { return std::ranges::none_of(one.values, has_fraction); };
    const double span = extent.high - extent.low;
    return span >= 1 && span < wanted && std::ranges::all_of(all, is_whole) ? static_cast<int>(span) : wanted;
}

std::vector<Key> keys_of(const Theme& theme, const std::vector<PlotSeries>& all, std::optional<std::size_t> position) {
    std::vector<Key> keys;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (position && std::isnan(all[i].at(*position))) continue;
        keys.push_back({all[i].name, all[i].color.value_or(series_color(theme, i)),
                        position ? amount_text(all[i].at(*position)) : Value()});
    }
    return keys;
}

ImU32 bar_color(const Theme& theme, const PlotSeries& series, std::size_t index, ImU32 usual) {
    const Tint tint = tint_of(series.tones[index]);
    return tint.is_neutral() ? usual : color_of(theme, tint);
}

void PlotView::set(const Theme& theme, PlotData data) {
    data_ = std::move(data);
    words_ = theme.words;
    const bool counts = data_.kind == PlotKind::histogram;
    if (counts) bin_values();
    const bool starts_at_zero = data_.kind != PlotKind::line || data_.shading == Shading::all;
    Extent extent = starts_at_zero ? extent_of_bars(data_.series, data_.is_stacked) : extent_of(data_.series);
    thresholds_.set(theme, data_.thresholds);
    if (!counts) thresholds_.add_to(extent);
    if (counts) extent.add(4);  // No ticks between whole numbers.
    const int intervals = !data_.has_axes ? 10 : data_.height > 8 ? 5 : 4;
    scale_ = Scale(extent, counts ? std::nullopt : data_.min, counts ? std::nullopt : data_.max,
                   data_.min || data_.max ? intervals : intervals_for(data_.series, extent, intervals));

    if (data_.kind == PlotKind::line && !data_.series.empty() && !data_.series[0].color)
        data_.series[0].color = theme.plot_line;
    if (!data_.x.empty()) x_scale_ = Scale({}, data_.x.front(), data_.x.back(), 1);
    std::vector<Key> keys = keys_of(theme, data_.series);
    count_ = 0;
    series_.resize(keys.size());
    for (std::size_t i = 0; i < series_.size(); ++i) {
        count_ = std::max(count_, data_.series[i].values.size());
        series_[i].color = keys[i].color;
    }
    if (keys.size() == 1 && !data_.always_has_legend) keys.clear();
    axes_.set(theme, data_.has_axes ? GridLines::y : GridLines::none, data_.x_title, data_.y_title, keys);
    axes_.set_y_ticks(theme, data_.has_axes ? ticks_of(scale_) : std::vector<Tick>());

    // Without an axis to read it from, the newest value stands beside the title.
    const std::vector<double>* first = series_.empty() || counts ? nullptr : &data_.series[0].values;
    const bool shows_last = !data_.has_axes && first != nullptr && !first->empty() && !std::isnan(first->back());
    title_.set(theme, data_.title, label_style(theme));
    aside_.set(theme,
               shows_last && !title_.empty() ? amount_text(first->back()) + data_.unit_suffix()
               : data_.has_axes              ? data_.unit
                                             : "",
               small_text(theme));
    line_height_ = title_.height();
    readout_.forget();
}

/// Replaces each series with its counts.
void PlotView::bin_values() {
    const auto longest = std::ranges::max_element(data_.series, {}, [](const auto& one) { return one.values.size(); });
    const double samples = longest != data_.series.end() ? static_cast<double>(longest->values.size()) : 0;
    const auto suited = static_cast<int>(std::clamp(2 * std::sqrt(samples), 6.0, 36.0));
    Extent extent = extent_of(data_.series);
    for (const ReferenceLine& line : data_.thresholds) extent.add(line.value);
    x_scale_ = Scale(extent, data_.min, data_.max, suited);
    const double steps = std::round((x_scale_.high() - x_scale_.low()) / x_scale_.step());
    const std::size_t bins = data_.bins > 0 ? data_.bins : static_cast<std::size_t>(std::max(1.0, steps));
    for (PlotSeries& series : data_.series) series.values = count_into_bins(series.values, x_scale_, bins);
}

/// A line runs from edge to edge, and bars stand in the middle of their slots.
float PlotView::position(double index) const {
    if (!data_.x.empty()) return x_scale_.fraction(data_.x[static_cast<std::size_t>(index)]);
    const auto count = static_cast<double>(count_);
    return static_cast<float>(data_.kind == PlotKind::line && count_ > 1 ? index / (count - 1) : (index + 0.5) / count);
}

std::size_t PlotView::nearest(float along) const {
    const auto last = static_cast<double>(count_ - 1);
    if (data_.kind != PlotKind::line) return static_cast<std::size_t>(std::min(last, std::floor(along * (last + 1))));
    if (data_.x.empty()) return static_cast<std::size_t>(std::round(along * last));
    const double wanted = std::lerp(x_scale_.low(), x_scale_.high(), along);
    const auto after = std::min<std::size_t>(std::ranges::lower_bound(data_.x, wanted) - data_.x.begin(), count_ - 1);
    return after > 0 && wanted - data_.x[after - 1] < data_.x[after] - wanted ? after - 1 : after;
}

Rect PlotView::rect_of(std::size_t index) const {
    if (index >= count_) return {};
    const float x = std::clamp(point_in(area_, position(static_cast<double>(index)), 0).x, area_.x + 1,
                               std::max(area_.x + 1, area_.max().x - 1));
    return {x - 1, area_.y, 2, area_.height};
}

Value PlotView::label_at(std::size_t index) const {
    if (data_.kind != PlotKind::histogram) {
        if (data_.labels.size() > 0) return single_line(data_.labels[index]);
        return data_.x.empty() ? Value(index) : Value(data_.x[index]);
    }
    const auto edge = [&](std::size_t i) {
        return std::lerp(x_scale_.low(), x_scale_.high(), static_cast<double>(i) / static_cast<double>(count_));
    };
    return fill_in(words_->range, {amount_text(edge(index)), amount_text(edge(index + 1))}) + data_.unit_suffix();
}

Widths PlotView::widths(const Theme& theme) const {
    return Widths::filling(ems(theme, data_.has_axes ? 8 : 4), ems(theme, data_.has_axes ? 18 : 10));
}

Heights PlotView::heights(const Theme& theme, float width) {
    top_ = title_.empty() && aside_.empty() ? 0 : line_height_ + theme.label_gap;
    return {top_ + std::round(data_.height * theme.em) + axes_.lay_out(theme, width)};
}

void PlotView::arrange(const Theme& theme, ImVec2 size) {
    area_ = axes_.area_in(theme, {0, top_, size.x, size.y - top_});
    const std::size_t beside = data_.is_stacked ? 1 : std::max<std::size_t>(1, series_.size());
    const float per_mark = data_.kind == PlotKind::line ? 1.5F : 2 * static_cast<float>(beside);
    mark_count_ = std::min({count_, most_marks, static_cast<std::size_t>(area_.width / per_mark) + 1});
    make_x_ticks(theme);
    if (data_.is_stacked) return make_stacks();
    const auto pieces = static_cast<int>(std::min(24.0F, area_.width / 4 / static_cast<float>(count_ + 1)));
    for (std::size_t i = 0; i < series_.size(); ++i) {
        make_marks(data_.series[i].values, series_[i].marks);
        if (data_.curve != Curve::straight && pieces > 0 && mark_count_ == count_)
            series_[i].marks = along_curve(series_[i].marks, data_.curve, pieces);
    }
    find_lines_below();
}

/// Overlapping shades mix to gray, so each ends at the highest line that runs below its own all the way.
void PlotView::find_lines_below() {
    const auto runs_below = [zero = scale_.fraction(0)](const Series& one, const Series& other) {
        return std::ranges::equal(one.marks, other.marks, [&](const Mark& low, const Mark& high) {
            return low.x == high.x && low.first == low.second && zero <= low.first && low.first <= high.first;
        });
    };
    for (Series& series : series_) {
        series.below.reset();
        for (std::size_t i = 0; data_.shading == Shading::all && i < series_.size(); ++i) {
            if (!runs_below(series_[i], series) || runs_below(series, series_[i])) continue;
            if (!series.below || runs_below(series_[*series.below], series_[i])) series.below = i;
        }
    }
}

/// Where values outnumber pixels, each mark keeps the extremes of its share, so that no spike is lost.
void PlotView::make_marks(const std::vector<double>& values, std::vector<Mark>& marks) const {
    marks.clear();
    bool follows_gap = true;
    for (std::size_t mark = 0; mark < mark_count_; ++mark) {
        const std::size_t start = mark * count_ / mark_count_;
        const std::size_t end = (mark + 1) * count_ / mark_count_;
        Extent extent;
        for (std::size_t i = start; i < std::min(end, values.size()); ++i) extent.add(values[i]);
        if (!extent.empty()) {
            if (data_.kind != PlotKind::line) extent.add(0);
            const bool falls = data_.kind == PlotKind::line && values[start] > values[std::min(end, values.size()) - 1];
            marks.push_back({position(static_cast<double>(start + end - 1) / 2),
                             scale_.fraction(falls ? extent.high : extent.low),
                             scale_.fraction(falls ? extent.low : extent.high), follows_gap});
        }
        follows_gap = extent.empty();
    }
}

/// Where stacks outnumber pixels, the tallest stands for its neighbours.
void PlotView::make_stacks() {
    const auto height_at = [&](std::size_t index) {
        Extent stack{0, 0};
        for (const PlotSeries& series : data_.series) stack.stack(series.at(index));
        return stack.high - stack.low;
    };
    for (Series& series : series_) series.marks.clear();
    for (std::size_t mark = 0; mark < mark_count_; ++mark) {
        const std::size_t start = mark * count_ / mark_count_;
        const std::size_t end = (mark + 1) * count_ / mark_count_;
        const std::size_t tallest = std::ranges::max(std::views::iota(start, end), {}, height_at);
        Extent stack{0, 0};
        std::array<Mark*, 2> ends{};
        for (std::size_t i = 0; i < series_.size(); ++i) {
            const double value = data_.series[i].at(tallest);
            if (std::isnan(value) || value == 0) continue;
            const float from = scale_.fraction(value > 0 ? stack.high : stack.low);
            const float to = scale_.fraction(stack.stack(value));
            Mark& added = series_[i].marks.emplace_back(
                Mark{position(static_cast<double>(start + end - 1) / 2), std::min(from, to), std::max(from, to)});
            if (Mark* below = std::exchange(ends[value > 0 ? 1 : 0], &added)) below->is_covered = true;
        }
    }
}

/// A few bars each keep a label, however short. Otherwise as many are skipped as lets the rest be read.
std::size_t PlotView::label_stride(const Theme& theme) const {
    const float pitch = area_.width / static_cast<float>(count_);
    if (data_.kind == PlotKind::bar && pitch >= 2.2F * theme.em) return 1;
    float widest = 0;
    for (std::size_t i = 0; i < count_; i += count_ / 32 + 1) {
        const std::string text = label_at(i).text();
        widest = std::max(widest, theme.font->CalcTextSizeA(theme.em * theme.small_text, FLT_MAX, 0, text.c_str()).x);
    }
    // The labels at the ends of a line are moved inward, by up to half their width.
    const float needed = std::min(widest, 6 * theme.em) * (data_.kind == PlotKind::line ? 1.3F : 1) + theme.gap;
    return static_cast<std::size_t>(std::ceil(std::max(needed, area_.width / 64) / pitch));
}

void PlotView::make_x_ticks(const Theme& theme) {
    std::vector<Tick> ticks;
    const bool has_scale = data_.kind == PlotKind::histogram || !data_.x.empty();
    label_room_ = 6 * theme.em;
    if (data_.has_axes && count_ > 0 && (has_scale || data_.labels.size() == 0)) {
        const Scale axis({}, has_scale ? x_scale_.low() : 0,
                         has_scale ? x_scale_.high() : static_cast<double>(count_ - 1),
                         static_cast<int>(std::clamp(area_.width / (3 * theme.em), 1.0F, 64.0F)));
        for (const double tick : axis.ticks()) {
            const bool is_index = tick == std::floor(tick) && tick < static_cast<double>(count_);
            if (has_scale || is_index)
                ticks.push_back({has_scale ? axis.fraction(tick) : position(tick), axis.tick_text(tick)});
        }
    } else if (data_.has_axes && count_ > 0) {
        const std::size_t stride = label_stride(theme);
        for (std::size_t i = 0; i < count_; i += stride)
            ticks.push_back({position(static_cast<double>(i)), label_at(i)});
        if (data_.kind == PlotKind::bar)
            label_room_ = area_.width * static_cast<float>(stride) / static_cast<float>(count_) - theme.label_gap;
    }
    axes_.set_x_ticks(theme, ticks);
}

std::optional<std::size_t> PlotView::draw(const Theme& theme, const Rect& box, PlotInput input) {
    const Rect area = moved(area_, box.min());
    draw_pair(theme, {box.x, box.y, box.width, line_height_}, title_, theme.text, aside_);
    axes_.draw(theme, {box.x, box.y + top_, box.width, box.height - top_}, label_room_);
    if (data_.has_axes && scale_.low() < 0 && scale_.high() > 0) {
        const float zero = std::round(point_in(area, 0, scale_.fraction(0)).y);
        fill({area.x, zero, area.width, theme.hairline}, theme.border);
    }
    for (std::size_t i = 0; i < series_.size(); ++i) {
        if (!has_room_to_draw(24 * static_cast<int>(series_[i].marks.size()))) break;
        if (data_.kind == PlotKind::line) {
            draw_line(theme, area, i);
        } else {
            draw_bars(theme, area, i);
        }
    }
    const bool counts = data_.kind == PlotKind::histogram;
    thresholds_.draw(theme, area, counts ? x_scale_ : scale_, counts ? Axis::horizontal : Axis::vertical);

    Readout::Pick pick;
    if (input == PlotInput::picking) pick = readout_.pick(area, count_, Axis::horizontal);
    if (input == PlotInput::mouse_and_keys) pick.position = readout_.step_by_keys(area, count_);
    if (!pick.position && count_ > 0 && is_pointed_at(area))
        pick.position = nearest(std::clamp((ImGui::GetMousePos().x - area.x) / area.width, 0.0F, 1.0F));
    if (pick.position) draw_readout(theme, area, *pick.position);
    return pick.is_pressed ? pick.position : std::nullopt;
}

void PlotView::draw_dot(const Theme& theme, const Rect& area, std::size_t series, std::size_t index,
                        float radius) const {
    const double value = data_.series[series].at(index);
    if (std::isnan(value) || !has_room_to_draw()) return;
    fill_disc(point_in(area, position(static_cast<double>(index)), scale_.fraction(value)), theme.em * radius,
              series_[series].color);
}

void PlotView::draw_line(const Theme& theme, const Rect& area, std::size_t index) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Series& series = series_[index];
    const std::vector<Mark>& marks = series.marks;
    const float thickness = std::max(1.0F, theme.em / (mark_count_ < count_ ? 16 : 10));
    const auto top_of = [&](const Mark& mark) { return point_in(area, mark.x, std::max(mark.first, mark.second)); };
    const bool is_shaded = data_.shading == Shading::all || (data_.shading == Shading::lone && series_.size() == 1);
    const float floor = point_in(area, 0, data_.shading == Shading::all ? scale_.fraction(0) : 0).y;
    const auto under = [&](std::size_t i) { return series.below ? top_of(series_[*series.below].marks[i]).y : floor; };
    for (std::size_t i = 1; is_shaded && i < marks.size(); ++i) {
        if (!marks[i].follows_gap)
            shade(area, floor, top_of(marks[i - 1]), top_of(marks[i]), {under(i - 1), under(i)}, series.color);
    }
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const Mark& mark = marks[i];
        list.PathLineTo(point_in(area, mark.x, mark.first));
        if (mark.second != mark.first) list.PathLineTo(point_in(area, mark.x, mark.second));
        if (i + 1 < marks.size() && !marks[i + 1].follows_gap) continue;
        stroke_path(series.color, thickness);
        if (mark.follows_gap) fill_disc(top_of(mark), 1.5F * thickness, series.color, 6);
    }
    const bool has_dots = data_.shading == Shading::none && area.width >= 1.5F * theme.em * static_cast<float>(count_);
    for (std::size_t i = 0; has_dots && i < count_; ++i) draw_dot(theme, area, index, i, 0.16F);
}

void PlotView::draw_bars(const Theme& theme, const Rect& area, std::size_t index) const {
    const float slot = area.width / static_cast<float>(std::max<std::size_t>(1, mark_count_));
    const float beside = data_.is_stacked ? 1 : static_cast<float>(series_.size());
    const float group = data_.kind == PlotKind::histogram ? slot : std::min(slot * 0.74F, 3 * theme.em * beside);
    const float pitch = group / beside;
    const float rounding = pitch > 8 ? std::min(theme.control_rounding / 2, pitch / 4) : 0;
    const float zero = scale_.fraction(0);
    for (const Mark& mark : series_[index].marks) {
        const float left =
            point_in(area, mark.x, 0).x - group / 2 + (data_.is_stacked ? 0 : pitch * static_cast<float>(index));
        const ImVec2 min(std::round(left), std::round(point_in(area, 0, mark.second).y));
        const ImVec2 max(std::max(min.x + 1, std::round(left + pitch) - (pitch > 3 ? theme.hairline : 0)),
                         std::round(point_in(area, 0, mark.first).y));
        if (mark.first == mark.second) continue;
        const ImU32 color = bar_color(theme, data_.series[index], nearest(mark.x), series_[index].color);
        // A tiny value still gets a bar that can be seen, to tell it from zero.
        ImGui::GetWindowDrawList()->AddRectFilled(
            {min.x, std::min(min.y, max.y - 1)}, max, ImGui::GetColorU32(color), mark.is_covered ? 0 : rounding,
            mark.second > zero ? ImDrawFlags_RoundCornersTop : ImDrawFlags_RoundCornersBottom);
    }
}

void PlotView::draw_readout(const Theme& theme, const Rect& area, std::size_t index) {
    const bool is_line = data_.kind == PlotKind::line;
    const float x = point_in(area, position(static_cast<double>(index)), 0).x;
    const float width = is_line ? theme.hairline : std::max(1.0F, area.width / static_cast<float>(count_));
    fill({std::round(x - width / 2), area.y, width, area.height}, is_line ? theme.border : theme.well);
    for (std::size_t i = 0; is_line && i < series_.size(); ++i) draw_dot(theme, area, i, index, 0.24F);
    readout_.show(theme, index, [&] {
        std::vector<Key> keys = keys_of(theme, data_.series, index);
        if (data_.kind != PlotKind::histogram) {
            for (Key& key : keys) key.amount = key.amount.text() + data_.unit_suffix();
        }
        return std::pair(label_at(index), std::move(keys));
    });
}

}  // namespace ima2ui::views
