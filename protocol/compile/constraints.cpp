// What a Property asks of a literal, beyond its kind.

#include "protocol/compile/constraints.hpp"

#include <cmath>

#include "protocol/base/coercion.hpp"
#include "protocol/base/date_time.hpp"
#include "protocol/base/regex.hpp"

namespace ima2ui::detail {
namespace {

void check_choices(const Value& choices, const Value& value, const JsonPath& where, Report& report) {
    constexpr std::size_t most_listed = 8;
    for (const Value& choice : choices.items()) {
        if (choice == value) return;
    }
    NearName nearest(value.string());
    std::string listed;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        nearest.consider(choices[i].string());
        if (i < most_listed) listed += (i > 0 ? ", " : "") + abridged(choices[i].text());
    }
    if (choices.size() > most_listed) listed += " and " + std::to_string(choices.size() - most_listed) + " more";
    report.violation(where, where.name() + " cannot be " + quote(value.text()) + ". It is one of " + listed + "." +
                                nearest.suggestion());
}

void check_bounds(const Property& property, const Value& value, const JsonPath& where, Report& report) {
    if (std::isinf(property.minimum) && std::isinf(property.maximum)) return;
    double measure = value.number();
    std::string_view unit;
    if (value.is_string() || value.is_array()) {
        measure = static_cast<double>(value.is_array() ? value.size() : utf16_length(value.string()));
        unit = value.is_array() ? " items" : " characters";
    }
    if (measure >= property.minimum && measure <= property.maximum) return;
    const bool low = measure < property.minimum;
    report.violation(where, where.name() + (unit.empty() ? " must be" : " must have") +
                                (low ? " at least " : " at most ") +
                                Value(low ? property.minimum : property.maximum).text() + std::string(unit) + ".");
}

}  // namespace

void check_constraints(const Property& property, const Value& value, const JsonPath& where,
                       const ClientOptions& options, Report& report) {
    if (property.choices.is_array()) check_choices(property.choices, value, where, report);
    check_bounds(property, value, where, report);
    if (property.type == Type::integer && std::floor(value.number()) != value.number()) {
        report.violation(where, where.name() + " must be a whole number.");
    }
    if (!value.is_string()) return;
    if (!has_format(value.string(), property.format)) {
        report.violation(where, where.name() + " is " + quote(value.string()) + ", which is not of the format " +
                                    property.format + ".");
    }
    if (property.pattern.empty()) return;
    const Result<bool> matches = match_regex(property.pattern, value.string(), options);
    if (!matches && matches.error().code != Code::expression_error) {
        report.violation(matches.error().code, where, where.name() + " cannot be checked. " + matches.error().message);
    } else if (matches && !*matches) {
        report.violation(
            where, where.name() + " is " + quote(value.string()) + ", which does not match " + property.pattern + ".");
    }
}

Result<bool> match_regex(std::string_view pattern, std::string_view text, const ClientOptions& options) {
    return options.match_regex ? options.match_regex(pattern, text) : RegexMatcher(options.limits).match(pattern, text);
}

}  // namespace ima2ui::detail
