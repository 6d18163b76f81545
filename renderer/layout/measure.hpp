#pragma once

// The three steps of layout. Each answers from its cache until `invalidate`.

#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

const Widths& widths(Instance& instance);
const Heights& heights(Instance& instance, float width);
/// Places all below an instance within its `size`, and makes the virtual rows that can be seen.
void arrange(Instance& instance, const Visible& visible);

Widths widths(Group& group);
const Heights& heights(Group& group, float width);
/// Places a group's children within its `rect`. True if that must be done again on every frame.
bool arrange(Group& group, const Visible& visible);

/// Rows that come into view may differ from their estimates, which moves what lies around them and may bring more
/// into view. What has not settled after this many passes does so on the next frame.
constexpr int most_passes = 3;

}  // namespace ima2ui::detail
