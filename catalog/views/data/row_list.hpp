#pragma once

#include <algorithm>
#include <vector>

#include "catalog/views/data/line.hpp"

namespace ima2ui::views {

/// Rows of one height that scroll in a window of their own. Only those in view cost anything.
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

    /// For up to `most_rows` in a frame of `border` in all, of which it can give up all but three.
    static Heights heights(const Shape& shape, std::size_t most_rows, float border);
    /// The width that rows have in a rectangle, beside the scrollbar if there is one.
    static float inner_width(const Shape& shape, const Rect& rect);

    /// Calls `draw_row(index, rectangle)` for the rows in view, and for the one with the focus.
    template <typename DrawRow>
    void draw(const Rect& rect, const Shape& shape, const DrawRow& draw_row) {
        if (rect.width < 1 || rect.height < 1) return;
        if (begin(rect, shape)) {
            const float width = std::max(shape.row_width, inner_width(shape, rect));
            ImGuiListClipper clipper;
            clipper.Begin(static_cast<int>(shape.count), shape.row_height);
            while (clipper.Step()) {
                for (int i = clipper.DisplayStart; i < clipper.DisplayEnd && has_room_for_vertices(); ++i) {
                    const auto top = static_cast<float>(double{shape.row_height} * i - scroll_.y + rect.y);
                    draw_row(static_cast<std::size_t>(i), Rect{rect.x - scroll_.x, top, width, shape.row_height});
                }
            }
        }
        end();
    }

    /// As of the last frame.
    ImVec2 scroll() const { return scroll_; }
    /// Takes effect on the next frame, on top of what the user does.
    void scroll_by(float distance) { pending_scroll_ += distance; }

    /// ImGui asserts past 65,536 vertices in a window, unless indices are wide or the backend can offset them.
    static bool has_room_for_vertices(int wanted = 0);

private:
    bool begin(const Rect& rect, const Shape& shape);
    static void end();

    ImVec2 scroll_;
    float pending_scroll_ = 0;
    bool is_new_ = true;
    bool is_at_end_ = true;
};

/// What the rows in view have laid out, found by their index.
template <typename Row>
class RowCache {
public:
    /// Has every row filled in again when it is next drawn. They keep their memory.
    void invalidate() {
        for (Slot& slot : slots_) slot.index = none;
    }

    /// Rows that share a slot would evict each other on every frame.
    void make_room(float height, float row_height) {
        const auto needed = static_cast<std::size_t>(std::min(height, ImGui::GetIO().DisplaySize.y) / row_height) + 4;
        if (needed > slots_.size()) slots_.resize(needed);
    }

    template <typename Fill>
    Row& at(std::size_t index, const Fill& fill) {
        Slot& slot = slots_[index % slots_.size()];
        if (std::exchange(slot.index, index) != index) fill(slot.row);
        return slot.row;
    }

private:
    static constexpr std::size_t none = ~std::size_t{0};
    struct Slot {
        std::size_t index = none;
        Row row{};
    };

    std::vector<Slot> slots_;
};

/// The ground of a row that is selected or pointed at.
void paint_row(const Theme& theme, const Rect& row, bool is_selected, const Press& state, float rounding = 0);

}  // namespace ima2ui::views
