#include "protocol/evaluate/secrets.hpp"

#include <algorithm>
#include <deque>

#include "protocol/evaluate/public_defaults.hpp"
#include "protocol/evaluate/tree.hpp"

namespace ima2ui::detail {
namespace {

/// An item of an array keeps its place, or its row would go.
void remove_at(Value& data, const Pointer& place) {
    if (place.size() == 0) data = Value::object();
    if (place.size() == 0 || !read(data, place).is_defined()) return;
    Value* holder = &data;
    for (std::size_t i = 0; i + 1 < place.size(); ++i)
        holder = holder->is_array() ? &holder->edit(*array_index(place[i])) : &holder->edit(place[i]);
    const std::string_view last = place[place.size() - 1];
    if (holder->is_array()) {
        holder->edit(*array_index(last)) = "";
    } else {
        holder->set(last, Value());
    }
}

/// Evaluates in an environment of its own, so that nothing is reported, sent or called.
class FieldSearch {
public:
    FieldSearch(Surface surface, const Limits& limits)
        : environment_({.limits = limits}), surface_(std::move(surface)) {
        // In v0.8 the root is named last.
        if (surface_.root_id.empty()) surface_.root_id = "root";
    }

    Secrets run() {
        find_ways();
        walk_from(surface_.root_id);
        // What is not shown now may have been, or will be. Containers come first, since they give a field its scope.
        for (const bool are_containers : {true, false}) {
            for (const Component* component : ways_in_order_) {
                if (component->slots.empty() != are_containers && !reached_.contains(component) &&
                    may_start(*component))
                    walk_from(component->id.string());
            }
        }
        for (const auto& member : Component::obscured(surface_.components).members()) {
            const Component* field = Component::find(surface_.components, member.key.string());
            if (field != nullptr && field->definition == nullptr && is_written_as_obscured(field->source))
                add_unusable(*field);
        }
        for (const auto& [place, value] : surface_.secrets.members()) {
            if (place.string() == public_defaults_key) continue;
            add_value(value);
            if (const Pointer path(place.string()); read(surface_.data_model, path) == value) add_place(path);
        }
        add_view_state(surface_.ui_state);
        for (const auto& [key, public_default] : surface_.secrets[public_defaults_key].members())
            surface_.data_model.set(key, public_default);
        for (const Pointer& place : found_.places) remove_at(surface_.data_model, place);
        add_written();
        found_.public_data = found_.texts.masked_data(surface_.data_model, Search::cautious);
        return std::move(found_);
    }

private:
    struct Visit {
        Scope scope;
        Place place;
    };

    /// The fields, and all that may hold them. Only evaluating tells what a language's component holds.
    void find_ways() {
        const ComponentTable& table = surface_.components;
        const auto add = [&](std::string_view id) {
            const Component* component = Component::find(table, id);
            if (component != nullptr && ways_.insert(component).second) ways_in_order_.push_back(component);
        };
        for (const auto& member : Component::obscured(table).members()) add(member.key.string());
        if (surface_.language != nullptr && !ways_.empty()) {
            const Value ids = table.ids();
            for (const Value& id : ids.items()) {
                if (!Component::find(table, id.string())->slots.empty()) add(id.string());
            }
            return;
        }
        for (std::size_t next = 0; next < ways_in_order_.size();) {
            for (const auto& parent : Component::parents(table, ways_in_order_[next++]->id.string()).members())
                add(parent.key.string());
        }
    }

    /// A row's relative paths mean nothing outside its template, which may have no rows.
    bool may_start(const Component& component) const {
        if (component.is_computed) return true;
        if (const Prop* value = value_prop(component); value != nullptr && may_be_obscured(component)) {
            const auto* binding = value->value.as<Binding>();
            if (binding == nullptr || !binding->path.is_relative()) return true;
        }
        for (const auto& member : Component::parents(surface_.components, component.id.string()).members()) {
            const Component* parent = Component::find(surface_.components, member.key.string());
            if (parent != nullptr && parent->definition != nullptr && parent->slot_naming(component.id) != nullptr)
                return false;
        }
        return true;
    }

