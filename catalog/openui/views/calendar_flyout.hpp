#pragma once

#include "catalog/openui/views/common.hpp"
#include "catalog/views/calendar.hpp"
#include "catalog/views/data/flyout.hpp"

namespace ima2ui::openui {

class CalendarFlyout {
public:
    /// Its `chosen` days are the caller's to set.
    Calendar calendar;

    /// At the month of the chosen day, or at that of `now`.
    void open(double now);
    /// Gives the day that the user picked. With `closes`, picking one closes the flyout.
    std::optional<Day> draw(const Theme& theme, const Rect& field, bool closes = true);

    bool is_open() const { return flyout_.is_open(); }
    /// Relative to the field.
    Rect rect_of(std::size_t day) const;

private:
    Flyout flyout_;
};

/// From ISO 8601, with or without a time, and to YYYY-MM-DD.
std::optional<Day> parse_day(const Value& text);
Value iso_text(const Day& day);

}  // namespace ima2ui::openui
