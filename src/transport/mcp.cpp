// MCP, as A2UI's guide binds it: resources and tool results of its media type come in, and the tools `a2ui_action`
// and `a2ui_error` take what goes back.

#include <set>

#include "protocol/base/characters.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/base/report.hpp"
#include "src/transport/child_process.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/json_rpc.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;
using Reader = std::function<void(const Value&)>;

class Mcp : public Transport {
public:
    bool takes_turns() const override { return true; }

    std::optional<Failure> listen(Link& link) override {
        std::optional<Failure> failure = initialize(link);
        // All requests so far are safe to repeat.
        if (failure && failure->kind == Kind::uncertain) failure->kind = Kind::temporary;
        if (failure && failure->kind == Kind::finished) failure->kind = Kind::permanent;
        return failure;
    }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        std::optional<Failure> failure = deliver(outgoing, link);
        if (!failure || !std::exchange(is_forgotten, false)) return failure;
        if (auto again = initialize(link)) return again;
        return deliver(outgoing, link);
    }

protected:
    /// Sends one JSON-RPC message and, if it is a request, reads up to its response.
    virtual std::optional<Failure> exchange(const Value& message, Link& link, const Reader& read) = 0;

    Endpoint endpoint;
    std::string session;
    std::string version;
    /// The server no longer knows the session, and did nothing.
    bool is_forgotten = false;

private:
    std::optional<Failure> call(std::string_view method, Value params, Link& link, Value& result) {
        const Value id = ++last_id_;
        Value response;
        const auto failure = exchange(rpc_request(id, method, std::move(params)), link, [&](const Value& message) {
            if (!message["method"].is_defined() && message["id"] == id) response = message;
            if (message["method"].is_defined() && message["id"].is_defined()) answer(message, link);
        });
        result = response["result"];
        if (response.is_defined()) return rpc_refusal(response, endpoint);
        return failure ? failure
                       : Failure{Kind::uncertain, "The server gave no answer to " + std::string(method) + "."};
    }

    void answer(const Value& request, Link& link) {
        Value response = Value::object({{"jsonrpc", "2.0"}, {"id", request["id"]}});
        if (request["method"] == "ping") {
            response.set("result", Value::object());
        } else {
            response.set("error", Value::object({{"code", -32601}, {"message", "This client has no such method."}}));
        }
        if (const auto failure = exchange(response, link, [](const Value&) {})) link.warn(failure->message);
    }

    static Value capabilities(const Link& link) {
        Value all;
        for (const Dialect dialect : {Dialect::v0_9_1, Dialect::v1_0_candidate, Dialect::v1_0}) {
            const Value own = link.capabilities(dialect, false);
            for (const auto& [key, value] : own.members()) all.set(key, value);
        }
        return Value::object({{"clientCapabilities", all}});
    }

    std::optional<Failure> initialize(Link& link) {
        session.clear();
        version.clear();
        Value result;
        const Value params =
            Value::object({{"protocolVersion", "2025-11-25"},
                           {"clientInfo", Value::object({{"name", "ima2ui"}, {"version", IMA2UI_VERSION}})},
                           {"capabilities", Value::object({{"a2ui", capabilities(link)}})}});
        if (auto failure = call("initialize", params, link, result)) return failure;
        version = result["protocolVersion"].text();
        if (version.find_first_of("\r\n") != std::string::npos) version.clear();
        if (auto failure = exchange(rpc_request({}, "notifications/initialized", {}), link, [](const Value&) {}))
            return failure;
        constexpr int most_pages = 100;
        Value page;
        for (int i = 0; i < most_pages && result["capabilities"]["tools"].is_defined() &&
                        (i == 0 || page["nextCursor"].is_string());
             ++i) {
            if (auto failure = call("tools/list", Value::object({{"cursor", page["nextCursor"]}}), link, page))
                return failure;
            for (const Value& tool : page["tools"].items()) tools_.insert(tool["name"].text());
        }
        return std::nullopt;
    }

    std::optional<Failure> deliver(const Outgoing& outgoing, Link& link) {
        if (outgoing.messages.size() == 0) return ask(detail::trimmed(outgoing.text), outgoing, link);
        for (const Value& message : outgoing.messages.items()) {
            const Value& action = message[message["action"].is_defined() ? "action" : "userAction"];
            std::optional<Failure> failure;
            if (outgoing.is_complaint) {
                if (tools_.contains("a2ui_error")) failure = use_tool("a2ui_error", message["error"], outgoing, link);
            } else if (!action.is_defined()) {
                failure = {Kind::permanent, "MCP has no way to carry it."};
            } else if (!tools_.contains("a2ui_action") && tools_.contains(action["name"].text())) {
                failure = use_tool(action["name"].text(), action["context"], outgoing, link);
            } else {
                failure = use_tool("a2ui_action", action, outgoing, link);
            }
            if (failure) return failure;
        }
        return std::nullopt;
    }

    std::optional<Failure> ask(std::string_view words, const Outgoing& outgoing, Link& link) {
        const std::string_view name = words.substr(0, words.find_first_of(" \t{"));
        if (name.find(':') != std::string_view::npos) {
            Value result;
            auto failure = call("resources/read", Value::object({{"uri", words}}), link, result);
            for (const Value& resource : result["contents"].items()) read_resource(resource, link);
            return failure;
        }
        const Result<Value> arguments = name.size() < words.size() ? detail::parse_exact_json(words.substr(name.size()))
                                                                   : Result<Value>(Value::object());
        if (!arguments && arguments.error().code == Code::data_error)
            return Failure{Kind::permanent, arguments.error().message};
        if (!arguments || !arguments->is_object())
            return Failure{Kind::permanent, "Write a tool's name, and then its arguments as a JSON object."};
        return use_tool(std::string(name), *arguments, outgoing, link);
    }

    std::optional<Failure> use_tool(const std::string& name, const Value& arguments, const Outgoing& outgoing,
                                    Link& link) {
        if (!tools_.contains(name)) {
            std::string known;
            for (const std::string& tool : tools_) known += (known.empty() ? "" : ", ") + tool;
            return Failure{Kind::permanent, "The server has no tool " + detail::quote(name) +
                                                ". It has: " + detail::abridged(known, 400) + "."};
        }
        Value about = capabilities(link);
        about.set("clientDataModel", outgoing.metadata["a2uiClientDataModel"]);
        about.set("rendererDataModel", outgoing.metadata["a2uiRendererDataModel"]);
        Value result;
        const Value params =
            Value::object({{"name", name}, {"arguments", arguments}, {"_meta", Value::object({{"a2ui", about}})}});
        if (auto failure = call("tools/call", params, link, result)) return failure;
        if (result["isError"].boolean()) {
            link.warn("The tool " + detail::quote(name) + " failed: " +
                      detail::abridged(without_secrets(result["content"][0]["text"].text(), endpoint), 300));
            return std::nullopt;
        }
        for (const Value& block : result["content"].items()) {
            const Value& audience = block["annotations"]["audience"];
            if (audience.size() == 1 && audience[0] == "assistant") continue;
            if (block["type"] != "text") read_resource(block["resource"], link);
            link.receive(block["text"].string());
            link.end_text();
        }
        return std::nullopt;
    }

    /// A result stands on its own, and may well create a surface that an earlier one did.
    static void read_resource(const Value& resource, Link& link) {
        if (!is_a2ui_media_type(resource["mimeType"]) || !resource["text"].is_string())
            return link.warn("Content that is neither text nor A2UI is skipped.");
        link.start_over();
        link.receive(resource["text"].string());
        link.end_text();
    }

    std::uint64_t last_id_ = 0;
    std::set<std::string> tools_;
};

