#pragma once

#include <ima2ui/look.hpp>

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

inline Rect inset(const Rect& rect, float x, float y = 0) {
    return {rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

/// These cut a strip off one side of a rectangle, and return the strip.
inline Rect take_left(Rect& rect, float width) {
    rect.x += width;
    rect.width -= width;
    return {rect.x - width, rect.y, width, rect.height};
}

inline Rect take_right(Rect& rect, float width) {
    rect.width -= width;
    return {rect.x + rect.width, rect.y, width, rect.height};
}

inline Rect take_top(Rect& rect, float height) {
    rect.y += height;
    rect.height -= height;
    return {rect.x, rect.y - height, rect.width, height};
}

bool is_pointed_at(const Rect& rect);
/// A title at the start of a rectangle and a detail at its end. If both do not fit, a long detail gives way.
void draw_pair(const Theme& theme, Rect rect, Line& title, ImU32 color, Line& detail);

}  // namespace ima2ui::views
