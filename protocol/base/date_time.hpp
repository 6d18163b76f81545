#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/value.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace ima2ui::detail {

/// A date, a time of day or both, as ISO 8601 writes them, with the offset that came with them.
struct DateTime {
    enum class Milliseconds : std::uint8_t { unless_zero, always };

    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int millisecond = 0;
    std::optional<int> offset_minutes{};
    bool has_date = false;
    bool has_time = false;
    bool has_seconds = false;

    /// Nothing for text of another form, and for a date or time that does not exist.
    static std::optional<DateTime> parse(std::string_view text);
    /// Such a text, or milliseconds since 1970 as a number or in digits. Fewer than 12 digits could as well be seconds
    /// or a year, and give nothing.
    static std::optional<DateTime> read(const Value& value);
    static DateTime from_unix_time(double seconds);

    /// A missing offset counts as UTC.
    double unix_time() const;
    /// 0 is Sunday.
    int weekday() const;
    /// The parts that it has.
    std::string text(Milliseconds milliseconds = Milliseconds::unless_zero) const;
};

/// What to report of a value that `DateTime::read` gives nothing for. An empty one is no problem.
std::optional<Error> date_problem(const Value& value, std::string_view name);

int days_in_month(int year, int month);
/// In English. January is 1 and Sunday 0.
std::string_view month_name(int month);
std::string_view weekday_name(int weekday);
std::string zero_padded(int number, std::size_t width);

/// JSON Schema's "date", "time", "date-time" and "uri", or several joined by '|'. Other formats always hold.
bool has_format(std::string_view text, std::string_view formats);

}  // namespace ima2ui::detail