    void add_visit(std::string_view id, Scope scope, const Place* parent) {
        if (!ways_.contains(Component::find(surface_.components, id))) return;
        const Component* component = find_child(environment_, surface_, id, scope, parent).component;
        if (component == nullptr) return;
        // Templates within templates may come to one place in many ways.
        if (!component->is_computed && !seen_.emplace(component, scope.path.text()).second) return;
        reached_.insert(component);
        Visit& visit = visits_.emplace_back(Visit{std::move(scope), {}});
        visit.place = {parent, component, &visit.scope, parent != nullptr ? parent->depth + 1 : 0};
    }

    /// Not by recursion, since it may be called from deep within another walk.
    void walk_from(std::string_view id) {
        std::size_t next = visits_.size();
        add_visit(id, {}, nullptr);
        for (Resolved resolved; next < visits_.size(); ++next) {
            if (visits_.size() + spent_ > environment_.options.limits.walk_instances) {
                found_.places.emplace_back();
                return;
            }
            const Visit& visit = visits_[next];
            const Component& component = *visit.place.component;
            Evaluator evaluator(environment_, surface_, component, visit.scope);
            if (is_obscured(component, evaluator)) add_field(visit, evaluator);
            if (component.slots.empty()) continue;
            evaluator.resolve(resolved);
            spent_ += computed_bytes(component, resolved) / bytes_per_instance;
            for (const ChildSet& set : resolved.children) {
                for (std::size_t i = 0; i < set.size(); ++i)
                    add_visit(set.id(i).string(), set.has_scopes() ? set.row_scope(i) : visit.scope, &visit.place);
            }
        }
    }

    void add_field(const Visit& visit, Evaluator& evaluator) {
        found_.fields.insert(visit.place.component->id.text());
        if (const std::optional<Pointer> place = evaluator.target_of("value")) add_place(*place);
        fields_.push_back(&visit);
    }

    /// It is a placeholder, for a fault elsewhere in it.
    void add_unusable(const Component& field) {
        found_.fields.insert(field.id.text());
        const Value& value = field.source["value"];
        const Value& path = value[value["@path"].is_defined() ? "@path" : "path"];
        if (path.is_string()) add_place(Pointer() / Pointer(path.string()));
        if (!value.is_object()) add_value(value);
    }

    void add_place(const Pointer& place) {
        if (place.size() == 0) return;
        const Value& value = read(surface_.data_model, place);
        found_.bound.push_back(place);
        if (!value.is_nothing() && value != "") found_.places.push_back(place);
        add_value(value);
    }

    void add_value(const Value& value) {
        if (value.is_nothing() || value == "") return;
        found_.values.push(value);
        found_.texts.add(value);
    }

    /// A field with no binding keeps its text there.
    void add_view_state(const Value& node) {
        for (const auto& [id, state] : node[""].members()) {
            if (found_.fields.contains(id.string())) add_value(state);
        }
        for (const auto& [key, deeper] : node.members()) {
            if (key != "") add_view_state(deeper);
        }
    }

    /// What the fields would show once the data model has lost their places.
    void add_written() {
        for (const Visit* visit : fields_) {
            const Component& field = *visit->place.component;
            const Prop* prop = value_prop(field);
            if (prop == nullptr || prop->value.as<Binding>() != nullptr) continue;
            const Value value = Evaluator(environment_, surface_, field, visit->scope).evaluate(prop->value, "value");
            add_value(value);
            found_.written.add(value);
        }
    }

