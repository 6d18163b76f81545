#include "protocol/evaluate/tree.hpp"

#include "protocol/compile/arrival_check.hpp"
#include "protocol/evaluate/ui_state.hpp"

namespace ima2ui::detail {
namespace {

/// A component may contain itself only by descending into the data, as the nodes of a tree view do.
bool closes_cycle(const Component& component, const Scope& scope, const Place* parent) {
    for (const Place* ancestor = parent; ancestor != nullptr; ancestor = ancestor->parent) {
        if (ancestor->component != &component) continue;
        // A language's component takes no arguments, so it would be the same at any depth.
        if (component.is_computed && !scope.index) return true;
        return scope.path.size() <= ancestor->scope->path.size() || !scope.path.starts_with(ancestor->scope->path);
    }
    return false;
}

class Walker {
public:
    Walker(Environment& environment, const Surface& surface, const Visitor& visitor)
        : environment_(environment), surface_(surface), visitor_(visitor) {}

    /// False once the walk is to end.
    bool visit(std::string_view id, const Scope& scope, const Place* parent, std::size_t slot, std::size_t index) {
        if (const std::size_t limit = environment_.options.limits.walk_instances; ++visited_ > limit) {
            const Error problem = limit_error("The surface expands to too many instances, and the rest are left out",
                                              "walk_instances", limit);
            environment_.report_once(surface_, {.code = problem.code,
                                                .message = problem.message,
                                                .line = parent != nullptr ? parent->component->line : 0});
            return false;
        }
        const Component* component = find_child(environment_, surface_, id, scope, parent).component;
        if (component == nullptr) return true;
        Element element{{parent, component, &scope, parent != nullptr ? parent->depth + 1 : 0}, {}, slot, index};
        Evaluator(environment_, surface_, *component, scope).resolve(element.resolved);
        if (surface_.ui_state.is_defined())
            add_input_error(view_state(surface_.ui_state, scope.path, id)[input_error_key], *component,
                            element.resolved);
        visited_ += computed_bytes(*component, element.resolved) / bytes_per_instance;
        if (visitor_.enter && !visitor_.enter(element)) return false;
        const bool goes_on = visit_children(element);
        if (visitor_.leave) visitor_.leave();
        return goes_on;
    }

private:
    std::optional<std::size_t> row_toward(const ChildSet& set) const {
        const Pointer* goal = visitor_.toward;
        const bool leads_through = goal != nullptr && set.is_template() && set.collection.is_array() &&
                                   goal->size() > set.path.size() && goal->starts_with(set.path);
        return leads_through ? array_index((*goal)[set.path.size()]) : std::nullopt;
    }

    bool visit_children(const Element& element) {
        for (std::size_t slot = 0; slot < element.resolved.children.size(); ++slot) {
            const ChildSet& set = element.resolved.children[slot];
            const std::optional<std::size_t> only = row_toward(set);
            for (std::size_t i = only.value_or(0); i < set.size() && i == only.value_or(i); ++i) {
                const Scope row = set.has_scopes() ? set.row_scope(i) : Scope();
                if (!visit(set.id(i).string(), set.has_scopes() ? row : *element.place.scope, &element.place, slot, i))
                    return false;
            }
        }
        return true;
    }

    Environment& environment_;
    const Surface& surface_;
    const Visitor& visitor_;
    std::size_t visited_ = 0;
};

}  // namespace

Found find_child(Environment& environment, const Surface& surface, std::string_view id, const Scope& scope,
                 const Place* parent) {
    const Component* component = surface.root_id.empty() ? nullptr : Component::find(surface.components, id);
    if (component == nullptr) return {nullptr, Absence::not_arrived};
    const Component* above = parent != nullptr ? parent->component : nullptr;
    if (component->definition == nullptr || composition_fault(above, *component)) return {nullptr, Absence::unusable};
    if (closes_cycle(*component, scope, parent)) {
        // Other cycles were reported on arrival. Only the data can tell whether a relative template makes one.
        if (parent != nullptr && parent->scope != &scope && (scope.index || surface.language != nullptr)) {
            const char* fault =
                scope.index ? " repeats within itself without going deeper into the data" : " contains itself";
            const Error problem{Code::recursion_limit_exceeded, quote(id) + fault + ", so it is a placeholder there."};
            environment.report_once(surface, component->problem("", Severity::error, problem));
        }
        return {nullptr, Absence::unusable};
    }
    if (const std::size_t limit = environment.options.limits.tree_depth;
        parent != nullptr && parent->depth + 1 >= limit) {
        Error problem = limit_error(quote(id) + " lies too deep in the tree and is a placeholder", "tree_depth", limit);
        problem.code = Code::recursion_limit_exceeded;
        environment.report_once(surface, component->problem("", Severity::error, problem));
        return {nullptr, Absence::unusable};
    }
    return {component};
}

std::size_t computed_bytes(const Component& component, const Resolved& resolved) {
    // Whatever a statement makes costs it steps.
    std::size_t bytes = 2 * resolved.formula_steps;
    for (std::size_t i = 0; i < component.props.size(); ++i) {
        const Expr& expr = component.props[i].value;
        if (expr.as<Literal>() != nullptr || expr.as<Binding>() != nullptr) continue;
        if (expr.as<Computed>() != nullptr && !resolved.props[i].is_string()) continue;
        bytes += resolved.props[i].string().size() + 2 * sizeof(Value) * resolved.props[i].size();
    }
    return bytes;
}

bool add_input_error(const Value& input_error, const Component& component, Resolved& resolved) {
    if (!input_error.is_object()) return false;
    if (input_error["over"] != resolved.prop(component, input_error["property"])) return false;
    resolved.failed_checks.insert(resolved.failed_checks.begin(), {input_error["message"].text()});
    return true;
}

void walk(Environment& environment, const Surface& surface, const Visitor& visitor) {
    Walker(environment, surface, visitor).visit(surface.root_id, Scope(), nullptr, 0, 0);
}

}  // namespace ima2ui::detail
