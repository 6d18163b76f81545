#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui::tools {

/// Basic, with or without its widgets, extended by our components.
CatalogDefinition extend(const CatalogDefinition& basic);

}  // namespace ima2ui::tools
