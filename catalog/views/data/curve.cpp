#include "catalog/views/data/curve.hpp"

#include <cmath>

namespace ima2ui::views {
namespace {

/// The slope at a mark: the harmonic mean of those on both sides, and none at a peak (Fritsch and Butland).
float tangent_at(const std::vector<Mark>& marks, std::size_t index) {
    const auto slope_to = [&](std::size_t i) {
        const float run = marks[i].x - marks[i - 1].x;
        return run > 1e-6F ? (marks[i].first - marks[i - 1].first) / run : 0;
    };
    const bool has_next = index + 1 < marks.size() && !marks[index + 1].follows_gap;
    const float before = marks[index].follows_gap ? 0 : slope_to(index);
    const float after = has_next ? slope_to(index + 1) : 0;
    if (marks[index].follows_gap || !has_next) return before + after;
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

}  // namespace

std::vector<Mark> along_curve(const std::vector<Mark>& marks, Curve curve, int pieces) {
    std::vector<Mark> line;
    const auto add = [&](float x, float y) { line.push_back({x, y, y}); };
    for (std::size_t i = 0; i < marks.size(); line.push_back(marks[i++])) {
        if (marks[i].follows_gap) continue;
        const Mark& from = marks[i - 1];
        const Mark& to = marks[i];
        if (curve == Curve::stepped) {
            add((from.x + to.x) / 2, from.first);
            add((from.x + to.x) / 2, to.first);
        }
        if (curve == Curve::held) add(to.x, from.first);
        for (int piece = 1; curve == Curve::smooth && piece < pieces; ++piece) {
            const float t = static_cast<float>(piece) / static_cast<float>(pieces);
            const float bend =
                (to.x - from.x) * t * (1 - t) * ((1 - t) * tangent_at(marks, i - 1) - t * tangent_at(marks, i));
            add(std::lerp(from.x, to.x, t), std::lerp(from.first, to.first, t * t * (3 - 2 * t)) + bend);
        }
    }
    return line;
}

}  // namespace ima2ui::views
