#pragma once

#include <ima2ui/client.hpp>

namespace ima2ui {

/// All surfaces, with their components, data and view state, as JSON text that names the version of its format.
/// It refers to nothing in memory, so it outlives a module that is unloaded. What was typed into obscured fields is in
/// it too. Scroll positions, the focus and calls that wait for an answer are not.
std::string save_state(const State& state);

/// Replaces a client's surfaces with saved ones, or gives the reason why not and changes nothing. Components are
/// checked against the client's own catalogs: `on_diagnostic` hears of what no longer fits, and the agent of nothing.
std::optional<Error> restore_state(Client& client, std::string_view saved);

}  // namespace ima2ui
