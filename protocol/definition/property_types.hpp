#pragma once

#include <ima2ui/property.hpp>

namespace ima2ui::detail {

/// The property of that name in a dialect, or else its namesake in another, or null.
const Property* find_property(const std::vector<Property>& properties, std::string_view name, Dialect dialect);

/// The name of a type in `returnType` and in JSON Schema.
std::string_view type_name(Type type);
/// Before 1.0 there are no validation results, and such a function returns a boolean.
std::string_view v0_9_type_name(Type type);

/// Undefined for a type that takes more than one kind.
Value::Kind kind_of(Type type);

}  // namespace ima2ui::detail
