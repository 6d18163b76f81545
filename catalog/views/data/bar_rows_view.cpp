#include "catalog/views/data/bar_rows_view.hpp"

#include <algorithm>

#include "catalog/views/data/values.hpp"

namespace ima2ui::views {

void BarRowsView::set(const Theme& theme, PlotData data, Amounts amounts) {
    data_ = std::move(data);
    count_ = 0;
    for (const PlotSeries& series : data_.series) count_ = std::max(count_, series.values.size());
    extent_ = extent_of_bars(data_.series, data_.is_stacked);
    thresholds_.set(theme, data_.thresholds);
    thresholds_.add_to(extent_);
    const bool has_legend = data_.always_has_legend || data_.series.size() > 1;
    axes_.set(theme, GridLines::x, data_.x_title, data_.y_title,
              has_legend ? keys_of(theme, data_.series) : std::vector<Key>());
    std::vector<Tick> ticks;
    ticks.reserve(count_);
    for (std::size_t i = 0; i < count_; ++i)
        ticks.push_back({1 - (static_cast<float>(i) + 0.5F) / static_cast<float>(count_), data_.labels[i]});
    axes_.set_y_ticks(theme, ticks);

    amounts_.resize(amounts == Amounts::beside_bars && data_.series.size() == 1 ? count_ : 0);
    amounts_width_ = 0;
    for (std::size_t i = 0; i < amounts_.size(); ++i) {
        const double value = data_.series[0].at(i);
        amounts_[i].set(theme, std::isnan(value) ? "" : amount_text(value) + data_.unit_suffix(), small_text(theme));
        amounts_width_ = std::max(amounts_width_, amounts_[i].width() + theme.gap);
    }
    title_.set(theme, data_.title, label_style(theme));
    unit_.set(theme, amounts_.empty() ? data_.unit : "", small_text(theme));
    top_ = title_.empty() && unit_.empty() ? 0 : title_.height() + theme.label_gap;
    readout_.forget();
}

float BarRowsView::bars_in_row() const {
    return data_.is_stacked ? 1 : static_cast<float>(std::max<std::size_t>(1, data_.series.size()));
}

float BarRowsView::x_of(const Rect& area, double value) const {
    return std::round(area.x + scale_.fraction(value) * area.width);
}

Heights BarRowsView::heights(const Theme& theme, float width) {
    const float row = ems(theme, std::max(1.6F, 0.7F + 0.6F * bars_in_row()));
    return {top_ + axes_.lay_out(theme, width) + row * static_cast<float>(std::max<std::size_t>(count_, 2))};
}

void BarRowsView::arrange(const Theme& theme, ImVec2 size) {
    area_ = axes_.area_in(theme, {0, top_, size.x - std::min(amounts_width_, size.x / 3), size.y - top_});
    const int wanted = static_cast<int>(std::clamp(area_.width / (3.2F * theme.em), 2.0F, 8.0F));
    scale_ = Scale(extent_, data_.min, data_.max,
                   data_.min || data_.max ? wanted : intervals_for(data_.series, extent_, wanted));
    axes_.set_x_ticks(theme, ticks_of(scale_));
}

Rect BarRowsView::rect_of(std::size_t row) const {
    if (row >= count_) return {};
    const float pitch = area_.height / static_cast<float>(count_);
    return {area_.x, area_.y + std::round(pitch * static_cast<float>(row)), area_.width, std::floor(pitch)};
}

std::optional<std::size_t> BarRowsView::draw(const Theme& theme, const Rect& box, PlotInput input) {
    const Rect area = moved(area_, box.min());
    draw_pair(theme, {box.x, box.y, box.width, title_.height()}, title_, theme.text, unit_);
    axes_.draw(theme, {box.x, box.y + top_, box.width - std::min(amounts_width_, box.width / 3), box.height - top_},
               6 * theme.em);
    if (count_ == 0) return std::nullopt;
    const auto row_at = [&](float y) {
        return std::min(count_ - 1, static_cast<std::size_t>(std::max(0.0F, y - area.y) / area.height *
                                                             static_cast<float>(count_)));
    };
    Readout::Pick pick;
    if (input == PlotInput::picking) pick = readout_.pick(area, count_, Axis::vertical);
    if (input == PlotInput::mouse_and_keys) pick.position = readout_.step_by_keys(area, count_);
    if (!pick.position && is_pointed_at(area)) pick.position = row_at(ImGui::GetMousePos().y);

    fill({x_of(area, 0), area.y, theme.hairline, area.height}, theme.border);
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t i = row_at(list.GetClipRectMin().y); i <= row_at(list.GetClipRectMax().y) && has_room_to_draw();
         ++i) {
        const Rect row = moved(rect_of(i), box.min());
        if (pick.position == i) fill(row, theme.well);
        draw_bars(theme, row, i);
        if (!amounts_.empty())
            amounts_[i].draw(theme, {row.max().x, row.y, box.max().x - row.max().x, row.height}, theme.text, 1);
    }
    thresholds_.draw(theme, area, scale_, Axis::horizontal);
    if (!pick.position) return std::nullopt;
    readout_.show(theme, *pick.position, [&] {
        std::vector<Key> keys = keys_of(theme, data_.series, pick.position);
        for (Key& key : keys) key.amount = key.amount.text() + data_.unit_suffix();
        return std::pair(data_.labels[*pick.position], std::move(keys));
    });
    return pick.is_pressed ? pick.position : std::nullopt;
}

void BarRowsView::draw_bars(const Theme& theme, const Rect& row, std::size_t index) const {
    const float pitch = std::floor(std::min((row.height - 0.6F * theme.em) / bars_in_row(), 1.3F * theme.em));
    const float top = std::round(row.center().y - pitch * bars_in_row() / 2);
    Extent whole{0, 0};
    for (const PlotSeries& series : data_.series) whole.stack(series.at(index));
    Extent stack{0, 0};
    for (std::size_t i = 0; i < data_.series.size(); ++i) {
        const double value = data_.series[i].at(index);
        if (std::isnan(value) || value == 0) continue;
        if (!data_.is_stacked) stack = {0, 0};
        const float from = x_of(row, value > 0 ? stack.high : stack.low);
        const double end = stack.stack(value);
        const bool is_outermost = !data_.is_stacked || end == whole.high || end == whole.low;
        const float y = top + (data_.is_stacked ? 0 : pitch * static_cast<float>(i));
        const float left = std::min(from, x_of(row, end));
        const ImU32 color =
            bar_color(theme, data_.series[i], index, data_.series[i].color.value_or(series_color(theme, i)));
        ImGui::GetWindowDrawList()->AddRectFilled(
            {left, y}, {std::max({from, x_of(row, end), left + 1}), y + pitch - theme.hairline},
            ImGui::GetColorU32(color), is_outermost ? theme.control_rounding / 2 : 0,
            value > 0 ? ImDrawFlags_RoundCornersRight : ImDrawFlags_RoundCornersLeft);
    }
}

}  // namespace ima2ui::views
