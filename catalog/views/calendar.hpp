#pragma once

#include <ima2ui/layout.hpp>
#include <ima2ui/theme.hpp>

#include <compare>
#include <optional>
#include <string_view>

#include "protocol/base/date_time.hpp"

namespace ima2ui::views {

struct Day {
    int year = 1970;
    int month = 1;
    int day = 1;

    auto operator<=>(const Day& other) const = default;
};

inline Day day_of(const detail::DateTime& moment) { return {moment.year, moment.month, moment.day}; }
/// "7 Mar 2026".
std::string day_text(const Day& day, const Words& words);

/// One month as a grid of days, with buttons that turn the page.
struct Calendar {
    /// Months since January of the year 0.
    int page = 0;
    std::optional<Day> chosen;
    /// Makes a range of it.
    std::optional<Day> chosen_until;
    Day today;
    Day earliest{1, 1, 1};
    Day latest{9999, 12, 31};

    static int page_of(const Day& day) { return day.year * 12 + day.month - 1; }
    static float height(const Theme& theme);
    /// Where a day of the shown month is, in a calendar that fills `rect`.
    Rect cell_of(int day, const Rect& rect) const;

    /// Turns `page`, or gives the day that the user picked. Its items are the parts from 100 on.
    std::optional<Day> draw(const Theme& theme, const Rect& rect);
};

/// For our own short words and numbers, which need no TextBlock.
void draw_centered(std::string_view text, const Rect& rect, ImU32 color);

}  // namespace ima2ui::views
