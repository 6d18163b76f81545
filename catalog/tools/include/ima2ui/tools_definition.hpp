#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui {

/// The catalog "ima2ui:tools": Basic and the components for game tools, without widgets and without ImGui.
CatalogDefinition tools_definition();

/// Each adds a diagram to a catalog, for an agent whose renderer has it. See `<ima2ui/diagrams.hpp>`.
void define_graph(CatalogDefinition& catalog);
void define_timeline(CatalogDefinition& catalog);
void define_curve(CatalogDefinition& catalog);

}  // namespace ima2ui
