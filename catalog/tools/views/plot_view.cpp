#include "catalog/tools/views/plot_view.hpp"

#include <array>

#include "catalog/basic/widgets/flow.hpp"
#include "catalog/basic/widgets/paint.hpp"
#include "catalog/tools/views/badge.hpp"
#include "catalog/tools/views/row_list.hpp"
#include "catalog/tools/views/values.hpp"
#include "protocol/coercion.hpp"

namespace ima2ui::tools {
namespace {

constexpr std::size_t most_marks = 1024;

ImU32 series_color(const Theme& theme, std::size_t index) {
    constexpr std::array others{IM_COL32(245, 158, 66, 255),  IM_COL32(62, 201, 167, 255),
                                IM_COL32(232, 106, 168, 255), IM_COL32(167, 139, 250, 255),
                                IM_COL32(190, 205, 80, 255),  IM_COL32(148, 163, 184, 255)};
    if (index == 0) return theme.accent;
    const ImU32 color = others[(index - 1) % others.size()];
    return is_dark(theme) ? color : mix(color, IM_COL32_BLACK, 0.15F);
}

Extent extent_of(const std::vector<PlotSeries>& all) {
    Extent extent;
    for (const PlotSeries& series : all) {
        for (const double value : series.values) extent.add(value);
    }
    return extent;
}

ImVec2 point_in(const Rect& area, float x, float y) {
    return {area.x + x * area.width, area.max().y - y * area.height};
}

float swatch_room(const Theme& theme) { return std::round(theme.em * 0.85F); }

/// The area under one piece of a line, fading toward the axis.
void shade(const Rect& area, ImVec2 from, ImVec2 to, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    const float floor = area.max().y;
    const auto corner = [&](float x, float y) {
        list.PrimVtx({x, y}, white, ImGui::GetColorU32(with_alpha(color, 0.02F + 0.3F * (floor - y) / area.height)));
    };
    list.PrimReserve(6, 6);
    for (const ImVec2 point : {from, to, ImVec2(to.x, floor), from, ImVec2(to.x, floor), ImVec2(from.x, floor)}) {
        corner(point.x, point.y);
    }
}

}  // namespace

std::vector<double> numbers_in(const Value& array) {
    constexpr double gap = std::numeric_limits<double>::quiet_NaN();
    std::vector<double> numbers;
    numbers.reserve(array.size());
    for (const Value& item : array.items()) {
        const double number = detail::to_number(item).value_or(gap);
        numbers.push_back(std::isfinite(number) ? number : gap);
    }
    return numbers;
}

void PlotView::set(const Theme& theme, PlotData data) {
    data_ = std::move(data);
    const bool counts = data_.kind == PlotKind::histogram;
    if (counts) bin_values();
    Extent extent = extent_of(data_.series);
    if (data_.kind != PlotKind::line) extent.add(0);
    if (counts) extent.add(4);  // No ticks between whole numbers.
    scale_ = Scale(extent, counts ? std::nullopt : data_.min, counts ? std::nullopt : data_.max,
                   !data_.has_axes    ? 10
                   : data_.height > 8 ? 5
                                      : 4);

    count_ = 0;
    series_.resize(data_.series.size());
    for (std::size_t i = 0; i < series_.size(); ++i) {
        count_ = std::max(count_, data_.series[i].values.size());
        series_[i].color = data_.series[i].color.value_or(series_color(theme, i));
        series_[i].name.set(theme, series_.size() > 1 ? data_.series[i].name : Value(), small_text(theme));
    }
    const std::vector<double> ticks = data_.has_axes ? scale_.ticks() : std::vector<double>();
    y_ticks_.resize(ticks.size());
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        y_ticks_[i].at = scale_.fraction(ticks[i]);
        y_ticks_[i].text.set(theme, scale_.tick_text(ticks[i]), small_text(theme));
    }

