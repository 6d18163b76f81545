#pragma once

#include "renderer/icons/svg_path.hpp"

namespace ima2ui::detail {

/// Takes our own drawings from icon units to pixels, as a font's hints do: level and upright strokes land on whole
/// pixels, and what is symmetric stays so.
class GridFit {
public:
    explicit GridFit(int side);

    float stroke_width() const { return stroke_width_; }
    float scale() const { return scale_; }
    /// With no snapping.
    PathPoint scaled(PathPoint point) const;
    void fit(Contour& contour) const;

private:
    float snapped(float units) const;
    float between(const std::vector<float>& anchors, float units) const;

    float stroke_width_;
    float center_;
    float scale_;
};

}  // namespace ima2ui::detail
