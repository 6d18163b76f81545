// Values: literals, bindings, and the arrays and objects that hold them.

#include "protocol/compile/expression_compiler.hpp"

#include <algorithm>

#include "protocol/base/coercion.hpp"
#include "protocol/base/object_reader.hpp"
#include "protocol/compile/format_string.hpp"

namespace ima2ui::detail {
namespace {

using Kind = Value::Kind;

bool is_literal(const Expr& expr) { return expr.as<Literal>() != nullptr; }

/// An object with nothing to evaluate becomes one literal.
Expr folded(ObjectOf object) {
    if (!std::ranges::all_of(object.values, is_literal)) return {std::move(object)};
    Value value = Value::object();
    for (std::size_t i = 0; i < object.values.size(); ++i)
        value.set(object.keys[i], object.values[i].as<Literal>()->value);
    return {Literal{std::move(value)}};
}

const Property& any_data() {
    static const Property property{.is_dynamic = true, .is_open = true};
    return property;
}

}  // namespace

Expr ExpressionCompiler::compile(const Property& property, const Value& value, const JsonPath& where) {
    switch (property.type) {
        case Type::child:
        case Type::children: return compile_children(property, value, where);
        case Type::action: return compile_action(value, where);
        case Type::one_of: return compile_one_of(property, value, where);
        default: break;
    }
    if (auto dynamic = compile_dynamic(property, value, where)) return std::move(*dynamic);
    if (property.type == Type::binding) {
        report_.violation(where, where.name() + " must be a data binding.");
        return {Literal{value}};
    }
    if (property.type == Type::any && property.is_dynamic && !property.is_open) check_data_object(value, where);
    const Kind wanted = kind_of(property.type);
    if (wanted == Kind::undefined || wanted == value.kind()) {
        check_constraints(property, value, where, context_.options, report_);
        return compile_data(property, value, where);
    }
    // No schema sees into a format string, and functions read a numeric text as its number.
    if (in_format_string() && wanted == Kind::number && to_number(value)) return {Literal{value}};
    const std::string mismatch = where.name() + " must be " + describe(wanted) +
                                 (property.is_dynamic ? ", a binding or a call" : "") + ", not " + describe(value) +
                                 ".";
    // One scalar converts to another, and a lone scalar stands for a list of one.
    if (value.is_array() || value.is_object() || wanted == Kind::object) {
        report_.error(Code::validation_failed, where, mismatch);
        return {};
    }
    report_.violation(where, mismatch);
    return {Literal{value}};
}

std::optional<Expr> ExpressionCompiler::compile_dynamic(const Property& property, const Value& value,
                                                        const JsonPath& where) {
    if (!value.is_object()) return std::nullopt;
    // Where an object cannot be data, a binding is recognised even when it is misspelt or has extra keys.
    const bool may_be_data = property.type == Type::any || property.type == Type::object;
    if (!property.is_dynamic && property.type == Type::object) return std::nullopt;
    for (const Spelling spelling : {plain_spelling, reserved_spelling}) {
        const bool native = in_format_string() || reads(context_.dialect, spelling);
        const bool binds = may_be_data ? native && is_binding(value, spelling) : value[spelling.path_key].is_defined();
        const bool calls = may_be_data ? native && is_call(value, spelling) : value[spelling.call_key].is_defined();
        if (!binds && !calls) continue;
        if (!native) {
            const Spelling own = spelling_of(context_.dialect);
            report_.violation(where, "In " + std::string(name_of(context_.dialect)) + ", write " +
                                         quote(calls ? own.call_key : own.path_key) + " for " +
                                         quote(calls ? spelling.call_key : spelling.path_key) + ".");
        }
        const bool allowed = property.is_dynamic || may_be_data || (property.type == Type::binding && !calls);
        if (!allowed && !in_format_string()) {
            report_.violation(where, where.name() + " must be a literal, not " + (calls ? "a call." : "a binding."));
        }
        if (!calls) return compile_binding(value, spelling, where);
        check_return_type(property, value, where);
        return compile_call(value, where);
    }
    return std::nullopt;
}

void ExpressionCompiler::check_data_object(const Value& value, const JsonPath& where) {
    if (!value.is_object() || rules().is_rewritten || rules().reserves_names) return;
    if (is_binding(value, plain_spelling) || is_call(value, plain_spelling)) return;
    if (!is_v1(context_.dialect)) {
        report_.violation(where, where.name() + " cannot be an object of data before v1.0; it is used all the same.");
    } else if (value["path"].is_defined() || value["call"].is_defined()) {
        report_.violation(
            where,
            where.name() +
                " has 'path' or 'call' among other keys, and is taken as data. Remove the others, or rename that one.");
    }
}

Expr ExpressionCompiler::compile_binding(const Value& binding, Spelling spelling, const JsonPath& where) {
    ObjectReader fields(binding, where, report_);
    const std::string_view path = fields.required(spelling.path_key, Kind::string).string();
    fields.reject_others();
    if (!fields.is_sound()) return {};
    if (!has_valid_escapes(path)) report_.violation(fields.at(spelling.path_key), invalid_escape_message(path));
    Pointer pointer(path);
    if (auto message = forbidden_key_message(pointer))
        report_.strict_error(Code::data_error, fields.at(spelling.path_key), std::move(*message));
    if (in_format_string() && starts_like_number(path)) {
        report_.violation(
            Code::expression_error, where,
            quote(path) + " starts like a number but is none, so it is read as a path. Put './' before it.");
    } else if (in_format_string() && path.find_first_of("~@") != std::string_view::npos) {
        report_.strict_error(Code::expression_error, where,
                             "In a format string, other renderers refuse the '~' or '@' of " + quote(path) + ".");
    }
    return {Binding{std::move(pointer)}};
}

Expr ExpressionCompiler::compile_data(const Property& property, const Value& value, const JsonPath& where) {
    if (value.is_array()) {
        return compile_array(property.type == Type::array && !property.parts.empty() ? property.parts[0] : any_data(),
                             value, where);
    }
    if (!value.is_object()) return {Literal{value}};
    return folded(compile_members(property.type == Type::object ? property : any_data(), value, where, {}));
}

Expr ExpressionCompiler::compile_array(const Property& item, const Value& array, const JsonPath& where) {
    ArrayOf result;
    result.items.reserve(array.size());
    for (std::size_t i = 0; i < array.size(); ++i) result.items.push_back(compile(item, array[i], {where, i}));
    if (!std::ranges::all_of(result.items, is_literal)) return {std::move(result)};
    Value value = Value::array();
    for (const Expr& literal : result.items) value.push(literal.as<Literal>()->value);
    return {Literal{std::move(value)}};
}

ObjectOf ExpressionCompiler::compile_members(const Property& shape, const Value& object, const JsonPath& where,
                                             std::string_view owner) {
    const auto owner_name = [&] { return owner.empty() ? where.name() : quote(owner); };
    ObjectOf result;
    for (const auto& [key, value] : object.members()) {
        const JsonPath at(where, key.string());
        const Property* member = find_property(shape.parts, key.string(), context_.dialect);
        if (member == nullptr && !shape.is_open) {
            report_.violation(at, owner_name() + " has no " + at.name() + ", so it is ignored." +
                                      did_you_mean(key.string(), shape.parts, &Property::name));
            continue;
        }
        if (member != nullptr && !member->exists_in(context_.dialect)) {
            report_.violation(at, owner_name() + " has no " + at.name() + " in " +
                                      std::string(name_of(context_.dialect)) + "; it is used all the same.");
        }
        result.keys.push(member != nullptr ? key : data_key(key, at));
        result.values.push_back(compile(member != nullptr ? *member : any_data(), value, at));
    }
    for (const Property& part : shape.parts) {
        if (!part.is_required || !part.exists_in(context_.dialect) || object[part.name].is_defined()) continue;
        report_.error(Code::validation_failed, {where, part.name},
                      owner_name() + " needs " + quote(part.name) + ". Add it.");
    }
    const auto is_given = [&](const std::string& name) { return object[name].is_defined(); };
    if (!shape.needs_one_of.empty() && std::ranges::none_of(shape.needs_one_of, is_given)) {
        std::string names;
        for (const std::string& name : shape.needs_one_of) names += (names.empty() ? "" : " or ") + quote(name);
        report_.violation(where, owner_name() + " needs " + names + ".");
    }
    return result;
}

/// In 1.0 a key with one leading '@' is reserved, and data doubles it.
Value ExpressionCompiler::data_key(const Value& key, const JsonPath& where) {
    const std::string_view text = key.string();
    if (!rules().reserves_names || !text.starts_with('@')) return key;
    if (text.starts_with("@@")) return text.substr(1);
    report_.violation(
        where, "The key " + quote(text) + " is reserved. As data, write it " + quote("@" + std::string(text)) + ".");
    return key;
}

Expr ExpressionCompiler::compile_one_of(const Property& property, const Value& value, const JsonPath& where) {
    // Each alternative is tried on its own report. The first that fits is taken, or else the one that comes closest.
    struct Attempt {
        Expr expr;
        std::vector<Slot> slots;
        std::size_t action_count;
        std::vector<Diagnostic> problems;
        std::size_t badness;
    };
    std::optional<Attempt> best;
    for (const Property& alternative : property.parts) {
        Report trial(report_.strictness(), context_.options.limits);
        ExpressionCompiler compiler(context_, trial);
        compiler.nesting_ = nesting_;
        Expr expr = compiler.compile(alternative, value, where);
        std::vector<Diagnostic> problems = trial.take();
        const Kind wanted = kind_of(alternative.type);
        const bool other_kind = wanted != Kind::undefined && wanted != value.kind() && is_literal(expr);
        const std::size_t badness = problems.size() + (other_kind ? context_.options.limits.diagnostics : 0);
        if (!best || badness < best->badness) {
            best =
                Attempt{std::move(expr), compiler.take_slots(), compiler.action_count_, std::move(problems), badness};
        }
        if (badness == 0) break;
    }
    if (!best) return compile(any_data(), value, where);
    for (Diagnostic& problem : best->problems) report_.add(std::move(problem));
    std::ranges::move(best->slots, std::back_inserter(slots_));
    action_count_ += best->action_count;
    return std::move(best->expr);
}

Expr ExpressionCompiler::compile_children(const Property& property, const Value& value, const JsonPath& where) {
    const bool wants_one = property.type == Type::child;
    if (value.is_object() && !value["component"].is_defined() && !wants_one) {
        ObjectReader fields(value, where, report_);
        const Value& id = fields.required("componentId", Kind::string);
        const bool reserved = !value["path"].is_defined() && value["@path"].is_defined();
        if (reserved) report_.violation(fields.at("@path"), "A template has a bare 'path', without the '@'.");
        const Value& path = fields.required(reserved ? "@path" : "path", Kind::string);
        fields.reject_others();
        if (fields.is_sound()) slots_.push_back({where.pointer(), Template{id, Pointer(path.string())}});
        return {Literal{value}};
    }
    if (wants_one ? value.is_array() : value.is_string()) {
        report_.violation(where, where.name() + (wants_one ? " is one id, not a list. Put several in a Column."
                                                           : " is a list of ids. Put the id in brackets."));
    }
    bool is_all_ids = value.is_array();
    for (const Value& id : value.items()) is_all_ids = is_all_ids && id.is_string();
    Value ids = is_all_ids ? value : Value::array();
    const auto add = [&](const Value& id, const JsonPath& at) {
        if (id.is_string()) return ids.push(id);
        report_.error(Code::validation_failed, at,
                      where.name() + " names components by their ids, and this is " + describe(id) + "." +
                          (id.is_object() ? " Send each component on its own in 'components'." : ""));
    };
    if (!value.is_array()) add(value, where);
    for (std::size_t i = 0; !is_all_ids && value.is_array() && i < value.size(); ++i) add(value[i], {where, i});
    slots_.push_back({where.pointer(), std::move(ids)});
    return {Literal{value}};
}

}  // namespace ima2ui::detail
