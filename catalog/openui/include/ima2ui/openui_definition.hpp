#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui {

/// The catalog "openui": the 86 components of OpenUI's standard and chat libraries, without widgets and without ImGui.
CatalogDefinition openui_definition();

}  // namespace ima2ui
