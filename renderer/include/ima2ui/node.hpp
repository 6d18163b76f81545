#pragma once

#include <ima2ui/check.hpp>
#include <ima2ui/layout.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/media.hpp>
#include <ima2ui/theme.hpp>
#include <ima2ui/value.hpp>

#include <optional>

namespace ima2ui {

namespace detail {
struct Group;
struct Instance;
struct SurfaceView;
}  // namespace detail

class Node;
struct NumberSymbols;

/// The children in one slot of a Node, laid out as a whole. Do not keep it beyond the call that it came in.
class Children {
public:
    /// For `Widget::update`. Until then they are a column.
    void set_flex(const Flex& flex);
    /// For the steps of the same names. Children are drawn only where they were placed, relative to the Node.
    Widths widths();
    Heights heights(float width);
    void place(const Rect& rect);
    /// In place of `place`: shows a whole slot of its own in a dialog above the surface, which takes no input
    /// meanwhile.
    void place_in_dialog();

    /// These are for `Widget::draw`, and true if the user triggered an action among the children.
    bool draw();
    /// As the face of a control: text and icons take `color`, and links are not live.
    bool draw_as_label(ImU32 color);
    /// For a widget that does not measure: lays them out at ImGui's cursor, in the width that is left, as one item.
    bool draw_at_cursor();

    /// True if any of them, at any depth, takes input, or has an action.
    bool has_controls();
    bool has_actions();

    std::size_t size() const;
    /// A child, to read its properties and its own children whether or not it is drawn. The widget that reads it is
    /// updated when it changes. Past the end it is a placeholder.
    Node node(std::size_t index);
    /// One child by itself, which fills the rectangle that it is placed in. Lay a slot out whole or child by child.
    /// One that is placed in `Widget::draw` is freed when it is no longer drawn.
    Children only(std::size_t index);
    /// For one child that has been placed: its `Widget::content`, relative to the Node.
    Rect content();

    /// The list that a template repeats over. Undefined for fixed children.
    const Value& items() const;
    /// Writes that list, as an edit of the user's.
    void write_items(Value items);

private:
    friend class Node;
    Children(detail::SurfaceView& view, detail::Group* group, detail::Instance& host)
        : view_(&view), group_(group), host_(&host) {}

    detail::SurfaceView* view_;
    /// Null for a slot that the component lacks.
    detail::Group* group_;
    /// Whose widget lays them out: the group's owner, or one above it that came by `node`.
    detail::Instance* host_;
    detail::Instance* only_ = nullptr;
};

/// A component in its scope, as its widget sees it. Do not keep it beyond the call that it came in.
/// What changes anything is queued, and happens after the surface has been drawn.
class Node {
public:
    Node(detail::SurfaceView& view, detail::Instance& instance)
        : view_(&view), instance_(&instance), host_(&instance) {}

    std::string_view id() const;
    /// The component's type, as the agent wrote it. Empty for a placeholder whose component has not arrived.
    std::string_view type() const;

    /// A property, resolved; else its default; else undefined.
    const Value& value(std::string_view property) const;
    /// False where `value` falls back on the default.
    bool is_given(std::string_view property) const;
    /// As a string Value. Numbers, booleans and the rest become text, as they do in a format string. What goes past
    /// `Limits::text_bytes` is cut off, with a warning. The second is for a part of a property.
    const Value& text(std::string_view property) const;
    Value as_text(const Value& given, std::string_view property = {}) const;
    /// Numeric text counts as a number.
    double number(std::string_view property, double fallback = 0) const;
    bool boolean(std::string_view property) const;
    /// Writes through the property's binding. Without a binding the value is kept as view state.
    void write(std::string_view property, Value value);
    /// As `write`, where what the user typed cannot be used: a check fails with `message` until the value changes.
    void write_invalid(std::string_view property, Value value, std::string_view message);
    /// True if `write` was called on this Node, which lasts for one call of its widget.
    bool has_written() const { return has_written_; }
    /// True if `write` would reach the data model.
    bool is_bound(std::string_view property) const;
    /// For an input: true, and reported, if its value is computed, so that an edit would show and reach nothing.
    bool check_read_only(std::string_view property = "value");

    std::span<const FailedCheck> failed_checks() const;
    /// True while a check fails with an error.
    bool blocks_actions() const;
    /// Runs an action, with its context resolved after this frame's edits.
    void trigger(std::string_view property = "action");
    /// For one action that serves several things. `params` join its context, and `message` is what a statement's
    /// component says to the agent if it has no action.
    void trigger(std::string_view property, std::string_view message, Value params);
    /// Call it after the item that triggers `action`. If that opens a link, the item shows the address as a tooltip.
    void show_destination();
    /// Hands an http or https address to the host. Call it only for a click or a key press.
    void open_url(std::string_view url);

    /// View state, such as the open tab. It outlives the widget, and follows its row when the data moves.
    const Value& state(std::string_view key) const;
    void set_state(std::string_view key, Value value);

    /// A slot is a property that names children, or a part of one, such as "tabs/0/child".
    Children children(std::string_view slot);
    /// The nearest component of a type above it, to read its properties. The widget that reads it is updated when it
    /// changes.
    std::optional<Node> ancestor(std::string_view type);

    /// Where its parent puts it from left to right, for text to follow.
    Align align() const;
    /// True if its parent sets its children side by side, and does not scroll them.
    bool is_in_row() const;
    /// True in a property grid. See `Flex::labels_beside`.
    bool has_label_beside() const;

    /// For `Widget::draw`: its place on the screen, the colour of its text, and whether it is on a control's face.
    Rect box() const;
    ImU32 ink() const;
    bool is_label() const;
    /// Has the widget updated and measured again for the next frame, as when a picture has arrived.
    void invalidate();

    const Theme& theme() const;
    const MediaHooks& media() const;
    const Limits& limits() const;
    /// Those of its catalog.
    const NumberSymbols& number_symbols() const;
    /// The client's clock, in seconds since 1970.
    double now() const;
    /// Whether an ECMAScript pattern occurs in a text, within `Limits::regex_work`.
    Result<bool> matches(std::string_view pattern, std::string_view text) const;
    /// Reports a problem with a property, once. An error also goes to the agent.
    void report(Severity severity, std::string_view property, const Error& problem);

private:
    friend class Children;
    friend class Field;

    /// While it owes its action, that runs by itself on the first frame on which it is not drawn.
    void set_owes_action(bool owes);
    bool owes_action() const;

    detail::SurfaceView* view_;
    detail::Instance* instance_;
    detail::Instance* host_;
    bool has_written_ = false;
};

}  // namespace ima2ui
