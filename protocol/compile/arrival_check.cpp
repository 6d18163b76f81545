#include "protocol/compile/arrival_check.hpp"

#include <algorithm>

#include "protocol/definition/v0_8_names.hpp"

namespace ima2ui::detail {
namespace {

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

bool forbids_pairs(const CatalogPointer& catalog) {
    return std::ranges::any_of(catalog->components(), [](const auto& definition) {
        return definition->allowed_parents || definition->allowed_children;
    });
}

/// Whether the part of a property that `path` names, from its segment `from` on, is of a type. For children, `child`.
bool has_type_at(const Property& property, const Pointer& path, std::size_t from, Type wanted) {
    if ((property.type == Type::children ? Type::child : property.type) == wanted)
        return wanted == Type::child || from == path.size();
    return std::ranges::any_of(property.parts, [&](const Property& part) {
        if (property.type == Type::one_of) return has_type_at(part, path, from, wanted);
        return from < path.size() && (property.type == Type::array || part.name == path[from]) &&
               has_type_at(part, path, from + 1, wanted);
    });
}

void find_stray_wrappers(const Component& component, const Value& written, const Value& plain, const Pointer& path,
                         Report& report) {
    if (written.same(plain)) return;
    for (const std::string_view key : {"@child", "@action", "@functionCall"}) {
        if (path.size() == 0 || !written[key].is_defined() || plain[key].is_defined()) continue;
        const Property* declared = find_property(component.definition->properties, path[0], component.dialect);
        const Property& property = declared != nullptr ? *declared : implied_property(path[0], component.dialect);
        if (has_type_at(property, path, 1, key == "@child" ? Type::child : Type::action)) return;
        return report.add({.severity = report.is_strict() ? Severity::error : Severity::warning,
                           .message = "The key " + quote(key) +
                                      " is reserved, and has no meaning here. As data, write it " +
                                      quote("@" + std::string(key)) + ".",
                           .path = component.pointer_to({}) + path.text()});
    }
    for (std::size_t i = 0; written.is_array() && i < written.size(); ++i)
        find_stray_wrappers(component, written[i], plain[i], path / Value(std::to_string(i)), report);
    for (const auto& [key, member] : written.members())
        find_stray_wrappers(component, member, plain[key.string()], path / key, report);
}

/// The pointer to a child's id in its parent: "children/2".
std::string place_of_child(const Component& parent, const Value& child_id) {
    const Slot& slot = *parent.slot_naming(child_id);
    const Pointer place(slot.name);
    const Value& written = read(parent.source, place);
    for (std::size_t i = 0; written.is_array() && i < written.size(); ++i) {
        if (written[i] == child_id) return slot.name + "/" + std::to_string(i);
    }
    return slot.name;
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

std::vector<const Component*> children_of(const Surface& surface, const Component& component,
                                          RelativeTemplates relative) {
    std::vector<const Component*> children;
    for (const Slot& slot : component.slots) {
        const auto* repeated = std::get_if<Template>(&slot.source);
        if (repeated != nullptr && repeated->path.is_relative() && relative == RelativeTemplates::skipped) continue;
        const Value ids = slot.ids();
        for (const Value& id : ids.items()) {
            if (const Component* child = Component::find(surface.components, id.string())) children.push_back(child);
        }
    }
    return children;
}

void check_bare_values(const UpdateComponents& update, const ComponentTable& table, Report& report) {
    for (const auto& [position, name] : update.bare_values) {
        const Component* component = Component::find(table, update.components[position]["id"].string());
        if (component == nullptr || component->definition == nullptr) continue;
        const Property* property = find_property(component->definition->properties, name.string(), Dialect::v0_8);
        if (property == nullptr || (!property->is_dynamic && property->type != Type::children)) continue;
        const std::string old_name =
            quote(v0_8::old_property_name(v0_8::old_component_name(component->type()), name.string()));
        const JsonPath top;
        const JsonPath list(top, "components");
        report.violation({{list, position}, name.string()},
                         "In v0.8, " + old_name + " is an object, such as " +
                             (property->is_dynamic ? R"({"literalString": …}.)" : R"({"explicitList": …}.)"));
    }
}

void check_wrappers(const Value& written, const Value& components, const ComponentTable& table, Report& report) {
    if (written.same(components)) return;
    for (std::size_t i = 0; i < written.size(); ++i) {
        if (written[i].same(components[i])) continue;
        const Component* component = Component::find(table, components[i]["id"].string());
        if (component != nullptr && component->definition != nullptr)
            find_stray_wrappers(*component, written[i], components[i], {}, report);
    }
}

ArrivalCheck::ArrivalCheck(const Surface& surface, const Value& sources, const CatalogRegistry& catalogs,
                           Report& report)
    : surface_(surface),
      sources_(sources),
      report_(report),
      has_pairs_to_check_(std::ranges::any_of(catalogs.all(), forbids_pairs)) {}

bool ArrivalCheck::examine_some(const Component& arrived) {
    const bool is_new = slot_ == 0 && child_ == 0;
    if (is_new && !arrived.slots.empty()) find_cycles(arrived);
    if (!has_pairs_to_check_) return true;
    if (is_new && arrived.id == surface_.root_id) {
        if (const auto fault = composition_fault(nullptr, arrived)) add_error(report_, *fault, arrived, {});
    }
    if (!check_some_children(arrived)) return false;
    check_parents(arrived);
    return true;
}

void ArrivalCheck::examine(const Components& arrived) {
    for (const auto& component : arrived) {
        while (!examine_some(*component)) {
        }
    }
}

bool ArrivalCheck::check_some_children(const Component& arrived) {
    constexpr std::size_t children_at_once = 8;
    for (; slot_ < arrived.slots.size(); ++slot_) {
        const Value ids = arrived.slots[slot_].ids();
        for (const std::size_t end = std::min(child_ + children_at_once, ids.size()); child_ < end; ++child_) {
            if (const Component* child = Component::find(surface_.components, ids[child_].string()))
                check_child(arrived, *child);
        }
        if (child_ < ids.size()) return false;
        child_ = 0;
    }
    slot_ = 0;
    return true;
}

void ArrivalCheck::check_child(const Component& arrived, const Component& child) {
    const auto fault = composition_fault(&arrived, child);
    if (!fault) return;
    // The pointer is into this message, so it names the child only if that came with it.
    if (fault->code == Code::unallowed_parent && sources_[child.position].same(child.source)) {
        add_error(report_, *fault, child, {});
    } else {
        add_error(report_, *fault, arrived, report_.is_full() ? "" : place_of_child(arrived, child.id));
    }
}

void ArrivalCheck::check_parents(const Component& arrived) {
    for (const auto& [id, named] : Component::parents(surface_.components, arrived.id.string()).members()) {
        const Component* parent = Component::find(surface_.components, id.string());
        // A parent in this message has a turn of its own.
        if (parent == nullptr || sources_[parent->position].same(parent->source)) continue;
        const auto fault = composition_fault(parent, arrived);
        if (fault && parent->slot_naming(arrived.id) != nullptr) add_error(report_, *fault, arrived, {});
    }
}

void ArrivalCheck::find_cycles(const Component& start) {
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

/// The way up is mostly short, while the way down covers the whole subtree each time that a container is resent.
bool ArrivalCheck::may_be_own_ancestor(const Component& component) const {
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

void ArrivalCheck::enter(const Component& component) {
    on_path_[&component] = true;
    const auto relative = report_.is_strict() ? RelativeTemplates::followed : RelativeTemplates::skipped;
    path_.push_back({&component, children_of(surface_, component, relative)});
}

void ArrivalCheck::report_cycle(const Component& start, const Component& repeated) {
    const Component& last = *path_.back().component;
    const std::string way = &last == &repeated ? "" : " by way of " + quote(last.id.string());
    const Slot* slot = start.slot_naming(path_.size() > 1 ? path_[1].component->id : repeated.id);
    add_error(report_,
              {Code::recursion_limit_exceeded, quote(repeated.id.string()) + " contains itself" + way +
                                                   ". Break the cycle; a placeholder stands where it closes."},
              start, slot != nullptr ? slot->name : "");
}

}  // namespace ima2ui::detail
