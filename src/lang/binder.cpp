#include "src/lang/binder.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "protocol/base/characters.hpp"
#include "protocol/compile/component_compiler.hpp"
#include "protocol/definition/argument_order.hpp"
#include "src/lang/arguments.hpp"
#include "src/lang/builtins.hpp"
#include "src/lang/card_sources.hpp"
#include "src/lang/literals.hpp"

namespace ima2ui::lang {
namespace {

using detail::quote;
using Kind = Term::Kind;
using Names = std::vector<std::string_view>;

/// A call that the language itself carries out.
struct Form {
    std::string_view name;
    Kind kind;
    std::array<std::string_view, 4> parameters;
    std::size_t needed;
};

constexpr std::array<Form, 9> forms{{{"Each", Kind::each, {"array", "varName", "template"}, 3},
                                     {"Action", Kind::action, {"steps"}, 0},
                                     {"Run", Kind::run, {"statement"}, 1},
                                     {"Set", Kind::set, {"state", "value"}, 2},
                                     {"Reset", Kind::reset, {}, 0},
                                     {"ToAssistant", Kind::to_assistant, {"message", "context"}, 0},
                                     {"OpenUrl", Kind::open_url, {"url"}, 1},
                                     {"Query", Kind::query, {"tool", "args", "defaults", "refreshSeconds"}, 1},
                                     {"Mutation", Kind::mutation, {"tool", "args"}, 1}}};

Names without_gaps(const std::array<std::string_view, 4>& names) {
    return {names.begin(), std::ranges::find(names, std::string_view())};
}

std::string signature(std::string_view callee, const Names& parameters) {
    std::string text = std::string(callee) + "(";
    for (const std::string_view name : parameters) text.append(text.back() == '(' ? "" : ", ").append(name);
    return text + ")";
}

bool is_nothing(const Term& term) {
    return term.kind == Kind::absent || (term.kind == Kind::literal && term.value.is_null());
}

class Binder {
public:
    Binder(Statement& statement, const Surface& surface, const ClientOptions& options)
        : statement_(statement),
          surface_(surface),
          options_(options),
          report_(detail::strictness_of(options), options.limits) {}

    void run() {
        bind(statement_.term);
        for (const Diagnostic& problem : report_.take())
            statement_.problems.push_back(statement_.problem(problem.severity, {problem.code, problem.message}));
    }

private:
    void fail(Term& term, const std::string& message) {
        report_.error(Code::validation_failed, {}, message);
        term = {.joint = term.joint, .label = term.label};
    }

    void bind(Term& term) {
        if (term.kind == Kind::call) return bind_call(term);
        if (term.kind == Kind::name || term.kind == Kind::state) bind_name(term);
        bind_parts(term);
    }

    void bind_parts(Term& term) {
        for (Term& part : term.parts) bind(part);
    }

    void bind_name(Term& term) {
        if (std::ranges::count(variables_, term.value) > 0) {
            term.kind = Kind::variable;
        } else if (term.may_grow && leads_back(term.value.string())) {
            // `card = Card([card` is on its way to `cardHeader`.
            report_.error(Code::recursion_limit_exceeded, {},
                          "It refers to itself through " + quote(term.value.string()) + ".");
            statement_.is_unfinished = true;
            term.kind = Kind::absent;
        } else {
            statement_.references.set(term.value, true);
        }
    }

    bool leads_back(std::string_view start) const {
        // A cycle that is longer is found when it is evaluated.
        constexpr std::size_t most_seen = 256;
        std::unordered_set<std::string_view> seen{start};
        for (Names open{start}; !open.empty();) {
            const std::string_view name = open.back();
            open.pop_back();
            if (name == statement_.name.string()) return true;
            const Statement* next = peek_statement(surface_, name);
            if (next == nullptr) continue;
            if (next->references[statement_.name.string()].is_defined()) return true;
            for (const auto& reference : next->references.members()) {
                if (seen.size() == most_seen) break;
                if (seen.insert(reference.key.string()).second) open.push_back(reference.key.string());
            }
        }
        return false;
    }

    void bind_call(Term& term) {
        const Value written = term.value;
        const bool has_at = written.string().starts_with('@');
        const std::string_view name = written.string().substr(has_at ? 1 : 0);
        const CatalogDefinition& catalog = *surface_.catalog;
        const ComponentDefinition* component = has_at ? nullptr : catalog.find_component(name);
        // The examples in OpenUI's A2UI manual have a Badge, and its library has a Tag.
        if (component == nullptr && written == "Badge") component = catalog.find_component("Tag");
        if (component != nullptr) return bind_component(term, *component);

        const auto form = std::ranges::find(forms, name, &Form::name);
        const Builtin* builtin = find_builtin(name);
        const FunctionDefinition* function = catalog.find_function(name);
        if (form == forms.end() && builtin == nullptr && function == nullptr) return fail(term, unknown(name, has_at));
        if (!has_at && name != "Action" && name != "Query" && name != "Mutation")
            report_.violation({}, "Write " + quote("@" + std::string(name)) + ", with its '@'.");
        if (form != forms.end()) return bind_form(term, *form);
        if (builtin == nullptr) return bind_function(term, *function);
        term.kind = Kind::builtin;
        put_in_order(term, without_gaps(builtin->parameters));
        term.value = name;
        bind_parts(term);
    }

