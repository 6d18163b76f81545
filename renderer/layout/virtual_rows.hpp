#pragma once

// Layout for a group that keeps only the children in view. The others count as an estimate, or as what they measured
// when last seen. `justify` and weights have no free room to work with here.

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

Widths row_widths(Group& group);
/// Also settles the group's `length`.
Heights row_heights(Group& group, float width);
/// Makes and places the rows in view, and drops the others. If rows before them have changed in size or number, it
/// adds to the view's `shift`, so that what the user is looking at stays still.
void place_rows(Group& group, ImVec2 size, const Visible& visible);

}  // namespace ima2ui::detail
