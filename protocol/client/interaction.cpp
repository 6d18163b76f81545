#include "protocol/client/interaction.hpp"

#include "protocol/base/web_address.hpp"
#include "protocol/client/action_run.hpp"
#include "protocol/client/core.hpp"
#include "protocol/client/observer.hpp"
#include "protocol/client/state_write.hpp"
#include "protocol/evaluate/ui_state.hpp"

namespace ima2ui::detail {
namespace {

Scope current_scope(const Surface& surface, const Scope& then) {
    return {then.path, then.index ? read(surface.data_model, then.path) : Value(), then.index, then.variables};
}

void apply_edit(Core& core, Surface& surface, const Interaction& interaction, const Edit& edit) {
    const Component& component = *interaction.component;
    const Scope scope = current_scope(surface, interaction.scope);
    Evaluator evaluator(core, surface, component, scope);
    const std::optional<Pointer> target = evaluator.target_of(edit.property.string());
    if (!target) return;
    const Pointer& path = *target;
    if (interaction.is_automatic && core.read_only_paths().overlaps(surface.id, path)) return;
    // A field that shows its password for a while still holds one.
    const bool is_secret = edit.property == "value" && (is_obscured(component, evaluator) ||
                                                        (may_be_obscured(component) && was_secret(surface, path)));
    if (is_secret && path.size() > 0) remember_secret(surface, path, edit.value);
    if (path.size() == 0 && !edit.value.is_object()) {
        evaluator.report(Severity::error,
                         {Code::data_error, "An input cannot replace the whole data model. Bind it to a member."});
    } else if (const auto error = write_keeping_default(core, surface, path, edit.value)) {
        evaluator.report(Severity::error, *error);
    }
}

}  // namespace

bool is_web_url(std::string_view url) { return !web_host(url).empty(); }

Value addresses_of(Environment& environment, const Surface& surface, const Component& component, const Scope& scope,
                   const Value& action) {
    if (surface.language != nullptr) return environment.options.language->addresses(environment, surface, action);
    const auto* compiled = action.target<CompiledAction>();
    const Call* call = compiled != nullptr ? compiled->expression.as<Call>() : nullptr;
    if (call == nullptr || call->name != "openUrl") return {};
    ActionProgress progress;
    const std::optional<Value> args = Evaluator(environment, surface, component, scope)
                                          .advance({CompiledAction::Kind::event, {call->args}}, progress, {});
    return Value::array({args ? Value((*args)["url"].text()) : Value(nullptr)});
}

void carry_out(Core& core, std::string_view surface_id, const std::vector<Interaction>& interactions) {
    for (const Interaction& interaction : interactions) {
        Surface* surface = core.find(surface_id);
        if (const auto* link = std::get_if<OpenUrl>(&interaction.what)) {
            if (surface != nullptr) core.open_url(*surface, *interaction.component, link->url);
            continue;
        }
        if (surface == nullptr || std::holds_alternative<Trigger>(interaction.what)) continue;
        for (ClientObserver* observer : core.observers()) observer->on_interaction(*surface, interaction);
        // What a widget does by itself, the agent has set up.
        core.changes().set_author(interaction.is_automatic ? Author::agent : Author::user);
        if (const auto* edit = std::get_if<Edit>(&interaction.what)) apply_edit(core, *surface, interaction, *edit);
        if (const auto* state = std::get_if<SetViewState>(&interaction.what)) {
            set_view_state(surface->ui_state, interaction.scope.path, interaction.component->id, state->key,
                           state->value);
        }
        core.touch(*surface);
    }
    for (const Interaction& interaction : interactions) {
        const auto* trigger = std::get_if<Trigger>(&interaction.what);
        Surface* surface = core.find(surface_id);
        if (trigger == nullptr || surface == nullptr) continue;
        for (ClientObserver* observer : core.observers()) observer->on_interaction(*surface, interaction);
        if (surface->language != nullptr) {
            core.options.language->trigger(core, *surface, interaction);
        } else if (trigger->action.is_handle()) {
            run_action(core, *surface, interaction, current_scope(*surface, interaction.scope));
        }
    }
}

}  // namespace ima2ui::detail
