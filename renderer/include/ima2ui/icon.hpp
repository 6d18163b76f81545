#pragma once

#include <ima2ui/imgui_version.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ima2ui {

namespace detail {
struct IconDrawing;

/// Pixels that an icon covers equally.
struct IconPatch {
    std::uint8_t left, top, right, bottom;  // Inclusive.
    std::uint8_t alpha;
};
}  // namespace detail

/// A vector icon. It is fitted to the pixel grid once for each size and drawn as plain rectangles, so it needs no
/// texture and no icon font. Until it is set, it is the fallback: a small frame around a dot.
class IconShape {
public:
    IconShape() = default;
    explicit IconShape(std::string_view name) { set_name(name); }

    /// "arrowBack", "arrow_back" and "arrow-back" are one name. For one that we lack: false, and the fallback.
    bool set_name(std::string_view name);
    /// Fills an SVG path in a box of 24 by 24, by the nonzero rule. False if it is malformed, is longer than 64 KB or
    /// has more than 16,384 points once flattened. What precedes the fault is drawn, or else the fallback.
    bool set_path(std::string_view svg_path);

    /// Into the current window, in a square of `size`. Allocates nothing at an unchanged size.
    void draw(ImVec2 top_left, float size, ImU32 color);

    /// Every name that has a drawing.
    static std::vector<std::string_view> names();

private:
    const detail::IconDrawing* drawing_ = nullptr;
    std::string path_;
    /// The side that the patches were made for, or 0.
    int pixels_ = 0;
    std::vector<detail::IconPatch> patches_;
};

}  // namespace ima2ui
