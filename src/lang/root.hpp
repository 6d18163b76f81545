#pragma once

#include "src/lang/program.hpp"

namespace ima2ui::lang {

/// Sets `Surface::root_id`. `root` may be a name or a condition, so the component that it gives can change with
/// anything.
void find_root(LanguageHost& host, Surface& surface);
/// What can stand in for a missing `root`: the name of the first Stack that no other statement names, or else of the
/// first such Card, as those are the roots of OpenUI's two libraries. Undefined if there is neither.
Value likely_root(const Surface& surface);

}  // namespace ima2ui::lang
