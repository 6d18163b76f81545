#include "renderer/icons/coverage.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::detail {
namespace {

/// A fill is sampled this many times across a pixel, and as many times down.
constexpr int samples = 8;

int clamped(float value, int high) { return static_cast<int>(std::clamp(value, 0.0F, static_cast<float>(high))); }

/// Notes in `turns` by how much the winding number changes at each sample of the line at `y`.
void cross(const Contour& contour, float y, std::vector<int>& turns) {
    PathPoint from = contour.back();
    for (const PathPoint& to : contour) {
        if ((from.y <= y) != (to.y <= y)) {
            const float x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
            turns[clamped(x * samples + 0.5F, static_cast<int>(turns.size()) - 1)] += from.y < to.y ? 1 : -1;
        }
        from = to;
    }
}

}  // namespace

void Coverage::fill(const std::vector<Contour>& contours) {
    if (contours.empty()) return;
    const int lines = side_ * samples;
    std::vector<int> turns(lines + 1);
    for (int line = 0; line < lines; ++line) {
        std::ranges::fill(turns, 0);
        for (const Contour& contour : contours) cross(contour, (static_cast<float>(line) + 0.5F) / samples, turns);
        const int row = line / samples * side_;
        for (int sample = 0, winding = 0; sample < lines; ++sample) {
            winding += turns[sample];
            if (winding != 0) ink_[row + sample / samples] += 1.0F / (samples * samples);
        }
    }
}

template <typename Blend>
void Coverage::trace(PathPoint from, PathPoint to, float width, Blend blend) {
    const float reach = width / 2 + 0.5F;
    const float dx = to.x - from.x, dy = to.y - from.y;
    const float squared_length = std::max(dx * dx + dy * dy, 1e-6F);
    const int left = clamped(std::min(from.x, to.x) - reach, side_);
    const int right = clamped(std::max(from.x, to.x) + reach + 1, side_);
    const int bottom = clamped(std::max(from.y, to.y) + reach + 1, side_);
    for (int row = clamped(std::min(from.y, to.y) - reach, side_); row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
            const float x = static_cast<float>(column) + 0.5F - from.x, y = static_cast<float>(row) + 0.5F - from.y;
            const float along = std::clamp((x * dx + y * dy) / squared_length, 0.0F, 1.0F);
            const float off_x = x - along * dx, off_y = y - along * dy;
            blend(ink_[row * side_ + column], std::clamp(reach - std::sqrt(off_x * off_x + off_y * off_y), 0.0F, 1.0F));
        }
    }
}

void Coverage::stroke(PathPoint from, PathPoint to, float width) {
    trace(from, to, width, [](float& ink, float covered) { ink = std::max(ink, covered); });
}

void Coverage::erase(PathPoint from, PathPoint to, float width) {
    trace(from, to, width, [](float& ink, float covered) { ink = std::min(ink, 1 - covered); });
}

std::vector<IconPatch> Coverage::patches() const {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    // Sixteen shades look smooth, and make for fewer rectangles than 256.
    const auto alpha_at = [&](int column, int row) { return 17 * clamped(ink_[row * side_ + column] * 15 + 0.5F, 15); };

    std::vector<IconPatch> patches;
    // For each column, the latest patch that starts there.
    std::vector<int> latest(side_, -1);
    for (int row = 0; row < side_; ++row) {
        for (int left = 0, right = 0; left < side_; left = ++right) {
            const int alpha = alpha_at(left, row);
            while (right + 1 < side_ && alpha_at(right + 1, row) == alpha) ++right;
            if (alpha == 0) continue;
            IconPatch* above = latest[left] < 0 ? nullptr : &patches[latest[left]];
            if (above != nullptr && above->bottom + 1 == row && above->right == right && above->alpha == alpha) {
                above->bottom = byte(row);
            } else {
                latest[left] = static_cast<int>(patches.size());
                patches.push_back({byte(left), byte(row), byte(right), byte(row), byte(alpha)});
            }
        }
    }
    return patches;
}

}  // namespace ima2ui::detail