    // Without an axis to read it from, the newest value stands beside the title.
    const std::vector<double>* first = series_.empty() || counts ? nullptr : &data_.series[0].values;
    const bool shows_last = !data_.has_axes && first != nullptr && !first->empty() && !std::isnan(first->back());
    title_.set(theme, data_.title, small_text(theme, true));
    aside_.set(theme,
               shows_last && !title_.empty() ? with_unit(first->back())
               : data_.has_axes              ? data_.unit
                                             : "",
               small_text(theme));
    line_height_ = title_.height();
    read_at_.reset();
}

/// Replaces each series with its counts.
void PlotView::bin_values() {
    const auto longest = std::ranges::max_element(data_.series, {}, [](const auto& one) { return one.values.size(); });
    const double samples = longest != data_.series.end() ? static_cast<double>(longest->values.size()) : 0;
    const auto suited = static_cast<int>(std::clamp(2 * std::sqrt(samples), 6.0, 36.0));
    bin_scale_ = Scale(extent_of(data_.series), data_.min, data_.max, suited);
    const double steps = std::round((bin_scale_.high() - bin_scale_.low()) / bin_scale_.step());
    const std::size_t bins = data_.bins > 0 ? data_.bins : static_cast<std::size_t>(std::max(1.0, steps));
    for (PlotSeries& series : data_.series) series.values = count_into_bins(series.values, bin_scale_, bins);
}

/// A line runs from edge to edge, and bars stand in the middle of their slots.
float PlotView::position(double index) const {
    const auto count = static_cast<double>(count_);
    return static_cast<float>(data_.kind == PlotKind::line && count_ > 1 ? index / (count - 1) : (index + 0.5) / count);
}

std::string PlotView::with_unit(double number) const {
    return number_text(number, std::nullopt, 4) + (data_.unit.empty() || data_.unit == "%" ? "" : " ") + data_.unit;
}

Value PlotView::label_at(std::size_t index) const {
    if (data_.kind != PlotKind::histogram) return data_.labels.size() > 0 ? single_line(data_.labels[index]) : index;
    const auto edge = [&](std::size_t i) {
        return std::lerp(bin_scale_.low(), bin_scale_.high(), static_cast<double>(i) / static_cast<double>(count_));
    };
    return number_text(edge(index), std::nullopt, 4) + " to " + with_unit(edge(index + 1));
}

Widths PlotView::widths(const Theme& theme) const {
    return {std::round((data_.has_axes ? 8.0F : 4.0F) * theme.em),
            std::round((data_.has_axes ? 18.0F : 10.0F) * theme.em), true};
}

Heights PlotView::heights(const Theme& theme, float width) {
    const float half_label = data_.has_axes ? std::ceil(line_height_ / 2) : theme.hairline;
    top_ = (title_.empty() && aside_.empty() ? 0 : line_height_ + theme.label_gap) + half_label;
    basic::Flow flow(width, theme.label_gap);
    for (Series& series : series_) {
        const float own = swatch_room(theme) + series.name.width() + theme.gap;
        series.legend = series.name.empty() ? Rect() : flow.add(std::min(width, own), line_height_);
    }
    legend_height_ = flow.height() > 0 ? theme.label_gap + flow.height() : 0;
    const float axis = data_.has_axes ? theme.label_gap + line_height_ : 0;
    return {top_ + std::round(data_.height * theme.em) + axis + legend_height_};
}

