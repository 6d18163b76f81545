#pragma once

#include <ima2ui/controls.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>

namespace ima2ui {

namespace detail {
class Extents;
}

/// Rows that scroll in a window of their own. Only those in view cost anything.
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

    RowList();
    ~RowList();
    RowList(const RowList&) = delete;
    RowList& operator=(const RowList&) = delete;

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

    /// The same for rows that may be taller than `row_height`. `height_of(index, width)` is asked for those in view,
    /// and the others count as they did when they were last seen.
    template <typename HeightOf, typename DrawRow>
    void draw(const Rect& rect, const Shape& shape, const HeightOf& height_of, const DrawRow& draw_row) {
        if (rect.width < 1 || rect.height < 1) return;
        if (const std::optional<Rows> rows = begin(rect, shape, std::cref(height_of))) {
            for (std::size_t i = rows->first; i < rows->end && has_room_to_draw(); ++i) {
                const auto top = static_cast<float>(start_of(i, shape) - scroll_.y + rect.y);
                const auto height = static_cast<float>(start_of(i + 1, shape) - start_of(i, shape));
                draw_row(i, Rect{rect.x - scroll_.x, top, rows->width, height});
            }
        }
        end();
    }
#endif

    /// How far below the first row another one starts, and the row that lies at such a distance.
    double start_of(std::size_t index, const Shape& shape) const;
    std::size_t row_at(double position, const Shape& shape) const;

    /// As of the last frame.
    ImVec2 scroll() const { return scroll_; }
    /// Takes effect on the next frame, on top of what the user does.
    void scroll_by(float distance) { pending_scroll_ += distance; }

private:
    using Measure = std::function<float(std::size_t, float)>;
    struct Rows {
        std::size_t first = 0;
        std::size_t end = 0;
        float width = 0;
    };

    bool begin(const Rect& rect, const Shape& shape);
    std::optional<Rows> begin(const Rect& rect, const Shape& shape, const Measure& height_of);
    bool begin(const Rect& rect, const Shape& shape, float length);
    /// Measures the rows in a view from `top` on. Gives how far it must scroll for those that were seen to stay still.
    float measure(const Shape& shape, const Measure& height_of, float top, float height, Rows& rows);
    static void end();

    /// Null while all rows are of one height.
    std::unique_ptr<detail::Extents> extents_;
    ImVec2 scroll_;
    float pending_scroll_ = 0;
    bool is_new_ = true;
    bool is_at_end_ = true;
};

}  // namespace ima2ui
