// This uses ICU's C interface, which is the same whichever compiler built ICU.

#include <unicode/ucal.h>
#include <unicode/udat.h>
#include <unicode/uloc.h>
#include <unicode/unum.h>
#include <unicode/unumberformatter.h>
#include <unicode/upluralrules.h>
#include <unicode/ures.h>
#include <unicode/ustring.h>
#include <ima2ui/locale.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"
#include "protocol/definition/date_argument.hpp"

namespace ima2ui {
namespace {

using Body = std::function<Result<Value>(const Args&)>;

template <typename Handle>
std::shared_ptr<Handle> owned(Handle* handle, void (*close)(Handle*)) {
    return handle != nullptr ? std::shared_ptr<Handle>(handle, close) : nullptr;
}

/// Calls one of ICU's functions that fill a buffer and return the length, again if the buffer was too short.
template <typename Char, typename Fill>
std::basic_string<Char> filled(UErrorCode& status, const Fill& fill) {
    std::basic_string<Char> text(64, 0);
    if (U_FAILURE(status) != 0) return {};
    text.resize(std::max(0, fill(text.data(), static_cast<std::int32_t>(text.size()))));
    if (status == U_BUFFER_OVERFLOW_ERROR) {
        status = U_ZERO_ERROR;
        fill(text.data(), static_cast<std::int32_t>(text.size()));
    }
    return U_FAILURE(status) != 0 ? std::basic_string<Char>() : text;
}

std::string to_utf8(const std::u16string& text, UErrorCode& status) {
    return filled<char>(status, [&](char* out, std::int32_t room) {
        std::int32_t size = 0;
        u_strToUTF8WithSub(out, room, &size, text.data(), static_cast<std::int32_t>(text.size()), 0xFFFD, nullptr,
                           &status);
        return size;
    });
}

std::u16string to_utf16(std::string_view text, UErrorCode& status) {
    return filled<char16_t>(status, [&](char16_t* out, std::int32_t room) {
        std::int32_t size = 0;
        u_strFromUTF8WithSub(out, room, &size, text.data(), static_cast<std::int32_t>(text.size()), 0xFFFD, nullptr,
                             &status);
        return size;
    });
}

Result<Value> outcome(const std::u16string& text, UErrorCode status) {
    std::string bytes = to_utf8(text, status);
    if (U_FAILURE(status) != 0)
        return Error{Code::execution_error, std::string("ICU failed with ") + u_errorName(status) + "."};
    return bytes;
}

/// ICU's name for it, or nothing.
std::string known_locale(std::string_view tag) {
    std::string name(tag.substr(0, tag.find('.')));
    std::ranges::replace(name, '_', '-');
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t parsed = 0;
    const std::string locale = filled<char>(status, [&](char* out, std::int32_t room) {
        return uloc_forLanguageTag(name.c_str(), out, room, &parsed, &status);
    });
    const std::string language = locale.substr(0, locale.find_first_of("_@"));
    if (language.empty() || parsed != std::ssize(name)) return {};
    // For a language that it lacks, ICU would fall back to that of the process without a word.
    const auto data = owned(ures_open(nullptr, language.c_str(), &status), ures_close);
    return U_FAILURE(status) != 0 || status == U_USING_DEFAULT_WARNING ? "" : locale;
}

Error unknown_locale(std::string_view tag) {
    return {Code::execution_error, detail::quote(tag) + " is not a known locale. Use a tag such as de or pt-BR."};
}

/// In the words of ICU's number skeletons.
struct AmountStyle {
    std::string unit{};
    std::string precision{};
    /// Takes the place of the currency.
    std::string symbol{};
};

/// As ECMAScript's Intl and the en-US functions round: halves away from zero.
Result<Value> format_amount(const std::string& locale, AmountStyle style, const Args& args) {
    const auto number = detail::to_decimal(args["value"]);
    if (!number) return "";
    if (const auto decimals = detail::to_number(args["decimals"])) {
        constexpr double most_decimals = 20;
        style.precision = "." + std::string(static_cast<std::size_t>(std::clamp(*decimals, 0.0, most_decimals)), '0');
    }
    const bool is_grouped = args["grouping"].is_nothing() || detail::to_boolean(args["grouping"]);
    UErrorCode status = U_ZERO_ERROR;
    const std::u16string skeleton = to_utf16(
        "rounding-mode-half-up " + style.unit + " " + style.precision + (is_grouped ? "" : " group-off"), status);
    const auto format =
        owned(unumf_openForSkeletonAndLocale(skeleton.c_str(), -1, locale.c_str(), &status), unumf_close);
    const auto result = owned(unumf_openResult(&status), unumf_closeResult);
    unumf_formatDecimal(format.get(), number->c_str(), -1, result.get(), &status);
    std::u16string text = filled<char16_t>(status, [&](char16_t* out, std::int32_t room) {
        return unumf_resultToString(result.get(), out, room, &status);
    });
    UFieldPosition currency{UNUM_CURRENCY_FIELD, 0, 0};
    if (!style.symbol.empty() && unumf_resultNextFieldPosition(result.get(), &currency, &status) != 0) {
        const std::u16string given = to_utf16(style.symbol, status);
        text.replace(currency.beginIndex, currency.endIndex - currency.beginIndex,
                     filled<char16_t>(status, [&](char16_t* out, std::int32_t room) {
                         return u_strToUpper(out, room, given.c_str(), -1, "", &status);
                     }));
    }
    return outcome(text, status);
}

Result<Value> format_currency(const std::string& locale, const Args& args) {
    const std::string code = args.text("currency");
    if (code.empty()) return format_amount(locale, {.precision = ".00"}, args);
    if (code.size() == 3 && std::ranges::all_of(code, detail::is_letter))
        return format_amount(locale, {.unit = "currency/" + code}, args);
    // A game's "GOLD" is no ISO 4217 code, and goes where the locale puts one. XTS is the code for tests.
    return format_amount(locale, {.unit = "currency/XTS unit-width-iso-code", .symbol = code}, args);
}

/// Models write "YYYY" for the year, which in TR35 is that of the week, and leave words unquoted. ICU would drop the
/// letters that are no fields.
std::string lenient_pattern(std::string_view pattern) {
    constexpr std::string_view fields = "GyQqMLwWdDEecaBhHKkmsSzZOXx";
    std::string mended;
    bool is_quoted = false;
    bool is_literal = false;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const char c = !is_quoted && pattern[i] == 'Y' ? 'y' : pattern[i];
        if (pattern.substr(i).starts_with("''")) {
            mended += pattern.substr(i++, 2);
        } else if (c == '\'') {
            is_quoted = !is_quoted;
        } else {
            const bool needs_quotes = detail::is_letter(c) && (is_quoted || fields.find(c) == std::string_view::npos);
            if (needs_quotes != is_literal) mended += '\'';
            is_literal = needs_quotes;
            mended += c;
        }
    }
    return is_literal ? mended + "'" : mended;
}

/// A timestamp keeps its own offset, and none means UTC.
Result<Value> format_date(const UDateFormat* model, const Args& args) {
    const auto moment = detail::date_argument(args);
    if (!moment) return "";
    const std::string pattern = args.text("format");
    if (pattern == "ISO")
        return detail::DateTime::from_unix_time(moment->unix_time()).text(detail::DateTime::Milliseconds::always);
    UErrorCode status = U_ZERO_ERROR;
    const auto format = owned(udat_clone(model, &status), udat_close);
    const auto calendar = owned(ucal_clone(udat_getCalendar(model), &status), ucal_close);
    const int offset = moment->offset_minutes.value_or(0);
    std::array<char, 32> name{"Etc/UTC"};
    if (offset != 0)
        std::snprintf(name.data(), name.size(), "GMT%c%02d:%02d", offset < 0 ? '-' : '+', std::abs(offset) / 60,
                      std::abs(offset) % 60);
    const std::u16string zone = to_utf16(name.data(), status);
    const std::u16string wide_pattern = to_utf16(lenient_pattern(pattern), status);
    ucal_setTimeZone(calendar.get(), zone.c_str(), -1, &status);
    ucal_setMillis(calendar.get(), std::round(moment->unix_time() * 1000), &status);
    const std::u16string text = filled<char16_t>(status, [&](char16_t* out, std::int32_t room) {
        udat_applyPattern(format.get(), 0, wide_pattern.data(), static_cast<std::int32_t>(wide_pattern.size()));
        return udat_formatCalendar(format.get(), calendar.get(), out, room, nullptr, &status);
    });
    return outcome(text, status);
}

/// "zero", "one" and "two" win for their own count, also in a language without such a category.
Result<Value> pluralize(const UPluralRules* rules, const Args& args) {
    const double count = args.number("value", std::numeric_limits<double>::infinity());
    const char* exact = count == 0 ? "zero" : count == 1 ? "one" : count == 2 ? "two" : nullptr;
    if (exact != nullptr && !args[exact].is_nothing()) return args.text(exact);
    UErrorCode status = U_ZERO_ERROR;
    const std::u16string selected = filled<char16_t>(
        status, [&](char16_t* out, std::int32_t room) { return uplrules_select(rules, count, out, room, &status); });
    const std::string category = to_utf8(selected, status);
    return args.text(args[category].is_nothing() ? "other" : category);
}

std::shared_ptr<UDateFormat> date_format_for(const std::string& locale, UErrorCode& status) {
    auto format =
        owned(udat_open(UDAT_PATTERN, UDAT_PATTERN, locale.c_str(), u"GMT", -1, u"y", -1, &status), udat_close);
    if (U_FAILURE(status) != 0) return {};
    // ISO 8601 has no Julian years, which ICU would count before 1582. Other calendars refuse the change.
    const auto calendar = owned(ucal_clone(udat_getCalendar(format.get()), &status), ucal_close);
    UErrorCode refusal = status;
    ucal_setGregorianChange(calendar.get(), -U_DATE_MAX, &refusal);
    if (U_SUCCESS(refusal) != 0) udat_setCalendar(format.get(), calendar.get());
    return format;
}

NumberSymbols number_symbols_of(const std::string& locale, UErrorCode& status) {
    const auto format = owned(unum_open(UNUM_DECIMAL, nullptr, 0, locale.c_str(), nullptr, &status), unum_close);
    if (U_FAILURE(status) != 0) return {};
    const auto code = [&](UNumberFormatSymbol which) {
        const std::u16string symbol = filled<char16_t>(status, [&](char16_t* out, std::int32_t room) {
            return unum_getSymbol(format.get(), which, out, room, &status);
        });
        return detail::first_character(to_utf8(symbol, status) + ' ').code;
    };
    const bool groups_by_two = unum_getAttribute(format.get(), UNUM_SECONDARY_GROUPING_SIZE) == 2;
    return {code(UNUM_DECIMAL_SEPARATOR_SYMBOL), code(UNUM_GROUPING_SEPARATOR_SYMBOL), groups_by_two ? 2U : 3U,
            code(UNUM_ZERO_DIGIT_SYMBOL)};
}

void replace_body(CatalogDefinition& catalog, const std::string& name, Body body) {
    const FunctionDefinition* found = catalog.find_function(name);
    if (found == nullptr) return;
    FunctionDefinition function = *found;
    function.runs(std::move(body));
    catalog.function(name) = std::move(function);
}

}  // namespace

