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

enum class Author : std::uint8_t { user, agent, host };

struct DataChange {
    /// A gesture is a drag, or the typing in one field. It `begins`, `continues` with each new value, and then `ends`
    /// with no new one. Any other change is `whole`. So `whole` and `ends` are each one step of undo.
    enum class Phase : std::uint8_t { whole, begins, continues, ends };

    Author author = Author::agent;
    Phase phase = Phase::whole;
    /// The value before. When a gesture ends, that before it began.
    Value before{};
};

/// The same, and says who made the change. Changes by different authors are never heard of as one.
[[nodiscard]] Subscription watch(Client& client, std::string surface_id, std::string_view path,
                                 std::function<void(const Value&, const DataChange&)> on_change);

/// While the result lives, agents cannot change the value at that path. A write to it is an error. A write further up,
/// or creating the surface anew, leaves it as it is. The host and the user's inputs can still write there.
[[nodiscard]] Subscription make_read_only(Client& client, std::string surface_id, std::string_view path);

}  // namespace ima2ui
