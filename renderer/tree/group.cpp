// Which children a group has, as components and data come and go.

#include <algorithm>
#include <unordered_map>

#include "protocol/evaluate/ui_state.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {
namespace {

/// Up to here, measuring every child costs less than estimating, and lets them share free room.
constexpr std::size_t most_children_kept = 64;
constexpr std::size_t gone = std::numeric_limits<std::size_t>::max();

auto position_of(const Group& group, std::size_t index) {
    return std::ranges::lower_bound(group.children, index, {}, [](const auto& child) { return child->index; });
}

/// Moves each child that does not stay in its place to the first free one that has its name.
template <typename Stays, typename NameAt>
void follow_names(Group& group, const ChildSet& after, const Stays& stays, const NameAt& name_at) {
    std::unordered_multimap<decltype(name_at(after, 0)), Instance*> displaced;
    std::vector<std::size_t> kept;
    for (const auto& child : group.children) {
        if (stays(*child)) {
            kept.push_back(child->index);
        } else {
            displaced.emplace(name_at(group.set, std::exchange(child->index, gone)), child.get());
        }
    }
    for (std::size_t i = 0; i < after.size() && !displaced.empty(); ++i) {
        if (std::ranges::binary_search(kept, i)) continue;
        if (const auto match = displaced.extract(name_at(after, i))) match.mapped()->index = i;
    }
}

/// `names` is the children's ids, or the keys of a template's object.
void follow_strings(Group& group, const ChildSet& after, Value ChildSet::* names) {
    const auto stays = [&](const Instance& child) {
        return (after.*names)[child.index] == (group.set.*names)[child.index];
    };
    const auto name_at = [&](const ChildSet& set, std::size_t i) { return (set.*names)[i].string(); };
    follow_names(group, after, stays, name_at);
}

void follow_computed(Group& group, const ChildSet& after) {
    const auto stays = [&](const Instance& child) {
        const std::size_t i = child.index;
        return after.ids[i] == child.id && after.computed(i).key == group.set.computed(i).key;
    };
    const auto name_at = [](const ChildSet& set, std::size_t i) {
        return set.ids[i].text() + '\0' + set.computed(i).key.text();
    };
    follow_names(group, after, stays, name_at);
}

void follow_items(Group& group, const Value& after, const Instance* anchor) {
    const Value& before = group.set.collection;
    std::size_t shift = 0;  // Modulo 2^N. Items mostly move as their neighbours did.
    for (const auto& child : group.children) {
        const std::size_t index = child->index;
        if (shift == 0 && after[index].is_defined() && before[index].same(after[index])) continue;
        // Searching a long array is costly, so it is done only for a row whose loss the user would notice.
        if (after.size() <= most_children_kept || child.get() == anchor || must_stay(*child)) {
            child->index = follow_item(before, after, index, index + shift).value_or(gone);
            if (child->index != gone) shift = child->index - index;
        } else {
            const bool fits = index + shift < after.size() && may_be_same_item(before[index], after[index + shift]);
            child->index = fits ? index + shift : gone;
        }
    }
}

/// Drops the children that are gone, and of two that claim one place, the one without the focus.
void settle_order(Group& group) {
    const auto rank = [](const auto& child) { return std::pair(child->index, !child->holds_focus); };
    const auto index = [](const auto& child) { return child->index; };
    std::erase_if(group.children, [](const auto& child) { return child->index == gone; });
    std::ranges::sort(group.children, {}, rank);
    group.children.erase(std::ranges::unique(group.children, {}, index).begin(), group.children.end());
}

bool are_of_one_kind(const ChildSet& one, const ChildSet& other) {
    if (one.is_computed() != other.is_computed()) return false;
    if (!one.is_template() || !other.is_template()) return one.is_template() == other.is_template();
    return one.ids == other.ids && one.keys.is_defined() == other.keys.is_defined();
}

}  // namespace

