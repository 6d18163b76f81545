#pragma once

#include <ima2ui/transport.hpp>

namespace ima2ui::transport {

/// A version 4 UUID.
std::string random_id();

/// Without an id it is a notification.
Value rpc_request(const Value& id, std::string_view method, Value params);
/// The refusal that a response holds, if it does.
std::optional<Failure> rpc_refusal(const Value& response, const Endpoint& endpoint);

/// Accepts both the current and the earlier name of A2UI's media type.
bool is_a2ui_media_type(const Value& type);

}  // namespace ima2ui::transport
