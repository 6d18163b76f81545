#include "catalog/openui/views/flyout.hpp"

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::openui {
namespace {

constexpr const char* popup_name = "flyout";

}  // namespace

void Flyout::open() {
    ImGui::OpenPopup(popup_name);
    is_open_ = true;
}

bool Flyout::begin(const Theme& theme, const Rect& field, ImVec2 size) {
    const ImGuiViewport& screen = current_viewport();
    const float margin = theme.label_gap;
    const float above = field.y - screen.Pos.y - 2 * margin;
    const float below = screen.Pos.y + screen.Size.y - field.max().y - 2 * margin;
    Rect panel{0, 0, std::min(size.x + 2 * margin, screen.Size.x), std::min(size.y + 2 * margin, screen.Size.y)};
    panel.x = std::max(screen.Pos.x, std::min(field.x, screen.Pos.x + screen.Size.x - panel.width));
    panel.y = panel.height > below && above > below ? field.y - margin - panel.height : field.max().y + margin;
    panel.y = std::max(screen.Pos.y, std::min(panel.y, screen.Pos.y + screen.Size.y - panel.height));
    content_ = moved(inset(panel, margin, margin), {-field.x, -field.y});

    ImGui::SetNextWindowPos(panel.min());
    ImGui::SetNextWindowSize({panel.width, panel.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, margin});
    is_open_ = ImGui::BeginPopup(popup_name, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return is_open_;
}

void Flyout::end(bool closes) {
    // Taking these keys keeps them from a dialog around the field.
    for (const ImGuiKey key : {ImGuiKey_Escape, ImGuiKey_GamepadFaceRight}) closes = detail::shortcut(key) || closes;
    if (closes) ImGui::CloseCurrentPopup();
    is_open_ = !closes;
    ImGui::EndPopup();
}

void OptionFlyout::open(const Theme& theme, std::span<const Option> options, std::size_t chosen) {
    constexpr std::size_t sampled = 64;
    flyout_.open();
    labels_.invalidate();
    chosen_ = chosen;
    width_ = 0;
    Line label;
    for (const Option& option : options.first(std::min(options.size(), sampled))) {
        label.set(theme, option.label);
        width_ = std::max(width_, std::min(label.width(), ems(theme, 20)) + ems(theme, 3));
    }
}

std::optional<std::size_t> OptionFlyout::draw(const Theme& theme, const Rect& field, std::span<const Option> options) {
    // Half a row shows that there are more.
    const float rows = std::clamp(static_cast<float>(options.size()), 1.0F, 8.5F);
    row_height_ = theme.control_height;
    const ImVec2 size(std::max(width_, field.width - 2 * theme.label_gap), std::floor(rows * row_height_));
    std::optional<std::size_t> picked;
    const auto draw_row = [&](std::size_t index) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        Rect row{corner.x, corner.y, ImGui::GetContentRegionAvail().x, row_height_};
        const Press state = press(static_cast<int>(index), row);
        if (index == chosen_) ImGui::SetItemDefaultFocus();
        if (state.pressed) picked = index;
        ImGui::Dummy({0, row_height_});
        paint_row(theme, row, index == chosen_, state, theme.control_rounding);
        Line& label = labels_.at(index, [&](Line& fresh) { fresh.set(theme, options[index].label); });
        label.draw(theme, inset(row, std::max(0.0F, theme.control_padding - theme.label_gap)), theme.text);
    };
    flyout_.draw(theme, field, size, [&](const Rect& rect) {
        labels_.make_room(rect.height, row_height_);
        scroll_ = ImGui::GetScrollY();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(options.size()), row_height_);
        if (ImGui::IsWindowAppearing() && chosen_ < options.size())
            detail::include_row(clipper, static_cast<int>(chosen_));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(static_cast<std::size_t>(i));
        }
        ImGui::PopStyleVar();
        return picked.has_value();
    });
    return picked;
}

Rect OptionFlyout::rect_of(std::size_t option) const {
    const Rect& list = flyout_.content();
    const Rect row{list.x, list.y + static_cast<float>(option) * row_height_ - scroll_, list.width, row_height_};
    return row.center().y > list.y && row.center().y < list.max().y ? row : Rect();
}

void CalendarFlyout::open(double now) {
    flyout_.open();
    calendar.today = day_of(detail::DateTime::from_unix_time(now));
    calendar.page = Calendar::page_of(calendar.chosen.value_or(calendar.today));
}

std::optional<Day> CalendarFlyout::draw(const Theme& theme, const Rect& field, bool closes) {
    std::optional<Day> picked;
    flyout_.draw(theme, field, {7 * ems(theme, 1.85F), Calendar::height(theme)}, [&](const Rect& rect) {
        picked = calendar.draw(theme, rect);
        return picked && closes;
    });
    return picked;
}

Rect CalendarFlyout::rect_of(std::size_t day) const {
    return calendar.cell_of(static_cast<int>(std::clamp<std::size_t>(day, 1, 31)), flyout_.content());
}

std::optional<Day> parse_day(const Value& text) {
    const auto moment = detail::DateTime::read(text);
    return moment && moment->has_date ? std::optional(day_of(*moment)) : std::nullopt;
}

Value iso_text(const Day& day) {
    return detail::DateTime{.year = day.year, .month = day.month, .day = day.day, .has_date = true}.text();
}

}  // namespace ima2ui::openui
