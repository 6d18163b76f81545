#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui::basic {

void define_functions(CatalogDefinition& catalog);

}  // namespace ima2ui::basic
