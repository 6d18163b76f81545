#include <unicode/decimfmt.h>
#include <unicode/gregocal.h>
#include <unicode/numberformatter.h>
#include <unicode/plurrule.h>
#include <unicode/simpletz.h>
#include <unicode/smpdtfmt.h>
#include <unicode/ures.h>
#include <ima2ui/locale.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "protocol/definition/date_argument.hpp"

namespace ima2ui {
namespace {

using Body = std::function<Result<Value>(const Args&)>;

std::string to_utf8(const icu::UnicodeString& text) {
    std::string bytes;
    text.toUTF8String(bytes);
    return bytes;
}

Result<Value> outcome(const icu::UnicodeString& text, UErrorCode status) {
    if (U_FAILURE(status) != 0)
        return Error{Code::execution_error, std::string("ICU failed with ") + u_errorName(status) + "."};
    return to_utf8(text);
}

std::optional<icu::Locale> known_locale(std::string_view tag) {
    std::string name(tag.substr(0, tag.find('.')));
    std::ranges::replace(name, '_', '-');
    UErrorCode status = U_ZERO_ERROR;
    icu::Locale locale = icu::Locale::forLanguageTag(name, status);
    if (U_FAILURE(status) != 0 || *locale.getLanguage() == '\0') return {};
    // For a language that it lacks, ICU would fall back to that of the process without a word.
    const icu::LocalUResourceBundlePointer data(ures_open(nullptr, locale.getLanguage(), &status));
    if (U_FAILURE(status) != 0 || status == U_USING_DEFAULT_WARNING) return {};
    return locale;
}

/// As ECMAScript's Intl and the en-US functions round: halves away from zero.
Result<Value> format_amount(icu::number::LocalizedNumberFormatter format, const Args& args) {
    const auto number = detail::to_decimal(args["value"]);
    if (!number) return "";
    if (const auto decimals = detail::to_number(args["decimals"])) {
        constexpr double most_decimals = 20;
        const auto digits = static_cast<int>(std::clamp(*decimals, 0.0, most_decimals));
        format = format.precision(icu::number::Precision::fixedFraction(digits));
    }
    if (!args["grouping"].is_nothing() && !detail::to_boolean(args["grouping"]))
        format = format.grouping(UNUM_GROUPING_OFF);
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString text =
        format.roundingMode(UNUM_ROUND_HALFUP).formatDecimal(*number, status).toString(status);
    return outcome(text, status);
}

Result<Value> format_number(const icu::Locale& locale, const Args& args) {
    return format_amount(
        icu::number::NumberFormatter::withLocale(locale).precision(icu::number::Precision::maxFraction(3)), args);
}

Result<Value> format_currency(const icu::Locale& locale, const Args& args) {
    const std::string code = args.text("currency");
    const auto format = icu::number::NumberFormatter::withLocale(locale);
    if (code.empty()) return format_amount(format.precision(icu::number::Precision::fixedFraction(2)), args);
    UErrorCode status = U_ZERO_ERROR;
    if (code.size() == 3 && std::ranges::all_of(code, detail::is_letter)) {
        return format_amount(format.unit(icu::CurrencyUnit(code, status)), args);
    }
    // A game's "GOLD" is no ISO 4217 code, and goes where the locale puts a currency's symbol.
    icu::DecimalFormatSymbols symbols(locale, status);
    symbols.setSymbol(icu::DecimalFormatSymbols::kCurrencySymbol,
                      icu::UnicodeString::fromUTF8(code).toUpper(icu::Locale::getRoot()));
    return format_amount(format.symbols(symbols).unit(icu::CurrencyUnit()), args);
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
Result<Value> format_date(const icu::SimpleDateFormat& model, const Args& args) {
    const auto moment = detail::date_argument(args);
    if (!moment) return "";
    const std::string pattern = args.text("format");
    if (pattern == "ISO")
        return detail::DateTime::from_unix_time(moment->unix_time()).text(detail::DateTime::Milliseconds::always);
    icu::SimpleDateFormat format(model);
    format.applyPattern(icu::UnicodeString::fromUTF8(lenient_pattern(pattern)));
    const int offset = moment->offset_minutes.value_or(0);
    format.setTimeZone(icu::SimpleTimeZone(offset * U_MILLIS_PER_MINUTE, offset == 0 ? u"Etc/UTC" : u"Etc/Unknown"));
    icu::UnicodeString text;
    UErrorCode status = U_ZERO_ERROR;
    format.format(std::round(moment->unix_time() * 1000), text, nullptr, status);
    return outcome(text, status);
}

/// "zero", "one" and "two" win for their own count, also in a language without such a category.
Result<Value> pluralize(const icu::PluralRules& rules, const Args& args) {
    const double count = args.number("value", std::numeric_limits<double>::infinity());
    const char* exact = count == 0 ? "zero" : count == 1 ? "one" : count == 2 ? "two" : nullptr;
    if (exact != nullptr && !args[exact].is_nothing()) return args.text(exact);
    const std::string category = to_utf8(rules.select(count));
    return args.text(args[category].is_nothing() ? "other" : category);
}

std::shared_ptr<const icu::SimpleDateFormat> date_format_for(const icu::Locale& locale, UErrorCode& status) {
    auto format = std::make_shared<icu::SimpleDateFormat>(u"", locale, status);
    if (U_FAILURE(status) != 0) return {};
    // ISO 8601 has no Julian years, which ICU would count before 1582.
    if (std::string_view(format->getCalendar()->getType()) == "gregorian") {
        icu::GregorianCalendar calendar(*icu::TimeZone::getGMT(), locale, status);
        calendar.setGregorianChange(-U_DATE_MAX, status);
        format->setCalendar(calendar);
    }
    return format;
}

NumberSymbols number_symbols_of(const icu::Locale& locale, UErrorCode& status) {
    using Symbols = icu::DecimalFormatSymbols;
    const std::unique_ptr<icu::NumberFormat> format(icu::NumberFormat::createInstance(locale, status));
    const Symbols symbols(locale, status);
    if (U_FAILURE(status) != 0) return {};
    const auto code = [&](Symbols::ENumberFormatSymbol symbol) {
        return static_cast<char32_t>(symbols.getSymbol(symbol).char32At(0));
    };
    icu::UnicodeString million;
    format->format(1'000'000, million);
    const auto separator = static_cast<UChar32>(code(Symbols::kGroupingSeparatorSymbol));
    const bool groups_by_two = million.countChar32(0, std::max(0, million.indexOf(separator))) == 2;
    return {code(Symbols::kDecimalSeparatorSymbol), code(Symbols::kGroupingSeparatorSymbol), groups_by_two ? 2U : 3U,
            code(Symbols::kZeroDigitSymbol)};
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
    Error unknown{Code::execution_error, detail::quote(tag) + " is not a known locale. Use a tag such as de or pt-BR."};
    const std::optional<icu::Locale> known = known_locale(tag);
    if (!known) return unknown;
    const icu::Locale& locale = *known;
    UErrorCode status = U_ZERO_ERROR;
    const std::shared_ptr<const icu::PluralRules> rules(icu::PluralRules::forLocale(locale, status));
    const auto dates = date_format_for(locale, status);
    const NumberSymbols symbols = number_symbols_of(locale, status);
    if (U_FAILURE(status) != 0) return unknown;

    catalog.set_number_symbols(symbols);
    replace_body(catalog, "formatNumber", [locale](const Args& args) { return format_number(locale, args); });
    replace_body(catalog, "formatCurrency", [locale](const Args& args) { return format_currency(locale, args); });
    replace_body(catalog, "formatDate", [dates](const Args& args) { return format_date(*dates, args); });
    replace_body(catalog, "pluralize", [rules](const Args& args) { return pluralize(*rules, args); });
    return {};
}

}  // namespace ima2ui
