#pragma once

// What an AG-UI client offers an agent to draw with.

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui::transport {

/// For a run's `tools`. It names the components too, since some frameworks keep the context from the model.
Value render_tool(const CatalogDefinition& catalog);
/// For a run's `context`: the catalog's components, and how to call the tool.
Value render_tool_context(const CatalogDefinition& catalog);

}  // namespace ima2ui::transport
