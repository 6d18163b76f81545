#include "protocol/client/tree_check.hpp"

#include <algorithm>

#include "protocol/base/report.hpp"
#include "protocol/base/value_storage.hpp"

namespace ima2ui::detail {
namespace {

/// The specification's bound. Tolerant clients draw down to `Limits::tree_depth`.
constexpr std::size_t specified_tree_depth = 50;
/// Each is compared with the name of each child that never arrived.
constexpr std::size_t most_orphans_compared = 1000;

}  // namespace

TreeCheck::TreeCheck(const Surface& surface, const Limits& limits)
    : table_(surface.components), root_id_(surface.root_id), most_(limits.diagnostics + 1) {
    const Component* root = root_id_.empty() ? nullptr : Component::find(table_, root_id_);
    has_root_ = root != nullptr;
    if (has_root_) {
        open_.push_back({root, 1});
        reached_.set(root->id, true);
    } else {
        ids_ = table_.ids();
    }
}

bool TreeCheck::follow(const Surface& surface) {
    if (surface.root_id != root_id_) return false;
    if (surface.components.same(table_)) return true;
    if (!is_done() || !has_root_ || !findings_.empty() || ids_.is_defined()) return false;
    const auto changed =
        few_changed_keys(Component::storage(table_)[0], Component::storage(surface.components)[0], 256);
    const auto has_same_children = [&](const Value& id) {
        const Component* before = Component::find(table_, id.string());
        const Component* after = Component::find(surface.components, id.string());
        return before != nullptr && after != nullptr &&
               std::ranges::equal(before->slots, after->slots, {}, &Slot::ids, &Slot::ids);
    };
    if (!changed || !std::ranges::all_of(*changed, has_same_children)) return false;
    table_ = surface.components;
    return true;
}

bool TreeCheck::advance(const Deadline& deadline) {
    constexpr int between_looks_at_the_clock = 256;
    for (int count = 1; !is_done(); ++count) {
        if (count % between_looks_at_the_clock == 0 && deadline.has_passed()) return false;
        open_.empty() ? look_at_next_id() : visit_next_child();
    }
    return true;
}

void TreeCheck::visit_next_child() {
    const auto [component, depth] = open_.front();
    if (depth > specified_tree_depth && !std::exchange(is_too_deep_, true))
        findings_.push_back({component, nullptr, {}});
    if (slot_ == component->slots.size()) {
        slot_ = 0;
        open_.pop_front();
        if (open_.empty() && reached_.size() < table_.size()) ids_ = table_.ids();
        return;
    }
    const Slot& slot = component->slots[slot_];
    const Value id = slot.ids()[child_++];
    if (!id.is_defined()) {
        child_ = 0;
        ++slot_;
    } else if (const Component* child = Component::find(table_, id.string()); child == nullptr) {
        if (findings_.size() < most_) findings_.push_back({component, &slot, id});
    } else if (Value& is_reached = reached_.edit(id.string()); is_reached.is_null()) {
        is_reached = true;
        open_.push_back({child, depth + 1});
    }
}

void TreeCheck::look_at_next_id() {
    const std::string_view id = ids_[next_id_++].string();
    if (id == root_id_ || Component::parents(table_, id).size() > 0) return;
    const Component* orphan = Component::find(table_, id);
    if (orphan_with_children_ == nullptr && !orphan->slots.empty()) orphan_with_children_ = orphan;
    if (orphans_.size() < std::max(most_, most_orphans_compared)) orphans_.push_back(orphan);
}

Diagnostic TreeCheck::missing_root(const Surface& surface) const {
    const Component* candidate = orphan_with_children_;
    if (candidate == nullptr && !orphans_.empty()) candidate = orphans_[0];

    Diagnostic problem{.code = Code::integrity_error, .line = candidate != nullptr ? candidate->line : surface.line};
    problem.message = "Surface " + quote(surface.id);
    if (root_id_.empty()) {
        problem.message += " never had its 'beginRendering', so nothing is drawn. Send it, with the id of the root.";
    } else if (table_.size() == 0) {
        problem.severity = Severity::warning;
        problem.message += " has no components. Send them, one with the id " + quote(root_id_) + ".";
    } else {
        problem.message += " has no component " + quote(root_id_) + ", so nothing is drawn.";
    }
    if (candidate != nullptr) {
        problem.message += " " + quote(candidate->id.string()) + " has no parent, and is probably meant as the root.";
        problem.path = candidate->pointer_to("id");
    }
    return problem;
}

std::vector<Diagnostic> TreeCheck::problems(const Surface& surface, Severity severity) const {
    if (!has_root_) return {missing_root(surface)};
    std::vector<Diagnostic> all;
    for (const auto& [component, slot, child] : findings_) {
        const std::string name = quote(component->id.string());
        if (slot == nullptr) {
            all.push_back(component->problem(
                "", severity,
                {Code::recursion_limit_exceeded, name + " lies more than 50 components deep. Flatten the tree."}));
            continue;
        }
        NearName nearest(child.string());
        for (const Component* orphan : orphans_) nearest.consider(orphan->id.string());
        all.push_back(component->problem(
            slot->name, severity,
            {Code::integrity_error, name + " names the child " + quote(child.string()) +
                                        ", which never arrived. Send it, or remove the name." + nearest.suggestion()}));
    }
    for (const Component* orphan : orphans_) {
        if (all.size() >= most_) break;
        all.push_back(orphan->problem(
            "id", severity,
            {Code::integrity_error, "No component names " + quote(orphan->id.string()) +
                                        " as its child, so it is not drawn. Add it to a parent, or leave it out."}));
    }
    return all;
}

}  // namespace ima2ui::detail
