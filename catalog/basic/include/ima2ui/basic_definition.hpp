#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui {

/// A2UI's Basic catalog in every dialect: 18 components and 14 functions, without widgets and without ImGui.
CatalogDefinition basic_definition();

}  // namespace ima2ui
