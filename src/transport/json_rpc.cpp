#include "src/transport/json_rpc.hpp"

#include <random>

#include "protocol/base/report.hpp"
#include "src/transport/curl_request.hpp"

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

std::optional<Failure> rpc_refusal(const Value& response, const Endpoint& endpoint) {
    if (response["error"].is_nothing()) return std::nullopt;
    const std::string cause = without_secrets(response["error"]["message"].text(), endpoint);
    return Failure{Failure::Kind::permanent, "The agent answered with error " + response["error"]["code"].text() +
                                                 ": " + detail::abridged(cause, 300)};
}

bool is_a2ui_media_type(const Value& type) {
    return type == "application/a2ui+json" || type == "application/json+a2ui";
}

}  // namespace ima2ui::transport
