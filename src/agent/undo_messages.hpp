#pragma once

#include "protocol/client/surface_undo.hpp"

namespace ima2ui::agent {

/// An array of messages that put a renderer's surfaces back to how they were. They touch only what differs, so that the
/// user's input elsewhere stays. A2UI cannot remove a component, so one that is new stays too, unused.
Value undo_messages(const detail::SurfaceUndo::Before& before, const State& now);

}  // namespace ima2ui::agent
