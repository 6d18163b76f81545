#pragma once

#include <ima2ui/catalog.hpp>

namespace ima2ui {

/// The catalog "openui": OpenUI Lang's standard library, with its widgets.
Catalog openui_catalog();

}  // namespace ima2ui
