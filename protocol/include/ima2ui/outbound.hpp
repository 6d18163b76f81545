#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/dialect.hpp>
#include <ima2ui/value.hpp>

#include <vector>

namespace ima2ui {

/// What the user did, with its context resolved at that moment.
struct Action {
    std::string name{};
    std::string source_component_id{};
    Value context = Value::object();
    /// Sent from the candidate on, where they are set.
    std::string user_message{};
    Value metadata{};
    /// ISO 8601. The client fills in an empty one.
    std::string timestamp{};
};

struct FunctionCall {
    std::string name{};
    Value args = Value::object();
    std::string catalog_id{};
};

/// `callAgentFunction`.
struct AgentCall {
    std::string call_id;
    FunctionCall call;
};

/// The answer to a call, in either direction.
struct FunctionResponse {
    std::string call_id;
    Result<Value> result;
    /// The request did not fit the schema of its message. That refusal travels as an `error`.
    bool is_malformed = false;
    /// Tells apart the connections whose agents have called, since two may choose one id. 0 for a posted call.
    std::uint64_t caller = 0;
};

/// A message for the agent. A Diagnostic travels as an `error`.
struct Outbound {
    Dialect dialect = Dialect::v0_9;
    std::string surface_id{};
    std::variant<Action, Diagnostic, AgentCall, FunctionResponse> body{};
    /// For the transport to send beside it: see `Client::metadata`.
    Value metadata{};

    /// Null for other messages.
    const Action* action() const { return std::get_if<Action>(&body); }
    /// The message as it goes on the wire, in its dialect.
    Value envelope() const;
    std::string json() const { return envelope().json(); }
};

/// What the specification says against one envelope to an agent, taken alone.
std::vector<Diagnostic> validate_outbound(const Value& envelope);

}  // namespace ima2ui
