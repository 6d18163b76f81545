#include "src/lang/interpreter.hpp"

#include <algorithm>
#include <unordered_map>

#include "src/lang/arguments.hpp"
#include "src/lang/builtins.hpp"
#include "src/lang/literals.hpp"
#include "src/lang/operators.hpp"
#include "src/lang/origins.hpp"

namespace ima2ui::lang {
namespace {

using detail::limit_error;
using Kind = Term::Kind;

/// Terms within one another, through all the statements that they name. It is what a thread's stack is sure to hold.
constexpr std::size_t statement_depth = 256;

/// Stands for the statement in the core's reports.
Component placeholder_for(const Statement& statement, const Surface& surface) {
    Component component;
    component.id = statement.name;
    component.source.set("statement", statement.name);
    component.is_computed = true;
    component.dialect = surface.dialect;
    component.line = statement.line;
    component.position = statement.position;
    return component;
}

/// Undefined for an item that has no id or key.
Value identity_of(const Value& item) {
    constexpr std::size_t longest_key = 256;
    for (const std::string_view name : {"id", "key"}) {
        const Value& key = item[name];
        if (key.is_number() || (key.is_string() && key.string().size() <= longest_key)) return key.text();
    }
    return {};
}

bool makes_components(const Term& term) {
    return term.kind == Kind::component || std::ranges::any_of(term.parts, makes_components);
}

/// Components and actions keep the variables of the loops around them.
bool is_same_for_all_rows(const Term& term) {
    const bool is_plain = term.kind <= Kind::ternary ? term.kind != Kind::variable : term.kind == Kind::builtin;
    return is_plain && std::ranges::all_of(term.parts, is_same_for_all_rows);
}

bool sets_state(const Term& term) {
    return term.kind == Kind::set || term.kind == Kind::reset || std::ranges::any_of(term.parts, sets_state);
}

}  // namespace

/// A statement's value, with what it took to get it.
struct Interpreter::Memo {
    Value value;
    Dependencies dependencies;
    std::size_t levels = 0;
    bool has_built = false;
};

/// Statements take no arguments, so until something changes, each has one value for all who name it. So has a
/// call within a loop that names none of its variables, for all rows.
struct Interpreter::Cache {
    Value data_model;
    Value names;
    mutable std::unordered_map<const Term*, Memo> memos{};
    mutable std::unordered_map<const Statement*, Memo> origins{};
};

Interpreter::Interpreter(Environment& environment, const Surface& surface)
    : environment_(environment), surface_(surface), budget_(environment.options.limits.statement_steps) {}

Interpreter::Interpreter(detail::Evaluator& evaluator) : Interpreter(evaluator.environment(), evaluator.surface()) {
    evaluator_ = &evaluator;
}

Interpreter::~Interpreter() {
    if (evaluator_ == nullptr) return;
    evaluator_->add_formula_steps(budget_.spent());
    detail::Reads* reads = evaluator_->reads();
    if (reads == nullptr) return;
    if (dependencies_.names.is_defined()) reads->add_names(dependencies_.names, Component::names(surface_.components));
    for (const auto& read : dependencies_.state.members())
        reads->add(Pointer() / read.key, surface_.data_model[read.key.string()]);
}

const Interpreter::Cache& Interpreter::cache() {
    const Value& names = Component::names(surface_.components);
    Value& kept = environment_.language_cache();
    const auto* known = kept.target<Cache>();
    if (known == nullptr || !known->data_model.same(surface_.data_model) || !known->names.same(names))
        kept = Value::handle(std::make_shared<Cache>(Cache{surface_.data_model, names}));
    return *kept.target<Cache>();
}

void Interpreter::report(const Frame& frame, Severity severity, const Error& problem) {
    environment_.report_once(surface_, frame.statement->problem(severity, problem));
}

void Interpreter::fail(const Frame& frame, const Error& problem) {
    if (!std::exchange(has_failed_, true)) report(frame, Severity::error, problem);
}

bool Interpreter::may_go_on(const Frame& frame, std::size_t levels) {
    deepest_ = std::max(deepest_, depth_ + levels);
    if (has_failed_) return false;
    if (!budget_.spend())
        fail(frame,
             limit_error("It takes too many steps", "statement_steps", environment_.options.limits.statement_steps));
    if (depth_ + levels > statement_depth)
        fail(frame, {Code::limit_exceeded, "It goes more than " + std::to_string(statement_depth) +
                                               " terms deep, through the statements that it names."});
    return !has_failed_;
}

/// Without the text, since it may be what the user is typing.
void Interpreter::report_text_as_number(const Frame& frame) {
    if (!budget_.take_text_as_number()) return;
    has_built_ = true;
    report(frame, environment_.violation(),
           {Code::expression_error,
            "It uses text that is no number as one, which gives no value. Send numbers without grouping or units."});
}

Value Interpreter::evaluate(const Term& term, const Frame& frame) {
    if (!may_go_on(frame)) return {};
    if (term.kind == Kind::literal) return term.value;
    ++depth_;
    Value value = evaluate_parts(term, frame);
    --depth_;
    report_text_as_number(frame);
    if (budget_.is_spent()) may_go_on(frame);
    return has_failed_ ? Value() : value;
}

Value Interpreter::evaluate_parts(const Term& term, const Frame& frame) {
    switch (term.kind) {
        case Kind::name: return statement(term.value.string());
        case Kind::state: return state(term.value.string().substr(1));
        case Kind::variable: {
            const Value& item = frame.variables[term.value.string()];
            has_built_ = has_built_ || item.size() > 0 || item.is_handle();
            return item;
        }
        case Kind::chain: return chain(term, frame);
        case Kind::negative: return negated(operand_of(evaluate(term.parts[0], frame), budget_));
        case Kind::negation: return !is_true(evaluate(term.parts[0], frame));
        case Kind::ternary: return evaluate(term.parts[is_true(evaluate(term.parts[0], frame)) ? 1 : 2], frame);
        case Kind::builtin:
            if (!frame.variables.is_defined() || !is_same_for_all_rows(term)) return call_function(term, frame);
            return remembered(term, frame, [&] {
                const Value result = call_function(term, frame);
                report_text_as_number(frame);
                return result;
            });
        case Kind::catalog_function: return call_function(term, frame);
        case Kind::absent:
        case Kind::query:
        case Kind::mutation: return {};
        default: break;
    }
    has_built_ = true;
    switch (term.kind) {
        case Kind::array: return array(term, frame);
        case Kind::each: return each(term, frame);
        case Kind::object: {
            Value object = Value::object();
            for (const Term& member : term.parts) {
                Value value = evaluate(member, frame);
                object.set(member.label, value.is_defined() || member.kind != Kind::name ? std::move(value) : nullptr);
            }
            return object;
        }
        case Kind::component:
            if (!is_there(term, frame)) return {};
            if (!frame.variables.is_defined()) return term.value;
            budget_.spend(sizeof(LangHandle) / sizeof(Value));
            return handle_to(Element{referent<Element>(term.value)->id, frame.variables, frame.path, frame.key});
        case Kind::action: {
            Plan plan;
            for (const Term& part : term.parts) add_steps(plan, evaluate(part, frame));
            return handle_to(std::move(plan));
        }
        default:
            return handle_to(Plan{{find_statement(surface_, frame.statement->name.string()), &term, frame.variables}});
    }
}

const Value& Interpreter::look_up(std::string_view key) {
    dependencies_.names.set(key, true);
    return Component::names(surface_.components)[key];
}

bool Interpreter::has_turn_ended() {
    look_up(keys::ended);
    return lang::has_turn_ended(surface_);
}

const Statement* Interpreter::find(std::string_view name) {
    look_up(name);
    const Statement* found = peek_statement(surface_, name);
    const bool is_awaited =
        found != nullptr ? found->is_unfinished : name[0] != '$' && has_never_arrived(surface_, name);
    dependencies_.lacks_statement = dependencies_.lacks_statement || is_awaited;
    return found;
}

Value Interpreter::state(std::string_view key) {
    dependencies_.state.set(key, true);
    if (const Value& value = surface_.data_model[key]; value.is_defined()) return value;
    const Statement* declaration = find("$" + std::string(key));
    return declaration != nullptr ? remembered(*declaration) : Value();
}

Value Interpreter::statement(std::string_view name) {
    const std::string element_key = keys::element(name);
    if (Component::names(surface_.components)[element_key].is_defined()) {
        has_built_ = true;
        return look_up(element_key);
    }
    const Statement* found = find(name);
    return found != nullptr ? remembered(*found) : Value();
}

template <typename Evaluate>
Value Interpreter::remembered(const Term& term, const Frame& frame, const Evaluate& evaluate_term) {
    if (const auto known = cache().memos.find(&term); known != cache().memos.end()) {
        const Memo& memo = known->second;
        follow(memo.dependencies);
        has_built_ = has_built_ || memo.has_built;
        return may_go_on(frame, memo.levels) ? memo.value : Value();
    }
    Dependencies outer = take_dependencies();
    const std::size_t outer_deepest = std::exchange(deepest_, depth_);
    const bool had_built = std::exchange(has_built_, false);
    Value value = evaluate_term();
    Memo memo{value, std::exchange(dependencies_, std::move(outer)), deepest_ - depth_, has_built_};
    deepest_ = std::max(deepest_, outer_deepest);
    has_built_ = has_built_ || had_built;
    follow(memo.dependencies);
    if (!has_failed_ && !budget_.is_spent() && !memo.dependencies.is_passing)
        cache().memos.emplace(&term, std::move(memo));
    return value;
}

Value Interpreter::remembered(const Statement& statement) {
    const Frame frame{&statement};
    if (statement.term.kind == Kind::literal) return statement.term.value;
    return remembered(statement.term, frame, [&]() -> Value {
        if (std::ranges::count(open_, &statement) > 0) {
            report(frame, Severity::error, {Code::recursion_limit_exceeded, "It refers to itself. Break the cycle."});
            dependencies_.is_passing = true;
            return {};
        }
        open_.push_back(&statement);
        Value value = statement.term.is_tool_call() ? result_of(statement) : evaluate(statement.term, frame);
        open_.pop_back();
        return value;
    });
}

Value Interpreter::origin_of_statement(const Statement& statement) {
    if (const auto known = cache().origins.find(&statement); known != cache().origins.end()) {
        follow(known->second.dependencies);
        return known->second.value;
    }
    // Evaluating it reports the cycle.
    if (std::ranges::count(traced_, &statement) > 0) {
        dependencies_.is_passing = true;
        return {};
    }
    Dependencies outer = take_dependencies();
    traced_.push_back(&statement);
    const Value origin = origin_of(statement.term, {&statement});
    traced_.pop_back();
    Memo memo{origin, std::exchange(dependencies_, std::move(outer))};
    follow(memo.dependencies);
    if (!has_failed_ && !memo.dependencies.is_passing) cache().origins.emplace(&statement, std::move(memo));
    return origin;
}

void Interpreter::follow(const Dependencies& dependencies) {
    budget_.spend(dependencies.names.size() + dependencies.state.size());
    for (const auto& read : dependencies.names.members()) dependencies_.names.set(read.key, true);
    for (const auto& read : dependencies.state.members()) dependencies_.state.set(read.key, true);
    dependencies_.lacks_statement = dependencies_.lacks_statement || dependencies.lacks_statement;
    dependencies_.lacks_result = dependencies_.lacks_result || dependencies.lacks_result;
    dependencies_.is_passing = dependencies_.is_passing || dependencies.is_passing;
}

Value Interpreter::result_of(const Statement& call) {
    const Value& result = look_up(keys::result(call.name.string()));
    if (call.term.kind == Kind::mutation) {
        return Value::object({{"status", result.is_defined() ? result["status"] : Value("idle")},
                              {"data", or_null(result["data"])},
                              {"error", or_null(result["error"])}});
    }
    if (result.is_defined()) return result;
    dependencies_.lacks_result = true;
    return evaluate(call.term.part(2), {&call});
}

const Term& Interpreter::behind(const Term& term) {
    const Term* reached = &term;
    for (std::size_t hops = 0; reached->kind == Kind::name && hops < statement_depth && budget_.spend(); ++hops) {
        const Statement* named = find(reached->value.string());
        // A name has no parts, so this is an absent term.
        reached = named != nullptr ? &named->term : &reached->part(0);
    }
    return *reached;
}

/// A value that only the data can give counts as there, even while it is null.
bool Interpreter::is_there(const Term& term, const Frame& frame) {
    if (!may_go_on(frame) || term.kind == Kind::absent) return false;
    if (term.kind == Kind::name) {
        const std::string_view name = term.value.string();
        if (const std::string key = keys::element(name); Component::names(surface_.components)[key].is_defined())
            return look_up(key).is_defined();
        const Statement* named = find(name);
        if (named == nullptr || named->term.kind == Kind::absent) return false;
        const Term& end = behind(term);
        if (named->term.kind == Kind::name && end.kind != Kind::name) return is_there(end, frame);
        // Evaluating names that lead on without end says what is wrong with them.
        return (end.kind != Kind::component && end.kind != Kind::name) || remembered(*named).is_defined();
    }
    if (term.kind != Kind::component) return true;
    ++depth_;
    const bool has_all =
        std::ranges::all_of(term.parts, [&](const Term& part) { return !part.is_needed || is_there(part, frame); });
    --depth_;
    return has_all;
}

Value Interpreter::array(const Term& term, const Frame& frame) {
    Value items = Value::array();
    for (const Term& part : term.parts) {
        Value item = evaluate(part, frame);
        if (item.is_defined()) {
            items.push(std::move(item));
        } else if (is_there(part, frame)) {
            items.push(nullptr);
        }
    }
    return items;
}

Value Interpreter::numbered(const Term& term, const Frame& frame) {
    const Term* list = &behind(term);
    while (list->kind == Kind::ternary && may_go_on(frame))
        list = &behind(list->parts[is_true(evaluate(list->parts[0], frame)) ? 1 : 2]);
    if (list->kind == Kind::array) {
        has_built_ = true;
        Value items = Value::array();
        for (const Term& part : list->parts) items.push(or_null(evaluate(part, frame)));
        return items;
    }
    Dependencies outer = take_dependencies();
    const Value value = evaluate(term, frame);
    const bool may_have_gaps = value.is_array() && list->kind != Kind::literal && dependencies_.lacks_statement;
    follow(outer);
    return may_have_gaps ? Value::array() : value;
}

Value Interpreter::chain(const Term& term, const Frame& frame) {
    const std::size_t limit = environment_.options.limits.expression_bytes;
    Value left = evaluate(term.parts[0], frame);
    for (std::size_t i = 1; i < term.parts.size() && !has_failed_; ++i) {
        const Operator joint = term.parts[i].joint;
        if (joint == Operator::either || joint == Operator::both) {
            if (is_true(left) == (joint == Operator::both)) left = evaluate(term.parts[i], frame);
            continue;
        }
        const Value right = evaluate(term.parts[i], frame);
        if (joint != Operator::add || (!left.is_string() && !right.is_string())) {
            left = join(joint, left, right);
            report_text_as_number(frame);
            continue;
        }
        // Once it is text, all that is added joins it.
        std::string text;
        append_text(text, left, limit);
        append_text(text, right, limit);
        while (term.part(i + 1).joint == Operator::add && text.size() <= limit)
            append_text(text, evaluate(term.parts[++i], frame), limit);
        if (text.size() > limit) fail(frame, limit_error("It gives too much text", "expression_bytes", limit));
        budget_.spend_on_text(text.size());
        left = text;
    }
    return left;
}

Value Interpreter::join(Operator joint, const Value& left, const Value& right) {
    budget_.spend((left.string().size() + right.string().size()) / sizeof(Value));
    if (joint <= Operator::at_least) return compare(joint, left, right, budget_);
    if (joint <= Operator::remainder) return calculate(joint, operand_of(left, budget_), operand_of(right, budget_));
    if (left.is_nothing() || right.is_nothing()) return nullptr;
    if (joint == Operator::index) {
        if (right.size() > 0) return {};
        const Value index = left.is_array() ? number_of(right) : right;
        return member_of(left, (is_nan(index) ? right : index).text());
    }
    if (!left.is_array() || right == "length") return member_of(left, right.string());
    Value plucked = Value::array();
    for (std::size_t i = 0; i < left.size() && budget_.spend_on_text(left[i].string().size()); ++i)
        plucked.push(or_null(member_of(left[i], right.string())));
    return plucked;
}

Value Interpreter::each(const Term& term, const Frame& frame) {
    const std::size_t outer_deepest = std::exchange(deepest_, depth_);
    const Value items = evaluate(term.parts[0], frame);
    const Term& pattern = term.parts[1];
    const bool has_components = makes_components(pattern);
    const Value origin = has_components || sets_state(pattern) ? origin_of(term.parts[0], frame) : Value();
    // The pattern wraps the items, so their depths add up.
    const std::size_t own_depth = std::exchange(depth_, deepest_);
    deepest_ = std::max(deepest_, outer_deepest);
    const std::optional<Pointer> place = origin.is_string() ? std::optional(Pointer(origin.string())) : std::nullopt;
    // Where rows mirror the data model, their view state follows its items as that of a template's rows does.
    const bool mirrors_data = place && place->starts_with(frame.path);
    const Value place_name = origin_key(term.value);
    Value rows = Value::array();
    Frame row = frame;
    row.variables.set(place_name, Value());
    for (std::size_t i = 0; items.is_array() && i < items.size() && !has_failed_; ++i) {
        // An item that was removed leaves a hole.
        if (!items[i].is_defined()) continue;
        row.variables.set(term.value, items[i]);
        const Value index = std::to_string(i);
        const Value item_origin = origin_within(origin, index.string());
        if (origin.is_defined()) row.variables.set(place_name, item_origin);
        if (has_components) {
            const Value identity = identity_of(items[i]);
            row.path = mirrors_data ? *place / index : frame.path / (identity.is_defined() ? identity : index);
            // The focus stays with a row that an edit sorts to another place.
            const Value& key = identity.is_defined()               ? identity
                               : item_origin.is_string() && !place ? item_origin
                                                                   : index;
            row.key = frame.key.text() + "/" + key.text();
        }
        rows.push(or_null(evaluate(pattern, row)));
    }
    depth_ = own_depth;
    return rows;
}

void Interpreter::add_steps(Plan& plan, const Value& steps) {
    if (!budget_.spend()) return;
    if (const Plan* more = referent<Plan>(steps);
        more != nullptr && budget_.spend(more->size() * sizeof(ActionStep) / sizeof(Value)))
        plan.insert(plan.end(), more->begin(), more->end());
    for (const Value& item : steps.items()) add_steps(plan, item);
}

/// Without the value, since it may be what the user is typing. One that is still being written is not judged.
void Interpreter::report_call(const Term& call, const Frame& frame, const std::string& problem) {
    if (dependencies_.lacks_statement || frame.statement->is_unfinished) return;
    report(frame, environment_.violation(), {Code::expression_error, detail::quote("@" + call.value.text()) + problem});
}

std::optional<detail::Call> Interpreter::call_of(const Term& term, const Frame& frame) {
    detail::Call call{term.value, surface_.catalog, surface_.catalog->find_function(term.value.string()), {}};
    const bool is_step = term.kind == Kind::catalog_step;
    for (const Property* parameter : parameters_of(*call.function, surface_.dialect)) {
        Value value = data(term.labelled(parameter->name), frame);
        if (!gives_verdict(*call.function)) {
            const Result<Value> taken = as_argument(*parameter, value, environment_.options);
            value = taken ? *taken : parameter->default_value;
            const bool is_missing = parameter->is_required && value.is_nothing();
            // A function waits for its data, but a click that does nothing must say why.
            if (!taken || (is_missing && is_step))
                report_call(term, frame,
                            " cannot take the value that it gets as " + detail::quote(parameter->name) + ".");
            if (is_missing || (!taken && is_step)) return std::nullopt;
        }
        if (!value.is_defined()) continue;
        call.args.keys.push(parameter->name);
        call.args.values.emplace_back().node = detail::Literal{value};
    }
    return call;
}

Value Interpreter::call_function(const Term& term, const Frame& frame) {
    if (term.kind == Kind::builtin) {
        Builtin::Arguments arguments;
        for (std::size_t i = 0; i < term.parts.size(); ++i) arguments[i] = evaluate(term.parts[i], frame);
        return find_builtin(term.value.string())->body(arguments, budget_);
    }
    std::optional<detail::Call> call = call_of(term, frame);
    if (!call || has_failed_) return {};
    const Value::Kind promised = detail::kind_of(call->function->return_type);
    Value result = run({std::move(*call)}, frame);
    if (result.is_nothing() || promised == Value::Kind::undefined || promised == result.kind()) return result;
    report_call(term, frame, " must give " + detail::describe(promised) + ", not " + detail::describe(result) + ".");
    return {};
}

Value Interpreter::run(const detail::Expr& call, const Frame& frame) {
    // It may answer later, or read the data model by itself, as formatString does.
    dependencies_.is_passing = true;
    if (evaluator_ != nullptr) return evaluator_->evaluate(call, {});
    const Component component = placeholder_for(*frame.statement, surface_);
    const Scope scope;
    return detail::Evaluator(environment_, surface_, component, scope).evaluate(call, {});
}

Value Interpreter::property(const Element& element, std::string_view name) {
    const std::string_view id = element.id.string();
    const Statement* owner = find(id.substr(0, id.find('.')));
    if (owner == nullptr) return {};
    for (std::vector<const Term*> open{&owner->term}; !open.empty() && budget_.spend();) {
        const Term& term = *open.back();
        open.pop_back();
        if (term.kind == Kind::component && referent<Element>(term.value)->id == element.id)
            return data(term.labelled(name), {owner, element.variables});
        for (const Term& part : term.parts) open.push_back(&part);
    }
    return {};
}

Value Interpreter::data(const Term& term, const Frame& frame) {
    return export_value(evaluate(term, frame), frame, [](const Value& /*handle*/) { return Value(nullptr); });
}

Value Interpreter::data_of(const Statement& statement) {
    return export_value(remembered(statement), {&statement}, [](const Value& /*handle*/) { return Value(nullptr); });
}

Value Interpreter::export_value(const Value& value, const Frame& frame,
                                const std::function<Value(const Value&)>& replace) {
    if (is_nan(value)) return {};
    if (!has_built_) return value;
    Value result = exported(value, 0, frame, replace);
    return has_failed_ ? Value() : result;
}

Value Interpreter::exported(const Value& value, std::size_t depth, const Frame& frame,
                            const std::function<Value(const Value&)>& replace) {
    if (value.is_handle()) return replace(value);
    if (is_nan(value)) return nullptr;
    if (const std::size_t limit = environment_.options.limits.json_depth; depth > limit)
        fail(frame, limit_error("Its value nests too deeply", "json_depth", limit));
    budget_.spend(value.string().size() / sizeof(Value));
    if (!may_go_on(frame) || value.size() == 0) return value;
    Value result = value;
    for (std::size_t i = 0; value.is_array() && i < value.size() && !has_failed_; ++i) {
        if (Value item = exported(value[i], depth + 1, frame, replace); !item.same(value[i]))
            result.edit(i) = std::move(item);
    }
    for (const auto& [key, member] : value.members()) {
        if (has_failed_) break;
        if (Value changed = exported(member, depth + 1, frame, replace); !changed.same(member))
            result.set(key, std::move(changed));
    }
    return result;
}

}  // namespace ima2ui::lang
