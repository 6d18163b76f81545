// callAgentFunction, on the agent's side.

#include <algorithm>
#include <atomic>

#include "protocol/base/coercion.hpp"
#include "protocol/compile/constraints.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/agent/setup.hpp"

namespace ima2ui::agent {
namespace {

using detail::JsonPath;
using detail::quote;

/// Checks a call's arguments, and fills in their defaults. The renderer has resolved them, so all of them is data, even
/// what looks like a binding.
class ArgumentCheck {
public:
    explicit ArgumentCheck(const ClientOptions& options) : options_(options) {}

    Value checked(const Property& property, Value value, const JsonPath& where) {
        if (property.type == Type::one_of) return alternative(property, value, where);
        const Value::Kind wanted = detail::kind_of(property.type);
        // A text field writes its number as text.
        if (wanted == Value::Kind::number && value.is_string() && detail::parse_number(value.string()))
            value = detail::parse_exact_number(value.string());
        if (wanted != Value::Kind::undefined && wanted != value.kind()) {
            report_.violation(where, where.name() + " must be " + detail::describe(wanted) + ", not " +
                                         detail::describe(value) + ".");
            return value;
        }
        detail::check_constraints(property, value, where, options_, report_);
        if (property.type == Type::object) return members(property, value, where);
        for (std::size_t i = 0; property.type == Type::array && !property.parts.empty() && i < value.size(); ++i)
            value.edit(i) = checked(property.parts[0], value[i], {where, i});
        return value;
    }

    Problems take_problems() { return report_.take(); }

private:
    Value alternative(const Property& property, const Value& value, const JsonPath& where) {
        const auto trial = [&](const Property& part) {
            ArgumentCheck attempt(options_);
            const Value result = attempt.checked(part, value, where);
            return attempt.take_problems().empty() ? result : Value();
        };
        Value converted;
        for (const Property& part : property.parts) {
            Value result = trial(part);
            if (result.kind() == value.kind()) return result;
            if (!converted.is_defined()) converted = std::move(result);
        }
        if (!converted.is_defined()) report_.violation(where, where.name() + " has none of its forms.");
        return converted;
    }

    Value members(const Property& shape, const Value& given, const JsonPath& where) {
        Value result = given;
        for (const auto& [key, value] : given.members()) {
            if (!shape.is_open && std::ranges::count(shape.parts, key.string(), &Property::name) == 0)
                report_.violation(where, where.name() + " has no " + quote(key.string()) + ".");
        }
        for (const Property& part : shape.parts) {
            const Value& value = given[part.name];
            // A binding to data that is not there resolves to null.
            const bool is_missing = !value.is_defined() || (value.is_null() && part.type != Type::any);
            if (is_missing && part.is_required)
                report_.violation(where, where.name() + " needs " + quote(part.name) + ".");
            result.set(part.name, is_missing ? part.default_value : checked(part, value, {where, part.name}));
        }
        const auto is_given = [&](const std::string& name) { return !given[name].is_nothing(); };
        if (!shape.needs_one_of.empty() && std::ranges::none_of(shape.needs_one_of, is_given))
            report_.violation(where,
                              where.name() + " needs " + quote(shape.needs_one_of[0]) + " or one of its alternatives.");
        return result;
    }

    const ClientOptions& options_;
    detail::Report report_{detail::Strictness::strict, options_.limits};
};

Result<const FunctionDefinition*> function_for(const Setup& setup, std::string_view name, const Value& catalog_id) {
    if (name.empty()) return Error{Code::invalid_function_call, "The call names no function."};
    const FunctionDefinition* found = nullptr;
    for (const AgentFunction& function : setup.agent_functions) {
        const bool is_in_catalog = !catalog_id.is_defined() ||
                                   setup.find_catalog(catalog_id.string()) == setup.find_catalog(function.catalog_id);
        if (function.definition.name != name || !is_in_catalog) continue;
        if (found != nullptr)
            return Error{Code::invalid_function_call, "Two catalogs have " + quote(name) + ". Add 'catalogId'."};
        found = &function.definition;
    }
    if (found == nullptr) return Error{Code::unknown_function, "The agent has no function " + quote(name) + "."};
    return found;
}

Value response_to(const Value& call_id, Dialect dialect, const Result<Value>& result) {
    Value body = Value::object({{"functionCallId", call_id}});
    if (result) {
        body.set("value", result->is_defined() ? *result : Value(nullptr));
    } else {
        const Error& failure = result.error();
        const std::string_view code = failure.agent_code.empty() ? name_of(failure.code) : failure.agent_code;
        body.set("error", Value::object({{"code", code}, {"message", failure.message}}));
    }
    return Value::object({{"version", name_of(dialect)}, {"agentFunctionResponse", body}});
}

}  // namespace

bool Processor::answer(const Value& message, std::function<void(const Value&)> send) const {
    const Value& request = message["callAgentFunction"];
    if (!request["functionCallId"].is_string()) return false;
    const Dialect spoken =
        std::max(dialect_named(message["version"].string()).value_or(dialect()), Dialect::v1_0_candidate);
    const auto is_answered = std::make_shared<std::atomic<bool>>(false);
    const Reply respond = [send = std::move(send), is_answered, spoken,
                           id = request["functionCallId"]](const Result<Value>& result) {
        if (!is_answered->exchange(true)) send(response_to(id, spoken, result));
    };
    const auto refuse = [&](Error reason) {
        respond(std::move(reason));
        return true;
    };

    // Some renderers write "v1.0" with `@call`.
    const Value& call = request["callFunction"];
    const bool is_reserved = call["@call"].is_defined();
    Value envelope = message;
    if (is_reserved && message["version"] == name_of(Dialect::v1_0_candidate))
        envelope.set("version", name_of(Dialect::v1_0));
    if (const Problems problems = validate_outbound(envelope); !problems.empty())
        return refuse({Code::invalid_function_call, problems[0].message});
    const std::string_view name = call[is_reserved ? "@call" : "call"].string();
    const Result<const FunctionDefinition*> found = function_for(*setup_, name, call["catalogId"]);
    if (!found) return refuse(found.error());
    const FunctionDefinition& function = **found;

    const ClientOptions options;
    ArgumentCheck argument_check(options);
    const JsonPath top;
    const Args args(argument_check.checked(function.parameters,
                                           call["args"].is_defined() ? call["args"] : Value::object(), {top, name}),
                    request["surfaceId"].string(), options);
    if (const Problems problems = argument_check.take_problems(); !problems.empty())
        return refuse({Code::invalid_function_call, "In the call to " + quote(name) + ": " + problems[0].message});

    const Reply finish = [respond](Result<Value> result) {
        if (result) return respond(std::move(result));
        respond(Error{Code::execution_error, result.error().message, result.error().agent_code});
    };
    if (function.body) {
        finish(function.body(args));
    } else {
        function.deferred_body(args, finish);
    }
    return true;
}

}  // namespace ima2ui::agent
