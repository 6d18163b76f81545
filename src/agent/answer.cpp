// callAgentFunction, on the agent's side.

#include <algorithm>
#include <atomic>

#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/evaluate/arguments.hpp"
#include "src/agent/setup.hpp"

namespace ima2ui::agent {
namespace {

using detail::quote;

/// A renderer sends null for data that is not there, and a text field writes its number as text.
Value as_declared(const Property& property, const Value& sent) {
    if (!sent.is_defined() || (sent.is_null() && property.type != Type::any)) return property.default_value;
    const Value number =
        detail::kind_of(property.type) == Value::Kind::number ? detail::to_exact_number(sent) : Value();
    Value value = number.is_defined() ? number : sent;
    for (const Property& part : property.parts) {
        if (property.type == Type::object && sent.is_object()) value.set(part.name, as_declared(part, sent[part.name]));
        for (std::size_t i = 0; property.type == Type::array && sent.is_array() && i < sent.size(); ++i) {
            if (!sent[i].is_null()) value.edit(i) = as_declared(part, sent[i]);
        }
    }
    return value;
}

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
    Value envelope = message;
    if (call["@call"].is_defined() && message["version"] == name_of(Dialect::v1_0_candidate))
        envelope.set("version", name_of(Dialect::v1_0));
    if (const Problems problems = validate_outbound(envelope); !problems.empty())
        return refuse({Code::invalid_function_call, problems[0].message});
    const std::string_view name = detail::function_of(call).string();
    const Result<const FunctionDefinition*> found = function_for(*setup_, name, call["catalogId"]);
    if (!found) return refuse(found.error());
    const FunctionDefinition& function = **found;

    const ClientOptions options{.strict = true};
    const Args args(as_declared(function.parameters, call["args"].is_defined() ? call["args"] : Value::object()),
                    request["surfaceId"].string(), options);
    if (const auto fault = detail::argument_fault(function, args.all(), options))
        return refuse({Code::invalid_function_call, *fault});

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
