#pragma once

#include <ima2ui/client_options.hpp>

#include "protocol/base/report.hpp"

namespace ima2ui::detail {

inline Strictness strictness_of(const ClientOptions& options) {
    return options.strict ? Strictness::strict : Strictness::tolerant;
}

/// By `options.match_regex`, which every client's options have, or else by a matcher made for this one call.
Result<bool> match_regex(std::string_view pattern, std::string_view text, const ClientOptions& options);

/// Reports what a literal of the right kind has against it: its choices, bounds, pattern and format.
void check_constraints(const Property& property, const Value& value, const JsonPath& where,
                       const ClientOptions& options, Report& report);

}  // namespace ima2ui::detail
