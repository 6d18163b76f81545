#pragma once

// A state is a top-level member of the data model, and has its default while the data model lacks it. So a default
// follows its statement through patches until somebody writes to the state, and @Reset only has to remove it.

#include "src/lang/program.hpp"

namespace ima2ui::lang {

/// By its name without the '$'. Undefined if nothing declares it.
Value default_of(Environment& environment, const Surface& surface, std::string_view key);
/// What @Reset writes. For a whole state that is undefined.
Value default_at(Environment& environment, const Surface& surface, const Pointer& place);

/// An object with the value of each state that the statements declare, or that a @Set of theirs writes whole.
Value own_states(Environment& environment, const Surface& surface);
/// See `LanguageRules::data_at`.
Value data_at(const Surface& surface, const Pointer& path);

}  // namespace ima2ui::lang
