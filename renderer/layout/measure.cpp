#include "renderer/layout/measure.hpp"

#include <algorithm>

#include "renderer/layout/flex.hpp"
#include "renderer/layout/virtual_rows.hpp"
#include "renderer/tree/split_group.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {
namespace {

bool scrolls_along(const Group& group, Axis axis) { return group.flex.scrolls && group.flex.axis == axis; }

/// The size that the children are laid out in.
ImVec2 content_size(const Group& group) {
    if (!group.scroller.overflows) return {group.rect.width, group.rect.height};
    const float bar = group.owner.view.theme.scrollbar;
    if (group.flex.axis == Axis::horizontal) return {group.length, std::max(0.0F, group.rect.height - bar)};
    return {std::max(0.0F, group.rect.width - bar), group.length};
}

/// A vertical scrollbar takes width from the children, so they are measured again when it comes or goes.
void decide_scrollbar(Group& group) {
    Scroller& scroller = group.scroller;
    const bool overflows =
        group.flex.scrolls &&
        exceeds(group.length, group.flex.axis == Axis::vertical ? group.rect.height : group.rect.width);
    if (overflows == scroller.overflows) return;
    scroller = {.overflows = overflows};
    group.measured_width = -1;
    group.arranged_size = {-1, -1};
    if (!overflows) invalidate(group);
    heights(group, group.rect.width);
}

bool arrange_children(Group& group, const Visible& visible) {
    ImVec2 size = content_size(group);
    size.x = std::max(0.0F, size.x - group.flex.indent);
    const auto indent = [&] {
        for (const auto& child : group.children) child->offset.x += group.flex.indent;
    };
    if (group.is_split) {
        // A widget has placed them.
    } else if (group.rows) {
        place_rows(group, size, visible);
        indent();
    } else if (group.arranged_size.x != size.x || group.arranged_size.y != size.y) {
        group.arranged_size = size;
        place_children(group, size);
        indent();
    }
    bool is_live = group.rows != nullptr;
    for (const auto& child : group.children) {
        if (group.is_split && !child->is_placed) continue;
        arrange(*child, visible.inside(child->box_offset()));
        is_live = is_live || child->is_live;
        group.owner.holds_dialog = group.owner.holds_dialog || child->holds_dialog;
    }
    return is_live;
}

bool arrange_scrolled(Group& group, Visible visible) {
    SurfaceView& view = group.owner.view;
    Scroller& scroller = group.scroller;
    const Axis axis = group.flex.axis;
    const double outer_scrolled = view.scrolled[axis];
    const double outer_shift = view.shift[axis];
    const float room = axis == Axis::vertical ? group.rect.height : group.rect.width;
    bool is_live = false;
    for (int pass = 0; pass == 0 || (pass < most_passes && group.measured_width < 0); ++pass) {
        heights(group, group.rect.width);
        const double end = std::max(0.0F, group.length - room);
        // The rows follow their anchor by themselves, so the position is kept within the list only after that.
        if (pass > 0) scroller.position = std::min(scroller.position, end);
        view.scrolled[axis] = visible.min[axis] = scroller.position;
        visible.max[axis] = scroller.position + room;
        view.shift[axis] = 0;
        is_live = arrange_children(group, visible);
        scroller.position = std::max(0.0, scroller.position + view.shift[axis]);
        if (scroller.position > end) group.measured_width = -1;
    }
    view.scrolled[axis] = outer_scrolled;
    view.shift[axis] = outer_shift;
    return is_live;
}

}  // namespace

const Widths& widths(Instance& instance) {
    if (instance.has_widths) return instance.widths;
    Node node(instance.view, instance);
    instance.has_controls = instance.takes_input;
    instance.widths = instance.widget->widths(node);
    instance.has_widths = true;
    return instance.widths;
}

const Heights& heights(Instance& instance, float width) {
    if (instance.measured_width == width) return instance.heights;
    widths(instance);
    Node node(instance.view, instance);
    instance.heights = instance.widget->heights(node, width);
    instance.measured_width = width;
    instance.is_arranged = false;
    return instance.heights;
}

void arrange(Instance& instance, const Visible& visible) {
    const bool is_current = instance.is_arranged && instance.arranged_size.x == instance.size.x &&
                            instance.arranged_size.y == instance.size.y;
    if (is_current && !instance.is_live && !instance.is_hollow) return;
    if (!is_current && !instance.is_hollow) {
        heights(instance, instance.size.x);
        for (const auto& group : instance.groups) {
            if (group) hide_children(*group);
        }
        Node node(instance.view, instance);
        instance.widget->arrange(node, instance.size);
        instance.arranged_size = instance.size;
        instance.is_arranged = true;
    }
    instance.is_live = instance.holds_dialog = false;
    for (const auto& group : instance.groups) {
        if (!group || group->placement == Placement::none) continue;
        if (group->placement == Placement::dialog) {
            std::vector<Group*>& dialogs = instance.view.dialogs;
            if (std::ranges::find(dialogs, group.get()) == dialogs.end()) dialogs.push_back(group.get());
            instance.is_live = instance.holds_dialog = true;
        } else if (arrange(*group, visible.inside(Point::of(group->rect.min())))) {
            instance.is_live = true;
        }
    }
}

Widths widths(Group& group) {
    populate(group);
    Widths result = group.rows ? row_widths(group) : flex_widths(group);
    result.min += group.flex.indent;
    result.natural += group.flex.indent;
    if (scrolls_along(group, Axis::horizontal)) {
        result.min = std::min(result.min, 6 * group.owner.view.theme.em);
        result.give = 0;
    }
    const bool has_controls =
        std::ranges::any_of(group.children, [](const auto& child) { return child->has_controls; });
    group.owner.has_controls = group.owner.has_controls || has_controls;
    return result;
}

const Heights& heights(Group& group, float width) {
    if (group.measured_width == width) return group.heights;
    const Theme& theme = group.owner.view.theme;
    populate(group);
    const bool has_side_bar = scrolls_along(group, Axis::vertical) && group.scroller.overflows;
    const float inner_width = std::max(0.0F, width - group.flex.indent - (has_side_bar ? theme.scrollbar : 0));
    group.heights = group.rows ? row_heights(group, inner_width) : flex_heights(group, inner_width);
    if (scrolls_along(group, Axis::vertical)) {
        group.heights = {group.length, std::max(0.0F, group.length - 3 * theme.control_height)};
    } else if (group.flex.scrolls && exceeds(group.length, width)) {
        group.heights = {group.heights.natural + theme.scrollbar};
    }
    group.measured_width = width;
    group.arranged_size = {-1, -1};
    return group.heights;
}

bool arrange(Group& group, const Visible& visible) {
    if (group.is_split) return arrange_children(group, visible);
    heights(group, group.rect.width);
    decide_scrollbar(group);
    return group.scroller.overflows ? arrange_scrolled(group, visible) : arrange_children(group, visible);
}

}  // namespace ima2ui::detail
