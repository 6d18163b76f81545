#include "protocol/client/action_run.hpp"

#include "protocol/client/core.hpp"

namespace ima2ui::detail {
namespace {

struct ActionRun : std::enable_shared_from_this<ActionRun> {
    ActionRun(Core& owner, Surface clicked, const Interaction& interaction, Scope place)
        : core(owner),
          surface(std::move(clicked)),
          component(interaction.component),
          scope(std::move(place)),
          trigger(std::get<Trigger>(interaction.what)) {}

    void advance() {
        const auto& action = *trigger.action.target<CompiledAction>();
        const Reply resume = [run = shared_from_this()](Result<Value> answer) { run->take(std::move(answer)); };
        const auto value = Evaluator(core, surface, *component, scope).advance(action, progress, resume);
        if (value && action.kind == CompiledAction::Kind::event) send(*value);
    }

    void take(Result<Value> answer) {
        const Surface* live = core.find(surface.id);
        if (live == nullptr || live->created != surface.created || core.is_closing()) return;
        if (!answer) return report(answer.error());
        progress.outcomes.push_back(std::move(answer));
        progress.has_waited = true;
        advance();
    }

    void send(Value event) const {
        for (const auto& [key, param] : trigger.details["params"].members()) event.edit("context").set(key, param);
        core.send(surface, {.name = event["name"].text(),
                            .source_component_id = component->id.text(),
                            .context = event["context"].is_object() ? event["context"] : Value::object(),
                            .user_message = event["userMessage"].text()});
    }

    /// The agent hears only of its own failures, since the words of a host's function may hold a secret.
    void report(const Error& failure) const {
        if (failure.code == Code::cancelled || failure.code == Code::denied) return;
        Diagnostic problem = component->problem("action", Severity::error, failure);
        problem.surface_id = surface.id;
        if (failure.call_id.empty()) return core.tell_host(std::move(problem));
        problem.code = Code::expression_error;
        problem.call_id = failure.call_id;
        problem.message = "The action of " + quote(component->id.string()) + " has stopped. " + failure.message;
        core.report(std::move(problem), surface.dialect);
    }

    Core& core;
    /// A copy, because the user, the agent and a host's function may change the client meanwhile.
    Surface surface;
    std::shared_ptr<const Component> component;
    Scope scope;
    Trigger trigger;
    ActionProgress progress;
};

}  // namespace

void run_action(Core& core, const Surface& surface, const Interaction& interaction, const Scope& scope) {
    const auto run = std::make_shared<ActionRun>(core, surface, interaction, scope);
    Resolved resolved;
    Evaluator(core, run->surface, *run->component, scope).resolve(resolved);
    if (!resolved.blocks_actions()) run->advance();
}

}  // namespace ima2ui::detail
