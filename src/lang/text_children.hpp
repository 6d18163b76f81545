#pragma once

// A string or a number where a component belongs, as in `Card(["Hello"])` or `Select("size", ["S", "M"])`.

#include "src/lang/interpreter.hpp"

namespace ima2ui::lang {

/// What shows a text in that slot: the catalog's text, or the kind of item that the slot takes. Null if it has none.
const ComponentDefinition* text_child_kind(const CatalogDefinition& catalog, const Property& slot);
/// Gives a surface its one component of that kind, which reads the text from its scope.
void add_text_child(Surface& surface, const ComponentDefinition& kind);
/// `value` with an Element of that kind in place of each text, in lists at any depth.
Value with_text_children(const Value& value, const ComponentDefinition& kind, const Frame& frame,
                         Interpreter& interpreter);

}  // namespace ima2ui::lang
