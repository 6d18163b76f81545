#pragma once

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

/// A2UI has no table, so agents make one of Rows whose children have the same weights: a heading, and a List below it.
/// Where one long cell needs more than its share, this gives its whole column as much, and the columns still line up.
/// Call it for a vertical group whose children have their widths.
void line_up_columns(Group& column);

}  // namespace ima2ui::detail
