#pragma once

// The adapter for v0.8. It rewrites components into the flat form, and with the names, of v0.9.

#include "protocol/wire/message.hpp"

namespace ima2ui::detail::v0_8 {

void read_begin_rendering(ObjectReader& body, Message& message);
void read_surface_update(ObjectReader& body, Message& message);
void read_data_model_update(ObjectReader& body, Message& message);

/// A list of v0.8 is a map with keys such as "item1", which bindings count through all the same: "/items/0/name".
/// Gives the path with the keys that such indices stand for.
Pointer with_keys(const Value& model, const Pointer& path);

/// Turns a pointer into the rewritten message back into one into the message as it was sent.
std::string original_pointer(std::string_view pointer, const Value& rewritten_components);

}  // namespace ima2ui::detail::v0_8