Group* group_of(Instance& instance, std::string_view slot) {
    if (!instance.component) return nullptr;
    const std::vector<Slot>& slots = instance.component->slots;
    const auto found = std::ranges::find(slots, slot, &Slot::name);
    if (found == slots.end()) return nullptr;
    const auto position = static_cast<std::size_t>(found - slots.begin());
    std::unique_ptr<Group>& group = instance.groups[position];
    if (!group) {
        group = std::make_unique<Group>(Group{.owner = instance, .slot = position});
        group->set = instance.resolved.children[position];
    }
    return group.get();
}

bool must_stay(const Instance& row) {
    if (row.holds_focus || row.holds_dialog || (row.widget && row.widget->must_stay())) return true;
    return std::ranges::any_of(row.groups, [](const auto& group) {
        return group && std::ranges::any_of(group->children, [](const auto& child) { return must_stay(*child); });
    });
}

Instance* child_at(const Group& group, std::size_t index) {
    const auto position = position_of(group, index);
    return position != group.children.end() && (*position)->index == index ? position->get() : nullptr;
}

Instance* realize(Group& group, std::size_t index) {
    const auto position = position_of(group, index);
    if (position != group.children.end() && (*position)->index == index) return position->get();
    SurfaceView& view = group.owner.view;
    if (const std::size_t limit = view.client.options.limits.frame_instances; view.instance_count >= limit) {
        const Error problem =
            limit_error("The surface shows too many instances or too much text, and the rest are left out",
                        "frame_instances", limit);
        view.client.environment.report_once(
            view.surface, {.code = problem.code, .message = problem.message, .line = view.surface.line});
        return nullptr;
    }
    auto made = std::make_unique<Instance>(view, &group, index);
    refresh(*made);
    return group.children.insert(position, std::move(made))->get();
}

void populate(Group& group) {
    const bool can_be_virtual = group.flex.axis == Axis::vertical || group.flex.scrolls;
    if (can_be_virtual && group.set.size() > most_children_kept) {
        if (!group.rows) group.rows = std::make_unique<VirtualRows>();
        return;
    }
    group.rows.reset();
    for (std::size_t i = 0; group.children.size() < group.set.size() && realize(group, i) != nullptr;) ++i;
}

void follow_children(Group& group) {
    const ChildSet& after = group.owner.resolved.children[group.slot];
    if (after.is_computed() && group.set.is_computed() && !after.own_scopes.is_defined() &&
        !group.set.own_scopes.is_defined() && group.set.ids.size() == after.size() && group.set.ids == after.ids) {
        group.set = after;
        return;
    }
    const bool has_same_path = group.set.path == after.path;
    if (group.set.ids.same(after.ids) && group.set.collection.same(after.collection) && has_same_path &&
        !after.is_computed())
        return;

    const Instance* anchor = group.rows && group.rows->anchor ? child_at(group, *group.rows->anchor) : nullptr;
    if (!are_of_one_kind(group.set, after)) {
        for (const auto& child : group.children) child->index = gone;
    } else if (after.is_computed()) {
        follow_computed(group, after);
    } else if (!after.is_template()) {
        follow_strings(group, after, &ChildSet::ids);
    } else if (after.keys.is_defined()) {
        if (!after.keys.same(group.set.keys)) follow_strings(group, after, &ChildSet::keys);
    } else if (!group.owner.view.changes.by_user || after.size() != group.set.size()) {
        follow_items(group, after.collection, anchor);
    }
    if (group.rows) {
        group.rows->widths = {};
        group.rows->height = 0;
        // New data must not move the columns under a user who has scrolled.
        const auto is_gone = [](const auto& row) { return row->index == gone; };
        if (anchor == nullptr && (after.size() != group.set.size() || std::ranges::any_of(group.children, is_gone)))
            group.rows->are_columns_current = false;
        group.rows->anchor = anchor != nullptr && anchor->index != gone ? std::optional(anchor->index) : std::nullopt;
    }
    settle_order(group);
    // Another cell may be the last now, which `Node::align` tells.
    if (group.flex.axis == Axis::horizontal && !after.has_scopes()) {
        for (const auto& child : group.children) child->is_stale = true;
    }
    // The list is at another path now. Clearing a row's index makes it build its whole scope again.
    if (!has_same_path) {
        for (const auto& child : group.children) child->row_scope.index.reset();
    }
    group.set = after;
    invalidate(group);
}

}  // namespace ima2ui::detail
