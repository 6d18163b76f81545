#include "catalog/views/data/keys.hpp"

#include <array>

#include "catalog/views/flow.hpp"
#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::views {
namespace {

float swatch_room(const Theme& theme) { return ems(theme, 0.85F); }

void take_swatch(const Theme& theme, Rect& rect, ImU32 color) {
    if (color == 0) return;
    const float side = 2 * std::round(theme.em / 4);
    const Rect room = take_left(rect, swatch_room(theme));
    fill({room.x, std::round(room.center().y - side / 2), side, side}, color, theme.control_rounding);
}

}  // namespace

ImU32 series_color(const Theme& theme, std::size_t index) {
    constexpr std::array others{
        IM_COL32(245, 158, 66, 255),  IM_COL32(62, 201, 167, 255), IM_COL32(232, 106, 168, 255),
        IM_COL32(167, 139, 250, 255), IM_COL32(190, 205, 80, 255), IM_COL32(148, 163, 184, 255),
        IM_COL32(86, 196, 240, 255),  IM_COL32(240, 104, 92, 255), IM_COL32(196, 160, 120, 255)};
    if (index == 0) return theme.plot_bar;
    if (index <= theme.series.size() && theme.series[index - 1] != 0) return theme.series[index - 1];
    const ImU32 color = others[(index - 1) % others.size()];
    if (index > others.size()) return mix(color, theme.background, 0.45F);
    return is_dark(theme) ? color : mix(color, IM_COL32_BLACK, 0.15F);
}

void Legend::set(const Theme& theme, std::span<const Key> keys) {
    entries_.resize(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        entries_[i].name.set(theme, keys[i].name, small_text(theme));
        entries_[i].color = keys[i].color;
    }
}

float Legend::lay_out(const Theme& theme, float width) {
    Flow flow(width, theme.label_gap);
    for (Entry& entry : entries_) {
        const float own = swatch_room(theme) + entry.name.width() + theme.gap;
        if (!entry.name.empty()) entry.rect = flow.add(std::min(width, own), entry.name.height());
    }
    return flow.height();
}

void Legend::draw(const Theme& theme, ImVec2 corner) {
    for (Entry& entry : entries_) {
        if (entry.name.empty()) continue;
        Rect rect = moved(entry.rect, corner);
        take_swatch(theme, rect, entry.color);
        entry.name.draw(theme, rect, theme.muted);
    }
}

void KeyList::set(const Theme& theme, std::span<const Key> keys) {
    rows_.resize(keys.size());
    row_height_ = std::round(theme.em * (theme.small_text + 0.45F));
    share_width_ = width_ = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        Row& row = rows_[i];
        row.name.set(theme, keys[i].name, small_text(theme));
        row.amount.set(theme, keys[i].amount, label_style(theme));
        row.share.set(theme, keys[i].share, small_text(theme));
        row.color = keys[i].color;
        if (!row.share.empty()) share_width_ = std::max(share_width_, row.share.width() + theme.gap);
        const float name = row.name.empty() ? 0 : std::min(row.name.width(), 16 * theme.em) + theme.em;
        width_ = std::max(width_, std::ceil((row.color != 0 ? swatch_room(theme) : 0) + name + row.amount.width()));
    }
    width_ += share_width_;
}

std::optional<std::size_t> KeyList::pointed(const Rect& rect) const {
    if (rows_.empty() || !is_pointed_at({rect.x, rect.y, rect.width, size().y})) return std::nullopt;
    return std::min(rows_.size() - 1, static_cast<std::size_t>((ImGui::GetMousePos().y - rect.y) / row_height_));
}

void KeyList::draw(const Theme& theme, const Rect& rect, std::optional<std::size_t> marked) {
    Rect rest = rect;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        Rect line = take_top(rest, row_height_);
        if (marked == i) fill(inset(line, -theme.label_gap), theme.well, theme.control_rounding);
        take_swatch(theme, line, row.color);
        row.share.draw(theme, take_right(line, share_width_), theme.muted, 1);
        row.amount.draw(theme, take_right(line, std::min(row.amount.width(), line.width), theme.gap), theme.text, 1);
        row.name.draw(theme, line, marked == i ? theme.text : theme.muted);
    }
}

std::optional<std::size_t> Readout::step_by_keys(const Rect& rect, std::size_t count) {
    if (count == 0) return std::nullopt;
    const auto last = static_cast<double>(count - 1);
    const bool is_held = slide(0, rect, 0, 1 / std::max(1.0, last), stepped_).held;
    if (!is_held || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return std::nullopt;
    return static_cast<std::size_t>(std::round(stepped_ * last));
}

Readout::Pick Readout::pick(const Rect& rect, std::size_t count, Axis axis) {
    if (count == 0) return {};
    const Steering input = steer(0, rect, Zooming::off);
    const auto last = static_cast<double>(count - 1);
    stepped_ =
        std::clamp(stepped_ + (axis == Axis::horizontal ? input.step.x : input.step.y) / std::max(1.0, last), 0.0, 1.0);
    if (input.press.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!input.is_entered) return {.is_pressed = input.press.pressed};
    return {static_cast<std::size_t>(std::round(stepped_ * last)), input.activates};
}

void Readout::draw(const Theme& theme) {
    if (!detail::begin_tooltip()) return;
    const float width = std::max(keys_.size().x, std::min(title_.width(), ems(theme, 20)));
    const float above = title_.empty() ? 0 : title_.height() + theme.label_gap / 2;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    title_.draw(theme, {corner.x, corner.y, width, title_.height()}, theme.text);
    keys_.draw(theme, {corner.x, corner.y + std::floor(above), width, keys_.size().y});
    ImGui::Dummy({width, above + keys_.size().y});
    ImGui::EndTooltip();
}

}  // namespace ima2ui::views
