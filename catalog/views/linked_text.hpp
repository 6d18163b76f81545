#pragma once

#include <ima2ui/node.hpp>
#include <ima2ui/text.hpp>

namespace ima2ui::views {

/// Text whose links open, and that a right click offers to copy.
class LinkedText {
public:
    TextBlock block;

    Widths widths(const Theme& theme) const;
    void draw(Node& node, const Rect& rect, ImU32 color);
    /// A part of `draw`.
    void offer_copying(const Rect& rect, const Words& words);

private:
    bool has_menu_ = false;
    bool has_markup_ = false;
};

/// How text follows its Column, for `TextStyle::align`.
inline float text_align(const Node& node) {
    return node.align() == Align::center ? 0.5F : node.align() == Align::end ? 1.0F : 0.0F;
}

}  // namespace ima2ui::views