std::optional<Error> localize(CatalogDefinition& catalog, std::string_view tag) {
    const std::string locale = known_locale(tag);
    if (locale.empty()) return unknown_locale(tag);
    UErrorCode status = U_ZERO_ERROR;
    const auto rules = owned(uplrules_open(locale.c_str(), &status), uplrules_close);
    const auto dates = date_format_for(locale, status);
    const NumberSymbols symbols = number_symbols_of(locale, status);
    if (U_FAILURE(status) != 0) return unknown_locale(tag);

    catalog.set_number_symbols(symbols);
    replace_body(catalog, "formatNumber",
                 [locale](const Args& args) { return format_amount(locale, {.precision = ".###"}, args); });
    replace_body(catalog, "formatCurrency", [locale](const Args& args) { return format_currency(locale, args); });
    replace_body(catalog, "formatDate", [dates](const Args& args) { return format_date(dates.get(), args); });
    replace_body(catalog, "pluralize", [rules](const Args& args) { return pluralize(rules.get(), args); });
    return {};
}

std::optional<Error> localize(Words& words, std::string_view tag) {
    const std::string locale = known_locale(tag);
    if (locale.empty()) return unknown_locale(tag);
    UErrorCode status = U_ZERO_ERROR;
    // Our calendar is Gregorian, whichever the locale prefers.
    const auto format = date_format_for(locale.substr(0, locale.find('@')) + "@calendar=gregorian", status);
    if (U_FAILURE(status) != 0) return unknown_locale(tag);
    const auto name = [&](UDateFormatSymbolType type, std::size_t index) {
        const std::u16string symbol = filled<char16_t>(status, [&](char16_t* out, std::int32_t room) {
            return udat_getSymbols(format.get(), type, static_cast<std::int32_t>(index), out, room, &status);
        });
        return to_utf8(symbol, status);
    };
    for (std::size_t i = 0; i < words.months.size(); ++i) words.months[i] = name(UDAT_SHORT_MONTHS, i);
    // ICU counts from 1 for Sunday.
    for (std::size_t i = 0; i < words.weekdays.size(); ++i)
        words.weekdays[i] = name(UDAT_STANDALONE_SHORTER_WEEKDAYS, (i + 1) % 7 + 1);
    return {};
}

}  // namespace ima2ui
