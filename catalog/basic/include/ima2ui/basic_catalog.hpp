#pragma once

#include <ima2ui/catalog.hpp>

namespace ima2ui {

/// A2UI's Basic catalog, with a widget for each of its components.
Catalog basic_catalog();

}  // namespace ima2ui
