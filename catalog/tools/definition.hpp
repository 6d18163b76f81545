#pragma once

#include <ima2ui/catalog_definition.hpp>

namespace ima2ui::tools {

/// Basic, with or without its widgets, extended by our components.
CatalogDefinition extend(const CatalogDefinition& basic);

/// The rest are what our definitions share. This one adds `weight`.
void define(CatalogDefinition& catalog, std::string name, std::string description, std::vector<Property> properties);
Property bindable(Property property);
/// Data, which may have any further members.
Property item(std::vector<Property> members);
Property tone();
Property disabled();
/// The action of a field.
Property after_edit();
/// A list of `{value, label, tone}`.
Property reference_lines(std::string name);

}  // namespace ima2ui::tools
