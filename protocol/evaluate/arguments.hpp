#pragma once

// What a function's definition says about arguments that have been resolved.

#include <ima2ui/client_options.hpp>

namespace ima2ui::detail {

/// Fills in the defaults of the arguments that are missing.
Value with_defaults(const FunctionDefinition& function, Value args);

/// Why the function cannot take these arguments. A tolerant client objects only to what cannot be converted.
std::optional<std::string> argument_fault(const FunctionDefinition& function, const Value& args,
                                          const ClientOptions& options);

}  // namespace ima2ui::detail
