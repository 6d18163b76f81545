#pragma once

// What a surface as a whole can lack.

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/surface.hpp>

namespace ima2ui::detail {

class Core;
class Deadline;

/// Does the work of `check_complete` ahead of it, within a frame's budget. True once none is left.
bool prepare_checks(Core& core, const Deadline& deadline);
/// Reports what a surface still lacks when its stream ends: its root, children that were named, and parents.
void check_complete(Core& core, Surface& surface);
/// The same problems, told to nobody. `severity` is that of those which a tolerant client draws around.
std::vector<Diagnostic> what_is_missing(const Surface& surface, Severity severity, const Limits& limits);

}  // namespace ima2ui::detail
