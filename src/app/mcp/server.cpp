#include "src/app/mcp/server.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>
#include <array>

#include "protocol/base/characters.hpp"
#include "src/app/mcp/tools.hpp"

namespace ima2ui::app {
namespace {

constexpr std::size_t longest_request = std::size_t{64} << 20U;
/// The latest is first.
constexpr std::array<std::string_view, 4> revisions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

enum class RpcError : std::int16_t {
    parse = -32700,
    invalid_request = -32600,
    no_method = -32601,
    invalid_params = -32602
};

Value rpc_failure(const Value& id, RpcError code, const std::string& message) {
    return Value::object({{"jsonrpc", "2.0"},
                          {"id", id.is_defined() ? id : Value(nullptr)},
                          {"error", Value::object({{"code", static_cast<int>(code)}, {"message", message}})}});
}

/// Undefined for a notification or a response.
Value answer_to(const Value& request, const Settings& settings) {
    const Value& id = request["id"];
    const Value& method = request["method"];
    const Value& params = request["params"];
    if (!request.is_object()) return rpc_failure(id, RpcError::invalid_request, "A request is an object.");
    if (!id.is_defined() || !method.is_defined()) return {};
    const auto success = [&](const Value& result) {
        return Value::object({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}});
    };
    if (method == "ping") return success(Value::object());
    if (method == "tools/list") return success(Value::object({{"tools", mcp_tools()}}));
    if (method == "initialize") {
        const auto* known = std::ranges::find(revisions, params["protocolVersion"].string());
        return success(
            Value::object({{"protocolVersion", known != revisions.end() ? *known : revisions.front()},
                           {"capabilities", Value::object({{"tools", Value::object()}})},
                           {"serverInfo", Value::object({{"name", "ima2ui"}, {"version", IMA2UI_VERSION}})}}));
    }
    if (method != "tools/call")
        return rpc_failure(id, RpcError::no_method, "There is no method " + method.json() + ".");
    const Value result = call_mcp_tool(settings, params["name"].string(), params["arguments"]);
    return result.is_defined()
               ? success(result)
               : rpc_failure(id, RpcError::invalid_params, "There is no tool " + params["name"].json() + ".");
}

}  // namespace

void McpServer::feed(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::string_view piece = bytes.substr(0, bytes.find('\n'));
        is_too_long_ = is_too_long_ || line_.size() + piece.size() > longest_request;
        is_too_long_ ? line_.clear() : void(line_ += piece);
        if (piece.size() < bytes.size()) end_line();
        bytes.remove_prefix(std::min(bytes.size(), piece.size() + 1));
    }
}

void McpServer::end_line() {
    const std::string line = std::exchange(line_, {});
    if (std::exchange(is_too_long_, false))
        return send_(rpc_failure({}, RpcError::invalid_request, "A request may have 64 MB."));
    if (detail::trimmed(line).empty()) return;
    const Result<Value> request = parse_json(line);
    const Value answer =
        request ? answer_to(*request, settings_) : rpc_failure({}, RpcError::parse, request.error().message);
    if (answer.is_defined()) send_(answer);
}

}  // namespace ima2ui::app
