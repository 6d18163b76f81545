#pragma once

#include <ima2ui/controls.hpp>

#include <algorithm>

namespace ima2ui {

/// Rows of one height that scroll in a window of their own. Only those in view cost anything.
/// Keep it as a member of a Widget that `takes_input`. For a second list in one widget, push an ImGui id.
class RowList {
public:
    struct Shape {
        std::size_t count = 0;
        float row_height = 0;
        /// Wider rows than there is room for scroll sideways.
        float row_width = 0;
        /// It stays at the end as rows arrive, until the user scrolls away.
        bool follows_end = false;
    };

    /// Room for up to `most_rows` and `border` more pixels. Where room is short it shrinks to three rows.
    static Heights heights(const Shape& shape, std::size_t most_rows, float border = 0);
    /// The width that rows have in a rectangle, beside the scrollbar if there is one.
    static float inner_width(const Shape& shape, const Rect& rect);

#ifndef IMGUI_DISABLE
    /// Calls `draw_row(index, rectangle)` for the rows in view, and for the one with the focus.
    template <typename DrawRow>
    void draw(const Rect& rect, const Shape& shape, const DrawRow& draw_row) {
        if (rect.width < 1 || rect.height < 1) return;
        if (begin(rect, shape)) {
            const float width = (std::max)(shape.row_width, inner_width(shape, rect));
            ImGuiListClipper clipper;
            clipper.Begin(static_cast<int>(shape.count), shape.row_height);
            while (clipper.Step()) {
                for (int i = clipper.DisplayStart; i < clipper.DisplayEnd && has_room_to_draw(); ++i) {
                    const auto top = static_cast<float>(double{shape.row_height} * i - scroll_.y + rect.y);
                    draw_row(static_cast<std::size_t>(i), Rect{rect.x - scroll_.x, top, width, shape.row_height});
                }
            }
        }
        end();
    }
#endif

    /// As of the last frame.
    ImVec2 scroll() const { return scroll_; }
    /// Takes effect on the next frame, on top of what the user does.
    void scroll_by(float distance) { pending_scroll_ += distance; }

private:
    bool begin(const Rect& rect, const Shape& shape);
    static void end();

    ImVec2 scroll_;
    float pending_scroll_ = 0;
    bool is_new_ = true;
    bool is_at_end_ = true;
};

}  // namespace ima2ui
