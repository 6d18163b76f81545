#include "protocol/definition/property_types.hpp"

namespace ima2ui::detail {

const Property* find_property(const std::vector<Property>& properties, std::string_view name, Dialect dialect) {
    const Property* namesake = nullptr;
    for (const Property& property : properties) {
        if (property.name != name) continue;
        if (property.exists_in(dialect)) return &property;
        namesake = &property;
    }
    return namesake;
}

std::string_view v0_9_type_name(Type type) {
    if (type == Type::validation_result) return type_name(Type::boolean);
    return type_name(type == Type::integer ? Type::number : type);
}

std::string_view type_name(Type type) {
    switch (type) {
        case Type::string: return "string";
        case Type::number: return "number";
        case Type::integer: return "integer";
        case Type::boolean: return "boolean";
        case Type::array: return "array";
        case Type::object: return "object";
        case Type::validation_result: return "validationResult";
        case Type::nothing: return "void";
        default: return "any";
    }
}

Value::Kind kind_of(Type type) {
    switch (type) {
        case Type::string: return Value::Kind::string;
        case Type::number:
        case Type::integer: return Value::Kind::number;
        case Type::boolean: return Value::Kind::boolean;
        case Type::array: return Value::Kind::array;
        case Type::object: return Value::Kind::object;
        default: return Value::Kind::undefined;
    }
}

}  // namespace ima2ui::detail
