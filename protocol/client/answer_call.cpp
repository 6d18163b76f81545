// callRendererFunction.

#include "protocol/client/apply.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/evaluate/arguments.hpp"
#include "protocol/evaluate/evaluator.hpp"

namespace ima2ui::detail {
namespace {

std::string no_such_function(const Core& core, std::string_view name) {
    NearName nearest(name);
    for (const CatalogPointer& catalog : core.catalogs.all()) {
        for (const auto& function : catalog->functions()) {
            if (function->allowed_callers != Callers::renderer_only && function->name != name)
                nearest.consider(function->name);
        }
    }
    return "This renderer has no function " + quote(name) + " for the agent to call." + nearest.suggestion();
}

std::optional<std::string> refusal(const Core& core, const FunctionDefinition& function) {
    if (function.allowed_callers == Callers::renderer_only) {
        return "The agent may not call " + quote(function.name) + ", whose allowedCallers is rendererOnly.";
    }
    if (function.requires_user_activation && !core.in_gesture()) {
        return quote(function.name) + " requires user activation. Make it the 'functionCall' of an action.";
    }
    if (!function.body && !function.deferred_body)
        return "This renderer does not implement " + quote(function.name) + ".";
    return std::nullopt;
}

}  // namespace

void answer_call(Core& core, const Message& message, const CallRendererFunction& request, Report& report) {
    const Dialect dialect = message.dialect.value_or(
        rules_of(core.latest_dialect()).has_remote_calls ? core.latest_dialect() : Dialect::v1_0);
    const Reply respond = [&core, dialect, surface_id = message.surface_id, id = request.call_id,
                           asker = request.caller](Result<Value> result) {
        core.send({dialect, surface_id, FunctionResponse{.call_id = id, .result = std::move(result), .caller = asker}});
    };
    const JsonPath top;
    const JsonPath where(top, "callFunction");
    const bool names_catalog = request.call[key_in(request.call, CommonKey::catalog_id)].is_defined();
    const bool is_malformed =
        !names_catalog || (request.call["args"].is_defined() && !request.call["args"].is_object());
    const auto fail = [&](const Error& failure) {
        report.error(failure, where);
        core.send(
            {dialect, message.surface_id, FunctionResponse{request.call_id, failure, is_malformed, request.caller}});
    };
    const auto refuse = [&](const std::string& reason) { fail({Code::invalid_function_call, reason}); };

    const Surface* live = core.find(message.surface_id);
    if (live == nullptr && !message.surface_id.empty())
        return refuse("There is no surface " + quote(message.surface_id) + ".");
    Surface surface = live != nullptr ? core.secrets().public_copy(*live) : Surface();
    surface.dialect = dialect;

    Report problems(report.strictness(), core.options.limits);
    if (!names_catalog && surface.catalog) problems.violation({where, "catalogId"}, "'catalogId' is required. Add it.");
    const CompileContext context = core.compile_context(surface, dialect);
    const Expr compiled = ExpressionCompiler(context, problems, Caller::agent).compile_call(request.call, where);
    const Call* call = compiled.as<Call>();
    std::vector<Diagnostic> warnings = problems.take();
    for (const Diagnostic& problem : warnings) {
        if (problem.severity == Severity::error) return refuse(problem.message);
    }
    if (call == nullptr || call->function == nullptr)
        return refuse(no_such_function(core, function_of(request.call).string()));
    if (const auto reason = refusal(core, *call->function)) return refuse(*reason);
    for (Diagnostic& warning : warnings) report.add(std::move(warning));

    Component caller;
    caller.id = request.call_id;
    caller.dialect = dialect;
    const Scope scope;
    const Result<Value> values = Evaluator(core, surface, caller, scope).agents_arguments(*call);
    if (!values) return fail(values.error());
    if (const auto fault = argument_fault(*call->function, *values, core.options)) return refuse(*fault);
    const Args args(*values, message.surface_id, core.options);
    if (!call->function->body || call->function->requires_approval) {
        if (!core.is_dry_run()) core.calls().run_deferred(*call->function, args, respond, request.caller);
        return;
    }
    respond(core.run_guarded([&] { return call->function->body(args); }));
    for (const Error& warning : args.warnings()) report.warning(warning.code, where, warning.message);
}

}  // namespace ima2ui::detail