    void bind_function(Term& term, const FunctionDefinition& function) {
        const bool is_step = function.return_type == Type::nothing || function.requires_user_activation;
        const std::vector<const Property*> parameters = parameters_of(function, surface_.dialect);
        Names names;
        for (const Property* parameter : parameters) names.push_back(parameter->name);
        put_in_order(term, names);
        term.kind = is_step ? Kind::catalog_step : Kind::catalog_function;
        term.value = function.name;
        bind_parts(term);

        bool is_usable = true;
        for (std::size_t i = 0; i < parameters.size() && !gives_verdict(function); ++i) {
            Term& argument = term.parts[i];
            const bool is_vital = is_needed(*parameters[i]);
            const Value literal = argument.kind == Kind::literal ? argument.value : Value();
            const Result<Value> taken = as_argument(*parameters[i], literal, options_);
            if (taken && !(is_vital && is_nothing(argument))) {
                // What had to be converted is named, as it is for a component.
                const detail::JsonPath top;
                check_literal(*parameters[i], literal, {top, names[i]}, options_, report_);
                continue;
            }
            fail(argument, signature("@" + function.name, names) +
                               (taken ? " needs " + quote(names[i]) + "." : ": " + taken.error().message));
            is_usable = is_usable && !is_vital && !is_step;
        }
        if (is_usable) return;
        // With no action at all, a Button would send its label.
        term = {
            .kind = is_step ? Kind::action : Kind::literal, .joint = term.joint, .value = nullptr, .label = term.label};
    }

    std::string unknown(std::string_view name, bool has_at) const {
        detail::NearName nearest(name);
        if (!has_at) {
            for (const auto& known : surface_.catalog->components()) nearest.consider(known->name);
            return "The catalog has no component " + quote(name) + ", so it is left out." + nearest.suggestion();
        }
        for (const Form& form : forms) nearest.consider(form.name);
        for (const Builtin& builtin : builtins()) nearest.consider(builtin.name);
        for (const auto& function : surface_.catalog->functions()) nearest.consider(function->name);
        return "There is no function " + quote("@" + std::string(name)) + "." + nearest.suggestion();
    }

    /// Leaves one part for each parameter, with its name as the label. Those past `by_position` are taken by name only.
    void put_in_order(Term& call, const Names& parameters, std::size_t by_position = std::string_view::npos) {
        by_position = std::min(by_position, parameters.size());
        const auto usage = [&] {
            return signature(call.value.string(), {parameters.data(), parameters.data() + by_position});
        };
        std::vector<Term> ordered(parameters.size());
        std::size_t positional = 0;
        for (Term& argument : call.parts) {
            const bool is_named = argument.label.is_defined();
            auto found = std::ranges::find(parameters, argument.label.string());
            if (found == parameters.end() && argument.label == "onClick")
                found = std::ranges::find(parameters, "action");
            const std::size_t index = is_named ? static_cast<std::size_t>(found - parameters.begin()) : positional++;
            if (index < (is_named ? parameters.size() : by_position)) {
                ordered[index] = std::move(argument);
            } else if (is_named) {
                report_.violation({}, usage() + " has no " + quote(argument.label.string()) + ", so it is ignored." +
                                          detail::did_you_mean(argument.label.string(), parameters));
            }
        }
        if (positional > by_position) {
            report_.violation({}, usage() + " was given " + std::to_string(positional) +
                                      " arguments, and those too many are ignored.");
        }
        for (std::size_t i = 0; i < ordered.size(); ++i) ordered[i].label = parameters[i];
        call.parts = std::move(ordered);
    }

