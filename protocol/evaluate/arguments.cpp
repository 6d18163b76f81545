#include "protocol/evaluate/arguments.hpp"

#include <algorithm>

#include "protocol/base/coercion.hpp"
#include "protocol/compile/constraints.hpp"
#include "protocol/definition/property_types.hpp"

namespace ima2ui::detail {
namespace {

void check_members(const Property& shape, const Value& object, const JsonPath& where, Report& report) {
    for (const auto& member : object.members()) {
        if (!shape.is_open && std::ranges::count(shape.parts, member.key.string(), &Property::name) == 0)
            report.violation(where, quote(member.key.string()) + " is not expected.");
    }
    const auto is_given = [&](const std::string& name) { return object[name].is_defined(); };
    if (!shape.needs_one_of.empty() && std::ranges::none_of(shape.needs_one_of, is_given))
        report.violation(where, quote(shape.needs_one_of[0]) + " or one of its alternatives is needed.");
}

void check_argument(const Property& property, const Value& value, const JsonPath& where, const ClientOptions& options,
                    Report& report) {
    if (!value.is_defined()) {
        if (property.is_required) report.violation(where, where.name() + " has no value.");
        return;
    }
    if (property.type == Type::one_of && report.is_strict()) {
        const auto fits = [&](const Property& alternative) {
            Report trial(Strictness::strict, options.limits);
            check_argument(alternative, value, where, options, trial);
            return !trial.has_errors();
        };
        if (std::ranges::none_of(property.parts, fits))
            report.violation(where, where.name() + " has none of its forms.");
    }
    const Value::Kind wanted = kind_of(property.type);
    if (wanted == Value::Kind::undefined) return;
    if (value.kind() != wanted) {
        const std::string mismatch = where.name() + " must be " + describe(wanted) + ", not " + describe(value) + ".";
        const bool is_scalar = !value.is_array() && !value.is_object();
        const bool converts =
            wanted == Value::Kind::number ? to_number(value).has_value() : is_scalar && wanted != Value::Kind::object;
        if (converts || value.is_null() || wanted == Value::Kind::boolean) return report.violation(where, mismatch);
        return report.error(Code::validation_failed, where, mismatch);
    }
    if (report.is_strict()) check_constraints(property, value, where, options, report);
    if (report.is_strict() && value.is_object()) check_members(property, value, where, report);
    for (const Property& part : property.parts) {
        if (value.is_object()) check_argument(part, value[part.name], {where, part.name}, options, report);
        for (std::size_t i = 0; value.is_array() && i < value.size() && !report.has_errors(); ++i)
            check_argument(part, value[i], {where, i}, options, report);
    }
}

}  // namespace

Value with_defaults(const FunctionDefinition& function, Value args) {
    for (const Property& part : function.parameters.parts) {
        if (part.default_value.is_defined() && !args[part.name].is_defined()) args.set(part.name, part.default_value);
    }
    return args;
}

std::optional<std::string> argument_fault(const FunctionDefinition& function, const Value& args,
                                          const ClientOptions& options) {
    Report report(strictness_of(options), options.limits);
    check_argument(function.parameters, args, {}, options, report);
    for (const Diagnostic& problem : report.take()) {
        if (problem.severity == Severity::error)
            return "The arguments do not fit " + quote(function.name) + ": " + problem.message;
    }
    return std::nullopt;
}

}  // namespace ima2ui::detail
