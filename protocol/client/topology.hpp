#pragma once

// What a surface as a whole can lack.

#include "protocol/client/core.hpp"

namespace ima2ui::detail {

/// Reports what a surface still lacks when its stream ends: its root, children that were named, and parents.
void check_complete(Core& core, Surface& surface);
/// The same problems, told to nobody. `severity` is that of those which a tolerant client draws around.
std::vector<Diagnostic> what_is_missing(const Surface& surface, Severity severity, const Limits& limits);

}  // namespace ima2ui::detail
