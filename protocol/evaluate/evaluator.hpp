#pragma once

#include <ima2ui/check.hpp>

#include "protocol/evaluate/environment.hpp"

namespace ima2ui::detail {

/// What relative paths are relative to: the whole model, or one item of a template.
struct Scope {
    Pointer path{};
    /// These two are set only in a template.
    Value item{};
    std::optional<std::size_t> index{};
    /// For a language: the variables of the loops around it, and the form that it is in.
    Value variables{};
};

/// A value as a boolean property or a condition: by A2UI's rule, or by that of the surface's language.
bool is_true_on(const Surface& surface, const Value& value);

/// What an evaluation read, misses included. It holds the values, so a later write cannot reuse their storage.
class Reads {
public:
    void add(const Pointer& path, const Value& value) { entries_.emplace_back(path, value); }
    /// The keys of `names` were looked up in `Component::names`, which was `table`.
    void add_names(const Value& names, const Value& table);
    void add_awaited_answer() { awaits_answers_ = true; }
    bool awaits_answers() const { return awaits_answers_; }
    void clear();
    /// True if evaluating again would give the same result.
    bool are_current(const Surface& surface, const Scope& scope) const;
    const std::vector<std::pair<Pointer, Value>>& entries() const { return entries_; }

private:
    std::vector<std::pair<Pointer, Value>> entries_;
    /// An array of objects, and the latest table in which their keys are known to mean what they did.
    Value names_;
    mutable Value table_;
    bool awaits_answers_ = false;
};

/// The scope of a child that a Formula gave, and what tells it from others of its id.
struct ChildScope {
    Scope scope;
    Value key{};
};

/// The children in one slot: fixed ids, or the rows of a template. Nothing is stored for each row.
struct ChildSet {
    /// An array, or for a template the one id.
    Value ids;
    /// For a template: where its collection is, the collection, and its keys if it is an object.
    Pointer path{};
    Value collection{};
    Value keys{};
    /// From a Formula, handles to a ChildScope: an array with those of some children, and that of all others.
    Value own_scopes{};
    Value shared_scope{};

    bool is_template() const { return ids.is_string(); }
    bool is_computed() const { return shared_scope.is_defined(); }
    /// Its children are in `row_scope`, and not in the scope of their parent.
    bool has_scopes() const { return is_template() || is_computed(); }
    const ChildScope& computed(std::size_t index) const;
    std::size_t size() const { return is_template() ? collection.size() : ids.size(); }
    const Value& id(std::size_t index) const { return is_template() ? ids : ids[index]; }
    const Value& item(std::size_t index) const {
        return keys.is_defined() ? collection[keys[index].string()] : collection[index];
    }
    Scope row_scope(std::size_t index) const;
};

/// A component's values in one scope. `props` and `children` run parallel to its props and slots.
struct Resolved {
    std::vector<Value> props;
    std::vector<FailedCheck> failed_checks;
    std::vector<ChildSet> children;
    std::size_t formula_steps = 0;
    /// A check waits for an answer. It has not failed, but it holds actions back.
    bool awaits_check = false;

    /// Undefined if the component has no such property.
    Value prop(const Component& component, const Value& name) const;
    bool blocks_actions() const;
};

/// How far an action has come. It is evaluated anew after each answer, and its calls so far give what they gave.
struct ActionProgress {
    std::vector<Result<Value>> outcomes;
    /// Of all those evaluations together.
    std::size_t steps = 0;
    /// An answer has come, so the click is over.
    bool has_waited = false;
};

/// Evaluates the expressions of one component in one scope. A failure is reported once and reads as undefined.
class Evaluator {
public:
    Evaluator(Environment& environment, const Surface& surface, const Component& component, const Scope& scope,
              Reads* reads = nullptr)
        : environment_(environment), surface_(surface), component_(component), scope_(scope), reads_(reads) {}

    void resolve(Resolved& out);
    Value evaluate(const Expr& expr, std::string_view property);
    /// The value of an action, or nothing if it has stopped. If that is at a call which answers later, `resume` gets
    /// the answer; without `resume` the call is not started.
    std::optional<Value> advance(const CompiledAction& action, ActionProgress& progress, Reply resume);
    /// For a language: runs a call whose arguments are literals for its effect, as the user's action.
    void perform(const Call& call, std::string_view property);
    /// The arguments of a call by the agent. What they call in turn has the agent's rights, and must answer at once.
    Result<Value> agents_arguments(const Call& call);
    /// The absolute place that a binding's path means here.
    Pointer locate(const Pointer& path, std::string_view property);
    /// Where edits of a property go, if it is bound. For a template, that is its list.
    std::optional<Pointer> target_of(std::string_view property);
    void report(Severity severity, const Error& problem);

    /// For a Formula.
    Environment& environment() const { return environment_; }
    const Surface& surface() const { return surface_; }
    const Scope& scope() const { return scope_; }
    Reads* reads() const { return reads_; }
    void add_formula_steps(std::size_t steps) { formula_steps_ += steps; }

    Value operator()(const Literal& literal) const { return literal.value; }
    Value operator()(const Binding& binding);
    Value operator()(const ArrayOf& array);
    Value operator()(const ObjectOf& object);
    Value operator()(const Concatenation& concatenation);
    Value operator()(const RowIndex& index);
    Value operator()(const Call& call);
    Value operator()(const Computed& computed);

private:
    enum class Cause : std::uint8_t { binding, action };

    static std::optional<Error> refusal(const Call& call, Cause cause);
    const DialectRules& rules() const { return rules_of(component_.dialect); }
    Value evaluate(const Expr& expr) { return std::visit(*this, expr.node); }
    const Value& lookup(const Pointer& path);
    Pointer effective_path(const Pointer& path);
    Pointer effective_v0_8_path(const Pointer& path);
    ChildSet resolve_slot(const Slot& slot);
    void run_check(const Check& check, Resolved& out);
    Value value_of(const Call& call, Cause cause);
    void report_failure(const Call& call, Error failure);
    Value arguments_of(const Call& call);
    Result<Value> run(const Call& call, const Value& args);
    Result<Value> run_in_action(const Call& call, const Value& args);
    std::optional<Error> refusal_to_ask(const Call& call, const Value& args) const;
    Result<Value> run_body(const FunctionDefinition& function, const Value& values);
    Result<Value> interpolate(const Call& call, std::string_view text);
    void start_deferred(const Call& call, const Value& args, Reply done);
    bool spend_step();

    Environment& environment_;
    const Surface& surface_;
    const Component& component_;
    const Scope& scope_;
    Reads* reads_;
    std::string_view property_;
    Caller caller_ = Caller::renderer;
    /// The first thing that went wrong in the agent's arguments.
    std::optional<Error> refused_;
    /// Of the calls that answer later: how many wait, and how many have failed. What takes their value does not run.
    std::size_t waiting_ = 0;
    std::size_t failed_ = 0;
    /// These three are for `advance`.
    ActionProgress* progress_ = nullptr;
    std::size_t next_outcome_ = 0;
    Reply resume_;
    /// How many format strings are being filled in.
    std::size_t formats_ = 0;
    std::size_t depth_ = 0;
    std::size_t steps_ = 0;
    std::size_t formula_steps_ = 0;
    std::size_t bytes_ = 0;
    bool exhausted_ = false;
    /// Its surface has no secrets left.
    bool is_public_ = false;
};

}  // namespace ima2ui::detail
