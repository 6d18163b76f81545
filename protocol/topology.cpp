#include "protocol/topology.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "protocol/language.hpp"

namespace ima2ui::detail {
namespace {

/// The specification's bound. Tolerant clients draw down to `Limits::tree_depth`.
constexpr std::size_t specified_tree_depth = 50;

bool allows(const std::optional<std::vector<std::string>>& names, std::string_view name) {
    return !names || std::ranges::find(*names, name) != names->end();
}

std::string listed(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
    return text.empty() ? "nothing" : text;
}

void add_error(Report& report, const Error& problem, const Component& component, std::string_view property) {
    report.add({.code = problem.code, .message = problem.message, .path = component.pointer_to(property)});
}

/// The components that this one names and that have arrived.
std::vector<const Component*> children_of(const Surface& surface, const Component& component,
                                          bool with_recursive_templates) {
    std::vector<const Component*> children;
    for (const Slot& slot : component.slots) {
        const auto* repeated = std::get_if<Template>(&slot.source);
        if (repeated != nullptr && repeated->path.is_relative() && !with_recursive_templates) continue;
        const Value ids = slot.ids();
        for (const Value& id : ids.items()) {
            if (const Component* child = Component::find(surface.components, id.string())) children.push_back(child);
        }
    }
    return children;
}

/// A depth-first search with a stack of its own, since a stream can make the tree as deep as it likes.
class CycleFinder {
public:
    CycleFinder(const Surface& surface, Report& report) : surface_(surface), report_(report) {}

    void search_from(const Component& start) {
        if (on_path_.contains(&start) || !may_be_own_ancestor(start)) return;
        enter(start);
        while (!path_.empty()) {
            if (path_.back().unvisited.empty()) {
                on_path_[path_.back().component] = false;
                path_.pop_back();
                continue;
            }
            const Component* next = path_.back().unvisited.back();
            path_.back().unvisited.pop_back();
            if (const auto seen = on_path_.find(next); seen == on_path_.end()) {
                enter(*next);
            } else if (seen->second) {
                report_cycle(start, *next);
            }
        }
    }

private:
    struct Step {
        const Component* component;
        std::vector<const Component*> unvisited;
    };

    /// The way up is mostly short, while the way down covers the whole subtree each time that a container is resent.
    bool may_be_own_ancestor(const Component& component) const {
        constexpr std::size_t most_steps = 256;
        std::vector<std::string_view> ancestors{component.id.string()};
        for (std::size_t i = 0; i < ancestors.size(); ++i) {
            for (const auto& [parent, named] : Component::parents(surface_.components, ancestors[i]).members()) {
                if (parent == component.id || ancestors.size() == most_steps) return true;
                ancestors.push_back(parent.string());
            }
        }
        return false;
    }

    void enter(const Component& component) {
        on_path_[&component] = true;
        path_.push_back({&component, children_of(surface_, component, report_.is_strict())});
    }

    void report_cycle(const Component& start, const Component& repeated) {
        const Component& last = *path_.back().component;
        const std::string way = &last == &repeated ? "" : " by way of " + quote(last.id.string());
        const Slot* slot = start.slot_naming(path_.size() > 1 ? path_[1].component->id : repeated.id);
        add_error(report_,
                  {Code::recursion_limit_exceeded, quote(repeated.id.string()) + " contains itself" + way +
                                                       ". Break the cycle; a placeholder stands where it closes."},
                  start, slot != nullptr ? slot->name : "");
    }

    const Surface& surface_;
    Report& report_;
    std::vector<Step> path_;
    std::unordered_map<const Component*, bool> on_path_;
};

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

Diagnostic problem_at(const Component& component, std::string_view property, Severity severity, const Error& problem) {
    return {severity, problem.code, problem.message, {}, component.pointer_to(property), component.line};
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
                     problem_at(*usual, "id", Severity::warning,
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
            problems.push_back(problem_at(
                component, slot.name, severity,
                {Code::integrity_error, quote(component.id.string()) + " names the child " + quote(id.string()) +
                                            ", which never arrived. Send it, or remove the name." +
                                            nearest.suggestion()}));
        }
    }
}

}  // namespace

