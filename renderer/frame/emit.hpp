#pragma once

// From arranged instances to ImGui items.

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

/// Draws an instance whose group starts at `origin` on the screen, unless it is out of view.
void emit(Instance& instance, const Point& origin);
/// `origin` is the point on the screen from which the group's rectangle is measured.
void emit(Group& group, const Point& origin);

/// What the current window shows, in screen coordinates.
Visible clip_rectangle();

}  // namespace ima2ui::detail
