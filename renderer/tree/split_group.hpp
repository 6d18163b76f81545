#pragma once

// Children that a widget places one by one, and those that it reaches through a child which is itself not drawn.

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

/// Makes the instances between a group and `host`, whose widget lays the group out, hollow, and shows them.
void open_way(Group& group, const Instance& host);
/// Passes on that a group has controls, up to `host`.
void note_controls(Group& group, const Instance& host);
/// Before its owner's widget arranges anew.
void hide_children(Group& group);
/// Frees the children that were placed while drawing and have not been drawn since, once there are many.
void drop_passing_children(Group& group);

}  // namespace ima2ui::detail
