#include "renderer/frame/ui_automation.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/frame/emit.hpp"

namespace ima2ui::detail {
namespace {

/// The way to a target, innermost first: where it is, relative to what has been reached so far.
struct Approach {
    Instance* instance = nullptr;
    Point min;
    ImVec2 size;
    /// Nothing had to be moved or made.
    bool is_there = true;
    /// It is in a dialog, and so relative to the surface already.
    bool floats = false;
};

Group* shown_group(const Instance& instance, std::size_t slot) {
    Group* group = slot < instance.groups.size() ? instance.groups[slot].get() : nullptr;
    return group != nullptr && group->placement != Placement::none ? group : nullptr;
}

Instance* shown_child(const Group& group, std::size_t index) {
    Instance* child = child_at(group, index);
    if (child == nullptr || !group.is_split) return child;
    const bool has_passed = child->passing_frame > 0 && child->passing_frame < ImGui::GetFrameCount();
    return child->is_placed && !has_passed ? child : nullptr;
}

/// From a group's content to what its rectangle is relative to.
Point content_offset(const Group& group) {
    Point offset = Point::of(group.rect.min());
    offset[group.flex.axis] -= group.scroller.position;
    return offset;
}

double middle(const Approach& way, Axis axis) { return way.min[axis] + Point::of(way.size)[axis] / 2; }

void scroll_toward(Group& group, Approach& way) {
    const Axis axis = group.flex.axis;
    const double room = axis == Axis::vertical ? group.rect.height : group.rect.width;
    const double in_view = middle(way, axis) - group.scroller.position;
    if (in_view >= 1 && in_view < room - 1) return;
    const double position =
        std::floor(std::clamp(middle(way, axis) - room / 2, 0.0, std::max(0.0, group.length - room)));
    if (position == group.scroller.position) return;
    group.scroller.position = position;
    group.scroller.in_window.reset();
    invalidate(group);
    way.is_there = false;
}

std::optional<Approach> descend(Instance& instance, std::span<const Turn> path, std::size_t part,
                                const Group*& dialog) {
    if (!instance.component) return std::nullopt;
    if (path.empty()) {
        const Rect control = instance.widget->control(instance.size, part);
        return Approach{&instance, Point::of(control.min()), {control.width, control.height}};
    }
    Group* group = shown_group(instance, path[0].slot);
    const Group* made = path[0].slot < instance.groups.size() ? instance.groups[path[0].slot].get() : nullptr;
    const bool is_split = made != nullptr && made->is_split;
    if (group == nullptr || (is_split && shown_child(*group, path[0].index) == nullptr)) {
        Node node(instance.view, instance);
        const std::string& slot = instance.component->slots[path[0].slot].name;
        instance.widget->reveal(node, is_split ? slot + "/" + std::to_string(path[0].index) : slot);
        return std::nullopt;
    }
    if (group->placement == Placement::dialog) dialog = group;

    std::optional<Approach> way;
    if (Instance* child = child_at(*group, path[0].index)) {
        way = descend(*child, path.subspan(1), part, dialog);
        if (!way || way->floats) return way;
        way->min = way->min + child->box_offset();
    } else if (group->rows) {
        way = Approach{.size = {2, 2}, .is_there = false};
        way->min[group->flex.axis] = group->rows->extents.start_of(path[0].index);
    } else {
        return std::nullopt;
    }
    if (group->scroller.overflows) scroll_toward(*group, *way);
    way->min = way->min + content_offset(*group);
    way->floats = group->placement == Placement::dialog;
    return way;
}

}  // namespace

Located locate_root(const SurfaceView& view) {
    return view.root ? Located{view.root.get(), view.root->offset} : Located();
}

Located locate_child(const Located& parent, const Turn& turn) {
    const Group* group = parent.instance != nullptr ? shown_group(*parent.instance, turn.slot) : nullptr;
    Instance* child = group != nullptr ? shown_child(*group, turn.index) : nullptr;
    if (child == nullptr) return {};
    const Point base =
        group->placement == Placement::dialog ? Point() : parent.corner + Point{0, parent.instance->inset};
    return {child, base + content_offset(*group) + child->offset};
}

std::optional<Target> approach(SurfaceView& view, std::span<const Turn> path, std::size_t part) {
    if (!view.root) return std::nullopt;
    const Counted deferred = view.client.defer_callbacks();
    const Group* dialog = nullptr;
    std::optional<Approach> way = descend(*view.root, path, part, dialog);
    if (!view.dialogs.empty() && view.dialogs.back() != dialog) {
        Instance& owner = view.dialogs.back()->owner;
        Node node(view, owner);
        owner.widget->dismiss(node);
        return std::nullopt;
    }
    if (!way) return std::nullopt;
    way->min = way->min + view.origin + (way->floats ? Point() : view.root->offset);
    const Visible visible = clip_rectangle();
    if (const double y = middle(*way, Axis::vertical); y < visible.min.y + 1 || y > visible.max.y - 1) {
        ImGui::SetScrollFromPosY(static_cast<float>(y - ImGui::GetWindowPos().y));
        return std::nullopt;
    }
    if (!way->is_there) return std::nullopt;
    return Target{way->instance, {way->min.rounded().x, way->min.rounded().y, way->size.x, way->size.y}};
}

}  // namespace ima2ui::detail
