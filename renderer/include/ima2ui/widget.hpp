#pragma once

#include <ima2ui/node.hpp>

namespace ima2ui {

/// Measures and draws one component in one scope. It lives while that is in or near the view, so its members are a
/// cache: what must last belongs in `Node::state`. Only `draw` runs on an unchanged frame.
class Widget {
public:
    Widget() = default;
    virtual ~Widget() = default;
    Widget(const Widget&) = delete;
    Widget& operator=(const Widget&) = delete;

    /// First, and again when a property, a check, the view state or the theme has changed.
    virtual void update(Node& /*node*/) {}
    virtual Widths widths(Node& node) = 0;
    virtual Heights heights(Node& node, float width) = 0;
    /// Places children and parts in the size that it was given.
    virtual void arrange(Node& /*node*/, ImVec2 /*size*/) {}
    /// Draws within `Node::box`. One that takes input has an ImGui id of its own pushed.
    virtual void draw(Node& node) = 0;
    /// Draws a number or a bullet in the `Flex::indent` of a child that is in view. `end` is on the screen, where the
    /// child's first line starts, at half its height.
    virtual void draw_marker(Node& /*node*/, std::size_t /*index*/, ImVec2 /*end*/) {}

    /// True if it submits ImGui items.
    virtual bool takes_input() const { return false; }
    /// True if, while it takes no input, it looks the same until its next `update`: it shows no picture, and does not
    /// follow the clock. A passive overlay of such widgets is not drawn again, but copied.
    virtual bool is_still() const { return false; }
    /// True while it must go on being updated, even in a row that a long list has scrolled out of view.
    virtual bool must_stay() const { return false; }
    /// A few texts in a Column, such as a title and its caption, stand closer together than other things.
    virtual bool is_text() const { return false; }
    /// Where a scripted click lands, relative to a box of that size. `part` counts tabs and the like.
    virtual Rect control(ImVec2 size, std::size_t /*part*/) const { return {0, 0, size.x, size.y}; }
    /// The part of a box of that size that it fills, as a picture of another shape does not fill all.
    virtual Rect content(Node& /*node*/, ImVec2 size) { return {0, 0, size.x, size.y}; }
    /// Sets the view state that shows a slot, such as a closed tab. One of `Children::only` is named as "items/2".
    virtual void reveal(Node& /*node*/, std::string_view /*slot*/) {}
    /// A script has written another `value`, as the user would have.
    virtual void finish_edit(Node& /*node*/) {}
    /// The width of its dialog's content, where there is room. With 0 the content decides.
    virtual float dialog_width(Node& /*node*/) { return 0; }
    /// Draws beside the button that closes its dialog, in a rectangle on the screen.
    virtual void draw_dialog_title(Node& /*node*/, const Rect& /*rect*/) {}
    /// The user has closed its dialog.
    virtual void dismiss(Node& /*node*/) {}
};

}  // namespace ima2ui
