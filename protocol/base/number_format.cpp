#include "protocol/base/number_format.hpp"

#include <algorithm>
#include <array>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::detail {
namespace {

/// The currencies that en-US writes with a symbol (CLDR).
constexpr std::array<std::pair<std::string_view, std::string_view>, 21> symbols{{
    {"USD", "$"},          {"EUR", "€"},   {"GBP", "£"},   {"JPY", "¥"},          {"INR", "₹"},
    {"KRW", "₩"},          {"ILS", "₪"},   {"VND", "₫"},   {"PHP", "₱"},          {"CNY", "CN¥"},
    {"CAD", "CA$"},        {"AUD", "A$"},  {"NZD", "NZ$"}, {"HKD", "HK$"},        {"MXN", "MX$"},
    {"BRL", "R$"},         {"TWD", "NT$"}, {"XCD", "EC$"}, {"XAF", "FCFA\u00A0"}, {"XOF", "F\u202FCFA\u00A0"},
    {"XPF", "CFPF\u00A0"},
}};

/// ISO 4217's minor units, where they are not two.
std::size_t decimals_of(std::string_view currency) {
    constexpr std::string_view none = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";
    constexpr std::string_view three = "BHD IQD JOD KWD LYD OMR TND";
    if (currency.size() != 3 || !std::ranges::all_of(currency, is_upper)) return 2;
    if (none.find(currency) != std::string_view::npos) return 0;
    return three.find(currency) != std::string_view::npos ? 3 : 2;
}

std::string_view magnitude_of(std::string_view number) { return number.substr(number.starts_with('-') ? 1 : 0); }

/// The digits of the magnitude times 10^decimals. Rounding works on the shortest decimal form, not on the binary one.
std::string rounded_digits(std::string_view magnitude, std::size_t decimals) {
    std::string digits(magnitude);
    const std::size_t point = std::min(digits.find('.'), digits.size());
    digits.erase(point, 1);
    const std::size_t kept = point + decimals;
    bool carry = kept < digits.size() && digits[kept] >= '5';
    digits.resize(kept, '0');
    for (auto digit = digits.rbegin(); carry && digit != digits.rend(); ++digit) {
        carry = *digit == '9';
        *digit = carry ? '0' : static_cast<char>(*digit + 1);
    }
    return carry ? "1" + digits : digits;
}

}  // namespace

std::string format_number(double number, NumberStyle style) {
    const std::optional<std::string> decimal = to_decimal(number);
    return decimal ? format_decimal(*decimal, style) : "";
}

std::string format_decimal(std::string_view number, NumberStyle style) {
    const std::size_t decimals = style.decimals.value_or(3);
    const std::string digits = rounded_digits(magnitude_of(number), decimals);
    const std::size_t whole = digits.size() - decimals;
    std::string text = number.starts_with('-') ? "-" : "";
    for (std::size_t i = 0; i < whole; ++i) {
        if (style.grouped && i > 0 && (whole - i) % 3 == 0) text += ',';
        text += digits[i];
    }
    std::string_view fraction = std::string_view(digits).substr(whole);
    while (!style.decimals && fraction.ends_with('0')) fraction.remove_suffix(1);
    return fraction.empty() ? text : text.append(".").append(fraction);
}

std::string format_currency(std::string_view amount, std::string currency, NumberStyle style) {
    for (char& c : currency) c = to_upper(c);
    const auto symbol = std::ranges::find_if(symbols, [&](const auto& entry) { return entry.first == currency; });
    style.decimals = style.decimals.value_or(decimals_of(currency));
    std::string text = amount.starts_with('-') ? "-" : "";
    if (symbol != symbols.end()) {
        text += symbol->second;
    } else if (!currency.empty()) {
        text += currency + "\u00A0";
    }
    return text + format_decimal(magnitude_of(amount), style);
}

}  // namespace ima2ui::detail
