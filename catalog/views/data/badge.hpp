#pragma once

#include <ima2ui/icon.hpp>

#include <algorithm>
#include <cmath>

#include "catalog/views/data/line.hpp"
#include "catalog/views/data/tone.hpp"

namespace ima2ui::views {

/// An icon that may be absent, as high as a line of text.
class Symbol {
public:
    /// No icon for an empty name. False for one that we lack.
    bool set(std::string_view name);
    bool empty() const { return name_.empty(); }
    /// Draws at the start of the rectangle, and cuts off the room that it took.
    void draw(Rect& rect, float size, ImU32 color);
    float room(float size) const { return empty() ? 0 : std::round(size * 1.3F); }

private:
    std::string name_;
    IconShape shape_;
    bool is_known_ = true;
};

class BadgeView {
public:
    /// False if there is no such icon.
    bool set(const Theme& theme, const Value& text, const Tint& tone, std::string_view icon = {});
    /// Before `set`: how large its text is beside a caption's.
    void set_scale(float scale) { scale_ = scale; }
    ImVec2 size(const Theme& theme) const;
    Widths widths(const Theme& theme) const { return {std::min(size(theme).x, ems(theme, 11)), size(theme).x}; }
    Heights heights(const Theme& theme) const { return {size(theme).y, 0, size(theme).y / 2}; }
    /// At its own size, or narrower. `align` runs from 0 at the rectangle's start to 1 at its end.
    void draw(const Theme& theme, const Rect& rect, float align = 0);

    /// What it adds to the width of its text, on each side.
    static float padding(const Theme& theme) { return ems(theme, 0.45F); }

private:
    Line text_;
    Symbol icon_;
    ImU32 color_ = 0;
    ImU32 ink_ = 0;
    float scale_ = 1;
};

}  // namespace ima2ui::views
