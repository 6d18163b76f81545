#include "protocol/client/topology.hpp"

#include <algorithm>
#include <unordered_set>

#include "protocol/client/core.hpp"
#include "protocol/compile/arrival_check.hpp"

namespace ima2ui::detail {
namespace {

/// The specification's bound. Tolerant clients draw down to `Limits::tree_depth`.
constexpr std::size_t specified_tree_depth = 50;

std::vector<const Component*> parentless(const Surface& surface) {
    std::vector<const Component*> found;
    const Value ids = surface.components.ids();
    for (const Value& id : ids.items()) {
        if (id != surface.root_id && Component::parents(surface.components, id.string()).size() == 0) {
            found.push_back(Component::find(surface.components, id.string()));
        }
    }
    return found;
}

Diagnostic missing_root(const Surface& surface) {
    const std::vector<const Component*> tops = parentless(surface);
    const auto with_children = std::ranges::find_if(tops, [](const Component* top) { return !top->slots.empty(); });
    const Component* candidate = with_children != tops.end() ? *with_children : nullptr;
    if (candidate == nullptr && !tops.empty()) candidate = tops[0];

    Diagnostic problem{.code = Code::integrity_error, .line = candidate != nullptr ? candidate->line : surface.line};
    problem.message = "Surface " + quote(surface.id);
    if (surface.root_id.empty()) {
        problem.message += " never had its 'beginRendering', so nothing is drawn. Send it, with the id of the root.";
    } else if (surface.components.size() == 0) {
        problem.severity = Severity::warning;
        problem.message += " has no components. Send them, one with the id " + quote(surface.root_id) + ".";
    } else {
        problem.message += " has no component " + quote(surface.root_id) + ", so nothing is drawn.";
    }
    if (candidate != nullptr) {
        problem.message += " " + quote(candidate->id.string()) + " has no parent, and is probably meant as the root.";
        problem.path = candidate->pointer_to("id");
    }
    return problem;
}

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

/// The usual case, for one look-up a child: every component is reached, none too deep, and no name leads nowhere.
bool is_whole(const Surface& surface, const Component& root) {
    std::unordered_set<const Component*> reached{&root};
    reached.reserve(surface.components.size());
    std::vector<const Component*> level{&root};
    for (std::size_t depth = 1; !level.empty() && depth <= specified_tree_depth; ++depth) {
        for (const Component* component : std::exchange(level, {})) {
            for (const Slot& slot : component->slots) {
                const Value ids = slot.ids();
                for (const Value& id : ids.items()) {
                    const Component* child = Component::find(surface.components, id.string());
                    if (child == nullptr) return false;
                    if (reached.insert(child).second) level.push_back(child);
                }
            }
        }
    }
    return level.empty() && reached.size() == surface.components.size();
}

void add_missing_children(const Surface& surface, const Component& component,
                          const std::vector<const Component*>& orphans, Severity severity, std::size_t most,
                          std::vector<Diagnostic>& problems) {
    for (const Slot& slot : component.slots) {
        const Value ids = slot.ids();
        for (const Value& id : ids.items()) {
            if (problems.size() >= most || Component::find(surface.components, id.string()) != nullptr) continue;
            NearName nearest(id.string());
            for (const Component* orphan : orphans) nearest.consider(orphan->id.string());
            problems.push_back(component.problem(
                slot.name, severity,
                {Code::integrity_error, quote(component.id.string()) + " names the child " + quote(id.string()) +
                                            ", which never arrived. Send it, or remove the name." +
                                            nearest.suggestion()}));
        }
    }
}

}  // namespace

void check_complete(Core& core, Surface& surface) {
    if (surface.language != nullptr) return core.options.language->end_turn(core, surface);
    fall_back_to_usual_root(core, surface);
    for (Diagnostic& problem : what_is_missing(surface, core.violation(), core.options.limits))
        core.report_once(surface, std::move(problem));
}

std::vector<Diagnostic> what_is_missing(const Surface& surface, Severity severity, const Limits& limits) {
    if (surface.language != nullptr) return surface.language->what_is_missing(surface, severity, limits.diagnostics);
    const Component* root = surface.root_id.empty() ? nullptr : Component::find(surface.components, surface.root_id);
    if (root == nullptr) return {missing_root(surface)};

    if (is_whole(surface, *root)) return {};

    const std::vector<const Component*> orphans = parentless(surface);
    const std::size_t most = limits.diagnostics + 1;
    std::vector<Diagnostic> problems;
    std::unordered_set<const Component*> reached{root};
    std::vector<const Component*> level{root};
    for (std::size_t depth = 1; !level.empty(); ++depth) {
        if (depth == specified_tree_depth + 1) {
            problems.push_back(level[0]->problem(
                "", severity,
                {Code::recursion_limit_exceeded,
                 quote(level[0]->id.string()) + " lies more than 50 components deep. Flatten the tree."}));
        }
        for (const Component* component : std::exchange(level, {})) {
            add_missing_children(surface, *component, orphans, severity, most, problems);
            for (const Component* child : children_of(surface, *component)) {
                if (reached.insert(child).second) level.push_back(child);
            }
        }
    }
    for (const Component* orphan : orphans) {
        if (problems.size() >= most) break;
        problems.push_back(orphan->problem(
            "id", severity,
            {Code::integrity_error, "No component names " + quote(orphan->id.string()) +
                                        " as its child, so it is not drawn. Add it to a parent, or leave it out."}));
    }
    return problems;
}

}  // namespace ima2ui::detail
