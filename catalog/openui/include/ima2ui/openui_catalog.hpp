#pragma once

#include <ima2ui/catalog.hpp>

namespace ima2ui {

/// The catalog "openui": OpenUI's standard and chat libraries, with their widgets.
Catalog openui_catalog();

}  // namespace ima2ui
