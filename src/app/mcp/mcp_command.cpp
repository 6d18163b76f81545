// An MCP server on the standard streams: one JSON-RPC message on each line.

#include <ima2ui/json.hpp>

#include <algorithm>
#include <array>

#include "protocol/base/characters.hpp"
#include "src/app/commands.hpp"
#include "src/app/mcp/tools.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"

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

int mcp_command(const Settings& settings) {
    // So that a wrong --catalog ends it at once.
    load_catalogs(settings);
    std::string line;
    bool is_too_long = false;
    const auto end_line = [&] {
        const Result<Value> request = parse_json(line);
        const Value answer = std::exchange(is_too_long, false)
                                 ? rpc_failure({}, RpcError::invalid_request, "A request may have 64 MB.")
                             : detail::trimmed(line).empty() ? Value()
                             : request ? answer_to(*request, settings)
                                       : rpc_failure({}, RpcError::parse, request.error().message);
        if (answer.is_defined()) print(stdout, answer.json() + "\n");
        line.clear();
    };
    read_chunks("-", [&](std::string_view chunk) {
        while (!chunk.empty()) {
            const std::string_view piece = chunk.substr(0, chunk.find('\n'));
            is_too_long = is_too_long || line.size() + piece.size() > longest_request;
            is_too_long ? line.clear() : void(line += piece);
            if (piece.size() < chunk.size()) end_line();
            chunk.remove_prefix(std::min(chunk.size(), piece.size() + 1));
        }
    });
    end_line();
    return 0;
}

}  // namespace ima2ui::app
