#include "renderer/tree/instance.hpp"

#include <algorithm>

#include "protocol/base/coercion.hpp"
#include "protocol/evaluate/ui_state.hpp"
#include "renderer/tree/placeholders.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {
namespace {

std::unique_ptr<Widget> make_widget(const Instance& instance) {
    if (!instance.component) {
        const WidgetFactory& chosen = instance.view.options.placeholder;
        return chosen.make ? chosen.make() : make_placeholder();
    }
    const WidgetFactory* factory = instance.component->catalog->find_widget(instance.component->definition->name);
    return factory != nullptr && factory->make ? factory->make() : make_labelled_box(instance);
}

/// Keeps the groups of the slots that the new component also has.
void adopt_groups(Instance& instance, const Component& before, const Component& after) {
    std::vector<std::unique_ptr<Group>> old = std::exchange(instance.groups, {});
    instance.groups.resize(after.slots.size());
    for (auto& group : old) {
        if (!group) continue;
        const auto slot = std::ranges::find(after.slots, before.slots[group->slot].name, &Slot::name);
        if (slot == after.slots.end()) continue;
        group->slot = static_cast<std::size_t>(slot - after.slots.begin());
        instance.groups[group->slot] = std::move(group);
    }
}

void release_id(Instance& instance) {
    // ImGui may still have an edit under way for an id that has the focus.
    if (instance.imgui_id != 0 && !instance.holds_focus) instance.view.ids.give_back(instance.imgui_id);
    instance.imgui_id = 0;
}

/// True if its id now stands for another component.
bool rebind(Instance& instance) {
    SurfaceView& view = instance.view;
    const Component* found =
        find_child(view.client.environment, view.surface, instance.id.string(), instance.scope(), instance.place.parent)
            .component;
    if (instance.widget && found == instance.component.get()) {
        // A placeholder shows whether its component has arrived.
        instance.is_stale = instance.is_stale || found == nullptr;
        return false;
    }
    const auto before = std::exchange(instance.component, found != nullptr ? found->shared_from_this() : nullptr);
    instance.place.component = found;
    // A component that is sent again keeps its widget, and with it the focus and the text being typed.
    if (before && found != nullptr && before->definition == found->definition) {
        adopt_groups(instance, *before, *found);
        return true;
    }
    instance.groups.clear();
    instance.groups.resize(found != nullptr ? found->slots.size() : 0);
    instance.resolved = {};
    release_id(instance);
    instance.has_widths = false;
    instance.widget = make_widget(instance);
    return true;
}

/// True if any value may differ.
bool resolve(Instance& instance, bool is_rebound, bool has_moved) {
    SurfaceView& view = instance.view;
    if (!instance.component) return false;
    bool must_resolve = is_rebound || has_moved || !instance.reads.are_current(view.surface, instance.scope());
    bool has_new_state = false;
    if (is_rebound || has_moved || view.changes.view_state) {
        const Value& state = view_state(view.surface.ui_state, instance.scope().path, instance.id.string());
        has_new_state = !state.same(instance.view_state);
        if (has_new_state && (state[input_error_key].is_defined() || instance.has_input_error)) must_resolve = true;
        instance.view_state = state;
    }
    if (must_resolve) {
        instance.reads.clear();
        Evaluator(view.client.environment, view.surface, *instance.component, instance.scope(), &instance.reads)
            .resolve(instance.resolved);
        instance.has_input_error =
            add_input_error(instance.view_state[input_error_key], *instance.component, instance.resolved);
        view.has_awaited_answers = view.has_awaited_answers || instance.reads.awaits_answers();
        const auto is_within_item = [&](const auto& read) {
            return instance.scope().index && read.first.is_relative();
        };
        if (instance.reads.awaits_answers() || !std::ranges::all_of(instance.reads.entries(), is_within_item))
            note_look_outside(instance);
    }
    return must_resolve || has_new_state;
}

void update_widget(Instance& instance, bool is_new) {
    constexpr double heaviest = 1e6;
    SurfaceView& view = instance.view;
    Node node(view, instance);
    instance.is_stale = false;
    const float old_weight = instance.weight;
    const bool took_input = instance.takes_input;
    instance.weight = static_cast<float>(std::clamp(to_number(node.value("weight")).value_or(0), 0.0, heaviest));
    instance.has_tooltip = node.value("accessibility").size() > 0;
    view.text_taken = instance.component ? computed_bytes(*instance.component, instance.resolved) : 0;
    const std::size_t earlier_interactions = view.interactions.size();
    instance.widget->update(node);
    for (std::size_t i = earlier_interactions; i < view.interactions.size(); ++i)
        view.interactions[i].is_automatic = true;
    view.instance_count -= std::exchange(instance.text_load, view.text_taken / bytes_per_instance);
    view.instance_count += instance.text_load;
    instance.takes_input = instance.widget->takes_input();
    instance.is_still = instance.widget->is_still();
    // A new instance needs no invalidating: its maker measures it next.
    if (is_new) return;

    // Most new values, such as a slider's, leave the size as it was, and then nothing above need be measured.
    const bool may_keep_size = instance.groups.empty() && instance.has_widths && instance.is_arranged &&
                               instance.weight == old_weight && instance.takes_input == took_input;
    if (may_keep_size && instance.widget->widths(node) == instance.widths &&
        instance.widget->heights(node, instance.measured_width) == instance.heights) {
        instance.widget->arrange(node, instance.size);
    } else {
        invalidate(instance);
    }
}

/// True if the scope that a Formula gives its child differs from the one that it had.
bool follow_scope(Instance& instance, const Scope& now) {
    const Scope& before = instance.row_scope;
    bool is_same = now.variables.size() == before.variables.size() && now.path == before.path;
    for (const auto& [name, value] : now.variables.members())
        is_same = is_same && value.same(before.variables[name.string()]);
    if (!is_same) instance.row_scope = now;
    return !is_same;
}

/// These two are true if something has changed that a widget above may have read.
bool refresh(Instance& instance, bool has_moved);

bool refresh_children(Group& group, bool has_moved, bool has_new_owner) {
    const SurfaceView& view = group.owner.view;
    bool has_changed = false;
    for (auto child = group.children.begin(); child != group.children.end(); ++child) {
        // New data can make the instances that exist far larger. They are made again as far as the limit allows.
        if (view.instance_count / 2 > view.client.options.limits.frame_instances) {
            group.children.erase(child, group.children.end());
            invalidate(group);
            return true;
        }
        const auto* only = has_moved || has_new_owner ? nullptr : view.changes.only;
        if (only == nullptr || only->contains((*child)->id.string()))
            has_changed = refresh(**child, has_moved) || has_changed;
    }
    return has_changed;
}

bool refresh(Instance& instance, bool has_moved) {
    SurfaceView& view = instance.view;
    if (const Group* group = instance.group; group != nullptr && group->set.is_template()) {
        const bool is_elsewhere = has_moved || instance.row_scope.index != instance.index;
        if (is_elsewhere) {
            instance.row_scope = group->set.row_scope(instance.index);
        } else if (const Value& item = group->set.item(instance.index); !item.same(instance.row_scope.item)) {
            instance.row_scope.item = item;
        } else if (view.changes.is_only_data && !view.changes.ancestor && !instance.looks_outside &&
                   !instance.is_stale) {
            return false;
        }
        has_moved = is_elsewhere;
    } else if (group != nullptr && group->set.is_computed()) {
        has_moved = follow_scope(instance, group->set.computed(instance.index).scope);
    }
    const bool is_new = !instance.widget;
    const bool is_rebound = (is_new || view.changes.components) && rebind(instance);
    const bool has_changed = resolve(instance, is_rebound, has_moved);
    if (has_changed) {
        drop_overruled_edits(instance);
        for (const auto& group : instance.groups) {
            if (group) follow_children(*group);
        }
    }
    const Changes outer_changes = view.changes;
    if (has_changed && instance.is_read_from_below) {
        view.changes.ancestor = true;
        view.changes.only = nullptr;
    }
    const bool has_new_children = is_rebound || (has_changed && view.surface.language != nullptr);
    bool is_different = is_rebound || has_changed;
    for (const auto& group : instance.groups) {
        if (group && group->is_read)
            is_different = refresh_children(*group, has_moved, has_new_children) || is_different;
    }
    if (instance.reads_ancestor && outer_changes.ancestor) instance.is_stale = true;
    if (is_different || instance.is_stale || view.changes.theme) update_widget(instance, is_new);

    for (const auto& group : instance.groups) {
        if (!group) continue;
        if (view.changes.theme && !is_new) {
            invalidate(*group);
            if (group->rows) *group->rows = {.anchor = group->rows->anchor, .anchor_start = group->rows->anchor_start};
        }
        // A long list keeps the width of the widest row that it has seen, unless its rows may be other components.
        if (view.changes.components && group->rows && group->set.is_template()) {
            group->rows->widths = {};
            group->rows->are_columns_current = false;
            invalidate(*group);
        }
        if (!group->is_read) refresh_children(*group, has_moved, has_new_children);
    }
    view.changes = outer_changes;
    return is_different;
}

}  // namespace

Instance::Instance(SurfaceView& owner, Group* parent, std::size_t position)
    : view(owner), group(parent), index(position) {
    ++view.instance_count;
    if (group == nullptr) {
        id = view.surface.root_id;
        place.scope = &view.root_scope;
        return;
    }
    id = group->set.id(index);
    has_label_beside = has_labels_beside(*group);
    const Place& above = group->owner.place;
    place = {&above, nullptr, group->set.has_scopes() ? &row_scope : above.scope, above.depth + 1};
}

Instance::~Instance() {
    view.instance_count -= 1 + text_load;
    release_id(*this);
}

void refresh(Instance& instance) { refresh(instance, false); }

void note_look_outside(Instance& instance) {
    if (!std::exchange(instance.looks_outside, true) && instance.group != nullptr)
        note_look_outside(instance.group->owner);
}

void invalidate(Instance& instance) {
    instance.has_widths = instance.has_columns = false;
    instance.measured_width = -1;
    instance.is_arranged = false;
    if (instance.group != nullptr) invalidate(*instance.group);
}

void invalidate(Group& group) {
    group.measured_width = -1;
    group.arranged_size = {-1, -1};
    invalidate(group.owner);
}

}  // namespace ima2ui::detail
