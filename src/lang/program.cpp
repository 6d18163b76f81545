#include "src/lang/program.hpp"

namespace ima2ui::lang {
namespace {

/// What the names hold, since a handle does not give back its owner.
using Shared = std::shared_ptr<const Statement>;

const Shared* shared_at(const Surface& surface, std::string_view name) {
    // The other keys hold other things.
    if (name.find_first_of("?=!@") == 0) return nullptr;
    return Component::names(surface.components)[name].target<Shared>();
}

bool stands_alone(const Term& term) {
    if (term.kind == Term::Kind::name) return false;
    for (const Term& argument : term.parts) {
        if (term.kind == Term::Kind::component && argument.is_needed && !stands_alone(argument)) return false;
    }
    return true;
}

void set_element(Value& names, const Statement& statement) {
    const std::string key = keys::element(statement.name.string());
    if (statement.term.kind != Term::Kind::component || !stands_alone(statement.term)) {
        names.set(key, Value());
    } else if (!names[key].is_defined()) {
        names.set(key, statement.term.value);
    }
}

void forget_call(Surface& surface, const Value& name) {
    if (!surface.program[member::calls][name.string()].is_defined()) return;
    surface.program.edit(member::calls).set(name, Value());
    set_result(surface, name, Value());
}

/// A call that is sent again for the same tool keeps its result, and runs again only if its arguments differ.
void set_call(Surface& surface, const Statement& statement, const Statement* before) {
    const Term& term = statement.term;
    const bool is_call = term.is_tool_call();
    const bool is_another =
        before != nullptr && (before->term.kind != term.kind || before->term.part(0).value != term.part(0).value);
    if (!is_call || is_another) forget_call(surface, statement.name);
    if (!is_call || surface.program[member::calls][statement.name.string()].is_defined()) return;
    surface.program.edit(member::calls).set(statement.name, nullptr);
    Component::add_dependent(surface.components, keys::result(statement.name.string()), statement.name);
    set_result(surface, statement.name, Value(surface.program[member::kept]["results"][statement.name.string()]));
}

void set_awaited(Surface& surface, const Value& name, bool is_awaited) {
    if (surface.program[member::awaited][name.string()].is_defined() != is_awaited)
        surface.program.edit(member::awaited).set(name, is_awaited ? Value(true) : Value());
}

}  // namespace

Diagnostic Statement::problem(Severity severity, const Error& error) const {
    return {.severity = severity,
            .code = error.code,
            .message = "In " + detail::quote(name.string()) + ": " + error.message,
            .path = "/components/" + std::to_string(position),
            .line = line};
}

std::shared_ptr<const Statement> find_statement(const Surface& surface, std::string_view name) {
    const Shared* shared = shared_at(surface, name);
    return shared != nullptr ? *shared : nullptr;
}

const Statement* peek_statement(const Surface& surface, std::string_view name) {
    const Shared* shared = shared_at(surface, name);
    return shared != nullptr ? shared->get() : nullptr;
}

void insert_statement(Surface& surface, std::shared_ptr<const Statement> statement) {
    const Value name = statement->name;
    for (const auto& [named, _] : statement->references.members()) {
        if (!named.string().starts_with('$') && has_never_arrived(surface, named.string()))
            set_awaited(surface, named, true);
    }
    set_awaited(surface, name, statement->is_unfinished);
    set_call(surface, *statement, peek_statement(surface, name.string()));
    // A loop can hand any value of a statement to any of its components, so they all depend on all that it names.
    for (const auto& reference : statement->references.members())
        Component::add_dependent(surface.components, reference.key.string(), name);
    for (const Value& id : statement->component_ids.items()) {
        if (id != name) Component::add_dependent(surface.components, name.string(), id);
    }
    if (statement->component_ids.size() > 0) Component::add_dependent(surface.components, keys::ended, name);
    if (surface.program[member::kept]["removed"][name.string()].is_defined())
        surface.program.edit(member::kept).edit("removed").set(name, Value());
    Value& names = Component::names(surface.components);
    set_element(names, *statement);
    names.set(name, Value::handle(std::make_shared<const Shared>(std::move(statement))));
}

void remove_statement(Surface& surface, const Value& name) {
    forget_call(surface, name);
    set_awaited(surface, name, false);
    surface.statements.set(name, Value());
    Value& names = Component::names(surface.components);
    names.set(keys::element(name.string()), Value());
    names.set(name, nullptr);
    surface.program.edit(member::kept).edit("removed").set(name, true);
}

bool has_never_arrived(const Surface& surface, std::string_view name) {
    return peek_statement(surface, name) == nullptr && !surface.program[member::kept]["removed"][name].is_defined();
}

bool has_turn_ended(const Surface& surface) { return surface.program[member::kept]["ended"] == true; }

void set_turn_ended(Surface& surface, bool has_ended) {
    const Value flag = has_ended ? Value(true) : Value();
    surface.program.edit(member::kept).set("ended", flag);
    Component::names(surface.components).set(keys::ended, flag);
}

void set_result(Surface& surface, const Value& name, const Value& result) {
    Component::names(surface.components).set(keys::result(name.string()), result);
    // A call that is under way is not saved with its surface.
    if (result["status"] != "loading") surface.program.edit(member::kept).edit("results").set(name, result);
}

}  // namespace ima2ui::lang
