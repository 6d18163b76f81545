#include "protocol/evaluate/evaluator.hpp"

#include <algorithm>

#include "protocol/base/coercion.hpp"
#include "protocol/base/json_writer.hpp"
#include "protocol/base/value_storage.hpp"
#include "protocol/evaluate/formula.hpp"
#include "protocol/wire/decode_v0_8.hpp"

namespace ima2ui::detail {
namespace {

const Value& read_in(const Value& model, const Scope& scope, const Pointer& path) {
    return read(path.is_relative() && scope.index ? scope.item : model, path);
}

Pointer as_relative(const Pointer& path) { return Pointer("") / path; }

enum class Cause : std::uint8_t { binding, action };

std::optional<Error> refusal(const Call& call, Cause cause) {
    if (call.function == nullptr) return std::nullopt;
    if (call.function->allowed_callers == Callers::agent_only) {
        return Error{Code::invalid_function_call, "Only the agent may call " + quote(call.name.string()) + "."};
    }
    if (call.function->requires_user_activation && cause != Cause::action) {
        return Error{Code::invalid_function_call,
                     quote(call.name.string()) + " needs a click. Make it the 'functionCall' of an action."};
    }
    return std::nullopt;
}

bool answers_at_once(const Call& call) {
    return call.function != nullptr && (call.function->body || call.function->interpolates);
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

/// Goes through the names or through what has changed, whichever is likely to be less.
bool mean_the_same(const Value& name_sets, const Value& before, const Value& after) {
    constexpr std::size_t few = 64;
    const auto differs = [&](const Value& name) { return !before[name.string()].same(after[name.string()]); };
    for (const Value& names : name_sets.items()) {
        if (names.size() > few) {
            for (const Value& name : changed_keys(before, after)) {
                if (names[name.string()].is_defined() && differs(name)) return false;
            }
            continue;
        }
        for (const auto& member : names.members()) {
            if (differs(member.key)) return false;
        }
    }
    return true;
}

}  // namespace

bool is_true_on(const Surface& surface, const Value& value) {
    return surface.language != nullptr ? surface.language->is_true(value) : to_boolean(value);
}

void Reads::clear() {
    entries_.clear();
    if (names_.is_defined()) names_ = table_ = {};
    awaits_answers_ = false;
}

void Reads::add_names(const Value& names, const Value& table) {
    names_.push(names);
    table_ = table;
}

bool Reads::are_current(const Surface& surface, const Scope& scope) const {
    if (const Value& table = Component::names(surface.components); names_.is_defined() && !table.same(table_)) {
        if (!mean_the_same(names_, table_, table)) return false;
        table_ = table;
    }
    return !awaits_answers_ && std::ranges::all_of(entries_, [&](const auto& entry) {
        return read_in(surface.data_model, scope, entry.first).same(entry.second);
    });
}

const ChildScope& ChildSet::computed(std::size_t index) const {
    const auto* own = own_scopes[index].target<ChildScope>();
    return own != nullptr ? *own : *shared_scope.target<ChildScope>();
}

Scope ChildSet::row_scope(std::size_t index) const {
    if (is_computed()) return computed(index).scope;
    return {path / (keys.is_defined() ? keys[index] : Value(std::to_string(index))), item(index), index};
}

Value Resolved::prop(const Component& component, const Value& name) const {
    const auto found = std::ranges::find(component.props, name, &Prop::name);
    const auto index = static_cast<std::size_t>(found - component.props.begin());
    return index < props.size() ? props[index] : Value();
}

bool Resolved::blocks_actions() const {
    return std::ranges::count(failed_checks, Severity::error, &FailedCheck::severity) > 0;
}

void Evaluator::report(Severity severity, const Error& problem) {
    const std::string message = "In " + quote(component_.id.string()) + ": " + problem.message;
    environment_.report_once(surface_, component_.problem(property_, severity, {problem.code, message}));
}

void Evaluator::resolve(Resolved& out) {
    out.props.clear();
    out.failed_checks.clear();
    out.children.clear();
    for (const Prop& prop : component_.props) out.props.push_back(evaluate(prop.value, prop.name.string()));
    for (const Slot& slot : component_.slots) out.children.push_back(resolve_slot(slot));
    property_ = "checks";
    for (const Check& check : component_.checks) {
        if (auto failure = run_check(check)) out.failed_checks.push_back(std::move(*failure));
    }
    out.formula_steps = formula_steps_;
}

Value Evaluator::evaluate(const Expr& expr, std::string_view property) {
    property_ = property;
    return evaluate(expr);
}

const Value& Evaluator::lookup(const Pointer& path) {
    const Value& value = read_in(surface_.data_model, scope_, path);
    if (reads_ != nullptr) reads_->add(path, value);
    return value;
}

Pointer Evaluator::effective_v0_8_path(const Pointer& path) {
    if (path.size() == 0) return path;
    Pointer own = scope_.index ? as_relative(path) : path;
    if (lookup(own).is_defined()) return own;
    if (lookup(path).is_defined()) return path;
    // Any change to the model may give an index a key.
    Pointer keyed = v0_8::with_keys(lookup(Pointer(path.is_relative() ? "" : "/")), path);
    return keyed != path ? keyed : own;
}

/// A leading slash means the model's root, but inside templates many agents mean the item by it, as v0.8 did.
Pointer Evaluator::effective_path(const Pointer& path) {
    if (rules().has_maps_as_lists) return effective_v0_8_path(path);
    if (path.is_relative() || !scope_.index || path.size() == 0) return path;
    if (read(surface_.data_model, path).is_defined()) return path;
    Pointer in_item = as_relative(path);
    if (!lookup(in_item).is_defined()) return path;
    report(Severity::warning, {Code::data_error, quote(path.text()) +
                                                     " starts at the model's root, which has no such value. "
                                                     "Write " +
                                                     quote(in_item.text()) + " for the item's."});
    if (environment_.options.strict) return path;
    lookup(path);
    return in_item;
}

Pointer Evaluator::locate(const Pointer& path, std::string_view property) {
    property_ = property;
    const Pointer effective = effective_path(path);
    return effective.is_relative() ? scope_.path / effective : effective;
}

std::optional<Pointer> Evaluator::target_of(std::string_view property) {
    for (const Prop& prop : component_.props) {
        if (prop.name.string() != property) continue;
        if (const auto* binding = prop.value.as<Binding>()) return locate(binding->path, property);
        property_ = property;
        if (const auto* computed = prop.value.as<Computed>()) return computed->formula->target(*this);
    }
    return std::nullopt;
}

ChildSet Evaluator::resolve_slot(const Slot& slot) {
    if (const auto* computed = std::get_if<Computed>(&slot.source)) {
        property_ = slot.name;
        return computed->formula->children(*this);
    }
    const auto* repeated = std::get_if<Template>(&slot.source);
    if (repeated == nullptr) return {std::get<Value>(slot.source)};
    ChildSet rows{repeated->component_id, locate(repeated->path, slot.name), (*this)(Binding{repeated->path})};
    if (rows.collection.is_array() || rows.collection.is_nothing()) return rows;
    const bool is_object = rows.collection.is_object();
    if (!is_object || !rules().has_maps_as_lists) {
        report(environment_.violation(),
               {Code::data_error, "A template repeats over an array, but " + quote(repeated->path.text()) + " is " +
                                      describe(rows.collection) + "."});
        if (environment_.options.strict) rows.collection = Value();
    }
    if (rows.collection.is_object()) rows.keys = rows.collection.keys();
    return rows;
}

std::optional<FailedCheck> Evaluator::run_check(const Check& check) {
    const Value outcome = evaluate(check.condition);
    if (is_true_on(surface_, outcome)) return std::nullopt;
    FailedCheck failure{evaluate(check.message).text(), outcome["code"].text()};
    // The rule's message beats a function's, and loses to one that the agent put into the data.
    const bool prefers_outcome = failure.message.empty() || check.condition.as<Binding>() != nullptr;
    if (prefers_outcome && !outcome["message"].string().empty()) failure.message = outcome["message"].string();
    if (failure.message.empty()) failure.message = environment().options.words.not_valid;
    for (const Severity severity : {Severity::warning, Severity::info}) {
        if (outcome["severity"] == name_of(severity)) failure.severity = severity;
    }
    return failure;
}

Value Evaluator::operator()(const Binding& binding) {
    const bool is_as_written = !scope_.index && !rules().has_maps_as_lists;
    return is_as_written ? lookup(binding.path) : lookup(effective_path(binding.path));
}

Value Evaluator::operator()(const ArrayOf& array) {
    Value result = Value::array();
    for (const Expr& item : array.items) result.push(evaluate(item));
    return result;
}

Value Evaluator::operator()(const ObjectOf& object) {
    Value result = Value::object();
    for (std::size_t i = 0; i < object.values.size(); ++i) result.set(object.keys[i], evaluate(object.values[i]));
    return result;
}

Value Evaluator::operator()(const Computed& computed) { return computed.formula->value(*this); }

bool Evaluator::spend_step() {
    const std::size_t limit = environment_.options.limits.expression_steps;
    if (++steps_ > limit && !std::exchange(exhausted_, true)) {
        report(Severity::error, limit_error("Its expressions take too many steps", "expression_steps", limit));
    }
    return !exhausted_;
}

Value Evaluator::operator()(const Concatenation& concatenation) {
    const std::size_t limit = environment_.options.limits.expression_bytes;
    std::string text;
    for (const Expr& part : concatenation.parts) {
        if (!spend_step()) return {};
        const Value value = evaluate(part);
        const std::size_t room = limit - std::min(limit, bytes_);
        const std::size_t before = text.size();
        if (value.is_string()) {
            text += value.string().substr(0, room + 1);
        } else if (!value.is_nothing()) {
            append_json(text, value, before + room + 1);
        }
        bytes_ += text.size() - before;
        if (bytes_ > limit && !std::exchange(exhausted_, true)) {
            report(Severity::error, limit_error("Its format strings give too much text", "expression_bytes", limit));
        }
    }
    return exhausted_ ? Value() : Value(text);
}

Value Evaluator::operator()(const RowIndex& index) {
    if (scope_.index) return static_cast<double>(*scope_.index) + to_number((*this)(index.args)["offset"]).value_or(0);
    report(Severity::error, {Code::expression_error, "'@index' has a value only inside a template."});
    return {};
}

Value Evaluator::operator()(const Call& call) {
    if (refused_ || !spend_step()) return {};
    const std::optional<Error> refused =
        caller_ == Caller::agent ? refusal_in_agents_argument(call) : refusal(call, Cause::binding);
    if (refused && caller_ == Caller::agent) refused_ = refused;
    const Value args = refused ? Value() : arguments_of(call);
    if (refused_) return {};
    Result<Value> result = refused ? Result<Value>(*refused) : run(call, args);
    if (!result) {
        Error problem = result.error();
        if (problem.code == Code::execution_error)
            problem = {Code::expression_error, quote(call.name.string()) + " failed. " + problem.message};
        report(Severity::error, problem);
        return {};
    }
    const bool is_verdict = call.function != nullptr && call.function->return_type == Type::validation_result;
    return is_verdict && !rules().has_validation_results ? Value(to_boolean(*result)) : std::move(*result);
}

/// No click starts a binding's call, so the agent gets its arguments as they would be without the surface's secrets.
Value Evaluator::arguments_of(const Call& call) {
    Value args = (*this)(call.args);
    const bool is_local = answers_at_once(call) || (call.function != nullptr && call.function->deferred_body);
    if (is_local || environment_.is_dry_run() || !may_have_secrets(surface_) || is_public_) return args;
    const Surface shared = environment_.secrets().public_copy(surface_);
    Scope scope = scope_;
    if (scope.index) scope.item = read(shared.data_model, scope.path);
    Evaluator without_secrets(environment_, shared, component_, scope);
    without_secrets.property_ = property_;
    without_secrets.is_public_ = true;
    Value sent = without_secrets(call.args);
    // A Formula's arguments come here evaluated.
    if (surface_.language != nullptr)
        sent = environment_.secrets().of(surface_).texts.masked_data(sent, Search::thorough);
    if (sent != args) report(Severity::warning, withheld_from_call(call.name.string()));
    return sent;
}

Result<Value> Evaluator::run(const Call& call, const Value& args) {
    if (answers_at_once(call)) {
        if (call.function->body) return run_body(*call.function, args);
        return args["value"].is_string() ? interpolate(call, args["value"].string())
                                         : Result<Value>(args["value"].text());
    }
    if (reads_ != nullptr) reads_->add_awaited_answer();
    const std::string key = Value::array({call.catalog->id(), call.name, args}).json();
    return environment_.answer(surface_, key, [&](Reply done) { start_deferred(call, args, std::move(done)); });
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
    Value args = (*this)(call.args);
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
    CompileContext context = environment_.compile_context(surface_, component_.dialect);
    if (!context.surface_catalog) context.surface_catalog = call.catalog;
    Report problems(strictness_of(environment_.options), limits);
    const Expr compiled = ExpressionCompiler(context, problems).compile_format_string(text, {});
    for (const Diagnostic& problem : problems.take()) report(problem.severity, {problem.code, problem.message});
    // Each level may nest as deeply as its text does, and all levels share one stack.
    const std::size_t levels = 1 + static_cast<std::size_t>(std::ranges::count(text, '('));
    depth_ += std::min(levels, limits.expression_depth);
    Value result = evaluate(compiled);
    depth_ -= std::min(levels, limits.expression_depth);
    return result;
}

void Evaluator::start_deferred(const Call& call, const Value& args, Reply done) {
    if (call.function != nullptr && call.function->deferred_body) {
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
        if (result || result.error().code == Code::cancelled) return;
        Diagnostic failure = place;
        failure.code = result.error().code;
        failure.message = result.error().message;
        environment.tell_host(std::move(failure));
    });
}

}  // namespace ima2ui::detail
