#include "catalog/openui/views/calendar_flyout.hpp"

namespace ima2ui::openui {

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
