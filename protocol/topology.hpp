#pragma once

// What can be wrong between components, as opposed to within one.

#include "protocol/component_compiler.hpp"
#include "protocol/core.hpp"

namespace ima2ui::detail {

/// Why `allowedParents` or `allowedChildren` forbids this pair. A null parent is the surface.
std::optional<Error> composition_fault(const Component* parent, const Component& child);

/// Reports the cycles and the forbidden pairs that these components, now in the surface, have brought about.
void check_arrivals(const Surface& surface, const Components& arrived, const CatalogRegistry& catalogs, Report& report);

/// Reports what a surface still lacks when its stream ends: its root, children that were named, and parents.
void check_complete(Core& core, Surface& surface);
/// The same problems, told to nobody. `severity` is that of those which a tolerant client draws around.
std::vector<Diagnostic> what_is_missing(const Surface& surface, Severity severity, const Limits& limits);

}  // namespace ima2ui::detail
