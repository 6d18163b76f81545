// MCP, as A2UI binds it: the user's words, actions and a surface's calls become calls of tools. What their results draw
// is McpReader's business.

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/base/report.hpp"
#include "protocol/framing/foreign/mcp_reader.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/json_rpc.hpp"
#include "src/transport/mcp/session.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;

/// A server may keep a tool for the model alone.
bool is_open_to_surfaces(const Value& tool) {
    const Value& visibility = tool["_meta"]["ui"]["visibility"];
    bool is_open = !visibility.is_array();
    for (const Value& caller : visibility.items()) is_open = is_open || caller == "app";
    return is_open;
}

bool holds_function_response(const Value& result) {
    constexpr std::string_view key = "agentFunctionResponse";
    bool is_held = result["_meta"].json().find(key) != detail::npos;
    for (const Value& block : result["content"].items())
        is_held = is_held || detail::mcp_ui_text(block["resource"]).value_or("").find(key) != detail::npos;
    return is_held;
}

class Mcp final : public Transport {
public:
    explicit Mcp(std::unique_ptr<McpWire> wire) : session_(std::move(wire)) {}

    bool takes_turns() const override { return true; }
    std::string address() const override { return session_.wire().address(); }
    std::vector<std::string> secrets() const override { return session_.wire().secrets(); }

    std::optional<Failure> listen(Link& link) override {
        std::optional<Failure> failure = session_.open(link);
        // All requests so far are safe to repeat.
        if (failure && failure->kind == Kind::uncertain) failure->kind = Kind::temporary;
        if (failure && failure->kind == Kind::finished) failure->kind = Kind::permanent;
        return failure;
    }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        std::optional<Failure> failure = deliver(outgoing, link);
        if (!failure || !session_.wire().has_lost_session()) return failure;
        if (auto again = session_.open(link)) return again;
        return deliver(outgoing, link);
    }

