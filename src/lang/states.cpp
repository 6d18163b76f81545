#include "src/lang/states.hpp"

#include "src/lang/interpreter.hpp"
#include "src/lang/operators.hpp"

namespace ima2ui::lang {
namespace {

std::string state_name(std::string_view key) { return "$" + std::string(key); }

/// As keys, without their '$'. `$name = null` removes a statement, and so leaves a state whose default is null.
Value declared_states(const Surface& surface) {
    Value keys = Value::object();
    for (const Value* names : {&surface.statements, &surface.program[member::kept]["removed"]}) {
        for (const auto& entry : names->members()) {
            if (entry.key.string().starts_with('$')) keys.set(entry.key.string().substr(1), true);
        }
    }
    return keys;
}

void add_set_states(Value& keys, const Term& term) {
    if (term.kind == Term::Kind::set && term.parts[0].kind == Term::Kind::state)
        keys.set(term.parts[0].value.string().substr(1), true);
    for (const Term& part : term.parts) add_set_states(keys, part);
}

/// For a snapshot, which has no client. Nothing is reported or sent. The environment is made when it is first needed,
/// and keeps the values of the statements that several defaults name.
Value default_without_client(std::unique_ptr<Environment>& environment, const Surface& surface, std::string_view key) {
    if (has_never_arrived(surface, state_name(key))) return {};
    const Statement* declaration = peek_statement(surface, state_name(key));
    if (declaration == nullptr) return nullptr;
    if (declaration->term.kind == Term::Kind::literal) return declaration->term.value;
    if (!environment) environment = std::make_unique<Environment>(ClientOptions());
    return default_of(*environment, surface, key);
}

}  // namespace

Value default_of(Environment& environment, const Surface& surface, std::string_view key) {
    const Statement* declaration = peek_statement(surface, state_name(key));
    return declaration != nullptr ? Interpreter(environment, surface).data_of(*declaration) : Value();
}

Value default_at(Environment& environment, const Surface& surface, const Pointer& place) {
    if (place.size() < 2) return {};
    return read(Value::object({{place[0], default_of(environment, surface, place[0])}}), place);
}

Value own_states(Environment& environment, const Surface& surface) {
    Value keys = declared_states(surface);
    for (const auto& entry : surface.statements.members())
        add_set_states(keys, peek_statement(surface, entry.key.string())->term);
    Value values = Value::object();
    for (const auto& entry : keys.members()) {
        const std::string_view key = entry.key.string();
        const Value& written = surface.data_model[key];
        values.set(entry.key, written.is_defined() ? written : or_null(default_of(environment, surface, key)));
    }
    return values;
}

Value data_at(const Surface& surface, const Pointer& path) {
    const Value keys = path.size() > 0 ? Value::object({{path[0], true}}) : declared_states(surface);
    Value data = surface.data_model;
    std::unique_ptr<Environment> environment;
    for (const auto& entry : keys.members()) {
        const std::string_view key = entry.key.string();
        if (!data[key].is_defined()) data.set(entry.key, default_without_client(environment, surface, key));
    }
    return read(data, path);
}

}  // namespace ima2ui::lang
