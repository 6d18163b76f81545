#include "src/lang/literals.hpp"

#include <algorithm>

namespace ima2ui::lang {
namespace {

using detail::JsonPath;
using detail::quote;
using detail::Report;

void check_members(const Property& shape, const Value& object, const JsonPath& where, const ClientOptions& options,
                   Report& report) {
    for (const auto& [key, value] : object.members()) {
        const auto part = std::ranges::find(shape.parts, key.string(), &Property::name);
        if (part != shape.parts.end()) {
            check_literal(*part, value, {where, key.string()}, options, report);
        } else if (!shape.is_open) {
            report.violation(where, where.name() + " has no " + quote(key.string()) + "." +
                                        detail::did_you_mean(key.string(), shape.parts, &Property::name));
        }
    }
    for (const Property& part : shape.parts) {
        if (is_needed(part) && object[part.name].is_nothing())
            report.error(Code::validation_failed, where, where.name() + " needs " + quote(part.name) + ". Add it.");
    }
}

}  // namespace

bool check_literal(const Property& property, const Value& value, const JsonPath& where, const ClientOptions& options,
                   Report& report) {
    const Value::Kind wanted = detail::kind_of(property.type);
    if (value.is_nothing() || report.is_full()) return true;
    if (wanted != Value::Kind::undefined && wanted != value.kind()) {
        const std::string mismatch =
            where.name() + " must be " + detail::describe(wanted) + ", not " + detail::describe(value) + ".";
        // One scalar converts to another, and a lone scalar stands for a list of one.
        const bool converts = !value.is_array() && !value.is_object() && wanted != Value::Kind::object;
        converts ? report.violation(where, mismatch) : report.error(Code::validation_failed, where, mismatch);
        return converts;
    }
    detail::check_constraints(property, value, where, options, report);
    if (wanted == Value::Kind::object) check_members(property, value, where, options, report);
    for (std::size_t i = 0; wanted == Value::Kind::array && !property.parts.empty() && i < value.size(); ++i)
        check_literal(property.parts[0], value[i], {where, i}, options, report);
    return true;
}

bool has_inner_defaults(const Property& property) {
    return std::ranges::any_of(property.parts, [](const Property& part) {
        return part.default_value.is_defined() || has_inner_defaults(part);
    });
}

Value with_inner_defaults(const Property& property, Value value) {
    if (property.type == Type::array && value.is_array() && has_inner_defaults(property)) {
        for (std::size_t i = 0; i < value.size(); ++i) value.edit(i) = with_inner_defaults(property.parts[0], value[i]);
    }
    if (property.type != Type::object || !value.is_object()) return value;
    for (const Property& part : property.parts) {
        if (!value[part.name].is_nothing()) {
            value.set(part.name, with_inner_defaults(part, value[part.name]));
        } else if (part.default_value.is_defined()) {
            value.set(part.name, part.default_value);
        }
    }
    return value;
}

}  // namespace ima2ui::lang
