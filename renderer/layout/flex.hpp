#pragma once

// Flex layout for a group that has all of its children.

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

/// The part of a flex's `indent` that lies along its axis.
float lead_in(const Flex& flex);
/// The gap that a group has asked for, or else the theme's, with the `lead_in` of the next child.
float plain_gap(const Group& group);

Widths flex_widths(Group& group);
/// Also settles each child's width, and the group's `length`.
Heights flex_heights(Group& group, float width);
/// Follows `flex_heights`.
void place_children(Group& group, ImVec2 size);

/// These serve virtual rows too. The first two give a child's width: in a column, and in a row that scrolls.
float width_in_column(Instance& child, const Flex& flex, float room);
float width_in_strip(Instance& child, float room);
/// Sets a child's place across its group's axis. `midline` is the line's.
void align_in_column(Instance& child, const Flex& flex, float width);
void align_in_line(Instance& child, const Flex& flex, float top, float height, float midline);

/// True if a length is too long for its room by more than the rounding of a sum of floats.
inline bool exceeds(float length, float room) { return length - room > 0.5F + length * 1e-6F; }

}  // namespace ima2ui::detail
