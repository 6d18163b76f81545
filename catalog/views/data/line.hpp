#pragma once

#include "catalog/views/paint.hpp"

namespace ima2ui::views {

/// A TextLine for any value.
class Line : public TextLine {
public:
    /// O(1) if nothing has changed.
    void set(const Theme& theme, const Value& text, const TextStyle& style = {}, Ellipsis where = Ellipsis::end);

private:
    Value given_;
    Value shown_ = "";
};

inline TextStyle small_text(const Theme& theme) { return {.scale = theme.small_text}; }

/// A title at the start of a rectangle and a detail at its end. If both do not fit, a long detail gives way.
void draw_pair(const Theme& theme, Rect rect, Line& title, ImU32 color, Line& detail);

}  // namespace ima2ui::views
