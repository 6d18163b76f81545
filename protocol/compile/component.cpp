#include "protocol/compile/component.hpp"

#include <algorithm>

#include "protocol/compile/obscured.hpp"

namespace ima2ui {

const Value& ComponentTable::source(std::string_view id) const {
    const detail::Component* component = detail::Component::find(*this, id);
    return component != nullptr ? component->source : compiled_[id];
}

const Surface* State::find(std::string_view id) const {
    // Messages mostly concern the newest surfaces.
    const auto found =
        std::find_if(surfaces.rbegin(), surfaces.rend(), [&](const Surface& surface) { return surface.id == id; });
    return found != surfaces.rend() ? &*found : nullptr;
}

std::string Surface::source() const {
    std::string merged;
    for (const auto& [name, text] : statements.members())
        merged.append(merged.empty() ? "" : "\n").append(text.string());
    return merged;
}

namespace detail {

Value Slot::ids() const {
    if (std::holds_alternative<Computed>(source)) return Value::array();
    const auto* repeated = std::get_if<Template>(&source);
    return repeated != nullptr ? Value::array({repeated->component_id}) : std::get<Value>(source);
}

std::string Component::pointer_to(std::string_view property) const {
    // A language's entry is a string, which has no parts to point at.
    if (is_computed) property = {};
    std::string own = "/components/" + std::to_string(position);
    if (property.empty()) return own;
    const bool is_reserved =
        (property == "checks" || property == "accessibility") && source["@" + std::string(property)].is_defined();
    return own + (is_reserved ? "/@" : "/") + std::string(property);
}

Diagnostic Component::problem(std::string_view property, Severity severity, const Error& error) const {
    return {severity, error.code, error.message, {}, pointer_to(property), line};
}

const Slot* Component::slot_naming(const Value& child_id) const {
    for (const Slot& slot : slots) {
        const Value named = slot.ids();
        for (const Value& candidate : named.items()) {
            if (candidate == child_id) return &slot;
        }
    }
    return nullptr;
}

const Component* Component::find(const ComponentTable& table, std::string_view id) {
    const Value& listed = table.compiled_[id];
    return (listed.is_defined() || !id.starts_with('@') ? listed : table.named_[id]).target<Component>();
}

const Value& Component::parents(const ComponentTable& table, std::string_view id) { return table.parents_[id]; }

void Component::add_dependent(ComponentTable& table, std::string_view name, const Value& dependent) {
    if (!table.parents_[name][dependent.string()].is_defined()) table.parents_.edit(name).set(dependent, true);
}

void Component::insert(ComponentTable& table, const std::shared_ptr<const Component>& component) {
    for (const Slot& slot : component->slots) {
        const Value children = slot.ids();
        link(table, component->id, children, 0, children.size());
    }
    store(table, component);
}

void Component::link(ComponentTable& table, const Value& id, const Value& children, std::size_t first,
                     std::size_t end) {
    const bool is_resent = table.compiled_[id.string()].is_defined();
    // Children that have no other parent share this.
    const Value only_parent = Value::object({{id, true}});
    for (std::size_t i = first; i < end; ++i) {
        const std::string_view child = children[i].string();
        if (is_resent && table.parents_[child][id.string()].is_defined()) continue;
        Value& parents = table.parents_.edit(child);
        if (parents.is_object()) {
            parents.set(id, true);
        } else {
            parents = only_parent;
        }
    }
}

void Component::store(ComponentTable& table, const std::shared_ptr<const Component>& component) {
    table.compiled_.set(component->id, Value::handle(component));
    if (may_be_obscured(*component)) table.obscured_.set(component->id, true);
}

}  // namespace detail
}  // namespace ima2ui
