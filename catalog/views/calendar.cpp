#include "catalog/views/calendar.hpp"

#include <algorithm>
#include <cmath>

#include "catalog/views/paint.hpp"
#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::views {
namespace {

/// The title, the weekdays, and the six weeks that any month fits in.
constexpr int calendar_lines = 8;
constexpr int first_part = 100;

Rect cell(const Rect& rect, int column, int line, int columns = 1) {
    const auto edge = [&](int at) { return rect.x + std::round(rect.width * static_cast<float>(at) / 7); };
    const float height = rect.height / calendar_lines;
    return {edge(column), rect.y + height * static_cast<float>(line), edge(column + columns) - edge(column), height};
}

void draw_title(Calendar& calendar, const Theme& theme, const Rect& rect) {
    const Words& words = *theme.words;
    draw_centered(fill_in(words.month_and_year, {words.months[calendar.page % 12], std::to_string(calendar.page / 12)}),
                  cell(rect, 2, 0, 3), theme.text);
    const detail::WithItemTrait repeating(detail::ItemTrait::repeats_while_held);
    for (const auto& [column, months] : {std::pair(0, -12), {1, -1}, {5, 1}, {6, 12}}) {
        const int target = std::max(Calendar::page_of(calendar.earliest),
                                    std::min(calendar.page + months, Calendar::page_of(calendar.latest)));
        const Rect button = cell(rect, column, 0);
        const Press state = press(first_part + 40 + column, button);
        const bool can_turn = target != calendar.page;
        if (can_turn) paint_hover(theme, button, state);
        const ImU32 color = can_turn ? theme.muted : theme.border;
        const float apart = std::abs(months) > 1 ? ems(theme, 0.14F) : 0;
        const ImGuiDir direction = months < 0 ? ImGuiDir_Left : ImGuiDir_Right;
        paint_chevron(theme, {button.center().x - apart, button.center().y}, direction, color);
        if (apart > 0) paint_chevron(theme, {button.center().x + apart, button.center().y}, direction, color);
        if (state.pressed) calendar.page = target;
    }
}

}  // namespace

std::string day_text(const Day& day, const Words& words) {
    return fill_in(words.day_month_and_year,
                   {std::to_string(day.day), words.months[day.month - 1], std::to_string(day.year)});
}

void draw_centered(std::string_view text, const Rect& rect, ImU32 color) {
    const char* end = text.data() + text.size();
    const ImVec2 size = ImGui::CalcTextSize(text.data(), end);
    const ImVec2 corner(std::round(rect.center().x - size.x / 2), std::round(rect.center().y - size.y / 2));
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(color), text.data(), end);
}

float Calendar::height(const Theme& theme) { return calendar_lines * ems(theme, 1.6F); }

/// Weeks start on Monday, as in ISO 8601.
Rect Calendar::cell_of(int day, const Rect& rect) const {
    const detail::DateTime first{.year = page / 12, .month = page % 12 + 1};
    const int position = (first.weekday() + 6) % 7 + day - 1;
    return cell(rect, position % 7, 2 + position / 7);
}

std::optional<Day> Calendar::draw(const Theme& theme, const Rect& rect) {
    draw_title(*this, theme, rect);
    for (int column = 0; column < 7; ++column) {
        draw_centered(theme.words->weekdays[column], cell(rect, column, 1), theme.muted);
    }
    std::optional<Day> picked;
    for (Day day{page / 12, page % 12 + 1, 1}; day.day <= detail::days_in_month(day.year, day.month); ++day.day) {
        const Rect box = cell_of(day.day, rect);
        const bool is_allowed = earliest <= day && day <= latest;
        const Press state = is_allowed ? press(first_part + day.day, box) : Press();
        if (state.pressed) picked = day;
        ImU32 ink = is_allowed ? theme.text : with_alpha(theme.text, 0.25F);
        if (chosen && chosen < day && day < chosen_until) fill(box, with_alpha(theme.accent, 0.18F));
        if (day == chosen || day == chosen_until) {
            fill(box, accent_color(theme, state), theme.control_rounding);
            ink = theme.on_accent;
        } else {
            paint_hover(theme, box, state);
            if (day == today) outline(box, theme.accent, theme.control_rounding, theme.hairline);
        }
        draw_centered(std::to_string(day.day), box, ink);
    }
    return picked;
}

}  // namespace ima2ui::views
