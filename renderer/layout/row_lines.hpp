#pragma once

// Where a Row wraps.

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

/// Sets each child's `slot` and `starts_line`.
void break_lines(Group& row, float width, float gap);

/// These two follow it. An icon, a check box or a number is small: it stays on the line of what it stands beside.
bool is_small(const Instance& child);
/// True if all children have one weight.
bool has_equal_slots(const Group& row);

}  // namespace ima2ui::detail
