#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui::app {

/// A JSON Schema for a text editor: one message, a step or an array of them. It refers to no other document. Each
/// component is chosen by its type, so that an editor completes and faults that one's properties alone.
Value stream_schema(const CatalogDefinition& catalog, Dialect dialect);

}  // namespace ima2ui::app
