#pragma once

// What the renderer keeps between frames: a tree of instances, each with what it resolved and measured.

#include <ima2ui/widget.hpp>

#include <forward_list>

#include "protocol/evaluate/tree.hpp"
#include "renderer/layout/extents.hpp"

namespace ima2ui::detail {

/// A position that stays exact far down a long list.
struct Point {
    double x = 0;
    double y = 0;

    double& operator[](Axis axis) { return axis == Axis::horizontal ? x : y; }
    double operator[](Axis axis) const { return axis == Axis::horizontal ? x : y; }
    Point operator+(const Point& other) const { return {x + other.x, y + other.y}; }
    Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }
    ImVec2 rounded() const { return {static_cast<float>(x), static_cast<float>(y)}; }
    static Point of(ImVec2 point) { return {point.x, point.y}; }
};

/// The part of something that can be seen, in its own coordinates.
struct Visible {
    Point min;
    Point max;

    /// For what lies at `offset` within it.
    Visible inside(const Point& offset) const { return {min - offset, max - offset}; }
};

/// A component in a scope, or a placeholder for one.
struct Instance {
    Instance(SurfaceView& owner, Group* parent, std::size_t position);
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    // What every frame reads comes first, so that it lies in few cache lines.
    std::unique_ptr<Widget> widget;
    SurfaceView& view;
    /// One for each of the component's slots, made when the widget first asks for it.
    std::vector<std::unique_ptr<Group>> groups;
    /// Its cell in its group. The widget's box starts `inset` below the top, and is `size` large.
    Point offset;
    float cell_height = 0;
    float inset = 0;
    ImVec2 size;
    /// Of the box, on the screen, when it was last drawn.
    Point origin;
    /// 0 until it first needs one.
    int imgui_id = 0;

    bool takes_input = false;
    bool is_still = false;
    /// These four are true for a whole chain of ancestors. A live instance is arranged on every frame, since it
    /// holds a dialog or rows that depend on the scroll position.
    bool has_controls = false;
    bool holds_focus = false;
    bool holds_dialog = false;
    bool is_live = false;
    /// It, or one below it, has ever depended on more than the item of its row.
    bool looks_outside = false;
    bool has_tooltip = false;
    bool has_input_error = false;
    /// The two ends of `Node::ancestor`.
    bool reads_ancestor = false;
    bool is_read_from_below = false;
    /// Its widget must be updated even if its values are the same.
    bool is_stale = true;
    bool has_widths = false;
    bool is_arranged = false;
    /// In a Row that wraps.
    bool starts_line = false;
    /// For a row of a virtual list: its cells have the widths of the list's columns.
    bool has_columns = false;
    bool has_label_beside = false;
    /// For a child of a split group. A hollow one is not drawn itself: a widget above it lays out its children.
    bool is_placed = false;
    bool is_hollow = false;
    /// The last frame in which it was placed while its parent was being drawn, or 0.
    int passing_frame = 0;

    Widths widths;
    Heights heights;
    /// What `heights` is for; negative if it is out of date.
    float measured_width = -1;
    float weight = 0;
    /// Those of the table column that it is in, or zeros. A column of weighted cells has no natural width.
    Widths column;
    /// What its Row goes by: its own widths, or those that it shares with other cells.
    Widths slot;
    ImVec2 arranged_size;

    /// Null for the root.
    Group* group;
    std::size_t index;

    Value id;
    /// Null for a placeholder.
    std::shared_ptr<const Component> component;
    /// The scope of a template's row, or of a statement's child. Others use their parent's.
    Scope row_scope;
    Place place;
    Resolved resolved;
    Reads reads;
    Value view_state;
    /// By property, the text of values that are not strings, for `Node::text` to refer to.
    std::forward_list<std::pair<Value, Value>> texts;
    /// Where its action leads, as of a revision of the surface. It is worked out when the user points at it.
    Value destination;
    std::uint64_t destination_revision = 0;
    /// How much its text counts toward `Limits::frame_instances`, beyond the instance itself.
    std::size_t text_load = 0;

    const Scope& scope() const { return *place.scope; }
    Point box_offset() const { return {offset.x, offset.y + inset}; }
};

enum class Placement : std::uint8_t { none, placed, at_cursor, dialog };

/// The state of a group with too many children to keep them all.
struct VirtualRows {
    Extents extents;
    /// The largest across the axis, of all rows that have been seen.
    Widths widths;
    float height = 0;
    /// For a template of Rows. Scrolling leaves them as they are.
    std::vector<Widths> columns{};
    bool are_columns_current = false;
    /// The row that keeps its place on the screen, and where it started when it was last arranged.
    std::optional<std::size_t> anchor;
    double anchor_start = 0;
};

/// The state of a group that scrolls by itself.
struct Scroller {
    bool overflows = false;
    double position = 0;
    /// What ImGui's window was left with on the last frame. Nothing if the window is to take the position as it is.
    std::optional<float> in_window{};
};

/// The children in one slot of an instance.
struct Group {
    Instance& owner;
    std::size_t slot = 0;
    /// By ascending index. A virtual group has only those in view, and those that must stay.
    std::vector<std::unique_ptr<Instance>> children{};
    Placement placement = Placement::none;
    /// It is a column with Rows that line up in it, or in the columns within it.
    bool holds_table = false;
    /// It is one of those Rows, and has more than one line.
    bool is_wrapped_table_row = false;
    /// Split: a widget places the children one by one. Read: a widget reads their properties.
    bool is_split = false;
    bool is_read = false;
    /// Relative to the owner's box; for a dialog, to the surface.
    Rect rect{};
    Flex flex{};
    std::unique_ptr<VirtualRows> rows{};
    Scroller scroller{};

    /// What `children` was made from.
    ChildSet set{};
    Heights heights{};
    float measured_width = -1;
    /// The length of the children along the axis.
    float length = 0;
    ImVec2 arranged_size{-1, -1};
    int swept_frame = 0;
};

/// True for a property grid, and for the columns within one.
inline bool has_labels_beside(const Group& group) {
    const bool is_row = group.flex.axis == Axis::horizontal && !group.flex.scrolls;
    return group.flex.labels_beside || (group.owner.has_label_beside && !is_row);
}

/// Brings an instance and all below it up to date with the view's surface and theme.
void refresh(Instance& instance);

/// Forgets the user's edit of an unbound property once the agent has sent another value for it.
void drop_overruled_edits(Instance& instance);

/// The group of a slot, or null if the component has no such slot.
Group* group_of(Instance& instance, std::string_view slot);
/// Makes the children that a group lacks, unless it is virtual.
void populate(Group& group);
/// The child at an index, made if need be. Null past `Limits::frame_instances`.
Instance* realize(Group& group, std::size_t index);
/// Null if it does not exist now.
Instance* child_at(const Group& group, std::size_t index);
/// Fits a group's children to its owner's newly resolved values, keeping each with its component or item.
void follow_children(Group& group);

/// Whether a virtual group must keep this row while it is out of view.
bool must_stay(const Instance& row);

void note_look_outside(Instance& instance);

/// Has it and its ancestors measured and arranged again.
void invalidate(Instance& instance);
void invalidate(Group& group);

}  // namespace ima2ui::detail
