#pragma once

#include <ima2ui/icon.hpp>

#include "renderer/icons/svg_path.hpp"

namespace ima2ui::detail {

/// How much of each pixel of a square is inked. Coordinates are in pixels.
class Coverage {
public:
    static constexpr int max_side = 256;

    explicit Coverage(int side) : side_(side), ink_(static_cast<std::size_t>(side) * side) {}

    /// By the nonzero rule.
    void fill(const std::vector<Contour>& contours);
    /// These have round ends and corners.
    void stroke(PathPoint from, PathPoint to, float width);
    void erase(PathPoint from, PathPoint to, float width);

    /// The inked pixels as rectangles that do not overlap.
    std::vector<IconPatch> patches() const;

private:
    template <typename Blend>
    void trace(PathPoint from, PathPoint to, float width, Blend blend);

    int side_;
    std::vector<float> ink_;
};

}  // namespace ima2ui::detail
