#pragma once

#include <cstdint>
#include <vector>

namespace ima2ui::views {

/// What stands for one or more neighbouring values of a plot, with `x` and the two ends from 0 to 1.
struct Mark {
    float x = 0;
    float first = 0;
    float second = 0;
    bool follows_gap = false;
    /// A part of a stack that another part continues.
    bool is_covered = false;
};

/// A `stepped` line changes half way between two marks, and a `held` one at the next.
enum class Curve : std::uint8_t { straight, smooth, stepped, held };

/// The marks of a line, with more between them. A smooth line has `pieces` from one to the next, and never overshoots.
std::vector<Mark> along_curve(const std::vector<Mark>& marks, Curve curve, int pieces);

}  // namespace ima2ui::views
