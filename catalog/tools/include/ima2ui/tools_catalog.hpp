#pragma once

#include <ima2ui/asset_hooks.hpp>
#include <ima2ui/catalog.hpp>

namespace ima2ui {

/// The catalog "ima2ui:tools": Basic and the components for game tools. A client that has it also accepts Basic.
/// Without `assets`, an AssetField offers only the agent's suggestions.
Catalog tools_catalog(AssetHooks assets = {});

}  // namespace ima2ui
