#pragma once

#include <vector>

#include "catalog/openui/views/common.hpp"

namespace ima2ui::openui {

/// Cells of equal width in rows. As a carousel it shows one row, above buttons that turn to the others.
class Grid {
public:
    struct Shape {
        std::size_t count = 0;
        std::size_t most_columns = 1;
        /// There are fewer columns where cells would get less.
        float least_width = 0;
        float gap = 0;
        bool is_carousel = false;
    };

    /// A carousel keeps its place in the Node's view state.
    void set(const Node& node, const Shape& shape);
    Widths widths(const Theme& theme) const;

    /// Gives its height. `height_of(index, width)` is asked for the cells that show, and for the other cells of a
    /// short carousel, so that turning it moves nothing below.
    template <typename HeightOf>
    float lay_out(const Theme& theme, float width, const HeightOf& height_of) {
        place_across(width);
        float of_carousel = 0;
        for (std::size_t i = 0; is_paged() && i < std::min(shape_.count, most_measured_ahead); ++i) {
            of_carousel = std::max(of_carousel, height_of(i, cells_[0].width));
        }
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            cells_[i].height = std::max(of_carousel, height_of(first_ + i, cells_[i].width));
        }
        return place_down(theme);
    }

    /// Calls `visit(index, rectangle)` for the cells that show. Rectangles are relative to the box.
    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t i = 0; i < cells_.size(); ++i) visit(first_ + i, cells_[i]);
    }
    Rect cell(std::size_t index) const { return index - first_ < cells_.size() ? cells_[index - first_] : Rect(); }

    /// Its items are the parts -1 and -2.
    void draw_pager(Node& node);
    static void turn_to(Node& node, std::size_t index) { node.set_state("first", index); }

private:
    static constexpr std::size_t most_measured_ahead = 32;

    bool is_paged() const { return cells_.size() < shape_.count; }
    void place_across(float width);
    float place_down(const Theme& theme);

    Shape shape_;
    std::size_t wanted_first_ = 0;
    std::size_t first_ = 0;
    std::vector<Rect> cells_;
    float pager_top_ = 0;
};

/// The index at the end of what `Widget::reveal` is given: 2 for "items/2".
std::optional<std::size_t> revealed_index(std::string_view slot);

}  // namespace ima2ui::openui
