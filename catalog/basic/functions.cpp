#include "catalog/basic/functions.hpp"

#include <ima2ui/client.hpp>

#include <algorithm>
#include <cmath>

#include "catalog/basic/date_format.hpp"
#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/number_format.hpp"
#include "protocol/base/portable_regex.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"
#include "protocol/base/value_storage.hpp"
#include "protocol/base/web_address.hpp"
#include "protocol/compile/constraints.hpp"
#include "protocol/definition/date_argument.hpp"

namespace ima2ui::basic {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Value passed() { return Value::object({{"valid", true}}); }

Value failed(std::string_view code, const std::string& message) {
    return Value::object({{"valid", false}, {"code", code}, {"message", message}});
}

Result<Value> required(const Args& args) {
    const Value& value = args["value"];
    const bool is_empty = value.is_nothing() || value == "" || (value.is_array() && value.size() == 0);
    return is_empty ? failed("REQUIRED", args.options().words.required) : passed();
}

Result<Value> regex(const Args& args) {
    if (args.options().strict) {
        // A pattern that came from the data was not seen on arrival.
        if (auto fault = detail::portability_fault(args.text("pattern"))) return Error{Code::expression_error, *fault};
        if (detail::count_characters(args.text("value")) > detail::most_matched_characters) {
            return failed("TOO_LONG", fill_in(args.options().words.at_most_characters,
                                              {std::to_string(detail::most_matched_characters)}));
        }
    }
    const Result<bool> matches = detail::match_regex(args.text("pattern"), args.text("value"), args.options());
    if (!matches) return matches.error();
    return *matches ? passed() : failed("PATTERN_MISMATCH", args.options().words.wrong_form);
}

Result<Value> length(const Args& args) {
    const Value& value = args["value"];
    const auto count = static_cast<double>(value.is_array() ? value.size() : detail::utf16_length(value.text()));
    const Words& words = args.options().words;
    const std::string& too_few = value.is_array() ? words.at_least_items : words.at_least_characters;
    const std::string& too_many = value.is_array() ? words.at_most_items : words.at_most_characters;
    if (count < args.number("min", 0)) return failed("TOO_SHORT", fill_in(too_few, {args.text("min")}));
    if (count > args.number("max", infinity)) return failed("TOO_LONG", fill_in(too_many, {args.text("max")}));
    return passed();
}

Result<Value> numeric(const Args& args) {
    const Value number = detail::to_exact_number(args["value"]);
    if (!number.is_defined()) return failed("NOT_A_NUMBER", args.options().words.enter_number);
    const auto against = [&](std::string_view name) {
        const Value bound = detail::to_exact_number(args[name]);
        return bound.is_defined() ? detail::compare_numbers(number, bound) : std::partial_ordering::unordered;
    };
    if (std::is_lt(against("min")))
        return failed("TOO_SMALL", fill_in(args.options().words.at_least, {args.text("min")}));
    if (std::is_gt(against("max")))
        return failed("TOO_LARGE", fill_in(args.options().words.at_most, {args.text("max")}));
    return passed();
}

bool is_email(std::string_view text) {
    const auto consists_of = [](std::string_view part, std::string_view signs) {
        return !part.empty() && std::ranges::all_of(part, [&](char c) {
            return detail::is_letter(c) || detail::is_digit(c) || signs.find(c) != std::string_view::npos;
        });
    };
    const std::size_t at = text.find('@');
    const std::size_t dot = text.rfind('.');
    if (at == std::string_view::npos || dot == std::string_view::npos || dot < at) return false;
    const std::string_view ending = text.substr(dot + 1);
    return consists_of(text.substr(0, at), "._%+-") && consists_of(text.substr(at + 1, dot - at - 1), ".-") &&
           ending.size() >= 2 && std::ranges::all_of(ending, detail::is_letter);
}

Result<Value> email(const Args& args) {
    return is_email(args["value"].string()) ? passed() : failed("INVALID_EMAIL", args.options().words.enter_email);
}

detail::NumberStyle number_style(const Args& args) {
    constexpr double most_decimals = 20;
    detail::NumberStyle style{.grouped = args["grouping"].is_nothing() || detail::to_boolean(args["grouping"])};
    if (const auto decimals = detail::to_number(args["decimals"])) {
        style.decimals = static_cast<std::size_t>(std::clamp(*decimals, 0.0, most_decimals));
    }
    return style;
}

Result<Value> format_number_call(const Args& args) {
    const auto number = detail::to_decimal(args["value"]);
    return number ? detail::format_decimal(*number, number_style(args)) : "";
}

Result<Value> format_currency_call(const Args& args) {
    const auto number = detail::to_decimal(args["value"]);
    return number ? detail::format_currency(*number, args.text("currency"), number_style(args)) : "";
}

Result<Value> format_date_call(const Args& args) {
    const auto moment = detail::date_argument(args);
    return moment ? format_date(*moment, args.text("format")) : "";
}

Result<Value> pluralize(const Args& args) {
    const double count = args.number("value", infinity);
    constexpr std::array<std::string_view, 3> exact{"zero", "one", "two"};
    for (std::size_t i = 0; i < exact.size(); ++i) {
        if (count == static_cast<double>(i) && !args[exact.at(i)].is_nothing()) return args.text(exact.at(i));
    }
    // English has the categories "one" and "other".
    return args.text(std::abs(count) == 1 && !args["one"].is_nothing() ? "one" : "other");
}

Result<Value> open_url(const Args& args) {
    const std::string url = args.text("url");
    if (detail::web_host(url).empty()) {
        return Args::error("url", "must be an http or https URL, unlike " + detail::quote(url));
    }
    if (!args.options().open_url) return Error{Code::execution_error, "This host does not open URLs."};
    args.options().open_url(url);
    return Value();
}

/// `and` looks for a value that is false, and `or` for one that is true.
Result<Value> any_is(bool wanted, const Args& args) {
    if (!args["values"].is_array() || args["values"].size() < 2)
        return Args::error("values", "must be a list of at least two");
    for (const Value& value : args["values"].items()) {
        if (detail::to_boolean(value) == wanted) return wanted;
    }
    return !wanted;
}

void define_checks(CatalogDefinition& catalog) {
    const auto define_check = [&](std::string name, std::string description) -> FunctionDefinition& {
        return catalog.function(std::move(name), std::move(description)).returns(Type::validation_result);
    };
    const Property text = string("value").required();
    define_check("required", "Fails for a value that is missing, null, an empty string or an empty list.")
        .args(any("value").literal().required())
        .runs(required);
    define_check("regex", "Passes if the pattern occurs in the value.")
        .args(text, string("pattern").literal().required().describe(
                        "ECMAScript, of at most 256 characters. No lookbehind, backreference, \\p or flag, and no "
                        "repeats that nest or overlap."))
        .runs(regex);
    define_check("length", "Passes if the length is within the bounds, which are inclusive.")
        .args(text, integer("min").range(0), integer("max").range(0))
        .runs(length)
        .parameters.needs_one_of = {"min", "max"};
    define_check("numeric", "Passes for a number within the bounds, which are inclusive.")
        .args(number("value").required(), number("min").literal(), number("max").literal())
        .runs(numeric)
        .parameters.needs_one_of = {"min", "max"};
    define_check("email", "Passes for an email address.").args(text).runs(email);
}

void define_formats(CatalogDefinition& catalog) {
    const auto format = [&](std::string name, std::string description) -> FunctionDefinition& {
        return catalog.function(std::move(name), std::move(description)).returns(Type::string);
    };
    const Property amount = number("value").required();
    const Property decimals = number("decimals").describe("Exactly this many digits after the point.");
    const Property grouping = boolean("grouping").describe("Separates thousands, unless false.");
    format("formatString", "Fills in each ${path} and ${function(name: argument)}. Write \\${ for a literal ${.")
        .args(string("value").required())
        .interpolates = true;
    format("formatNumber", "Writes a number for reading.").args(amount, decimals, grouping).runs(format_number_call);
    format("formatCurrency", "Writes an amount of money.")
        .args(amount, string("currency").required().describe("An ISO 4217 code, such as EUR."), decimals, grouping)
        .runs(format_currency_call);
    format("formatDate", "Writes an ISO 8601 date or time, or milliseconds since 1970, by a pattern.")
        .args(any("value").required(),
              string("format").required().describe("A Unicode TR35 pattern, such as MMM d 'at' h:mm a."))
        .runs(format_date_call);
    format("pluralize", "Picks the wording that fits a count.")
        .args(amount, string("zero"), string("one"), string("two"), string("few"), string("many"),
              string("other").required())
        .runs(pluralize);
}

}  // namespace

void define_functions(CatalogDefinition& catalog) {
    define_checks(catalog);
    define_formats(catalog);

    Property url = string("url").required();
    url.format = "uri";
    catalog.function("openUrl", "Opens a web page.")
        .args(url.literal().until(Dialect::v0_9_1), url.since(Dialect::v1_0_candidate))
        .returns(Type::nothing)
        .needs_user_activation()
        .runs(open_url);

    const Property values = list("values", boolean("")).range(2).required();
    catalog.function("and", "True if all values are.").args(values).returns(Type::boolean).runs([](const Args& args) {
        return any_is(false, args);
    });
    catalog.function("or", "True if any value is.").args(values).returns(Type::boolean).runs([](const Args& args) {
        return any_is(true, args);
    });
    catalog.function("not", "True if the value is not.")
        .args(boolean("value").required())
        .returns(Type::boolean)
        .runs([](const Args& args) { return !detail::to_boolean(args["value"]); });
}

}  // namespace ima2ui::basic