/// "Streamable HTTP".
class McpOverHttp final : public Mcp {
public:
    explicit McpOverHttp(Endpoint server) { endpoint = std::move(server); }

private:
    std::optional<Failure> exchange(const Value& message, Link& link, const Reader& read) override {
        std::vector<std::string> headers{"Accept: application/json, text/event-stream"};
        if (!session.empty()) headers.push_back("Mcp-Session-Id: " + session);
        if (!version.empty()) headers.push_back("MCP-Protocol-Version: " + version);
        CurlRequest request(endpoint, headers, message);
        request.on_head = [&] {
            if (session.empty()) session = request.header("Mcp-Session-Id");
        };
        auto failure = message["id"].is_defined() && message["method"].is_defined() ? request.perform_json(link, read)
                                                                                    : request.perform(link);
        is_forgotten = request.status() == 404 && !session.empty();
        return failure;
    }
};

class McpOverProcess final : public Mcp {
public:
    explicit McpOverProcess(Command command) : child_(std::move(command)) {}

private:
    std::optional<Failure> exchange(const Value& message, Link& link, const Reader& read) override {
        if (!std::exchange(has_started_, true)) {
            if (auto failure = child_.start()) return failure;
        }
        if (auto failure = child_.write(message.json() + "\n", link)) return failure;
        if (!message["id"].is_defined() || !message["method"].is_defined()) return std::nullopt;
        return child_.read(link, [&](std::string_view bytes) {
            bool is_answered = false;
            for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
                const std::string line = std::exchange(line_, {}).append(bytes.substr(0, end));
                bytes.remove_prefix(end + 1);
                const std::optional<Value> value = read_json(link, line);
                if (value) read(*value);
                is_answered =
                    is_answered || (value && (*value)["id"] == message["id"] && !(*value)["method"].is_defined());
            }
            // A line that is cut off at the limit does not parse, and is reported then.
            if (line_.size() <= link.limits().message_bytes) line_ += bytes;
            return !is_answered;
        });
    }

    ChildProcess child_;
    std::string line_;
    bool has_started_ = false;
};

}  // namespace

std::unique_ptr<Transport> mcp(Endpoint endpoint) { return std::make_unique<McpOverHttp>(std::move(endpoint)); }

std::unique_ptr<Transport> mcp_process(Command command) { return std::make_unique<McpOverProcess>(std::move(command)); }

}  // namespace ima2ui::transport
