#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_definition.hpp>

namespace ima2ui {

Catalog openui_catalog() { return Catalog(openui_definition()); }

}  // namespace ima2ui
