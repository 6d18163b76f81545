#pragma once

#include <ima2ui/catalog.hpp>

namespace ima2ui {

/// The catalog "ima2ui:tools": Basic with Table, Plot, Tree, Log, Section, ProgressBar, Badge, ColorEdit and
/// VectorField. A client that has it also accepts Basic.
Catalog tools_catalog();

}  // namespace ima2ui
