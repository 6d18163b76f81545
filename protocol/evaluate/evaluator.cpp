#include "protocol/evaluate/evaluator.hpp"

#include <algorithm>

#include "protocol/base/coercion.hpp"
#include "protocol/base/counted.hpp"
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
    return awaits_check || std::ranges::count(failed_checks, Severity::error, &FailedCheck::severity) > 0;
}

void Evaluator::report(Severity severity, const Error& problem) {
    if (caller_ == Caller::agent && severity == Severity::error) {
        if (!refused_) refused_ = Error{Code::execution_error, problem.message};
        return;
    }
    const std::string message = "In " + quote(component_.id.string()) + ": " + problem.message;
    Diagnostic diagnostic = component_.problem(property_, severity, {problem.code, message});
    diagnostic.call_id = problem.call_id;
    environment_.report_once(surface_, std::move(diagnostic));
}

void Evaluator::resolve(Resolved& out) {
    out.props.clear();
    out.failed_checks.clear();
    out.children.clear();
    for (const Prop& prop : component_.props) out.props.push_back(evaluate(prop.value, prop.name.string()));
    for (const Slot& slot : component_.slots) out.children.push_back(resolve_slot(slot));
    property_ = "checks";
    out.awaits_check = false;
    for (const Check& check : component_.checks) run_check(check, out);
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
    for (const Slot& slot : component_.slots) {
        const auto* repeated = std::get_if<Template>(&slot.source);
        if (repeated != nullptr && slot.name == property) return locate(repeated->path, property);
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

void Evaluator::run_check(const Check& check, Resolved& out) {
    const std::size_t waiting_before = waiting_;
    const Value outcome = evaluate(check.condition);
    out.awaits_check = out.awaits_check || waiting_ != waiting_before;
    if (waiting_ != waiting_before || is_true_on(surface_, outcome)) return;
    FailedCheck failure{evaluate(check.message).text(), outcome["code"].text()};
    // The rule's message beats a function's, and loses to one that the agent put into the data.
    const bool prefers_outcome = failure.message.empty() || check.condition.as<Binding>() != nullptr;
    if (prefers_outcome && !outcome["message"].string().empty()) failure.message = outcome["message"].string();
    if (failure.message.empty()) failure.message = environment().options.words.not_valid;
    for (const Severity severity : {Severity::warning, Severity::info}) {
        if (outcome["severity"] == name_of(severity)) failure.severity = severity;
    }
    out.failed_checks.push_back(std::move(failure));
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
    const Counted filling(formats_);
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

}  // namespace ima2ui::detail