void PlotView::arrange(const Theme& theme, ImVec2 size) {
    float left = 0;
    for (const Tick& tick : y_ticks_) left = std::max(left, tick.text.width() + std::round(theme.em * 0.4F));
    const float below = (data_.has_axes ? theme.label_gap + line_height_ : 0) + legend_height_;
    area_ = {left, top_, std::max(1.0F, size.x - left), std::max(1.0F, size.y - top_ - below)};
    const float per_mark =
        data_.kind == PlotKind::line ? 1.5F : 2 * static_cast<float>(std::max<std::size_t>(1, series_.size()));
    mark_count_ = std::min({count_, most_marks, static_cast<std::size_t>(area_.width / per_mark) + 1});
    for (std::size_t i = 0; i < series_.size(); ++i) make_marks(data_.series[i].values, series_[i].marks);
    make_x_ticks(theme);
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

void PlotView::make_x_ticks(const Theme& theme) {
    std::size_t made = 0;
    const auto add = [&](float at, const Value& text) {
        if (made == x_ticks_.size()) x_ticks_.emplace_back();
        x_ticks_[made].at = at;
        x_ticks_[made++].text.set(theme, text, small_text(theme));
    };
    const auto fitting = [&](float ems) { return std::clamp(area_.width / (ems * theme.em), 1.0F, 64.0F); };
    const bool counts = data_.kind == PlotKind::histogram;
    if (data_.has_axes && count_ > 0 && (counts || data_.labels.size() == 0)) {
        const Scale axis({}, counts ? bin_scale_.low() : 0,
                         counts ? bin_scale_.high() : static_cast<double>(count_ - 1), static_cast<int>(fitting(3)));
        for (const double tick : axis.ticks()) {
            const bool is_index = tick == std::floor(tick) && tick < static_cast<double>(count_);
            if (counts || is_index) add(counts ? axis.fraction(tick) : position(tick), axis.tick_text(tick));
        }
    } else if (data_.has_axes) {
        const auto stride = static_cast<std::size_t>(std::ceil(static_cast<float>(count_) / fitting(2)));
        for (std::size_t i = 0; i < count_; i += stride) add(position(static_cast<double>(i)), label_at(i));
    }
    x_ticks_.resize(made);
}

void PlotView::draw(const Theme& theme, const Rect& box) {
    const Rect area = basic::moved(area_, box.min());
    draw_pair(theme, {box.x, box.y, box.width, line_height_}, title_, theme.text, aside_);
    draw_axes(theme, area);
    for (std::size_t i = 0; i < series_.size(); ++i) {
        if (!RowList::has_room_for_vertices(16 * static_cast<int>(mark_count_))) break;
        if (data_.kind == PlotKind::line) {
            draw_line(theme, area, series_[i]);
        } else {
            draw_bars(theme, area, i);
        }
        if (series_[i].name.empty()) continue;
        Rect entry = basic::moved(series_[i].legend, {box.x, box.max().y - legend_height_ + theme.label_gap});
        const float side = 2 * std::round(theme.em / 4);
        const Rect swatch = take_left(entry, swatch_room(theme));
        basic::fill({swatch.x, std::round(swatch.center().y - side / 2), side, side}, series_[i].color,
                    theme.control_rounding);
        series_[i].name.draw(theme, entry, theme.muted);
    }
    if (count_ > 0 && is_pointed_at(area)) draw_readout(theme, area);
}

void PlotView::draw_axes(const Theme& theme, const Rect& area) {
    for (Tick& tick : y_ticks_) {
        const float y = std::round(point_in(area, 0, tick.at).y);
        if (tick.at > 0) basic::fill({area.x, y, area.width, theme.hairline}, theme.well);
        const float room = area_.x - std::round(theme.em * 0.4F);
        tick.text.draw(theme, {area.x - area_.x, y - line_height_ / 2, room, line_height_}, theme.muted, 1);
    }
    basic::fill({area.x, area.max().y, area.width, theme.hairline}, theme.border);

    // Labels stay within the box, and one that would run into its neighbour is left out.
    const float pitch = x_ticks_.size() > 1 ? (x_ticks_[1].at - x_ticks_[0].at) * area.width : area.width;
    const float room = data_.kind == PlotKind::bar ? pitch - theme.label_gap : 6 * theme.em;
    float free_from = area.x - area_.x;
    for (Tick& tick : x_ticks_) {
        const float width = std::floor(std::min(tick.text.width(), room));
        const float centered = std::round(point_in(area, tick.at, 0).x - width / 2);
        const float left = std::min(std::max(centered, area.x - area_.x), area.max().x - width);
        if (left < free_from) continue;
        tick.text.draw(theme, {left, area.max().y + theme.label_gap, width, line_height_}, theme.muted, 0.5F);
        free_from = left + width + theme.label_gap - 1;
    }
}

void PlotView::draw_line(const Theme& theme, const Rect& area, const Series& series) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<Mark>& marks = series.marks;
    const float thickness = std::max(1.0F, theme.em / (mark_count_ < count_ ? 16 : 10));
    const auto top_of = [&](const Mark& mark) { return point_in(area, mark.x, std::max(mark.first, mark.second)); };
    for (std::size_t i = 1; series_.size() == 1 && i < marks.size(); ++i) {
        if (!marks[i].follows_gap) shade(area, top_of(marks[i - 1]), top_of(marks[i]), series.color);
    }
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const Mark& mark = marks[i];
        list.PathLineTo(point_in(area, mark.x, mark.first));
        if (mark.second != mark.first) list.PathLineTo(point_in(area, mark.x, mark.second));
        if (i + 1 < marks.size() && !marks[i + 1].follows_gap) continue;
        stroke_path(series.color, thickness);
        if (mark.follows_gap) list.AddCircleFilled(top_of(mark), 1.5F * thickness, ImGui::GetColorU32(series.color), 6);
    }
}