    void bind_form(Term& term, const Form& form) {
        const Names parameters = without_gaps(form.parameters);
        const std::string usage = signature(term.value.string(), parameters);
        // `Action(a, b)` can only mean `Action([a, b])`.
        if (form.kind != Kind::reset && form.kind != Kind::action) put_in_order(term, parameters);
        term.kind = form.kind;
        for (std::size_t i = 0; i < form.needed; ++i) {
            if (term.parts[i].kind == Kind::absent) return fail(term, usage + " needs " + quote(parameters[i]) + ".");
        }
        if (form.kind == Kind::each) return bind_each(term);
        if (term.is_tool_call() && (&term != &statement_.term || statement_.is_state())) {
            return fail(term, std::string(form.name) + " needs a statement of its own, whose name has no '$'.");
        }
        bind_parts(term);
        if (form.kind == Kind::run && term.parts[0].kind != Kind::name)
            return fail(term, "@Run takes the name of a Query or a Mutation.");
        const auto is_no_state = [](const Term& part) {
            const Kind start = (part.kind == Kind::chain ? part.parts[0] : part).kind;
            return start != Kind::state && start != Kind::variable;
        };
        if (form.kind == Kind::set && is_no_state(term.parts[0]))
            return fail(term, "@Set takes a state, such as $name, and its new value.");
        if (form.kind == Kind::reset && (term.parts.empty() || std::ranges::any_of(term.parts, is_no_state)))
            return fail(term, "@Reset takes one state or more, such as $name.");
    }

    void bind_each(Term& term) {
        const Term& variable = term.parts[1];
        if (!variable.value.is_string() || (variable.kind != Kind::literal && variable.kind != Kind::name) ||
            !detail::is_identifier(variable.value.string()))
            return fail(term, "The second argument of @Each names its variable, such as \"row\".");
        term.value = variable.value;
        term.parts.erase(term.parts.begin() + 1);
        bind(term.parts[0]);
        variables_.push_back(term.value);
        bind(term.parts[1]);
        variables_.pop_back();
    }

    /// By type and not by place, so that an id stays as it is while other components come and go around it.
    Value id_for(const Term& term, const std::string& type) {
        if (&term == &statement_.term) return statement_.name;
        const std::size_t count = ++counts_[type];
        return statement_.name.text() + "." + type + (count > 1 ? "." + std::to_string(count) : "");
    }

    void bind_component(Term& term, const ComponentDefinition& definition) {
        if (statement_.is_state()) return fail(term, "A state holds data, not components.");
        const Value id = id_for(term, definition.name);
        std::vector<const Property*> properties = detail::positional(definition.properties, surface_.dialect);
        const std::size_t by_position = properties.size();
        for (const Property& property : definition.properties) {
            if (property.type == Type::checks) properties.push_back(&property);
        }
        properties.push_back(&detail::implied_property("accessibility", surface_.dialect));
        Names names;
        for (const Property* property : properties) names.push_back(property->name);
        name_sources(term, definition);
        put_in_order(term, names, by_position);

        std::string missing;
        bool is_usable = true;
        for (std::size_t i = 0; i < properties.size(); ++i) {
            const Property& property = *properties[i];
            Term& argument = term.parts[i];
            const bool is_vital = is_needed(property);
            argument.is_needed = is_vital;
            if (is_vital && is_nothing(argument)) missing += (missing.empty() ? "" : " and ") + quote(property.name);
            bind_argument(argument, property);
            is_usable = is_usable && !(is_vital && is_nothing(argument));
        }
        names.resize(by_position);
        if (!missing.empty())
            return fail(term, signature(definition.name, names) + " needs " + missing + ", and is left out.");
        if (!is_usable) {
            term = {.joint = term.joint, .label = term.label};
            return;
        }
        std::erase_if(term.parts, is_nothing);
        term.kind = Kind::component;
        term.value = handle_to(Element{id});
        term.definition = &definition;
        statement_.component_ids.push(id);
    }

    void bind_argument(Term& argument, const Property& property) {
        bind(argument);
        const detail::JsonPath top;
        const detail::JsonPath where(top, property.name);
        const bool takes_data_only = property.type == Type::string || property.type == Type::number ||
                                     property.type == Type::integer || property.type == Type::boolean;
        if (argument.kind == Kind::component && takes_data_only) {
            fail(argument,
                 where.name() + " must be a " + std::string(detail::type_name(property.type)) + ", not a component.");
        } else if (argument.kind == Kind::literal &&
                   !check_literal(property, argument.value, where, options_, report_)) {
            argument.kind = Kind::absent;
        }
    }

    Statement& statement_;
    const Surface& surface_;
    const ClientOptions& options_;
    detail::Report report_;
    std::vector<Value> variables_;
    std::map<std::string, std::size_t> counts_;
};

}  // namespace

Statement bind(ParsedStatement written, const Surface& surface, const ClientOptions& options, std::size_t line,
               std::size_t position) {
    Statement statement{written.name, std::move(written.term), line,
                        position,     written.is_unfinished,   written.ends_in_name};
    if (written.fault) statement.problems.push_back(statement.problem(Severity::error, *written.fault));
    if (written.is_unfinished) {
        statement.problems.push_back(statement.problem(
            Severity::error, {Code::validation_failed, "The text ends before the statement does. Send all of it."}));
    }
    Binder(statement, surface, options).run();
    return statement;
}

}  // namespace ima2ui::lang