private:
    struct ToolCall {
        std::string name;
        Value arguments;
        /// For `_meta`. With a `surfaceId`, it is a surface that calls.
        Value about{};
    };

    bool has_tool(const std::string& name) const { return session_.tools().contains(name); }

    std::optional<Failure> deliver(const Outgoing& outgoing, Link& link) {
        if (outgoing.messages.size() == 0) return ask(detail::trimmed(outgoing.text), outgoing, link);
        for (const Value& message : outgoing.messages.items()) {
            std::optional<Failure> failure;
            if (outgoing.is_complaint) {
                if (has_tool("a2ui_error")) failure = use_tool({"a2ui_error", message["error"]}, outgoing, link);
            } else if (action_in(message).is_defined()) {
                failure = act(action_in(message), outgoing, link);
            } else if (message["callAgentFunction"].is_object()) {
                failure = call_function(message, outgoing, link);
            } else {
                failure = {Kind::permanent, "MCP has no way to carry it."};
            }
            if (failure) return failure;
        }
        return std::nullopt;
    }

    std::optional<Failure> ask(std::string_view words, const Outgoing& outgoing, Link& link) {
        const std::string name(words.substr(0, words.find_first_of(" \t{")));
        if (name.find(':') != std::string::npos) return read_resource(std::string(words), link);
        const Result<Value> arguments = name.size() < words.size() ? detail::parse_exact_json(words.substr(name.size()))
                                                                   : Result<Value>(Value::object());
        if (!arguments && arguments.error().code == Code::data_error)
            return Failure{Kind::permanent, arguments.error().message};
        if (auto failure = session_.refresh_tools(link, name)) return failure;
        if (!arguments || !arguments->is_object())
            return Failure{Kind::permanent,
                           "Write a tool's name, and then its arguments as a JSON object." + tool_list()};
        return use_tool({name, *arguments}, outgoing, link);
    }

    std::optional<Failure> act(const Value& action, const Outgoing& outgoing, Link& link) {
        const std::string name = action["name"].text();
        if (auto failure = session_.refresh_tools(link, has_tool("a2ui_action") ? "" : name)) return failure;
        const Value about = Value::object({{"surfaceId", action["surfaceId"]}});
        if (has_tool("a2ui_action")) return use_tool({"a2ui_action", action, about}, outgoing, link);
        return use_tool({name, action["context"], about}, outgoing, link);
    }

    /// A function is the tool of its name, or the one that `callMcpTool` names.
    std::optional<Failure> call_function(const Value& message, const Outgoing& outgoing, Link& link) {
        const Value& body = message["callAgentFunction"];
        const Value& function = body["callFunction"];
        const Value about =
            Value::object({{"functionCallId", body["functionCallId"]},
                           {"surfaceId", body["surfaceId"]},
                           {"catalogId", function[function["@catalogId"].is_string() ? "@catalogId" : "catalogId"]}});
        ToolCall call{function[function["@call"].is_string() ? "@call" : "call"].text(), function["args"],
                      Value::object({{"surfaceId", body["surfaceId"]}, {"functionCall", about}})};
        const bool wants_whole_result = call.name == "callMcpTool";
        if (wants_whole_result) call = {call.arguments["name"].text(), call.arguments["arguments"], call.about};
        if (auto failure = session_.refresh_tools(link, call.name)) return failure;

        const McpSession::Exchange done = call_tool(call, outgoing, link);
        if (done.failure && (done.failure->kind != Kind::permanent || session_.wire().has_lost_session()))
            return done.failure;
        const Value& result = done.result();
        const Value& words = result["content"][0]["text"];
        Value response = Value::object({{"functionCallId", body["functionCallId"]}});
        if (done.failure || result["isError"].boolean()) {
            const Code code = has_tool(call.name) ? Code::execution_error : Code::unknown_function;
            const std::string cause = done.failure ? done.failure->message : words.text();
            response.set("error",
                         Value::object({{"code", name_of(code)}, {"message", without_secrets(cause, secrets())}}));
        } else {
            if (holds_ui(call.name, result)) hand_on(done, link);
            if (holds_function_response(result)) return std::nullopt;
            const Value& data = result["structuredContent"];
            response.set("value", wants_whole_result ? result : data.is_defined() ? data : words);
        }
        link.receive_messages(Value::object({{"version", message["version"]}, {"agentFunctionResponse", response}}));
        return std::nullopt;
    }

    bool holds_ui(const std::string& tool, const Value& result) const {
        bool is_held = detail::mcp_template_of(session_.tools().at(tool)).is_string() ||
                       result["_meta"][detail::mcp_ui_key].is_object() || !detail::mcp_links_in(result).empty();
        for (const Value& block : result["content"].items())
            is_held = is_held || detail::mcp_ui_text(block["resource"]);
        return is_held;
    }

    std::string tool_list() const {
        std::string names;
        for (const auto& [name, tool] : session_.tools()) names += (names.empty() ? "" : ", ") + name;
        return names.empty() ? " It has no tools." : " It has: " + detail::abridged(names, 400) + ".";
    }

    std::optional<Failure> use_tool(const ToolCall& call, const Outgoing& outgoing, Link& link) {
        const McpSession::Exchange done = call_tool(call, outgoing, link);
        if (!done.failure) hand_on(done, link);
        return done.failure;
    }

    McpSession::Exchange call_tool(const ToolCall& call, const Outgoing& outgoing, Link& link) {
        const auto refusal = [](std::string why) {
            return McpSession::Exchange{{}, {}, Failure{Kind::permanent, std::move(why)}};
        };
        if (!has_tool(call.name))
            return refusal("The server has no tool " + detail::quote(call.name) + "." + tool_list());
        const Value tool = session_.tools().at(call.name);
        if (call.about["surfaceId"].is_defined() && !is_open_to_surfaces(tool))
            return refusal("The server does not let a surface call " + detail::quote(call.name) + ".");
        // The reader learns of the tool from this turn, and the layout shows while the tool works.
        link.receive_event(
            Value::object({{"jsonrpc", "2.0"}, {"result", Value::object({{"tools", Value::array({tool})}})}}).json());
        read_template(tool, link);

        const Value capabilities = McpSession::renderer_capabilities(link);
        const Value& old_model = outgoing.metadata["a2uiClientDataModel"];
        const Value& model = outgoing.metadata["a2uiRendererDataModel"];
        Value about = call.about;
        about.set("rendererCapabilities", capabilities);
        about.set("dataModel", model.is_defined() ? model : old_model);
        // A2UI's earlier guide has these under other names.
        const Value as_earlier = Value::object(
            {{"clientCapabilities", capabilities}, {"clientDataModel", old_model}, {"rendererDataModel", model}});
        const Value params =
            Value::object({{"name", call.name},
                           {"arguments", call.arguments.is_object() ? call.arguments : Value::object()},
                           {"_meta", Value::object({{"a2ui", as_earlier}, {detail::mcp_ui_key, about}})}});
        return session_.request("tools/call", params, link);
    }

    /// With the resources that it names.
    void hand_on(const McpSession::Exchange& done, Link& link) {
        show(done, link);
        if (done.result()["isError"].boolean()) return;
        read_template(done.result(), link);
        const std::vector<std::string> links = detail::mcp_links_in(done.result());
        for (const std::string& uri : std::set(links.begin(), links.end())) {
            if (const auto failure = read_resource(uri, link)) link.report_loss(failure->message);
        }
    }

    void read_template(const Value& tool_or_result, Link& link) {
        const std::string uri = detail::mcp_template_of(tool_or_result).text();
        if (uri.empty() || session_.fresh_resources().contains(uri)) return;
        if (const auto failure = read_resource(uri, link); failure && !session_.wire().has_lost_session())
            link.report_loss("Cannot read the layout " + detail::quote(uri) + ". " + failure->message);
    }

    std::optional<Failure> read_resource(const std::string& uri, Link& link) {
        const McpSession::Exchange done = session_.request("resources/read", Value::object({{"uri", uri}}), link);
        if (done.failure) return done.failure;
        session_.fresh_resources().insert(uri);
        show(done, link);
        return std::nullopt;
    }

    /// The reader needs to know which tool or resource a response is from, and nothing else of the request.
    static void show(const McpSession::Exchange& done, Link& link) {
        const Value& params = done.request["params"];
        const Value subject = Value::object({{"name", params["name"]}, {"uri", params["uri"]}});
        link.receive_event(rpc_request(done.request["id"], done.request["method"].string(), subject).json());
        link.receive_event(done.response.json());
    }

    McpSession session_;
};

}  // namespace

std::unique_ptr<Transport> mcp_client(std::unique_ptr<McpWire> wire) { return std::make_unique<Mcp>(std::move(wire)); }

}  // namespace ima2ui::transport
