#pragma once

// Holds the arguments of a call against the parameters of a catalog's function.

#include <ima2ui/client_options.hpp>

namespace ima2ui::lang {

/// In the order of their positions.
std::vector<const Property*> parameters_of(const FunctionDefinition& function, Dialect dialect);

/// A function such as `required` or `not` has an answer for any value, so its arguments are not checked.
inline bool gives_verdict(const FunctionDefinition& function) {
    return function.return_type == Type::validation_result || function.return_type == Type::boolean;
}

/// What the function gets for a value: the default in place of nothing, and text in place of a number where it takes
/// text. A text that is a number passes for one, since that is what a field writes.
Result<Value> as_argument(const Property& parameter, const Value& value, const ClientOptions& options);

}  // namespace ima2ui::lang
