#pragma once

// A surface's view state. It is a tree that mirrors the scopes in the data model, so that state moves and goes with
// the item that it belongs to. A node has "/<segment>" for each deeper scope, and "" for the state of its own
// components: {"/party": {"/2": {"": {"details": {"tab": 1}}}}}.

#include "protocol/base/pointer.hpp"

namespace ima2ui::detail {

/// The object of one component's state in one scope, or undefined.
const Value& view_state(const Value& ui_state, const Pointer& scope, std::string_view component_id);
void set_view_state(Value& ui_state, const Pointer& scope, const Value& component_id, const Value& key, Value value);
void forget_component(Value& ui_state, const Value& component_id);

/// Moves or drops the state at and below `path`, whose data has gone from `before` to `after`.
void follow_data(Value& ui_state, const Pointer& path, const Value& before, const Value& after);

/// Where an item is after its array was replaced, or nothing if it is gone. A2UI has no keys, so an item is known by
/// its `id` or `key`, else by being equal, else by its `name`, `title` or `label`, else by staying in its place.
/// The search spreads from `guess`.
std::optional<std::size_t> follow_item(const Value& before, const Value& after, std::size_t index, std::size_t guess);

/// False if both have an `id` or a `key`, and those differ.
bool may_be_same_item(const Value& before, const Value& after);

}  // namespace ima2ui::detail
