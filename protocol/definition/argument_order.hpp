#pragma once

#include <ima2ui/property.hpp>

namespace ima2ui::detail {

/// The properties in the order in which Express and OpenUI Lang write them. Checks have no place in it, and `weight`
/// goes last, wherever a schema has put it.
std::vector<const Property*> positional(const std::vector<Property>& properties, Dialect dialect);

}  // namespace ima2ui::detail
