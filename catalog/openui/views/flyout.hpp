#pragma once

// What drops down from a field: a popup, and a list or a calendar in one.

#include "catalog/openui/views/common.hpp"
#include "catalog/views/calendar.hpp"
#include "catalog/views/data/row_cache.hpp"

namespace ima2ui::openui {

/// A popup below a field, or above it where there is more room. Escape or a click elsewhere closes it.
class Flyout {
public:
    /// Call these under one ImGui id.
    void open();
    /// If it is open, calls `content(rectangle)`, which is true to close it.
    template <typename Content>
    void draw(const Theme& theme, const Rect& field, ImVec2 size, const Content& content) {
        if (is_open_ && begin(theme, field, size)) end(content(moved(content_, field.min())));
    }

    bool is_open() const { return is_open_; }
    /// Relative to the field.
    const Rect& content() const { return content_; }

private:
    bool begin(const Theme& theme, const Rect& field, ImVec2 size);
    void end(bool closes);

    bool is_open_ = false;
    Rect content_;
};

struct Option {
    Value value{};
    Value label{};
};

/// One choice from a list of any length.
class OptionFlyout {
public:
    /// `chosen` is marked, and is where the keyboard starts. It may be past the end.
    void open(const Theme& theme, std::span<const Option> options, std::size_t chosen);
    /// Gives the option that the user picked.
    std::optional<std::size_t> draw(const Theme& theme, const Rect& field, std::span<const Option> options);

    bool is_open() const { return flyout_.is_open(); }
    /// For when the options or the theme have changed.
    void forget() { labels_.invalidate(); }
    /// Relative to the field.
    Rect rect_of(std::size_t option) const;

private:
    Flyout flyout_;
    RowCache<Line> labels_;
    std::size_t chosen_ = 0;
    float row_height_ = 1;
    float width_ = 0;
    float scroll_ = 0;
};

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
