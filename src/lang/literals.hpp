#pragma once

// Holds what a statement writes out against the Property that it is given for.

#include "protocol/compile/expression_compiler.hpp"

namespace ima2ui::lang {

inline bool is_needed(const Property& property) { return property.is_required && !property.default_value.is_defined(); }

/// Reports what is wrong with it. False if it cannot be used at all.
bool check_literal(const Property& property, const Value& value, const detail::JsonPath& where,
                   const ClientOptions& options, detail::Report& report);

/// Whether some member within it has a default.
bool has_inner_defaults(const Property& property);
Value with_inner_defaults(const Property& property, Value value);

}  // namespace ima2ui::lang
