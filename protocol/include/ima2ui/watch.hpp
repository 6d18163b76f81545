#pragma once

#include <ima2ui/client.hpp>

namespace ima2ui {

/// What a surface's data model has at a JSON Pointer. Undefined if that, or the surface, is not there. In
/// OpenUI Lang, a state that nobody has written to gives its default.
Value read(const State& state, std::string_view surface_id, std::string_view path);

/// Calls back whenever `read` would give something new, whether the agent, the user or the host caused it. The surface
/// need not exist yet. It is a subscriber, so what changes twice within one `update` is heard of once.
[[nodiscard]] Subscription watch(Client& client, std::string surface_id, std::string_view path,
                                 std::function<void(const Value&)> on_change);

}  // namespace ima2ui
