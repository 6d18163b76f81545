#pragma once

#include <ima2ui/transport.hpp>

#include <set>

namespace ima2ui::transport {

/// A version 4 UUID.
std::string random_id();

/// Without an id it is a notification.
Value rpc_request(const Value& id, std::string_view method, Value params);
bool is_response_to(const Value& message, const Value& request);
/// The refusal that a response holds, if it does.
std::optional<Failure> rpc_refusal(const Value& response);

/// Names each kind of event that a protocol does not have, once.
class UnknownEvents {
public:
    void name(const Value& event, Link& link);

private:
    std::set<std::string> named_;
};

/// The body of an A2UI action in any dialect, or undefined for another message.
const Value& action_in(const Value& message);

}  // namespace ima2ui::transport
