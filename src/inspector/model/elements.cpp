#include "src/inspector/model/elements.hpp"

#include <algorithm>

#include "protocol/client/language.hpp"

namespace ima2ui::inspector {
namespace {

using detail::Place;
using detail::Pointer;

/// Walks a surface, with one row of each template. `visit` returns false to end the walk.
class NarrowWalk {
public:
    NarrowWalk(detail::Environment& environment, const Surface& surface, const Pointer& toward,
               std::function<bool(const Place&)> visit)
        : environment_(environment), surface_(surface), toward_(toward), visit_(std::move(visit)) {}

    void run() { enter(surface_.root_id, {}, nullptr); }

private:
    bool enter(std::string_view id, const detail::Scope& scope, const Place* parent) {
        if (++visited_ > environment_.options.limits.frame_instances) return false;
        const detail::Component* component = find_child(environment_, surface_, id, scope, parent).component;
        if (component == nullptr) return true;
        const Place place{parent, component, &scope, parent != nullptr ? parent->depth + 1 : 0};
        if (!visit_(place)) return false;
        for (const detail::ChildSet& set : children_of(environment_, surface_, *component, scope)) {
            if (set.is_template() && set.size() > 0) {
                if (!enter(set.ids.string(), set.row_scope(row_toward(set, toward_)), &place)) return false;
            }
            for (std::size_t i = 0; !set.is_template() && i < set.size(); ++i) {
                if (!enter(set.id(i).string(), set.is_computed() ? set.computed(i).scope : scope, &place)) return false;
            }
        }
        return true;
    }

    detail::Environment& environment_;
    const Surface& surface_;
    const Pointer& toward_;
    std::function<bool(const Place&)> visit_;
    std::size_t visited_ = 0;
};

}  // namespace

std::size_t row_toward(const detail::ChildSet& rows, const Pointer& path) {
    if (path.size() <= rows.path.size() || !path.starts_with(rows.path)) return 0;
    const std::string_view segment = path[rows.path.size()];
    std::size_t index = rows.keys.is_defined() ? 0 : detail::array_index(segment).value_or(0);
    while (index < rows.keys.size() && rows.keys[index] != segment) ++index;
    return index < rows.size() ? index : 0;
}

std::vector<detail::ChildSet> children_of(detail::Environment& environment, const Surface& surface,
                                          const detail::Component& component, const detail::Scope& scope) {
    if (component.slots.empty()) return {};
    detail::Resolved resolved;
    detail::Evaluator(environment, surface, component, scope).resolve(resolved);
    return std::move(resolved.children);
}

std::vector<ElementName> way_to(detail::Environment& environment, const Surface& surface, std::string_view id,
                                const Pointer& scope) {
    std::vector<ElementName> way;
    NarrowWalk(environment, surface, scope, [&](const Place& place) {
        const bool is_exact = place.scope->path == scope;
        if (place.component->id.string() != id || (!way.empty() && !is_exact)) return true;
        way.resize(place.depth + 1);
        for (const Place* link = &place; link != nullptr; link = link->parent) {
            way[link->depth] = {surface.id, link->component->id.text(), link->scope->path};
        }
        return !is_exact;
    }).run();
    return way;
}

std::vector<Reader> readers_of(detail::Environment& environment, const Surface& surface, const Pointer& path,
                               std::size_t most) {
    std::vector<Reader> found;
    detail::Reads reads;
    NarrowWalk(environment, surface, path, [&](const Place& place) {
        const detail::Component& component = *place.component;
        const auto add = [&](std::string_view property) {
            found.push_back({{surface.id, component.id.text(), place.scope->path},
                             std::string(component.type()),
                             std::string(property)});
        };
        detail::Evaluator evaluator(environment, surface, component, *place.scope, &reads);
        const auto has_read_path = [&] {
            return std::ranges::any_of(reads_in(reads, *place.scope), [&](const Read& read) {
                return read.path.starts_with(path) || path.starts_with(read.path);
            });
        };
        const auto reads_path = [&](const detail::Expr& expr, std::string_view property) {
            reads.clear();
            evaluator.evaluate(expr, property);
            return has_read_path();
        };
        for (const detail::Prop& prop : component.props) {
            const auto* literal = prop.value.as<detail::Literal>();
            const auto* action = literal != nullptr ? literal->value.target<detail::CompiledAction>() : nullptr;
            // Of a call, only the arguments may be evaluated before the click.
            const auto* call = action != nullptr ? action->expression.as<detail::Call>() : nullptr;
            const bool reads_it =
                call != nullptr ? reads_path({call->args}, prop.name.string())
                                : reads_path(action != nullptr ? action->expression : prop.value, prop.name.string());
            if (reads_it) add(prop.name.string());
        }
        if (std::ranges::any_of(component.checks,
                                [&](const detail::Check& check) { return reads_path(check.condition, "checks"); })) {
            add("checks");
        }
        for (const detail::Slot& slot : component.slots) {
            const auto* repeated = std::get_if<detail::Template>(&slot.source);
            if (repeated != nullptr && evaluator.locate(repeated->path, slot.name).starts_with(path)) add(slot.name);
            const auto* computed = std::get_if<detail::Computed>(&slot.source);
            if (computed == nullptr || std::ranges::count(component.props, Value(slot.name), &detail::Prop::name) > 0)
                continue;
            reads.clear();
            computed->formula->children(evaluator);
            if (has_read_path()) add(slot.name);
        }
        return found.size() < most;
    }).run();
    return found;
}

}  // namespace ima2ui::inspector
