#include "src/transport/mcp/session.hpp"

#include <algorithm>

#include "protocol/base/report.hpp"
#include "protocol/framing/foreign/mcp_reader.hpp"
#include "src/transport/brief_link.hpp"
#include "src/transport/json_rpc.hpp"

namespace ima2ui::transport {
namespace {

constexpr std::string_view mcp_session_revision = "2025-11-25";
constexpr int unsupported_revision_error = -32022;

Value mcp_client_info() { return Value::object({{"name", "ima2ui"}, {"version", IMA2UI_VERSION}}); }

/// A2UI's earlier guide has them under "a2ui", and its extension among the `extensions`.
Value mcp_capabilities(const Link& link) {
    const Value renderer = McpSession::renderer_capabilities(link);
    const Value types = Value::object({{"mimeTypes", Value::array({"application/a2ui+json"})}});
    const Value extensions = Value::object({{"io.modelcontextprotocol/ui", types},
                                            {detail::mcp_ui_key, Value::object({{"rendererCapabilities", renderer}})}});
    return Value::object({{"a2ui", Value::object({{"clientCapabilities", renderer}})}, {"extensions", extensions}});
}

bool lists_revision(const Value& revisions, const std::function<bool(std::string_view)>& is_wanted) {
    for (const Value& revision : revisions.items()) {
        if (is_wanted(revision.string())) return true;
    }
    return false;
}

}  // namespace

Value McpSession::renderer_capabilities(const Link& link) {
    Value all;
    for (const Dialect dialect : {Dialect::v0_9_1, Dialect::v1_0_candidate, Dialect::v1_0}) {
        const Value own = link.capabilities(dialect, false);
        for (const auto& [key, value] : own.members()) all.set(key, value);
    }
    return all;
}

std::optional<Failure> McpSession::open(Link& link) {
    fresh_resources_.clear();
    Exchange discovery = discover(link, wire_->silence_seconds());
    const Value offered = discovery.response["error"]["code"] == unsupported_revision_error
                              ? discovery.response["error"]["data"]["supported"]
                              : discovery.result()["supportedVersions"];
    if (!discovery.failure && lists_revision(offered, [](auto name) { return name == mcp_stateless_revision; }))
        return list_tools(link);
    if (link.is_stopped() || (discovery.failure && discovery.failure->kind == Failure::Kind::temporary))
        return discovery.failure;
    if (offered.size() > 0 && !lists_revision(offered, [](auto name) { return name <= mcp_session_revision; })) {
        return Failure{Failure::Kind::permanent,
                       "The server speaks only the revisions " + detail::abridged(offered.json()) +
                           " of MCP, and this client those up to " + std::string(mcp_stateless_revision) + "."};
    }
    std::optional<Failure> failure = initialize(link);
    // The silence may have been that of a server which is slow to start, and has only the newest revision.
    const bool was_silent =
        wire_->silence_seconds() && discovery.failure && discovery.failure->kind == Failure::Kind::uncertain;
    if (failure && was_silent && !discover(link, wire_->silence_seconds()).failure) failure.reset();
    return failure ? failure : list_tools(link);
}

McpSession::Exchange McpSession::discover(Link& link, std::optional<double> seconds) {
    wire_->reset();
    wire_->revision = mcp_stateless_revision;
    BriefLink brief(seconds.value_or(0), &link);
    Exchange discovery =
        exchange(rpc_request(detail::mcp_discovery_id, "server/discover", {}), link, seconds ? brief : link);
    server_capabilities_ = discovery.result()["capabilities"];
    return discovery;
}

std::optional<Failure> McpSession::initialize(Link& link) {
    wire_->reset();
    wire_->revision.clear();
    const Value params = Value::object({{"protocolVersion", mcp_session_revision},
                                        {"clientInfo", mcp_client_info()},
                                        {"capabilities", mcp_capabilities(link)}});
    const Exchange greeting = exchange(rpc_request(++last_id_, "initialize", params), link, link);
    if (greeting.failure) return greeting.failure;
    wire_->revision = greeting.result()["protocolVersion"].text();
    server_capabilities_ = greeting.result()["capabilities"];
    return wire_->exchange(rpc_request({}, "notifications/initialized", {}), {}, link, [](const Value&) {});
}

McpSession::Exchange McpSession::request(std::string_view method, Value params, Link& link) {
    const Value id = ++last_id_;
    Exchange done = exchange(rpc_request(id, method, std::move(params)), link, link);
    if (link.is_stopped() && !done.response.is_defined() && !wire_->cancels_by_closing()) {
        const Value about = Value::object({{"requestId", id}, {"reason", "The user has stopped it."}});
        BriefLink brief;
        wire_->exchange(rpc_request({}, "notifications/cancelled", about), {}, brief, [](const Value&) {});
    }
    return done;
}

McpSession::Exchange McpSession::exchange(Value request, Link& link, Link& waiting) {
    if (wire_->revision == mcp_stateless_revision) {
        Value& meta = request.edit("params").edit("_meta");
        meta.set("io.modelcontextprotocol/protocolVersion", mcp_stateless_revision);
        meta.set("io.modelcontextprotocol/clientInfo", mcp_client_info());
        meta.set("io.modelcontextprotocol/clientCapabilities", mcp_capabilities(link));
    }
    const auto tool = tools_.find(request["params"]["name"].text());
    const Value schema = tool != tools_.end() ? tool->second["inputSchema"] : Value();
    Exchange done{request};
    done.failure = wire_->exchange(request, schema, waiting, [&](const Value& message) {
        if (is_response_to(message, request)) done.response = message;
        if (message["method"].is_defined()) hear(message, link);
    });
    if (done.response.is_defined()) {
        done.failure = rpc_refusal(done.response);
    } else if (!done.failure) {
        done.failure = {Failure::Kind::uncertain, "The server gave no answer to " + request["method"].text() + "."};
    }
    return done;
}

void McpSession::hear(const Value& message, Link& link) {
    const Value& method = message["method"];
    if (method == "notifications/tools/list_changed") tools_expire_ = std::chrono::steady_clock::now();
    if (method == "notifications/resources/list_changed") fresh_resources_.clear();
    if (method == "notifications/resources/updated") fresh_resources_.erase(message["params"]["uri"].text());
    if (!message["id"].is_defined()) return;
    Value response = Value::object({{"jsonrpc", "2.0"}, {"id", message["id"]}});
    if (method == "ping") {
        response.set("result", Value::object());
    } else {
        response.set("error", Value::object({{"code", -32601}, {"message", "This client has no such method."}}));
        link.warn("The server asks for " + detail::quote(method.text()) + ", which this client cannot give.");
    }
    if (const auto failure = wire_->exchange(response, {}, link, [](const Value&) {})) link.warn(failure->message);
}

std::optional<Failure> McpSession::refresh_tools(Link& link, const std::string& wanted) {
    const bool has_expired = tools_expire_ && *tools_expire_ <= std::chrono::steady_clock::now();
    return has_expired || (!wanted.empty() && !tools_.contains(wanted)) ? list_tools(link) : std::nullopt;
}

std::optional<Failure> McpSession::list_tools(Link& link) {
    if (!server_capabilities_["tools"].is_defined()) return std::nullopt;
    constexpr int most_pages = 100;
    std::map<std::string, Value> tools;
    Value page;
    for (int i = 0; i == 0 || page["nextCursor"].is_string(); ++i) {
        if (i == most_pages) {
            link.warn("The server's tools go on past " + std::to_string(most_pages) +
                      " pages, and the rest is not read.");
            break;
        }
        Exchange listing = request("tools/list", Value::object({{"cursor", page["nextCursor"]}}), link);
        if (listing.failure) return listing.failure;
        page = listing.result();
        for (const Value& tool : page["tools"].items()) tools[tool["name"].text()] = tool;
    }
    tools_ = std::move(tools);
    // A server tells of a change on a stream of its own, or while nobody reads. So a list that can change is asked for
    // again before each use, unless the server has said how long it holds.
    constexpr double day_ms = 24 * 3600e3;
    const auto lifetime = std::chrono::milliseconds(static_cast<long>(std::clamp(page["ttlMs"].number(), 0.0, day_ms)));
    const bool can_change = server_capabilities_["tools"]["listChanged"].boolean();
    tools_expire_ = can_change ? std::optional(std::chrono::steady_clock::now() + lifetime) : std::nullopt;
    return std::nullopt;
}

}  // namespace ima2ui::transport
