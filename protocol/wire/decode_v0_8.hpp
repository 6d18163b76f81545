#pragma once

// The adapter for v0.8. It rewrites components into the flat form, and with the names, of v0.9.

#include <ima2ui/surface.hpp>

#include "protocol/wire/message.hpp"

namespace ima2ui::detail::v0_8 {

void read_begin_rendering(ObjectReader& body, Message& message);
void read_surface_update(ObjectReader& body, Message& message);
void read_data_model_update(ObjectReader& body, Message& message);

/// Today's names for a component of v0.8 and for one of its properties.
std::string_view component_name(std::string_view old_type);
std::string_view property_name(std::string_view old_type, std::string_view old_property);
/// And the other way.
std::string_view old_component_name(std::string_view type);
std::string_view old_property_name(std::string_view old_type, std::string_view property);

/// Reports the bare values that the components' definitions, now known, want wrapped.
void check_bare_values(const UpdateComponents& update, const ComponentTable& table, Report& report);

/// A list of v0.8 is a map with keys such as "item1", which bindings count through all the same: "/items/0/name".
/// Gives the path with the keys that such indices stand for.
Pointer with_keys(const Value& model, const Pointer& path);

/// Turns a pointer into the rewritten message back into one into the message as it was sent.
std::string original_pointer(std::string_view pointer, const Value& rewritten_components);

}  // namespace ima2ui::detail::v0_8
