#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui {

/// The catalog "ima2ui:tools": Basic and nine components for game tools, without widgets and without ImGui.
CatalogDefinition tools_definition();

}  // namespace ima2ui
