#include "src/inspector/record/entry.hpp"

#include <ima2ui/saved_state.hpp>

#include <algorithm>

#include "protocol/base/json_lines.hpp"
#include "protocol/client/client_access.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/evaluate/tree.hpp"

namespace ima2ui::inspector {
namespace {

using detail::ClientAccess;
using detail::Component;
using detail::Environment;

void add_actions(const Value& value, std::vector<Value>& found) {
    if (value.is_handle()) found.push_back(value);
    for (const Value& item : value.items()) add_actions(item, found);
    for (const auto& [key, member] : value.members()) add_actions(member, found);
}

void add_actions(const detail::Expr& expr, std::vector<Value>& found) {
    if (const auto* literal = expr.as<detail::Literal>()) add_actions(literal->value, found);
    if (const auto* array = expr.as<detail::ArrayOf>()) {
        for (const detail::Expr& item : array->items) add_actions(item, found);
    }
    if (const auto* object = expr.as<detail::ObjectOf>()) {
        for (const detail::Expr& member : object->values) add_actions(member, found);
    }
}

/// A compiled action has no name that outlasts its client, but it has a place among those of its component.
std::vector<Value> actions_of(const Component& component) {
    std::vector<Value> found;
    for (const detail::Prop& prop : component.props) add_actions(prop.value, found);
    return found;
}

std::optional<detail::Interaction> interaction_of(Environment& environment, const Surface& surface,
                                                  const Gesture& gesture) {
    const Component* component = Component::find(surface.components, gesture.component.string());
    if (component == nullptr || component->definition == nullptr) return std::nullopt;
    detail::Interaction interaction{component->shared_from_this(),
                                    scope_at(environment, surface, *component, gesture.scope),
                                    detail::Edit{gesture.name, gesture.value}};
    if (gesture.kind == Gesture::Kind::view) interaction.what = detail::SetViewState{gesture.name, gesture.value};
    if (gesture.kind == Gesture::Kind::trigger && surface.statements.is_defined()) {
        interaction.what = detail::Trigger{{}, gesture.value, gesture.name};
    } else if (gesture.kind == Gesture::Kind::trigger) {
        const std::vector<Value> actions = actions_of(*component);
        const double number = gesture.name.number(-1);
        if (number < 0 || number >= static_cast<double>(actions.size())) return std::nullopt;
        interaction.what = detail::Trigger{actions[static_cast<std::size_t>(number)], gesture.value};
    }
    return interaction;
}

struct Replayer {
    Client& client;
    const ClientAccess& access;
    std::size_t line;

    void skip(const std::string& reason) const {
        access.environment.tell_host(
            {.severity = Severity::warning, .code = Code::integrity_error, .message = reason, .line = line});
    }

    void operator()(const Envelope& envelope) const { access.apply({envelope, line}); }
    void operator()(const Prose& prose) const { access.apply({prose, line}); }
    void operator()(const Step& /*unused*/) const {}
    void operator()(const Sent& sent) const {
        const Value& request = sent.envelope["callAgentFunction"];
        const Value& call = request["callFunction"];
        if (!call.is_object()) return;
        access.expect({request["functionCallId"].text(), {detail::function_of(call).text(), call["args"]}});
    }
    void operator()(const EndOfStream& /*unused*/) const { access.end_stream(); }

    void operator()(const Broken& broken) const {
        Diagnostic problem = broken.problem;
        problem.line = line;
        // No agent was told of it.
        if (problem.code == Code::connection_failed) return access.environment.tell_host(std::move(problem));
        access.apply({std::move(problem), line});
    }

    void operator()(const Snapshot& snapshot) const {
        if (const auto error = restore_state(client, snapshot.state.json())) {
            access.environment.tell_host({.code = error->code, .message = error->message, .line = line});
        }
    }

    void operator()(const Write& write) const {
        if (const auto error = client.write(write.surface.string(), write.path.text(), write.value)) {
            skip("The host's write to " + detail::quote(write.path.text()) + " is skipped. " + error->message);
        }
    }

