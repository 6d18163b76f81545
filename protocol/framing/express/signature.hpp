#pragma once

// How arguments line up with a definition. The compiler, the decompiler and the prompt all go by this.

#include <ima2ui/catalog_definition.hpp>

#include "protocol/definition/argument_order.hpp"

namespace ima2ui::detail::express {

/// The property of a component by its name, which may be one that every component or an open one has. Null for none.
const Property* property_of(const ComponentDefinition& component, std::string_view name, Dialect dialect);
/// What is expected of an item or a member, where a container is expected. Null for no expectation.
const Property* item_of(const Property* list);
const Property* member_of(const Property* map, std::string_view key, Dialect dialect);
/// Whether it is of the type, or has it among its alternatives.
bool takes(const Property* property, Type type);

/// Where a property stands in an order of arguments, if it is among them.
std::optional<std::size_t> place_of(std::string_view name, std::span<const Property* const> order);

/// What a check says if it is given no message.
std::string_view default_message(std::string_view function);

/// The parameters of `@index`.
const std::vector<Property>& index_parameters();

}  // namespace ima2ui::detail::express