std::optional<Error> composition_fault(const Component* parent, const Component& child) {
    if (child.definition == nullptr || (parent != nullptr && parent->definition == nullptr)) return std::nullopt;
    const std::string_view parent_type = parent != nullptr ? std::string_view(parent->definition->name) : "Surface";
    const auto pair = [&] {
        return child.definition->name + " " + quote(child.id.string()) + " cannot be in " + std::string(parent_type) +
               (parent != nullptr ? " " + quote(parent->id.string()) : "");
    };
    if (const auto& parents = child.definition->allowed_parents; parents && !allows(parents, parent_type)) {
        return Error{Code::unallowed_parent, pair() + ". It can be in: " + listed(*parents) + "."};
    }
    if (parent == nullptr) return std::nullopt;
    if (const auto& children = parent->definition->allowed_children;
        children && !allows(children, child.definition->name)) {
        return Error{Code::unallowed_child, pair() + ", which can hold: " + listed(*children) + "."};
    }
    return std::nullopt;
}

void check_arrivals(const Surface& surface, const Components& arrived, const CatalogRegistry& catalogs,
                    Report& report) {
    // Most catalogs forbid no pair, and then no parent or child needs looking up.
    const bool has_pairs_to_check = std::ranges::any_of(catalogs.all(), [](const CatalogPointer& catalog) {
        return std::ranges::any_of(catalog->components(), [](const auto& definition) {
            return definition->allowed_parents || definition->allowed_children;
        });
    });
    std::unordered_set<const Component*> is_new;
    for (std::size_t i = 0; has_pairs_to_check && i < arrived.size(); ++i) is_new.insert(arrived[i].get());
    CycleFinder cycles(surface, report);
    for (const auto& component : arrived) {
        if (!component->slots.empty()) cycles.search_from(*component);
        if (!has_pairs_to_check) continue;
        if (component->id == surface.root_id) {
            if (const auto fault = composition_fault(nullptr, *component))
                add_error(report, *fault, *component, "component");
        }
        for (const Component* child : children_of(surface, *component, true)) {
            const auto fault = composition_fault(component.get(), *child);
            if (fault)
                add_error(report, *fault, *component, report.is_full() ? "" : component->slot_naming(child->id)->name);
        }
        for (const auto& [id, named] : Component::parents(surface.components, component->id.string()).members()) {
            const Component* parent = Component::find(surface.components, id.string());
            const auto fault = is_new.contains(parent) ? std::nullopt : composition_fault(parent, *component);
            if (fault && parent->slot_naming(component->id) != nullptr)
                add_error(report, *fault, *component, "component");
        }
    }
}

void check_complete(Core& core, Surface& surface) {
    if (surface.statements.is_defined()) return core.options.language->end_turn(core, surface);
    fall_back_to_usual_root(core, surface);
    for (Diagnostic& problem : what_is_missing(surface, core.violation(), core.options.limits))
        core.report_once(surface, std::move(problem));
}

std::vector<Diagnostic> what_is_missing(const Surface& surface, Severity severity, const Limits& limits) {
    if (surface.statements.is_defined()) return {};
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
            problems.push_back(
                problem_at(*level[0], "", severity,
                           {Code::recursion_limit_exceeded,
                            quote(level[0]->id.string()) + " lies more than 50 components deep. Flatten the tree."}));
        }
        for (const Component* component : std::exchange(level, {})) {
            add_missing_children(surface, *component, orphans, severity, most, problems);
            for (const Component* child : children_of(surface, *component, true)) {
                if (reached.insert(child).second) level.push_back(child);
            }
        }
    }
    for (const Component* orphan : orphans) {
        if (problems.size() >= most) break;
        problems.push_back(problem_at(
            *orphan, "id", severity,
            {Code::integrity_error, "No component names " + quote(orphan->id.string()) +
                                        " as its child, so it is not drawn. Add it to a parent, or leave it out."}));
    }
    return problems;
}

}  // namespace ima2ui::detail
