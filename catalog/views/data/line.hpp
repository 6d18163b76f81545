#pragma once

#include "catalog/views/paint.hpp"

namespace ima2ui::views {

/// Text on one line. Where it does not fit it ends in an ellipsis, and shows in full while the mouse rests on it.
class Line {
public:
    /// Takes any value. O(1) if nothing has changed.
    void set(const Theme& theme, const Value& text, const TextStyle& style = {});

    bool empty() const { return whole_.empty(); }
    float width() const { return whole_.natural_width(); }
    float height() { return whole_.height(width()); }
    /// Centred on the rectangle's height. `align` runs from 0 at its start to 1 at its end.
    void draw(const Theme& theme, const Rect& rect, ImU32 color, float align = 0);

private:
    void shorten(const Theme& theme, float room);

    Value given_;
    Value text_ = "";
    TextStyle style_;
    TextBlock whole_;
    TextBlock shortened_;
    /// What `shortened_` was made for.
    float room_ = -1;
    float whole_width_ = -1;
    float hovered_seconds_ = 0;
};

inline TextStyle small_text(const Theme& theme) { return {.scale = theme.small_text}; }

/// A title at the start of a rectangle and a detail at its end. If both do not fit, a long detail gives way.
void draw_pair(const Theme& theme, Rect rect, Line& title, ImU32 color, Line& detail);

}  // namespace ima2ui::views
