#include "catalog/basic/date_format.hpp"

#include <algorithm>
#include <array>

#include "protocol/base/characters.hpp"

namespace ima2ui::basic {
namespace {

using detail::DateTime;
using detail::zero_padded;

/// Up to three letters abbreviate a name, four spell it out, five give its initial and six two letters.
std::string name_field(std::string_view name, std::size_t count) {
    constexpr std::array<std::size_t, 7> lengths{3, 3, 3, 3, std::string_view::npos, 1, 2};
    return std::string(name.substr(0, lengths.at(std::min(count, lengths.size() - 1))));
}

std::string offset_field(int offset, char letter, std::size_t count) {
    const std::string sign = offset < 0 ? "-" : "+";
    const int hours = std::abs(offset) / 60;
    const int minutes = std::abs(offset) % 60;
    if (letter == 'z' || letter == 'O') {
        if (offset == 0) return letter == 'z' ? "UTC" : "GMT";
        return "GMT" + sign + std::to_string(hours) + (minutes != 0 ? ":" + zero_padded(minutes, 2) : "");
    }
    if (offset == 0 && (letter == 'X' || (letter == 'Z' && count == 5))) return "Z";
    if (letter != 'Z' && count == 1 && minutes == 0) return sign + zero_padded(hours, 2);
    const bool has_colon = count == 5 || (letter != 'Z' && count == 3);
    return sign + zero_padded(hours, 2) + (has_colon ? ":" : "") + zero_padded(minutes, 2);
}

std::string field(const DateTime& moment, char letter, std::size_t count) {
    switch (letter) {
        case 'y':
        case 'Y': return zero_padded(count == 2 ? moment.year % 100 : moment.year, count);
        case 'Q': return (count > 2 ? "Q" : "") + zero_padded((moment.month + 2) / 3, count == 2 ? 2 : 1);
        case 'M':
        case 'L':
            return count <= 2 ? zero_padded(moment.month, count) : name_field(detail::month_name(moment.month), count);
        case 'd': return zero_padded(moment.day, count);
        case 'E': return name_field(detail::weekday_name(moment.weekday()), count);
        case 'a': return moment.hour < 12 ? "AM" : "PM";
        case 'h': return zero_padded((moment.hour + 11) % 12 + 1, count);
        case 'H': return zero_padded(moment.hour, count);
        case 'K': return zero_padded(moment.hour % 12, count);
        case 'k': return zero_padded((moment.hour + 23) % 24 + 1, count);
        case 'm': return zero_padded(moment.minute, count);
        case 's': return zero_padded(moment.second, count);
        case 'S': return (zero_padded(moment.millisecond, 3) + std::string(count, '0')).substr(0, count);
        case 'O':
        case 'x':
        case 'X':
        case 'z':
        case 'Z': return offset_field(moment.offset_minutes.value_or(0), letter, count);
        default: return std::string(count, letter);
    }
}

}  // namespace

std::string format_date(const DateTime& moment, std::string_view pattern) {
    if (pattern == "ISO") return DateTime::from_unix_time(moment.unix_time()).text(DateTime::Milliseconds::always);
    std::string text;
    bool is_quoted = false;
    while (!pattern.empty()) {
        const char c = pattern[0];
        std::size_t count = 1;
        if (pattern.starts_with("''")) {
            text += c;
            count = 2;
        } else if (c == '\'') {
            is_quoted = !is_quoted;
        } else if (is_quoted || !detail::is_letter(c)) {
            text += c;
        } else {
            count = std::min(pattern.find_first_not_of(c), pattern.size());
            text += field(moment, c, count);
        }
        pattern.remove_prefix(count);
    }
    return text;
}

}  // namespace ima2ui::basic
