#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace ima2ui::detail {

/// The side of the box that icons are drawn in.
constexpr float icon_units = 24;
constexpr std::size_t max_path_bytes = std::size_t{64} << 10U;
constexpr std::size_t max_path_points = 16'384;

struct PathPoint {
    float x = 0;
    float y = 0;
};

/// Straight lines from point to point. One that was closed ends on its first point.
using Contour = std::vector<PathPoint>;

struct FlatPath {
    std::vector<Contour> contours;
    /// False if reading stopped at a fault or a limit.
    bool is_whole = true;
};

/// Reads SVG path data, and turns its curves into lines that stray by about `tolerance` at most.
FlatPath flatten_svg_path(std::string_view text, float tolerance);

}  // namespace ima2ui::detail
