#include "catalog/views/typed_number.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "renderer/text/unicode.hpp"

namespace ima2ui::views {
namespace {

/// What each character is turned into, beside ASCII's digits, signs, point and exponent.
constexpr char group_mark = ',';
constexpr char currency_mark = '$';
constexpr char unknown_mark = '?';

/// One character for all that look alike: keyboards lack the spaces and apostrophes that locales group with.
char32_t usual_form(char32_t code) {
    const auto is_among = [code](std::u32string_view set) { return set.find(code) != std::u32string_view::npos; };
    // The full-width forms, which an IME types.
    if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFF01 + '!';
    if (is_among(U"\t\n\r\u00A0\u2007\u2009\u202F\u3000")) return ' ';
    if (is_among(U"\u2010\u2011\u2012\u2013\u2212\uFE63")) return '-';
    return code == U'\u2019' ? U'\'' : code;
}

bool is_currency_sign(char32_t code) {
    return code == '$' || (code >= 0xA2 && code <= 0xA5) || code == 0xE3F || (code >= 0x20A0 && code <= 0x20CF) ||
           code == 0xFFE0 || code == 0xFFE1 || code == 0xFFE5 || code == 0xFFE6;
}

char mark_of(char32_t code, const NumberSymbols& symbols) {
    if (code >= symbols.zero && code < symbols.zero + 10) return static_cast<char>('0' + (code - symbols.zero));
    if (code == ' ') return ' ';
    if (code == symbols.decimal_separator) return '.';
    if (code == usual_form(symbols.group_separator)) return group_mark;
    // A locale with digits of its own has separators of its own, and those who type ASCII's digits use a point.
    if (code == '.' && symbols.decimal_separator != ',') return '.';
    if (is_currency_sign(code)) return currency_mark;
    return std::u32string_view(U"0123456789+-eE").find(code) != detail::npos ? static_cast<char>(code) : unknown_mark;
}

bool has_valid_groups(std::string_view whole, std::size_t group_size) {
    const std::size_t last = whole.rfind(group_mark);
    if (last == detail::npos) return true;
    if (whole.size() - last != 4 || whole[0] == '0') return false;
    const auto fits = [&](std::size_t size) {
        const std::size_t first = whole.find(group_mark);
        for (std::size_t at = first; at < last; at += size + 1) {
            if (whole.find(group_mark, at + 1) != at + size + 1) return false;
        }
        return first >= 1 && first <= size;
    };
    return fits(3) || fits(group_size);
}

}  // namespace

TypedNumber read_typed_number(std::string_view text, const NumberSymbols& symbols) {
    std::string marks;
    while (!text.empty()) {
        const auto [code, size] = text::first_character(text);
        text.remove_prefix(size);
        if (!text::is_invisible(code)) marks += mark_of(usual_form(code), symbols);
    }
    std::string_view rest = detail::trimmed(marks);
    const auto take = [&](char mark) {
        const bool is_there = rest.starts_with(mark);
        if (is_there) rest = detail::trimmed(rest.substr(1));
        return is_there;
    };
    // Both "-$5" and "$-5" are written.
    bool has_currency = take(currency_mark);
    const bool is_negative = take('-');
    if (!is_negative) take('+');
    has_currency = has_currency || take(currency_mark);
    if (!has_currency && rest.ends_with(currency_mark)) rest = detail::trimmed(rest.substr(0, rest.size() - 1));

    std::string whole(rest.substr(0, rest.find_first_not_of("0123456789, ")));
    const std::string_view tail = rest.substr(whole.size());
    if (usual_form(symbols.group_separator) == ' ') std::ranges::replace(whole, ' ', group_mark);
    if (!has_valid_groups(whole, symbols.group_size) || (whole.empty() && !tail.starts_with('.'))) return {};
    std::erase(whole, group_mark);
    std::string plain = (is_negative ? "-" : "") + whole + std::string(tail);
    Value number = detail::parse_exact_number(plain);
    if (!number.is_defined()) return {};
    // Past 2^53 a double drops digits before the point.
    const bool has_exponent = tail.find_first_of("eE") != detail::npos;
    const bool has_fraction = tail.find_first_of("123456789") != detail::npos;
    const bool is_rounded =
        whole.size() > 15 && !has_exponent && (has_fraction || detail::is_rounded_integer(whole, number));
    return {is_rounded ? Value() : std::move(number), std::move(plain)};
}

bool is_start_of_number(std::string_view text, const NumberSymbols& symbols) {
    return std::ranges::any_of(std::initializer_list<const char*>{"0", "00", "000"}, [&](const char* digits) {
        return !read_typed_number(std::string(text) + digits, symbols).plain.empty();
    });
}

std::string localized_number(std::string_view plain, const NumberSymbols& symbols) {
    std::string shown(plain);
    const std::size_t point = plain.find('.');
    if (point != detail::npos && symbols.decimal_separator == ',' && detail::parse_number(plain)) shown[point] = ',';
    return shown;
}

std::string number_error(const TypedNumber& typed, const NumberSymbols& symbols, const Words& words) {
    if (!typed.plain.empty()) return words.too_many_digits;
    return fill_in(words.enter_number_like, {localized_number("1234.5", symbols)});
}

}  // namespace ima2ui::views
