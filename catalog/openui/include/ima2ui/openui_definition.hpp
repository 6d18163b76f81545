#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui {

/// The catalog "openui": the 82 components of OpenUI Lang's standard library, without widgets and without ImGui.
CatalogDefinition openui_definition();

}  // namespace ima2ui
