#pragma once

#include <ima2ui/node.hpp>

#include "catalog/views/data/line.hpp"

namespace ima2ui::views {

/// Says that a component has data which it does not show: to the host with the reason, and to the user with a count.
class LeftOut {
public:
    void clear() { count_ = 0; }
    void start_from(const LeftOut& other) {
        count_ = other.count_;
        text_ = other.text_;
    }
    /// `reason` follows "Some of 'nodes' are not shown: ".
    void add(Node& node, std::string_view property, std::size_t count, std::string_view reason);
    /// Gives how many of a list to show.
    std::size_t limit(Node& node, std::string_view property, std::size_t count, std::size_t most);
    /// Over the bottom left corner of a box.
    void draw(const Theme& theme, const Rect& box);

private:
    std::size_t count_ = 0;
    Value text_;
    Line line_;
};

/// Text on a ground of its own, for over a picture or a chart. Its size, and then the drawing in such a rectangle.
ImVec2 caption_size(const Theme& theme, TextLine& text);
void draw_caption(const Theme& theme, TextLine& text, const Rect& rect, ImU32 color);

}  // namespace ima2ui::views
