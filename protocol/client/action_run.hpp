#pragma once

#include "protocol/client/interaction.hpp"

namespace ima2ui::detail {

/// Runs the CompiledAction of a Trigger, unless a check stops it. It sees the surface as it is now, also if it has to
/// wait for answers, and it ends at the first answer that is a failure.
void run_action(Core& core, const Surface& surface, const Interaction& interaction, const Scope& scope);

}  // namespace ima2ui::detail
