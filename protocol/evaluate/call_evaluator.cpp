// The part of Evaluator for calls: who may make them, and those that answer later.

#include <algorithm>

#include "protocol/base/coercion.hpp"
#include "protocol/evaluate/arguments.hpp"
#include "protocol/evaluate/evaluator.hpp"

namespace ima2ui::detail {
namespace {

bool answers_at_once(const Call& call) {
    return call.function != nullptr && (call.function->body || call.function->interpolates) &&
           !call.function->requires_approval;
}

/// Filling in a format string runs none of the host's code, so it is open to the agent. The calls in it may not be.
std::optional<Error> refusal_in_agents_argument(const Call& call) {
    const auto refuse = [&](const std::string& reason) {
        return Error{Code::invalid_function_call,
                     "The agent may not call " + quote(call.name.string()) + " in an argument: " + reason + "."};
    };
    if (call.function == nullptr) return refuse("this renderer has no such function");
    if (call.function->interpolates && !call.function->body) return std::nullopt;
    if (call.function->allowed_callers == Callers::renderer_only) return refuse("its allowedCallers is rendererOnly");
    if (call.function->requires_user_activation) return refuse("it requires user activation");
    return answers_at_once(call) ? std::nullopt : std::optional(refuse("it does not answer at once"));
}

bool is_for_agent(const Call& call) {
    return !answers_at_once(call) &&
           (call.function == nullptr || !(call.function->deferred_body || call.function->body));
}

}  // namespace

std::optional<Error> Evaluator::refusal(const Call& call, Cause cause) {
    if (call.function == nullptr) return std::nullopt;
    if (call.function->allowed_callers == Callers::agent_only) {
        return Error{Code::invalid_function_call, "Only the agent may call " + quote(call.name.string()) + "."};
    }
    if ((call.function->requires_user_activation || call.function->requires_approval) && cause != Cause::action) {
        return Error{Code::expression_error,
                     quote(call.name.string()) + " needs a click. Make it the 'functionCall' of an action."};
    }
    return std::nullopt;
}

Value Evaluator::operator()(const Call& call) { return value_of(call, Cause::binding); }

Value Evaluator::value_of(const Call& call, Cause cause) {
    const std::size_t unsettled = waiting_ + failed_;
    // The calls of an action run one after another.
    if (refused_ || (progress_ != nullptr && unsettled > 0) || !spend_step()) return {};
    const std::optional<Error> refused =
        caller_ == Caller::agent ? refusal_in_agents_argument(call) : refusal(call, cause);
    if (refused && caller_ == Caller::agent) refused_ = refused;
    Value args = refused ? Value() : arguments_of(call);
    if (refused_) return {};
    if (waiting_ + failed_ != unsettled) return nullptr;
    if (call.function != nullptr) args = with_defaults(*call.function, std::move(args));
    Result<Value> result = refused ? Result<Value>(*refused) : run(call, args);
    if (!result) {
        if (!answers_at_once(call) || (progress_ != nullptr && environment_.options.strict)) ++failed_;
        report_failure(call, result.error());
        return {};
    }
    const bool is_verdict = call.function != nullptr && call.function->return_type == Type::validation_result;
    return is_verdict && !rules().has_validation_results ? Value(to_boolean(*result)) : std::move(*result);
}

void Evaluator::report_failure(const Call& call, Error failure) {
    if (!failure.call_id.empty() || (failure.code == Code::execution_error && progress_ == nullptr)) {
        failure.code = Code::expression_error;
        failure.message = quote(call.name.string()) + " failed. " + failure.message;
    }
    report(Severity::error, failure);
}

std::optional<Value> Evaluator::advance(const CompiledAction& action, ActionProgress& progress, Reply resume) {
    const Call* call = action.kind == CompiledAction::Kind::call ? action.expression.as<Call>() : nullptr;
    if (action.kind == CompiledAction::Kind::call && (call == nullptr || environment_.is_dry_run()))
        return std::nullopt;
    property_ = "action";
    progress_ = &progress;
    resume_ = std::move(resume);
    steps_ = progress.steps;
    Value value = call != nullptr ? value_of(*call, Cause::action) : evaluate(action.expression);
    progress.steps = steps_;
    if (waiting_ + failed_ > 0 || exhausted_) return std::nullopt;
    return value;
}

/// No click starts a binding's call, so the agent gets its arguments as they would be without the surface's secrets.
Value Evaluator::arguments_of(const Call& call) {
    Value args = (*this)(call.args);
    if (!is_for_agent(call) || progress_ != nullptr || is_public_) return args;
    if (environment_.is_dry_run() || !may_have_secrets(surface_)) return args;
    const Surface shared = environment_.secrets().public_copy(surface_);
    Scope scope = scope_;
    if (scope.index) scope.item = read(shared.data_model, scope.path);
    Evaluator without_secrets(environment_, shared, component_, scope);
    without_secrets.property_ = property_;
    without_secrets.is_public_ = true;
    Value sent = without_secrets(call.args);
    waiting_ += without_secrets.waiting_;
    failed_ += without_secrets.failed_;
    // A Formula's arguments come here evaluated.
    if (surface_.language != nullptr)
        sent = environment_.secrets().of(surface_).texts.masked_data(sent, Search::thorough);
    if (sent != args) report(Severity::warning, withheld_from_call(call.name.string()));
    return sent;
}

/// The official renderer asks the agent neither from a format string nor with arguments that do not fit.
std::optional<Error> Evaluator::refusal_to_ask(const Call& call, const Value& args) const {
    if (!is_for_agent(call) || !environment_.options.strict || surface_.language != nullptr) return std::nullopt;
    if (formats_ > 0) {
        return Error{Code::expression_error, "A format string cannot wait for the agent to run " +
                                                 quote(call.name.string()) + ". Bind the call itself."};
    }
    auto fault = call.function != nullptr ? argument_fault(*call.function, args, environment_.options) : std::nullopt;
    return fault ? std::optional(Error{Code::expression_error, std::move(*fault)}) : std::nullopt;
}

Result<Value> Evaluator::run(const Call& call, const Value& args) {
    if (answers_at_once(call) && !call.function->body) {
        return args["value"].is_string() ? interpolate(call, args["value"].string())
                                         : Result<Value>(args["value"].text());
    }
    if (auto refused = refusal_to_ask(call, args)) return std::move(*refused);
    if (progress_ != nullptr) return run_in_action(call, args);
    if (answers_at_once(call)) return run_body(*call.function, args);
    if (reads_ != nullptr) reads_->add_awaited_answer();
    const std::string key = Value::array({call.catalog->id(), call.name, args}).json();
    Result<Value> answer =
        environment_.answer(surface_, key, [&](Reply done) { start_deferred(call, args, std::move(done)); });
    if (!answer || answer->is_defined()) return answer;
    ++waiting_;
    return nullptr;
}

/// No answer is kept from one click to the next, and no function runs twice for one.
Result<Value> Evaluator::run_in_action(const Call& call, const Value& args) {
    std::vector<Result<Value>>& outcomes = progress_->outcomes;
    if (next_outcome_ == outcomes.size()) {
        // Else the agent would choose when it runs, and with what, after the user has agreed.
        if (progress_->has_waited && call.function != nullptr && call.function->requires_user_activation) {
            return Error{
                Code::expression_error,
                quote(call.name.string()) +
                    " needs a click, and cannot wait for an answer. Put its arguments in the data model first."};
        }
        if (!answers_at_once(call)) {
            ++waiting_;
            if (resume_) start_deferred(call, args, resume_);
            return nullptr;
        }
        outcomes.push_back(run_body(*call.function, args));
    }
    return outcomes[next_outcome_++];
}

Result<Value> Evaluator::run_body(const FunctionDefinition& function, const Value& values) {
    const Args args(values, surface_.id, environment_.options);
    Result<Value> result = environment_.run_guarded([&] { return function.body(args); });
    for (const Error& warning : args.warnings())
        report(Severity::warning, {warning.code, quote(function.name) + ": " + warning.message});
    return result;
}

Result<Value> Evaluator::agents_arguments(const Call& call) {
    caller_ = Caller::agent;
    Value args = with_defaults(*call.function, (*this)(call.args));
    return refused_ ? Result<Value>(*refused_) : std::move(args);
}

/// A format string that came from the data is compiled each time that it changes.
Result<Value> Evaluator::interpolate(const Call& call, std::string_view text) {
    const Limits& limits = environment_.options.limits;
    bytes_ += text.size();
    if (depth_ >= limits.expression_depth || bytes_ > limits.expression_bytes) {
        exhausted_ = true;
        if (depth_ < limits.expression_depth) {
            return limit_error("Its format strings are too long", "expression_bytes", limits.expression_bytes);
        }
        return limit_error("Its format strings include one another too deeply", "expression_depth",
                           limits.expression_depth);
    }
    const CompileContext context = environment_.compile_context(surface_, component_.dialect);
    Report problems(strictness_of(environment_.options), limits);
    const Expr compiled = ExpressionCompiler(context, problems, caller_).compile_format_string(text, call.catalog, {});
    for (const Diagnostic& problem : problems.take()) report(problem.severity, {problem.code, problem.message});
    // Each level may nest as deeply as its text does, and all levels share one stack.
    const std::size_t levels = 1 + static_cast<std::size_t>(std::ranges::count(text, '('));
    depth_ += std::min(levels, limits.expression_depth);
    Value result = evaluate(compiled);
    depth_ -= std::min(levels, limits.expression_depth);
    return result;
}

void Evaluator::start_deferred(const Call& call, const Value& args, Reply done) {
    if (!is_for_agent(call)) {
        environment_.run_deferred(*call.function, Args(args, surface_.id, environment_.options), std::move(done));
    } else {
        environment_.ask_agent(surface_, {call.name.text(), args, call.catalog->id(surface_.dialect)}, std::move(done));
    }
}

void Evaluator::perform(const Call& call, std::string_view property) {
    property_ = property;
    if (environment_.is_dry_run()) return;
    if (const auto refused = refusal(call, Cause::action)) return report(Severity::error, *refused);
    const Value args = (*this)(call.args);
    if (answers_at_once(call)) {
        if (const Result<Value> result = run(call, args); !result) report(Severity::error, result.error());
        return;
    }
    const Diagnostic place{.surface_id = surface_.id, .path = component_.pointer_to(property), .line = component_.line};
    start_deferred(call, args, [&environment = environment_, place](const Result<Value>& result) {
        if (result || result.error().code == Code::cancelled || result.error().code == Code::denied) return;
        Diagnostic failure = place;
        failure.code = result.error().code;
        failure.message = result.error().message;
        environment.tell_host(std::move(failure));
    });
}

}  // namespace ima2ui::detail
