#include "src/lang/actions.hpp"

#include <algorithm>
#include <tuple>

#include "protocol/client/state_write.hpp"
#include "protocol/evaluate/tree.hpp"
#include "protocol/evaluate/ui_state.hpp"
#include "src/lang/components.hpp"
#include "src/lang/fields.hpp"
#include "src/lang/operators.hpp"
#include "src/lang/states.hpp"

namespace ima2ui::lang {
namespace {

using detail::Evaluator;
using Kind = Term::Kind;

struct Field {
    const Component* component;
    Scope scope;
    std::string name;
    Value value;
    bool fails;
};

/// Those of one form, or for an empty name those of none.
std::vector<Field> fields_of(Environment& environment, const Surface& surface, std::string_view form) {
    std::vector<Field> fields;
    const auto enter = [&](const detail::Element& element) {
        const Component& component = *element.place.component;
        if (element.place.scope->variables[form_variable].string() != form || !is_field(*component.definition))
            return true;
        const std::string name = element.resolved.prop(component, "name").text();
        fields.push_back({&component, *element.place.scope, name.empty() ? component.id.text() : name,
                          element.resolved.prop(component, "value"), element.resolved.blocks_actions()});
        return true;
    };
    detail::walk(environment, surface, {.enter = enter});
    return fields;
}

/// A form's fields under its name. Outside forms: the statements' own states and the loose fields, but not the rest of
/// the data model, which goes to the agent only with `sendDataModel`.
Value form_state(Environment& environment, const Surface& surface, const std::string& form) {
    Value values = form.empty() ? own_states(environment, surface) : Value::object();
    for (const Field& field : fields_of(environment, surface, form)) values.set(field.name, field.value);
    return form.empty() ? values : Value::object({{form, values}});
}

void write_state(LanguageHost& host, Surface& surface, const Component& writer, const Pointer& path,
                 const Value& value) {
    const Scope scope;
    if (const auto error = host.write(surface, path, value))
        Evaluator(host, surface, writer, scope).report(Severity::error, *error);
}

/// Carries out a @Set or a @Reset on a copy of a surface, which nobody hears of.
void rehearse_write(Environment& environment, Surface& copy, const ActionStep& step) {
    const Frame frame{step.owner.get(), step.variables};
    const bool is_set = step.term->kind == Kind::set;
    for (std::size_t i = 0; i < (is_set ? 1 : step.term->parts.size()); ++i) {
        const std::optional<Pointer> place = Interpreter(environment, copy).place_of(step.term->parts[i], frame);
        if (!place) continue;
        const Value value = is_set ? Interpreter(environment, copy).data(step.term->part(1), frame)
                                   : default_at(environment, copy, *place);
        // What cannot be written now will not be then.
        std::ignore = detail::write_keeping_default(environment, copy, *place, is_set ? or_null(value) : value);
    }
}

/// False if a rule fails. Otherwise the data model has each field's value, a default included, for a Mutation to read.
bool submit(LanguageHost& host, Surface& surface, const std::string& form) {
    const std::vector<Field> fields = fields_of(host, surface, form);
    const bool is_refused = std::ranges::any_of(fields, &Field::fails);
    for (const Field& field : fields) {
        if (field.fails)
            detail::set_view_state(surface.ui_state, field.scope.path, field.component->id, "touched", true);
        if (is_refused || !field.value.is_defined()) continue;
        const auto place = Evaluator(host, surface, *field.component, field.scope).target_of("value");
        if (place && !read(surface.data_model, *place).is_defined())
            write_state(host, surface, *field.component, *place, field.value);
    }
    host.touch(surface);
    return !is_refused;
}

bool sends_something(const Surface& surface, const ActionStep& step) {
    const Statement* named =
        step.term->kind == Kind::run ? peek_statement(surface, step.term->part(0).value.string()) : nullptr;
    return step.term->kind == Kind::to_assistant || (named != nullptr && named->term.kind == Kind::mutation);
}

/// Runs one action. The host may change anything during a callback, so it finds its surface anew for each step.
class Runner {
public:
    Runner(LanguageHost& host, RunningAction running, const LangOptions& options)
        : host_(host), running_(std::move(running)), options_(options) {}

