#include "renderer/frame/emit.hpp"

#include <ima2ui/look.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/imgui/imgui_bridge.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/layout/flex.hpp"
#include "renderer/layout/measure.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {
namespace {

void draw_widget(Instance& instance) {
    for (const auto& group : instance.groups) {
        if (group && group->placement == Placement::at_cursor) group->placement = Placement::none;
    }
    Node node(instance.view, instance);
    if (!instance.takes_input) return instance.widget->draw(node);
    push_id(imgui_id(instance));
    instance.widget->draw(node);
    ImGui::PopID();
}

void emit_marker(Group& group, const Instance& child, const Point& origin) {
    SurfaceView& view = group.owner.view;
    const Visible& visible = view.pen.visible;
    Point end = origin + child.box_offset();
    end.y += child.heights.midline >= 0 ? child.heights.midline : std::min(view.theme.em, child.size.y) / 2;
    const bool is_in_view = end.y + view.theme.em > visible.min.y && end.y - view.theme.em < visible.max.y &&
                            end.x > visible.min.x && end.x - group.flex.indent < visible.max.x;
    if (!is_in_view || !child.component || child.widths.is_absent || !has_room_to_draw()) return;
    Node node(view, group.owner);
    group.owner.widget->draw_marker(node, child.index, end.rounded());
}

/// Where the rows of a table wrap, lines tell them apart.
void emit_rule(const Group& table, const Instance& row, const Point& origin) {
    const Group* cells = row.groups.size() == 1 ? row.groups.front().get() : nullptr;
    if (cells == nullptr || !cells->is_wrapped_table_row || row.index + 1 == table.set.size()) return;
    const Theme& theme = row.view.theme;
    const ImVec2 corner =
        (origin + row.offset + Point{0, row.cell_height + std::floor(plain_gap(table) / 2)}).rounded();
    const Rect rule{corner.x, corner.y, row.size.x, theme.hairline};
    if (ImGui::IsRectVisible(rule.min(), rule.max()) && has_room_to_draw()) fill(rule, theme.border);
}

void emit_children(Group& group, const Point& origin) {
    for (const auto& child : group.children) {
        if (group.holds_table && !group.is_split) emit_rule(group, *child, origin);
        if (group.flex.indent > 0 && !group.is_split) emit_marker(group, *child, origin);
        if (!group.is_split || (child->is_placed && !child->is_hollow)) emit(*child, origin);
    }
}

/// Takes over what the user scrolled, which ImGui tells only once the child window has begun.
void follow_window(Group& group, const Visible& visible) {
    Scroller& scroller = group.scroller;
    const Axis axis = group.flex.axis;
    const bool is_vertical = axis == Axis::vertical;
    const float now = is_vertical ? ImGui::GetScrollY() : ImGui::GetScrollX();
    const float end = is_vertical ? ImGui::GetScrollMaxY() : ImGui::GetScrollMaxX();
    if (const float by_user = scroller.in_window ? now - std::min(*scroller.in_window, end) : 0; by_user != 0) {
        scroller.position += by_user;
        arrange(group, visible);
    }
    scroll_now(axis, static_cast<float>(scroller.position) - now);
    scroller.in_window = is_vertical ? ImGui::GetScrollY() : ImGui::GetScrollX();
}

void emit_scrolled(Group& group, const Point& origin) {
    SurfaceView& view = group.owner.view;
    const bool is_vertical = group.flex.axis == Axis::vertical;
    if (group.rect.width < 1 || group.rect.height < 1) return;
    view.is_still = false;
    ImGui::SetCursorScreenPos(origin.rounded());
    ImGui::SetNextWindowContentSize(is_vertical ? ImVec2(0, group.length) : ImVec2(group.length, 0));
    const ImGuiWindowFlags flags =
        ImGuiWindowFlags_NoBackground |
        (is_vertical ? ImGuiWindowFlags_AlwaysVerticalScrollbar : ImGuiWindowFlags_AlwaysHorizontalScrollbar);
    ImGui::PushID(imgui_id(group.owner));
    ImGui::PushID(static_cast<int>(group.slot));
    if (begin_child("list", {group.rect.width, group.rect.height}, ChildKind::flattened, flags)) {
        const Visible outer = std::exchange(view.pen.visible, clip_rectangle());
        follow_window(group, outer.inside(origin));
        Point scrolled = origin;
        scrolled[group.flex.axis] -= group.scroller.position;
        emit_children(group, scrolled);
        view.pen.visible = outer;
    }
    ImGui::EndChild();
    ImGui::PopID();
    ImGui::PopID();
}

}  // namespace

Visible clip_rectangle() {
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    return {Point::of(list.GetClipRectMin()), Point::of(list.GetClipRectMax())};
}

void emit(Instance& instance, const Point& origin) {
    SurfaceView& view = instance.view;
    const Point min = origin + instance.box_offset();
    const Point max = min + Point::of(instance.size);
    const Visible& visible = view.pen.visible;
    const bool is_in_view =
        max.y >= visible.min.y && min.y <= visible.max.y && max.x >= visible.min.x && min.x <= visible.max.x;
    if (!is_in_view && !instance.holds_focus && !(view.is_navigating && instance.has_controls)) return;

    if (!instance.holds_focus && !has_room_to_draw()) return;

    ++view.drawn;
    view.is_still &= instance.is_still;
    instance.origin = min;
    if (instance.has_tooltip && ImGui::IsMouseHoveringRect(min.rounded(), max.rounded()) && ImGui::IsWindowHovered()) {
        view.pointed = &instance;
    }
    const auto focus_before = view.focus.sign();
    const Instance* outer = std::exchange(view.drawing, &instance);
    draw_widget(instance);
    view.drawing = outer;
    instance.holds_focus = view.focus.sign() != focus_before;
    if (instance.has_tooltip && instance.holds_focus && instance.takes_input && ImGui::GetIO().NavVisible) {
        view.pointed = &instance;
    }
}

void emit(Group& group, const Point& origin) {
    const Point start = origin + Point::of(group.rect.min());
    if (group.scroller.overflows) {
        emit_scrolled(group, start);
    } else {
        emit_children(group, start);
    }
}

}  // namespace ima2ui::detail
