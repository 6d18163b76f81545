#pragma once

// A component may have a property of its own named `catalogId`, `metadata` or `checks`. These tell the two apart.

#include <ima2ui/catalog_definition.hpp>

#include "protocol/definition/spelling.hpp"

namespace ima2ui::detail {

/// Which of the protocol's members a component's key is, in either form. None for a property of its own. The definition
/// is null if it is not known.
std::optional<CommonKey> common_key(std::string_view key, const ComponentDefinition* definition, Dialect dialect);

/// The key by which a component names another catalog than its surface's, which may be null. Empty if it names none.
std::string_view catalog_key(const Value& component, const CatalogDefinition* surface_catalog, Dialect dialect);

}  // namespace ima2ui::detail