    void run_steps() {
        while (running_.next < running_.steps.size() && surface() != nullptr) {
            const ActionStep step = running_.steps[running_.next++];
            if (!run(step)) return;
        }
    }

    /// No action at all, or one written as data: `{type: "open_url", url}`, or `{type, params, context}`.
    void run_plain(const Value& action) {
        if (surface() == nullptr) return;
        if (action["type"] == "open_url") return open(action["url"].text());
        Value params = action["params"].is_object() ? action["params"] : Value::object();
        if (action["context"].is_defined()) params.set("context", action["context"]);
        tell_agent(action["type"].is_string() ? action["type"].text() : "continue_conversation",
                   running_.message.text(), params);
    }

private:
    Surface* surface() const {
        Surface* found = !host_.is_closing() ? host_.find(running_.origin.surface_id) : nullptr;
        return found != nullptr && found->created == running_.created ? found : nullptr;
    }

    Value argument(const ActionStep& step, std::size_t index) const {
        return Interpreter(host_, *surface()).data(step.term->part(index), {step.owner.get(), step.variables});
    }

    void complain(const ActionStep& step, const std::string& message) const {
        host_.report_once(*surface(), step.owner->problem(Severity::error, {Code::validation_failed, message}));
    }

    /// False if the rest must not run now.
    bool run(const ActionStep& step) {
        switch (step.term->kind) {
            case Kind::run: return run_statement(step);
            case Kind::set: run_set(step); break;
            case Kind::reset:
                for (const Term& state : step.term->parts) reset(step, state);
                break;
            case Kind::open_url: open(argument(step, 0).text()); break;
            case Kind::to_assistant: {
                const Value message = argument(step, 0);
                tell_agent("continue_conversation", (message.is_nothing() ? running_.message : message).text(),
                           Value::object({{"context", argument(step, 1)}}));
                break;
            }
            default: call_function(step);
        }
        return true;
    }

    bool run_statement(const ActionStep& step) {
        const std::string_view name = step.term->parts[0].value.string();
        const auto named = find_statement(*surface(), name);
        if (named && named->term.kind == Kind::query) {
            refresh_query(host_, *surface(), *named);
            return true;
        }
        if (named && named->term.kind == Kind::mutation) {
            start_mutation(host_, *surface(), *named, running_, options_);
        } else {
            complain(step, "@Run needs a Query or a Mutation, and " + detail::quote(name) + " is neither.");
        }
        return false;
    }

    std::optional<Pointer> place_of(const ActionStep& step, const Term& state) const {
        auto place = Interpreter(host_, *surface()).place_of(state, {step.owner.get(), step.variables});
        if (!place) complain(step, "Only a state or a part of one can be set.");
        return place;
    }

    /// Writes what `compute` gives for the surface. What it takes from a secret stays secret.
    void store(const Pointer& place, const std::function<Value(const Surface&)>& compute) {
        const Value value = compute(*surface());
        if (detail::may_have_secrets(*surface())) {
            const Value public_value = compute(host_.secrets().public_copy(*surface()));
            const Value secrets = host_.secrets().of(*surface()).values;
            detail::remember_copies(*surface(), secrets, place, value, public_value);
        }
        write_state(host_, *surface(), *running_.component, place, value);
    }

    void run_set(const ActionStep& step) {
        const std::optional<Pointer> place = place_of(step, step.term->parts[0]);
        if (!place) return;
        store(*place, [&](const Surface& from) {
            return or_null(Interpreter(host_, from).data(step.term->part(1), {step.owner.get(), step.variables}));
        });
    }

    void reset(const ActionStep& step, const Term& state) {
        const std::optional<Pointer> place = place_of(step, state);
        if (place) store(*place, [&](const Surface& from) { return default_at(host_, from, *place); });
    }

    void open(const std::string& url) {
        if (const Surface* opener = surface()) host_.open_url(*opener, *running_.component, url);
    }

