#include "src/transport/json_rpc.hpp"

#include <random>

#include "protocol/base/report.hpp"

namespace ima2ui::transport {

std::string random_id() {
    std::random_device random;
    std::string id = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
    for (char& c : id) {
        if (c == 'x' || c == 'y') c = "0123456789abcdef"[c == 'x' ? random() % 16 : 8 + random() % 4];
    }
    return id;
}

Value rpc_request(const Value& id, std::string_view method, Value params) {
    return Value::object({{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", std::move(params)}});
}

bool is_response_to(const Value& message, const Value& request) {
    // A server that cannot make out a request answers with no id.
    const bool is_unnamed_error = message["error"].is_object() && message["id"].is_null();
    return !message["method"].is_defined() && (message["id"] == request["id"] || is_unnamed_error);
}

std::optional<Failure> rpc_refusal(const Value& response) {
    const Value& error = response["error"];
    if (error.is_nothing()) return std::nullopt;
    return Failure{Failure::Kind::permanent, "The agent answered with error " + error["code"].text() + ": " +
                                                 detail::abridged(error["message"].text(), 300)};
}

void UnknownEvents::name(const Value& event, Link& link) {
    const Value& kind = event[event["type"].is_string() ? "type" : "kind"];
    const std::string name = kind.is_string() ? kind.text() : event.is_object() ? event.keys().json() : event.json();
    if (named_.size() < link.limits().diagnostics && named_.insert(name).second)
        link.warn("The event " + detail::quote(name) + " is not understood, and is skipped.");
}

const Value& action_in(const Value& message) {
    return message[message["action"].is_defined() ? "action" : "userAction"];
}

}  // namespace ima2ui::transport
