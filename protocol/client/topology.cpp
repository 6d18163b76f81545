#include "protocol/client/topology.hpp"

#include <algorithm>
#include <limits>

#include "protocol/client/core.hpp"

namespace ima2ui::detail {
namespace {

/// A `beginRendering` of v0.8 may name a root that never comes, beside a component that is plainly the root.
void fall_back_to_usual_root(Core& core, Surface& surface) {
    const Component* usual = Component::find(surface.components, "root");
    if (core.options.strict || usual == nullptr || surface.root_id.empty()) return;
    if (Component::find(surface.components, surface.root_id) != nullptr) return;
    core.report_once(surface,
                     usual->problem("id", Severity::warning,
                                    {Code::integrity_error,
                                     "The root " + quote(surface.root_id) +
                                         " never arrived, so 'root' takes its place. Name that in beginRendering."}));
    surface.root_id = "root";
    core.touch(surface);
}

/// Null for a surface that needs none. What a new one replaces goes to `deferred_free`, if there is that.
TreeCheck* check_of(Core& core, const Surface& surface, DeferredFree* deferred_free = nullptr) {
    if (surface.language != nullptr || core.has_reported_enough(surface)) return nullptr;
    TreeCheck& check = core.tree_checks().try_emplace(surface.created, surface, core.options.limits).first->second;
    if (check.follow(surface)) return &check;
    if (deferred_free != nullptr) {
        for (const Value& part : Component::storage(check.table())) deferred_free->hold(part);
        deferred_free->hold(check.take_scratch());
    }
    return &(check = TreeCheck(surface, core.options.limits));
}

std::vector<Diagnostic> all_problems(TreeCheck& check, const Surface& surface, Severity severity) {
    check.advance(Deadline(std::numeric_limits<double>::infinity()));
    check.take_scratch();
    return check.problems(surface, severity);
}

}  // namespace

bool prepare_checks(Core& core, const Deadline& deadline) {
    DeferredFree& deferred_free = core.inbox().deferred_free();
    const auto under_way = [&](const Surface& surface) {
        const auto found = core.tree_checks().find(surface.created);
        return found != core.tree_checks().end() && !found->second.is_done() ? &found->second : nullptr;
    };
    // It goes on where it stopped, whatever has changed since. Starting again, it might never end.
    const auto& surfaces = core.surfaces();
    const auto stopped = std::ranges::find_if(surfaces, under_way);
    for (auto surface = stopped != surfaces.end() ? stopped : surfaces.begin(); surface != surfaces.end(); ++surface) {
        TreeCheck* check = surface == stopped ? under_way(*surface) : check_of(core, *surface, &deferred_free);
        if (check != nullptr && !check->advance(deadline)) return false;
        if (Value scratch = check != nullptr ? check->take_scratch() : Value(); scratch.is_defined())
            deferred_free.hold(std::move(scratch));
    }
    return true;
}

void check_complete(Core& core, Surface& surface) {
    if (surface.language != nullptr) return core.options.language->end_turn(core, surface);
    fall_back_to_usual_root(core, surface);
    TreeCheck* check = check_of(core, surface);
    if (check == nullptr) return;
    for (Diagnostic& problem : all_problems(*check, surface, core.violation()))
        core.report_once(surface, std::move(problem));
}

std::vector<Diagnostic> what_is_missing(const Surface& surface, Severity severity, const Limits& limits) {
    if (surface.language != nullptr) return surface.language->what_is_missing(surface, severity, limits.diagnostics);
    TreeCheck tree(surface, limits);
    return all_problems(tree, surface, severity);
}

}  // namespace ima2ui::detail
