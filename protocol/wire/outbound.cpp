// Messages for the agent: writing them in each dialect, and checking those that others wrote.

#include <ima2ui/limits.hpp>
#include <ima2ui/outbound.hpp>

#include "protocol/base/date_time.hpp"
#include "protocol/base/json_writer.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/wire/message.hpp"

namespace ima2ui {
namespace {

using detail::is_v1;
using detail::ObjectReader;
using detail::unless_empty;
using Kind = Value::Kind;

/// The errors that carry exactly a code, a surface, a message and a path.
bool points_into_message(std::string_view code, Dialect dialect) {
    return code == name_of(Code::validation_failed) ||
           (is_v1(dialect) && (code == name_of(Code::unallowed_parent) || code == name_of(Code::unallowed_child)));
}

struct Encoder {
    Dialect dialect;
    const std::string& surface_id;

    Value wrap(std::string_view kind, Value body) const {
        const Value version = dialect == Dialect::v0_8 ? Value() : Value(name_of(dialect));
        return Value::object({{"version", version}, {kind, std::move(body)}});
    }

    Value operator()(const Action& action) const {
        return wrap(dialect == Dialect::v0_8 ? "userAction" : "action",
                    Value::object({{"name", action.name},
                                   {"surfaceId", surface_id},
                                   {"sourceComponentId", action.source_component_id},
                                   {"timestamp", action.timestamp},
                                   {"context", action.context},
                                   {"userMessage", is_v1(dialect) ? unless_empty(action.user_message) : Value()},
                                   {"metadata", is_v1(dialect) ? action.metadata : Value()}}));
    }

    Value operator()(const Diagnostic& problem) const {
        const bool is_misplaced = problem.code == Code::unallowed_parent || problem.code == Code::unallowed_child;
        const bool has_no_code = problem.code == Code::invalid_json || (is_misplaced && !is_v1(dialect));
        const std::string_view code = name_of(has_no_code ? Code::validation_failed : problem.code);
        const bool names_call = is_v1(dialect) && !problem.call_id.empty();
        return wrap(
            "error",
            Value::object({{"code", code},
                           {names_call ? "functionCallId" : "surfaceId", names_call ? problem.call_id : surface_id},
                           {"message", problem.message},
                           {"path", points_into_message(code, dialect) ? problem.path : Value()}}));
    }

    Value operator()(const AgentCall& request) const {
        const Value call = Value::object({{detail::spelling_of(dialect).call_key, request.call.name},
                                          {"args", request.call.args},
                                          {"catalogId", unless_empty(request.call.catalog_id)}});
        return wrap(
            "callAgentFunction",
            Value::object({{"surfaceId", surface_id}, {"functionCallId", request.call_id}, {"callFunction", call}}));
    }

    Value operator()(const FunctionResponse& response) const {
        Value body = Value::object({{"functionCallId", response.call_id}});
        if (response.result) {
            body.set("value", response.result->is_defined() ? *response.result : Value(nullptr));
            return wrap("rendererFunctionResponse", std::move(body));
        }
        const Error& failure = response.result.error();
        const bool needs_path = points_into_message(name_of(failure.code), dialect);
        Value error = Value::object(
            {{"code", name_of(needs_path ? Code::invalid_function_call : failure.code)}, {"message", failure.message}});
        // The candidate's prose and its clients refuse a call at the top level; 1.0 does so inside the response.
        if (dialect == Dialect::v1_0_candidate || response.is_malformed) {
            error.set("functionCallId", response.call_id);
            return wrap("error", std::move(error));
        }
        body.set("error", std::move(error));
        return wrap("rendererFunctionResponse", std::move(body));
    }
};

void check_action(ObjectReader& body, Dialect dialect) {
    for (const char* key : {"name", "surfaceId", "sourceComponentId"}) body.required(key, Kind::string);
    body.required("context", Kind::object);
    const Value& timestamp = body.required("timestamp", Kind::string);
    if (timestamp.is_string() && !detail::has_format(timestamp.string(), "date-time")) {
        body.report().violation(body.at("timestamp"), "'timestamp' must be like 2030-01-31T09:30:00Z.");
    }
    if (!is_v1(dialect)) return;
    body.optional("userMessage", Kind::string);
    detail::check_metadata(body.optional("metadata", Kind::object), body.at("metadata"), body.report());
}

void check_error(ObjectReader& body, Dialect dialect) {
    if (dialect == Dialect::v0_8) return;
    const std::string_view code = body.required("code", Kind::string).string();
    body.required("message", Kind::string);
    if (points_into_message(code, dialect)) {
        body.required("surfaceId", Kind::string);
        body.required("path", Kind::string);
        body.reject_others();
    } else if (!is_v1(dialect)) {
        body.required("surfaceId", Kind::string);
    } else if (body.optional("surfaceId", Kind::string).is_defined() ==
               body.optional("functionCallId", Kind::string).is_defined()) {
        body.report().violation({}, "This error needs either 'surfaceId' or 'functionCallId', and not both.");
    }
}

void check_agent_call(ObjectReader& body, Dialect dialect) {
    body.required("surfaceId", Kind::string);
    body.required("functionCallId", Kind::string);
    const Value& call = body.required("callFunction", Kind::object);
    const detail::JsonPath where = body.at("callFunction");
    ObjectReader fields(call, where, body.report());
    if (call.is_object()) fields.required(detail::spelling_of(dialect).call_key, Kind::string);
    fields.optional("args", Kind::object);
    fields.optional("catalogId", Kind::string);
    fields.reject_others();
    body.reject_others();
}

}  // namespace

Value Outbound::envelope() const { return std::visit(Encoder{dialect, surface_id}, body); }

std::vector<Diagnostic> validate_outbound(const Value& envelope) {
    detail::Report report(detail::Strictness::strict, Limits{});
    const detail::JsonPath top;
    const bool has_version = envelope["version"].is_defined();
    const auto dialect = has_version ? dialect_named(envelope["version"].string()) : Dialect::v0_8;
    if (!dialect || !envelope.is_object() || envelope.size() != (has_version ? 2U : 1U)) {
        report.violation(top, "A message to the agent is an object with a known 'version' and one other key.");
        return report.take();
    }
    for (const auto& [key, contents] : envelope.members()) {
        if (key == "version") continue;
        ObjectReader body(contents, top, report);
        if (!contents.is_object()) {
            report.violation(top, detail::quote(key.string()) + " must be an object.");
        } else if (key == (dialect == Dialect::v0_8 ? "userAction" : "action")) {
            check_action(body, *dialect);
        } else if (key == "error") {
            check_error(body, *dialect);
        } else if (key == "callAgentFunction" && is_v1(*dialect)) {
            check_agent_call(body, *dialect);
        } else if (key == "rendererFunctionResponse" && is_v1(*dialect)) {
            detail::read_function_response(body);
            body.reject_others();
        } else {
            report.violation(top, detail::quote(key.string()) + " is not a message to the agent in " +
                                      std::string(name_of(*dialect)) + ".");
        }
    }
    return report.take();
}

}  // namespace ima2ui
