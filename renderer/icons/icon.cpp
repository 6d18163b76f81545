#include <ima2ui/icon.hpp>

#include <ima2ui/controls.hpp>

#include "protocol/base/characters.hpp"
#include "renderer/icons/coverage.hpp"
#include "renderer/icons/drawings.hpp"
#include "renderer/icons/grid_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ima2ui {
namespace {

using detail::Contour;
using detail::Coverage;
using detail::PathPoint;

/// How far a flattened curve may stray, in pixels.
constexpr float tolerance = 0.04F;

bool is_same_name(std::string_view written, std::string_view name) {
    for (const char letter : written) {
        if (letter == '_' || letter == '-' || letter == ' ') continue;
        if (name.empty() || detail::to_lower(letter) != detail::to_lower(name[0])) return false;
        name.remove_prefix(1);
    }
    return name.empty();
}

void paint_drawing(Coverage& coverage, const detail::IconDrawing& drawing, int side) {
    const detail::GridFit grid(side);
    const float width = grid.stroke_width();
    const auto fitted = [&](std::string_view path) {
        std::vector<Contour> contours = detail::flatten_svg_path(path, tolerance / grid.scale()).contours;
        for (Contour& contour : contours) grid.fit(contour);
        return contours;
    };
    const auto trace = [&](const std::vector<Contour>& contours) {
        for (const Contour& contour : contours) {
            for (std::size_t end = 1; end < contour.size(); ++end)
                coverage.stroke(contour[end - 1], contour[end], width);
        }
    };
    const std::vector<Contour> solids = fitted(drawing.solids);
    coverage.fill(solids);
    trace(solids);
    trace(fitted(drawing.lines));
    if (drawing.is_struck) {
        // A gap above the stroke lifts it off the drawing.
        const PathPoint from = grid.scaled({3.5F, 3.5F}), to = grid.scaled({20.5F, 20.5F});
        const float lift = width * 0.6F;
        coverage.erase({from.x + lift, from.y - lift}, {to.x + lift, to.y - lift}, width * 1.3F);
        coverage.stroke(from, to, width);
    }
}

void paint_path(Coverage& coverage, std::string_view path, int side) {
    const float scale = static_cast<float>(side) / detail::icon_units;
    std::vector<Contour> contours = detail::flatten_svg_path(path, tolerance / scale).contours;
    for (Contour& contour : contours) {
        for (PathPoint& point : contour) point = {point.x * scale, point.y * scale};
    }
    coverage.fill(contours);
}

std::vector<detail::IconPatch> rasterize(const detail::IconDrawing* drawing, std::string_view path, int side) {
    Coverage coverage(side);
    if (drawing == nullptr) {
        paint_path(coverage, path, side);
        if (auto patches = coverage.patches(); !patches.empty()) return patches;
    }
    paint_drawing(coverage, drawing != nullptr ? *drawing : detail::fallback_drawing(), side);
    return coverage.patches();
}

/// The rows of a list that scrolls have the same few icons, so the last ones are kept. Nothing here has a destructor,
/// which would keep a host's module from being unloaded.
std::vector<detail::IconPatch> rasterize_or_recall(const detail::IconDrawing& drawing, int side) {
    struct Kept {
        const detail::IconDrawing* drawing;
        int side;
        std::size_t count;
        std::array<detail::IconPatch, 384> patches;
    };
    thread_local std::array<Kept, 4> kept{};
    thread_local std::size_t oldest = 0;
    for (const Kept& one : kept) {
        if (one.drawing == &drawing && one.side == side) return {one.patches.data(), one.patches.data() + one.count};
    }
    std::vector<detail::IconPatch> patches = rasterize(&drawing, "", side);
    if (Kept& one = kept[oldest++ % kept.size()]; patches.size() <= one.patches.size()) {
        one = {&drawing, side, patches.size(), {}};
        std::ranges::copy(patches, one.patches.begin());
    }
    return patches;
}

}  // namespace

bool IconShape::set_name(std::string_view name) {
    const auto drawings = detail::icon_drawings();
    const auto found = std::ranges::find_if(drawings, [&](const auto& each) { return is_same_name(name, each.name); });
    const detail::IconDrawing* drawing = found == drawings.end() ? &detail::fallback_drawing() : &*found;
    if (drawing != drawing_) pixels_ = 0;
    drawing_ = drawing;
    return found != drawings.end();
}

bool IconShape::set_path(std::string_view svg_path) {
    const std::string_view kept = svg_path.substr(0, detail::max_path_bytes);
    if (drawing_ != nullptr || kept != path_) pixels_ = 0;
    drawing_ = nullptr;
    path_ = kept;
    const detail::FlatPath flat = detail::flatten_svg_path(svg_path, tolerance);
    return flat.is_whole && !flat.contours.empty();
}

void IconShape::draw(ImVec2 top_left, float size, ImU32 color) {
    if (!(size >= 1) || !ImGui::IsRectVisible(top_left, {top_left.x + size, top_left.y + size})) return;
    const float density = std::max(ImGui::GetIO().DisplayFramebufferScale.x, 1.0F);
    const float side = std::round(size * density);
    const int pixels = static_cast<int>(std::min(side, static_cast<float>(Coverage::max_side)));
    if (pixels != pixels_) {
        patches_ = drawing_ != nullptr ? rasterize_or_recall(*drawing_, pixels) : rasterize(nullptr, path_, pixels);
        pixels_ = pixels;
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (!has_room_to_draw(static_cast<int>(patches_.size()) * 4)) return;
    const float step = side / static_cast<float>(pixels) / density;
    const ImVec2 origin{std::round(top_left.x * density) / density, std::round(top_left.y * density) / density};
    const auto corner = [&](int x, int y) {
        return ImVec2{origin.x + static_cast<float>(x) * step, origin.y + static_cast<float>(y) * step};
    };
    const ImU32 opacity = (color & IM_COL32_A_MASK) >> IM_COL32_A_SHIFT;
    // One reservation must fit 16-bit indices.
    constexpr std::size_t batch = 1024;
    for (std::size_t index = 0; index < patches_.size(); ++index) {
        if (index % batch == 0) {
            const int count = static_cast<int>(std::min(batch, patches_.size() - index));
            list.PrimReserve(count * 6, count * 4);
        }
        const detail::IconPatch& patch = patches_[index];
        list.PrimRect(corner(patch.left, patch.top), corner(patch.right + 1, patch.bottom + 1),
                      (color & ~IM_COL32_A_MASK) | (opacity * patch.alpha / 255) << IM_COL32_A_SHIFT);
    }
}

std::vector<std::string_view> IconShape::names() {
    std::vector<std::string_view> names;
    for (const detail::IconDrawing& drawing : detail::icon_drawings()) names.push_back(drawing.name);
    return names;
}

}  // namespace ima2ui