    void tell_agent(std::string name, std::string message, Value context) {
        for (const auto& [key, param] : running_.params.members()) context.set(key, param);
        if (Value state = form_state(host_, *surface(), running_.origin.form); state.size() > 0)
            context.set("formState", std::move(state));
        Action action{std::move(name), "root", std::move(context), std::move(message)};
        if (options_.map_action) options_.map_action(action, running_.origin);
        if (const Surface* sender = surface()) host_.send(*sender, std::move(action));
    }

    void call_function(const ActionStep& step) {
        // On a copy, because a host's function may change the client.
        const Surface copy = *surface();
        const Scope scope;
        const auto call = Interpreter(host_, copy).call_of(*step.term, {step.owner.get(), step.variables});
        if (call) Evaluator(host_, copy, *running_.component, scope).perform(*call, {});
    }

    LanguageHost& host_;
    RunningAction running_;
    const LangOptions& options_;
};

}  // namespace

void trigger(LanguageHost& host, Surface& surface, const detail::Interaction& interaction, const LangOptions& options) {
    const auto& what = std::get<detail::Trigger>(interaction.what);
    const Component& component = *interaction.component;
    // A patch may have replaced it since it was drawn.
    if (Component::find(surface.components, component.id.string()) != &component) return;
    detail::Resolved resolved;
    Evaluator(host, surface, component, interaction.scope).resolve(resolved);
    if (resolved.blocks_actions()) return;

    const Value action = resolved.prop(component, what.property.string());
    const Plan* plan = referent<Plan>(action);
    const Value label = resolved.prop(component, "label");
    RunningAction running{
        .origin = {surface.id, component.id.text(), interaction.scope.variables[form_variable].text()},
        .created = surface.created,
        .component = interaction.component,
        .steps = plan != nullptr ? *plan : Plan(),
        .message = what.details["message"].is_defined() ? what.details["message"] : label,
        .params = what.details["params"]};
    const Value variant = resolved.prop(component, "variant");
    const bool sends =
        plan == nullptr
            ? action["type"] != "open_url"
            : std::ranges::any_of(*plan, [&](const ActionStep& step) { return sends_something(surface, step); });
    const bool submits = sends && !running.origin.form.empty() && component.type() == "Button" &&
                         (variant.is_nothing() || variant == "primary");
    if (submits && !submit(host, surface, running.origin.form)) return;
    if (plan != nullptr) return carry_on(host, std::move(running), options);
    host.later(
        [&host, &options, running = std::move(running), action] { Runner(host, running, options).run_plain(action); });
}

Value addresses_in(Environment& environment, const Surface& surface, const Value& action) {
    const Plan* plan = referent<Plan>(action);
    if (plan == nullptr) return action["type"] == "open_url" ? Value::array({action["url"].text()}) : Value();
    const auto opens = [](const ActionStep& step) {
        return step.term->kind == Kind::open_url ||
               (step.term->kind == Kind::catalog_step && step.term->value == "openUrl");
    };
    if (std::ranges::none_of(*plan, opens)) return {};
    Surface copy = surface;
    Value addresses = Value::array();
    // From a @Run on, the results of calls may be others, and so may the states that are set after it.
    bool has_run = false;
    bool has_set_since = false;
    for (const ActionStep& step : *plan) {
        has_run = has_run || step.term->kind == Kind::run;
        if (step.term->kind == Kind::set || step.term->kind == Kind::reset) {
            rehearse_write(environment, copy, step);
            has_set_since = has_run;
        }
        if (!opens(step)) continue;
        Interpreter interpreter(environment, copy);
        const Value address = interpreter.data(step.term->part(0), {step.owner.get(), step.variables}).text();
        const Dependencies dependencies = interpreter.take_dependencies();
        bool may_change = has_set_since && dependencies.state.size() > 0;
        for (const auto& name : dependencies.names.members())
            may_change = may_change || (has_run && name.key.string().starts_with(keys::result("")));
        addresses.push(may_change ? nullptr : address);
    }
    return addresses;
}

void carry_on(LanguageHost& host, RunningAction running, const LangOptions& options) {
    host.later([&host, &options, running = std::move(running)] { Runner(host, running, options).run_steps(); });
}

}  // namespace ima2ui::lang