    Environment environment_;
    Surface surface_;
    std::set<const Component*> ways_;
    std::vector<const Component*> ways_in_order_;
    std::set<const Component*> reached_;
    std::set<std::pair<const Component*, std::string>> seen_;
    std::deque<Visit> visits_;
    std::vector<const Visit*> fields_;
    std::size_t spent_ = 0;
    Secrets found_;
};

bool replaces_a_field(const Surface& surface, const Value& components) {
    const Value& fields = Component::obscured(surface.components);
    for (const Value& entry : components.items()) {
        if (fields[entry["id"].string()].is_defined()) return true;
    }
    if (surface.language == nullptr) return false;
    for (const auto& member : fields.members()) {
        const Component* field = Component::find(surface.components, member.key.string());
        if (field != nullptr && surface.language->may_replace(components, *field)) return true;
    }
    return false;
}

}  // namespace

bool is_obscured(const Component& component, Evaluator& evaluator) {
    return may_be_obscured(component) && std::ranges::any_of(component.props, [&](const Prop& prop) {
               const char* word = obscuring_word(prop.name);
               return word != nullptr && evaluator.evaluate(prop.value, prop.name.string()) == word;
           });
}

bool may_have_secrets(const Surface& surface) {
    return Component::obscured(surface.components).is_defined() || surface.secrets.is_defined();
}

Secrets find_secrets(const Surface& surface, const Limits& limits) {
    if (!may_have_secrets(surface)) return {.public_data = surface.data_model};
    return std::make_unique<FieldSearch>(surface, limits)->run();
}

void remember_secret(Surface& surface, const Pointer& place, const Value& value) {
    surface.secrets.set(place.text(), value);
}

void remember_copies(Surface& surface, const Value& secrets, const Pointer& place, const Value& value,
                     const Value& public_value) {
    if (value == public_value) return;
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
        remember_copies(surface, secrets, place / Value(std::to_string(i)), value[i], public_value[i]);
    for (const auto& [key, member] : value.members())
        remember_copies(surface, secrets, place / key, member, public_value[key.string()]);
    if (!value.is_string() && !value.is_number()) return;
    const std::string text = value.text();
    for (const Value& secret : secrets.items()) {
        if (text.find(secret.text()) != std::string::npos) return remember_secret(surface, place, value);
    }
}

bool was_secret(const Surface& surface, const Pointer& place) {
    return surface.secrets.is_defined() && surface.secrets[place.text()].is_defined();
}

void outlast_fields(Surface& surface, const Value& components, const Limits& limits) {
    if (!Component::obscured(surface.components).is_defined() || !replaces_a_field(surface, components)) return;
    const Secrets secrets = find_secrets(surface, limits);
    // A text that has left its place is still sought in copies, but a stream must not pile those up.
    constexpr std::size_t most_past = 256;
    if (surface.secrets.size() > secrets.places.size() + most_past)
        surface.secrets = Value::object({{public_defaults_key, surface.secrets[public_defaults_key]}});
    for (const Pointer& place : secrets.places) {
        if (place.size() > 0) remember_secret(surface, place, read(surface.data_model, place));
    }
}

Error withheld_from_call(std::string_view name) {
    return {Code::invalid_function_call,
            "The call to " + quote(name) + " goes without what is in an obscured field. Only an action sends that."};
}

const Secrets& SecretsCache::of(const Surface& surface) {
    Known& known = known_[surface.created];
    const Surface& then = known.surface;
    if (!known.secrets.public_data.is_defined() || !then.components.same(surface.components) ||
        !then.data_model.same(surface.data_model) || !then.ui_state.same(surface.ui_state) ||
        !then.secrets.same(surface.secrets)) {
        known = {surface, find_secrets(surface, limits_)};
    }
    return known.secrets;
}

Value SecretsCache::public_data(const Surface& surface) {
    return may_have_secrets(surface) ? of(surface).public_data : surface.data_model;
}

Surface SecretsCache::public_copy(const Surface& surface) {
    Surface copy = surface;
    copy.data_model = public_data(surface);
    return copy;
}

}  // namespace ima2ui::detail
