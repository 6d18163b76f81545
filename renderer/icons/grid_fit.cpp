#include "renderer/icons/grid_fit.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::detail {
namespace {

constexpr float stroke_units = 1.8F;
constexpr float icon_center = icon_units / 2;
/// A straight part that is shorter than this is taken for a piece of a curve.
constexpr float shortest_stem = 1.9F;
constexpr float epsilon = 0.02F;

struct Extent {
    float low;
    float high;

    float length() const { return high - low; }
    float center() const { return (low + high) / 2; }
};

Extent extent_of(const Contour& contour, float PathPoint::* axis) {
    const auto [low, high] = std::ranges::minmax(contour, {}, axis);
    return {low.*axis, high.*axis};
}

/// Where a contour has its extremes and its stems along one axis, in order.
std::vector<float> anchors_of(const Contour& contour, float PathPoint::* axis, float PathPoint::* across) {
    const Extent extent = extent_of(contour, axis);
    std::vector<float> anchors{extent.low, extent.high};
    for (std::size_t index = 1; index < contour.size(); ++index) {
        const PathPoint from = contour[index - 1], to = contour[index];
        if (std::abs(from.*axis - to.*axis) < epsilon && std::abs(from.*across - to.*across) > shortest_stem) {
            anchors.push_back(to.*axis);
        }
    }
    std::ranges::sort(anchors);
    return anchors;
}

bool is_circle(const Contour& contour) {
    const Extent x = extent_of(contour, &PathPoint::x), y = extent_of(contour, &PathPoint::y);
    return contour.size() > 4 && std::ranges::all_of(contour, [&](PathPoint point) {
               return std::abs(std::hypot(point.x - x.center(), point.y - y.center()) - x.length() / 2) < epsilon;
           });
}

}  // namespace

GridFit::GridFit(int side) : scale_(static_cast<float>(side) / icon_units) {
    // Between one pixel and two, either would be too far from the weight of the text beside it.
    const float exact = stroke_units * scale_;
    stroke_width_ = exact < 1.3F ? 1 : exact < 1.7F ? exact : std::round(exact);
    // A stroke through the centre must lie on whole pixels too, so the drawing may sit half a pixel off.
    const float whole_width = std::floor(stroke_width_);
    center_ = std::floor((static_cast<float>(side) - whole_width) / 2) + whole_width / 2;
}

PathPoint GridFit::scaled(PathPoint point) const {
    return {center_ + (point.x - icon_center) * scale_, center_ + (point.y - icon_center) * scale_};
}

// The outer edge of the stroke is the sharp one.
float GridFit::snapped(float units) const {
    const float offset = (units - icon_center) * scale_;
    if (std::abs(offset) < 0.4F) return center_;
    const float overhang = (stroke_width_ - std::floor(stroke_width_)) / 2;
    return center_ + std::copysign(std::round(std::abs(offset) + overhang) - overhang, offset);
}

// Anchors are snapped, and what lies between two of them follows in proportion.
float GridFit::between(const std::vector<float>& anchors, float units) const {
    const auto next = std::lower_bound(anchors.begin() + 1, anchors.end() - 1, units);
    const float low = next[-1], high = *next;
    return std::lerp(snapped(low), snapped(high), high - low < epsilon ? 0 : (units - low) / (high - low));
}

void GridFit::fit(Contour& contour) const {
    if (!is_circle(contour)) {
        const std::vector<float> columns = anchors_of(contour, &PathPoint::x, &PathPoint::y);
        const std::vector<float> rows = anchors_of(contour, &PathPoint::y, &PathPoint::x);
        for (PathPoint& point : contour) point = {between(columns, point.x), between(rows, point.y)};
        return;
    }
    // A circle moves and grows as a whole, or it would become an egg.
    const Extent x = extent_of(contour, &PathPoint::x), y = extent_of(contour, &PathPoint::y);
    const float radius = x.length() / 2;
    float pixels = radius < 1.5F ? radius * scale_ : snapped(icon_center + radius) - center_;
    // A dot that is any smaller looks like a plus sign.
    if (radius > 0.5F) pixels = std::max(pixels, 0.9F);
    const float factor = pixels / radius;
    const auto on_grid = [&](float units) { return center_ + std::round((units - icon_center) * scale_); };
    for (PathPoint& point : contour) {
        point = {on_grid(x.center()) + (point.x - x.center()) * factor,
                 on_grid(y.center()) + (point.y - y.center()) * factor};
    }
}

}  // namespace ima2ui::detail
