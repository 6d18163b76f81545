#include "src/lang/origins.hpp"

#include "src/lang/builtins.hpp"
#include "src/lang/interpreter.hpp"
#include "src/lang/operators.hpp"

namespace ima2ui::lang {

Value origin_within(const Value& origin, std::string_view segment) {
    if (!origin.is_string()) {
        const Value& part = detail::child_at(origin, segment);
        return part.is_null() ? Value() : part;
    }
    // A pointer has no empty segments.
    if (segment.empty()) return {};
    std::string pointer(origin.string());
    detail::append_segment(pointer, segment);
    return pointer;
}

std::optional<Pointer> Interpreter::place_of(const Term& term, const Frame& frame) {
    const Value origin = origin_of(term, frame);
    return origin.is_string() ? std::optional(Pointer(origin.string())) : std::nullopt;
}

Value Interpreter::origin_of(const Term& term, const Frame& frame) {
    if (!may_go_on(frame)) return {};
    ++depth_;
    Value origin = origin_of_parts(term, frame);
    --depth_;
    return has_failed_ ? Value() : origin;
}

Value Interpreter::origin_of_parts(const Term& term, const Frame& frame) {
    switch (term.kind) {
        case Term::Kind::state: return (Pointer() / Value(term.value.string().substr(1))).text();
        case Term::Kind::variable: return frame.variables[origin_key(term.value)];
        case Term::Kind::name: {
            const Statement* named = find(term.value.string());
            return named != nullptr ? origin_of_statement(*named) : Value();
        }
        case Term::Kind::ternary: return origin_of(term.parts[is_true(evaluate(term.parts[0], frame)) ? 1 : 2], frame);
        case Term::Kind::chain: return origin_of_chain(term, frame);
        case Term::Kind::builtin: return origin_of_builtin(term, frame);
        case Term::Kind::each: return origin_of_each(term, frame);
        case Term::Kind::array: {
            Value origins;
            std::size_t index = 0;
            for (const Term& part : term.parts) {
                if (!is_there(part, frame)) continue;
                if (Value origin = origin_of(part, frame); origin.is_defined()) origins.edit(index) = std::move(origin);
                ++index;
            }
            return origins;
        }
        case Term::Kind::object: {
            Value origins;
            for (const Term& member : term.parts) {
                if (Value origin = origin_of(member, frame); origin.is_defined())
                    origins.set(member.label, std::move(origin));
            }
            return origins;
        }
        default: return {};
    }
}

Value Interpreter::origin_of_chain(const Term& term, const Frame& frame) {
    Value origin = origin_of(term.parts[0], frame);
    if (!origin.is_defined()) return {};
    Value reached = evaluate(term.parts[0], frame);
    for (std::size_t i = 1; i < term.parts.size() && origin.is_defined(); ++i) {
        const Operator joint = term.parts[i].joint;
        // In `row.note || ""` the edit is meant for the note. The rows of a list that stands in for it are not.
        const bool is_plain_default = term.parts[i].kind == Term::Kind::literal && term.parts[i].value.size() == 0;
        if (joint == Operator::either && (is_plain_default || is_true(reached))) continue;
        if (joint != Operator::index && joint != Operator::member) return {};
        const Value segment = evaluate(term.parts[i], frame);
        const bool can_hold = reached.is_nothing() || reached.is_array() || reached.is_object();
        if (!can_hold || (!segment.is_string() && !segment.is_number())) return {};
        if (joint == Operator::member && reached.is_array()) {
            if (segment == "length") return {};
            Value plucked = Value::array();
            for (std::size_t item = 0; item < reached.size() && budget_.spend(); ++item) {
                const Value of_item = reached[item].is_object() ? origin_within(origin, std::to_string(item)) : Value();
                plucked.push(or_null(origin_within(of_item, segment.text())));
            }
            origin = std::move(plucked);
            reached = join(joint, reached, segment);
        } else {
            origin = origin_within(origin, segment.text());
            reached = Value(detail::child_at(reached, segment.text()));
        }
    }
    return origin;
}

Value Interpreter::origin_of_builtin(const Term& term, const Frame& frame) {
    const bool picks_one = term.value == "First" || term.value == "Last";
    if (!picks_one && term.value != "Filter" && term.value != "Sort") return {};
    const Value origin = origin_of(term.parts[0], frame);
    const Value items = origin.is_defined() ? evaluate(term.parts[0], frame) : Value();
    if (!items.is_array() || items.size() == 0) return {};
    if (picks_one) return origin_within(origin, std::to_string(term.value == "First" ? 0 : items.size() - 1));

    // The function itself picks and orders the rows, each of which now carries its index.
    Builtin::Arguments arguments;
    for (std::size_t i = 1; i < term.parts.size(); ++i) arguments[i] = evaluate(term.parts[i], frame);
    for (std::size_t i = 0; i < items.size() && budget_.spend(); ++i) arguments[0].push(Value::array({items[i], i}));
    arguments[1] = arguments[1].string().empty() ? "0" : "0." + arguments[1].text();
    const Value picked = find_builtin(term.value.string())->body(arguments, budget_);
    Value origins = Value::array();
    for (const Value& row : picked.items()) origins.push(or_null(origin_within(origin, row[1].text())));
    return origins;
}

Value Interpreter::origin_of_each(const Term& term, const Frame& frame) {
    const Value origin = origin_of(term.parts[0], frame);
    const Value items = origin.is_defined() ? evaluate(term.parts[0], frame) : Value();
    Value origins;
    Frame row = frame;
    for (std::size_t i = 0; items.is_array() && i < items.size() && !has_failed_; ++i) {
        if (!items[i].is_defined()) continue;
        row.variables.set(term.value, items[i]);
        row.variables.set(origin_key(term.value), origin_within(origin, std::to_string(i)));
        origins.push(or_null(origin_of(term.parts[1], row)));
    }
    return origins;
}

}  // namespace ima2ui::lang
