#pragma once

#include "src/inspector/record/recorded_secrets.hpp"

namespace ima2ui::inspector {

/// Masks what is or was in an obscured field: in the user's edits, in the data that the field is bound to, and
/// wherever else the same text turns up, such as in an action's context or the agent's prose.
void mask_secrets(std::vector<Entry>& entries, const ClientOptions& options);
/// The same for entries that follow those which `secrets` has seen.
void mask_secrets(std::vector<Entry>& entries, RecordedSecrets& secrets);

/// True for an edit that the user's next edit replaces, as each key stroke does the one before.
bool is_superseded(const std::vector<Entry>& entries, std::size_t index);

}  // namespace ima2ui::inspector