void PlotView::draw_bars(const Theme& theme, const Rect& area, std::size_t index) const {
    const float slot = area.width / static_cast<float>(std::max<std::size_t>(1, mark_count_));
    const auto beside = static_cast<float>(series_.size());
    const float group = data_.kind == PlotKind::histogram ? slot : std::min(slot * 0.74F, 3 * theme.em * beside);
    const float pitch = group / beside;
    const float rounding = pitch > 8 ? std::min(theme.control_rounding / 2, pitch / 4) : 0;
    const float zero = scale_.fraction(0);
    for (const Mark& mark : series_[index].marks) {
        const float left = point_in(area, mark.x, 0).x - group / 2 + pitch * static_cast<float>(index);
        const ImVec2 min(std::round(left), std::round(point_in(area, 0, mark.second).y));
        const ImVec2 max(std::max(min.x + 1, std::round(left + pitch) - (pitch > 3 ? theme.hairline : 0)),
                         std::round(point_in(area, 0, mark.first).y));
        if (mark.first == mark.second) continue;
        // The least of values still differs from none.
        ImGui::GetWindowDrawList()->AddRectFilled(
            {min.x, std::min(min.y, max.y - 1)}, max, ImGui::GetColorU32(series_[index].color), rounding,
            mark.second > zero ? ImDrawFlags_RoundCornersTop : ImDrawFlags_RoundCornersBottom);
    }
}

void PlotView::draw_readout(const Theme& theme, const Rect& area) {
    const bool is_line = data_.kind == PlotKind::line;
    const double along = std::clamp((ImGui::GetMousePos().x - area.x) / area.width, 0.0F, 1.0F);
    const auto last = static_cast<double>(count_ - 1);
    const double nearest = is_line ? std::round(along * last) : std::min(last, std::floor(along * (last + 1)));
    const auto index = static_cast<std::size_t>(nearest);
    const float x = point_in(area, position(nearest), 0).x;
    const float width = is_line ? theme.hairline : std::max(1.0F, area.width / static_cast<float>(count_));
    basic::fill({std::round(x - width / 2), area.y, width, area.height}, is_line ? theme.border : theme.well);

    const bool is_new = std::exchange(read_at_, index) != index;
    std::string text = is_new ? label_at(index).text() : "";
    for (std::size_t i = 0; i < series_.size(); ++i) {
        const PlotSeries& series = data_.series[i];
        if (index >= series.values.size() || std::isnan(series.values[index])) continue;
        const double value = series.values[index];
        if (is_line) {
            ImGui::GetWindowDrawList()->AddCircleFilled(point_in(area, position(nearest), scale_.fraction(value)),
                                                        theme.em / 5, ImGui::GetColorU32(series_[i].color));
        }
        if (!is_new) continue;
        const std::string name = single_line(series.name).text();
        text += "\n" + name + (name.empty() ? "" : ": ");
        text += data_.kind == PlotKind::histogram ? number_text(value) : with_unit(value);
    }
    if (is_new) readout_.set(theme, text, small_text(theme));
    show_tooltip(theme, readout_);
}

}  // namespace ima2ui::tools
