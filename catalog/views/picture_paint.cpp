#include "catalog/views/picture_paint.hpp"

#include <algorithm>

namespace ima2ui::views {
namespace {

ImVec2 fitted_size(ImVec2 size, const Rect& frame, Fit fit, float zoom) {
    const float across = frame.width / size.x, down = frame.height / size.y;
    float scale = zoom;
    switch (fit) {
        case Fit::fill: return {frame.width, frame.height};
        case Fit::contain: scale = std::min(across, down); break;
        case Fit::cover: scale = std::max(across, down); break;
        case Fit::scale_down: scale = std::min({across, down, zoom}); break;
        case Fit::none: break;
    }
    return {std::max(std::round(size.x * scale), 1.0F), std::max(std::round(size.y * scale), 1.0F)};
}

/// A square for each pixel, for a backend that cannot change its sampling. False if they are too many.
bool draw_by_pixels(const Picture& picture, const Rect& whole, const Rect& frame) {
    constexpr float most_pixels = 64 * 64;
    const float count = picture.size.x * picture.size.y;
    if (count > most_pixels || !has_room_to_draw(4 * static_cast<int>(count))) return false;
    const auto place = [&](int x, int y) {
        return ImVec2(std::round(whole.x + whole.width * static_cast<float>(x) / picture.size.x),
                      std::round(whole.y + whole.height * static_cast<float>(y) / picture.size.y));
    };
    ImGui::PushClipRect(frame.min(), frame.max(), true);
    for (int y = 0; y < static_cast<int>(picture.size.y); ++y) {
        for (int x = 0; x < static_cast<int>(picture.size.x); ++x) {
            const ImVec2 uv(
                std::lerp(picture.uv_min.x, picture.uv_max.x, (static_cast<float>(x) + 0.5F) / picture.size.x),
                std::lerp(picture.uv_min.y, picture.uv_max.y, (static_cast<float>(y) + 0.5F) / picture.size.y));
            ImGui::GetWindowDrawList()->AddImage(picture.texture, place(x, y), place(x + 1, y + 1), uv, uv,
                                                 ImGui::GetColorU32(IM_COL32_WHITE));
        }
    }
    ImGui::PopClipRect();
    return true;
}

}  // namespace

void draw_centered(IconShape& icon, const Rect& rect, float size, ImU32 color) {
    icon.draw({rect.x + std::ceil((rect.width - size) / 2), rect.y + std::ceil((rect.height - size) / 2)}, size,
              ImGui::GetColorU32(color));
}

void draw_picture(const Picture& picture, const Rect& frame, Fit fit, float zoom, float rounding, ImDrawFlags corners,
                  Sampling sampling) {
    if (std::min({picture.size.x, picture.size.y, frame.width, frame.height}) < 1) return;
    const ImVec2 size = fitted_size(picture.size, frame, fit, zoom);
    const Rect whole{frame.x + std::floor((frame.width - size.x) / 2),
                     frame.y + std::floor((frame.height - size.y) / 2), size.x, size.y};
    const ImVec2 min{std::max(whole.x, frame.x), std::max(whole.y, frame.y)};
    const ImVec2 max{std::min(whole.max().x, frame.max().x), std::min(whole.max().y, frame.max().y)};
    const auto uv = [&](ImVec2 point) {
        return ImVec2{std::lerp(picture.uv_min.x, picture.uv_max.x, (point.x - whole.x) / whole.width),
                      std::lerp(picture.uv_min.y, picture.uv_max.y, (point.y - whole.y) / whole.height)};
    };
    const float density = std::max(ImGui::GetIO().DisplayFramebufferScale.x, 1.0F);
    const float scale = density * std::max(size.x / picture.size.x, size.y / picture.size.y);
    const bool is_blocky = sampling == Sampling::nearest && scale > 1;
    if (is_blocky && !detail::set_sampling(Sampling::nearest) && draw_by_pixels(picture, whole, frame)) return;
    ImGui::GetWindowDrawList()->AddImageRounded(picture.texture_at(scale), min, max, uv(min), uv(max),
                                                ImGui::GetColorU32(IM_COL32_WHITE), rounding, corners);
    if (is_blocky) detail::set_sampling(Sampling::linear);
}

void ProblemReport::note(Node& node, std::string_view property, std::string_view problem) {
    // A warning, as an error would tell the agent which files exist.
    if (!is_reported_ && !problem.empty()) node.report(Severity::warning, property, {.message = std::string(problem)});
    is_reported_ = !problem.empty();
}

}  // namespace ima2ui::views
