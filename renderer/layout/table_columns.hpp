#pragma once

// A2UI has no table, so agents make one of Rows: those of a template, or a heading and a List whose cells have the same
// weights. The cells of a column share their widths, so that the Rows line up, and wrap all together or not at all.

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

/// For a vertical group that has all of its children.
void line_up_columns(Group& column);

/// For a virtual one: takes the columns from the rows that exist and from the last. True if they have changed.
bool measure_columns(Group& list);
/// Gives them to one of its rows.
void follow_columns(Instance& row);

/// True for the last cell of a template's Row that pushes it to the far edge.
bool ends_table_row(const Instance& cell);

}  // namespace ima2ui::detail