    void operator()(const Gesture& gesture) const {
        if (gesture.kind == Gesture::Kind::result)
            return access.take_result(gesture.surface.string(), gesture.component, gesture.value);
        const Surface* surface = access.state.find(gesture.surface.string());
        const auto interaction =
            surface != nullptr ? interaction_of(access.environment, *surface, gesture) : std::nullopt;
        if (!interaction) {
            return skip("What the user did to " + detail::quote(gesture.component.string()) + " is skipped: surface " +
                        detail::quote(gesture.surface.string()) + " has no such control at this point.");
        }
        const detail::Counted in_gesture = access.begin_gesture();
        access.carry_out(gesture.surface.string(), {*interaction});
    }
};

}  // namespace

Body body_of(const Value& envelope) {
    for (const auto& [key, value] : envelope.members()) {
        if (value.is_object() && (detail::is_inbound_kind(key.string()) || detail::is_outbound_kind(key.string()))) {
            return {key.string(), value};
        }
    }
    return {};
}

bool is_touch(const Entry& entry) {
    const auto* gesture = entry.as<Gesture>();
    return gesture != nullptr && gesture->kind == Gesture::Kind::view && gesture->name == "touched";
}

std::optional<Gesture> gesture_of(Environment& environment, const Surface& surface,
                                  const detail::Interaction& interaction) {
    const auto make = [&](Gesture::Kind kind, const Value& name, const Value& value) {
        const Component& component = *interaction.component;
        detail::Evaluator evaluator(environment, surface, component, interaction.scope);
        const bool is_secret = kind == Gesture::Kind::edit && detail::is_obscured(component, evaluator);
        return Gesture{kind, surface.id, component.id, interaction.scope.path, name, value, is_secret};
    };
    if (const auto* edit = std::get_if<detail::Edit>(&interaction.what)) {
        return make(Gesture::Kind::edit, edit->property, edit->value);
    }
    if (const auto* state = std::get_if<detail::SetViewState>(&interaction.what)) {
        return make(Gesture::Kind::view, state->key, state->value);
    }
    const auto* trigger = std::get_if<detail::Trigger>(&interaction.what);
    if (trigger == nullptr) return std::nullopt;
    if (surface.statements.is_defined()) return make(Gesture::Kind::trigger, trigger->property, trigger->details);
    const std::vector<Value> actions = actions_of(*interaction.component);
    const auto action = std::ranges::find(actions, trigger->action);
    return make(Gesture::Kind::trigger, action - actions.begin(), trigger->details);
}

detail::Scope scope_at(Environment& environment, const Surface& surface, const Component& component,
                       const Pointer& path) {
    if (surface.statements.is_defined()) {
        // Only the way down tells the variables of its loops, and its form.
        detail::Scope found{path};
        detail::walk(environment, surface, {.enter = [&](const detail::Element& element) {
                         const bool is_it = element.place.component == &component && element.place.scope->path == path;
                         if (is_it) found = *element.place.scope;
                         return !is_it;
                     }});
        return found;
    }
    if (path.size() == 0) return {};
    const Value* collection = &surface.data_model;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) collection = &detail::child_at(*collection, path[i]);
    const std::string_view last = path[path.size() - 1];
    std::size_t index = collection->is_object() ? 0 : detail::array_index(last).value_or(0);
    for (const auto& [key, item] : collection->members()) {
        if (key.string() == last) break;
        ++index;
    }
    return {path, detail::child_at(*collection, last), index};
}

std::size_t line_of_part(std::size_t first_line, const Value& text, std::string_view path) {
    return first_line + (text.is_string() ? detail::line_in_message(text.string(), path) - 1 : 0);
}

std::optional<Pointer> edited_path(Client& client, const Gesture& edit) {
    const ClientAccess access(client);
    const Surface* surface = access.state.find(edit.surface.string());
    const Component* component =
        surface != nullptr ? Component::find(surface->components, edit.component.string()) : nullptr;
    if (component == nullptr || edit.kind != Gesture::Kind::edit) return std::nullopt;
    const detail::Scope scope = scope_at(access.environment, *surface, *component, edit.scope);
    return detail::Evaluator(access.environment, *surface, *component, scope).target_of(edit.name.string());
}

void replay(Client& client, const Happening& what, std::size_t line) {
    const ClientAccess access(client);
    std::visit(Replayer{client, access, line}, what);
    access.flush();
}

void evaluate_surfaces(Client& client) {
    const ClientAccess access(client);
    for (const State state = access.state; const Surface& surface : state.surfaces)
        detail::walk(access.environment, surface, {});
    access.flush();
}

}  // namespace ima2ui::inspector
