#pragma once

#include <ima2ui/client.hpp>

namespace ima2ui {

/// Whether a saved state has what is in obscured fields. Keep it only in a state that stays in memory, as for a hot
/// reload.
enum class ObscuredText : std::uint8_t { omit, keep };

/// All surfaces, with their components, data and view state, as JSON text that names the version of its format.
/// It refers to nothing in memory, so it outlives a module that is unloaded. Scroll positions, the focus and calls that
/// wait for an answer are not in it.
std::string save_state(const State& state, ObscuredText obscured = ObscuredText::omit);

/// Replaces a client's surfaces with saved ones, or gives the reason why not and changes nothing. Components are
/// checked against the client's own catalogs: `on_diagnostic` hears of what no longer fits, and the agent of nothing.
std::optional<Error> restore_state(Client& client, std::string_view saved);

}  // namespace ima2ui
