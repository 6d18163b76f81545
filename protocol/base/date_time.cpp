#include "protocol/base/date_time.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/web_address.hpp"

namespace ima2ui::detail {
namespace {

namespace chrono = std::chrono;

chrono::year_month_day calendar_date(int year, int month, int day) {
    return {chrono::year(year), chrono::month(static_cast<unsigned>(month)), chrono::day(static_cast<unsigned>(day))};
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) {}

    bool at_end() const { return rest_.empty(); }
    bool take(std::string_view any_of) {
        if (at_end() || any_of.find(rest_[0]) == std::string_view::npos) return false;
        rest_.remove_prefix(1);
        return true;
    }
    bool take_number(std::size_t digits, int& number, int largest) {
        if (rest_.size() < digits || !std::ranges::all_of(rest_.substr(0, digits), is_digit)) return false;
        number = 0;
        for (const char c : rest_.substr(0, digits)) number = number * 10 + (c - '0');
        rest_.remove_prefix(digits);
        return number <= largest;
    }

private:
    std::string_view rest_;
};

bool scan_date(Scanner& in, DateTime& out) {
    if (!in.take_number(4, out.year, 9999) || !in.take("-") || !in.take_number(2, out.month, 12)) return false;
    if (!in.at_end() && !(in.take("-") && in.take_number(2, out.day, 31))) return false;
    out.has_date = true;
    return calendar_date(out.year, out.month, out.day).ok();
}

bool scan_offset(Scanner& in, DateTime& out) {
    if (in.take("Zz")) out.offset_minutes = 0;
    if (in.at_end() || out.offset_minutes) return true;
    const bool behind = in.take("-");
    int hours = 0;
    int minutes = 0;
    if (!(behind || in.take("+")) || !in.take_number(2, hours, 23)) return false;
    if ((in.take(":") || !in.at_end()) && !in.take_number(2, minutes, 59)) return false;
    out.offset_minutes = (behind ? -1 : 1) * (hours * 60 + minutes);
    return true;
}

bool scan_time(Scanner& in, DateTime& out) {
    if (!in.take_number(2, out.hour, 23) || !in.take(":") || !in.take_number(2, out.minute, 59)) return false;
    out.has_time = true;
    out.has_seconds = in.take(":");
    if (out.has_seconds && !in.take_number(2, out.second, 59)) return false;
    if (out.has_seconds && in.take(".,")) {
        for (int digit = 0, worth = 100; in.take_number(1, digit, 9); worth /= 10) out.millisecond += digit * worth;
    }
    return scan_offset(in, out);
}

}  // namespace

std::optional<DateTime> DateTime::parse(std::string_view text) {
    text = trimmed(text);
    Scanner in(text);
    DateTime result;
    const bool time_only = text.size() > 2 && text[2] == ':';
    if (!time_only && !scan_date(in, result)) return std::nullopt;
    if ((time_only || in.take("Tt ")) && !scan_time(in, result)) return std::nullopt;
    return in.at_end() ? std::optional(result) : std::nullopt;
}

std::optional<DateTime> DateTime::read(const Value& value) {
    constexpr double least_of_12_digits = 1e11;
    constexpr double start_of_year_0 = -62'167'219'200'000;
    constexpr double start_of_year_10000 = 253'402'300'800'000;
    const std::optional<double> number = to_number(value);
    if (!number) return parse(value.string());
    const double milliseconds = std::floor(*number);
    if (std::abs(*number) < least_of_12_digits || milliseconds < start_of_year_0 || milliseconds >= start_of_year_10000)
        return std::nullopt;
    return from_unix_time(milliseconds / 1000);
}

std::optional<Error> date_problem(const Value& value, std::string_view name) {
    if (value.is_nothing() || (value.is_string() && trimmed(value.string()).empty()) || DateTime::read(value))
        return std::nullopt;
    // Without the value, so that a column of them is one problem.
    return Error{Code::data_error, quote(name) + " is " + describe(value) +
                                       " that cannot be read as a date. Use ISO 8601, as in 2026-01-31T09:30:00Z, or "
                                       "milliseconds since 1970."};
}

DateTime DateTime::from_unix_time(double seconds) {
    const chrono::sys_time<chrono::milliseconds> instant(chrono::milliseconds(std::llround(seconds * 1000)));
    const auto midnight = chrono::floor<chrono::days>(instant);
    const chrono::year_month_day date(midnight);
    const chrono::hh_mm_ss time(instant - midnight);
    return {.year = static_cast<int>(date.year()),
            .month = static_cast<int>(static_cast<unsigned>(date.month())),
            .day = static_cast<int>(static_cast<unsigned>(date.day())),
            .hour = static_cast<int>(time.hours().count()),
            .minute = static_cast<int>(time.minutes().count()),
            .second = static_cast<int>(time.seconds().count()),
            .millisecond = static_cast<int>(time.subseconds().count()),
            .offset_minutes = 0,
            .has_date = true,
            .has_time = true,
            .has_seconds = true};
}

double DateTime::unix_time() const {
    const auto days = static_cast<double>(chrono::sys_days(calendar_date(year, month, day)).time_since_epoch().count());
    return ((days * 24 + hour) * 60 + minute - offset_minutes.value_or(0)) * 60 + second + millisecond / 1000.0;
}

int DateTime::weekday() const {
    return static_cast<int>(chrono::weekday(calendar_date(year, month, day)).c_encoding());
}

std::string DateTime::text(Milliseconds milliseconds) const {
    std::string out;
    if (has_date) out = zero_padded(year, 4) + "-" + zero_padded(month, 2) + "-" + zero_padded(day, 2);
    if (!has_time) return out;
    out += (has_date ? "T" : "") + zero_padded(hour, 2) + ":" + zero_padded(minute, 2);
    if (has_seconds) out += ":" + zero_padded(second, 2);
    if (has_seconds && (millisecond != 0 || milliseconds == Milliseconds::always))
        out += "." + zero_padded(millisecond, 3);
    if (!offset_minutes) return out;
    const int offset = std::abs(*offset_minutes);
    if (offset == 0) return out + "Z";
    return out + (*offset_minutes < 0 ? "-" : "+") + zero_padded(offset / 60, 2) + ":" + zero_padded(offset % 60, 2);
}

int days_in_month(int year, int month) {
    const auto first = calendar_date(year, month, 1);
    return static_cast<int>(static_cast<unsigned>((first.year() / first.month() / chrono::last).day()));
}

std::string_view month_name(int month) {
    constexpr std::array<std::string_view, 12> names{"January",   "February", "March",    "April",
                                                     "May",       "June",     "July",     "August",
                                                     "September", "October",  "November", "December"};
    return names.at(static_cast<std::size_t>(month - 1));
}

std::string_view weekday_name(int weekday) {
    constexpr std::array<std::string_view, 7> names{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                    "Thursday", "Friday", "Saturday"};
    return names.at(static_cast<std::size_t>(weekday));
}

std::string zero_padded(int number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), '0') + digits;
}

bool has_format(std::string_view text, std::string_view formats) {
    if (const auto bar = formats.find('|'); bar != std::string_view::npos) {
        return has_format(text, formats.substr(0, bar)) || has_format(text, formats.substr(bar + 1));
    }
    if (formats == "uri") return !uri_scheme(text).empty() && std::ranges::none_of(text, is_space);
    if (formats != "date" && formats != "time" && formats != "date-time") return true;
    const auto parsed = DateTime::parse(text);
    return parsed && parsed->has_date == (formats != "time") && parsed->has_time == (formats != "date");
}

}  // namespace ima2ui::detail
