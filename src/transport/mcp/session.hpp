#pragma once

#include <chrono>
#include <map>
#include <set>

#include "src/transport/mcp/wire.hpp"

namespace ima2ui::transport {

/// Requests to an MCP server, in the revision that it speaks, and what is known of its tools.
class McpSession {
public:
    explicit McpSession(std::unique_ptr<McpWire> wire) : wire_(std::move(wire)) {}

    const McpWire& wire() const { return *wire_; }
    /// A2UI's capabilities in the dialects from v0.9 on.
    static Value renderer_capabilities(const Link& link);

    /// Agrees on a revision, and lists the tools.
    std::optional<Failure> open(Link& link);

    struct Exchange {
        Value request;
        /// Undefined if none came.
        Value response{};
        /// Also for a response that is an error.
        std::optional<Failure> failure{};

        const Value& result() const { return response["result"]; }
    };
    /// If the link stops meanwhile, the server is told to cancel.
    Exchange request(std::string_view method, Value params, Link& link);

    /// Lists them again if they may have changed, or if `wanted` is not among them.
    std::optional<Failure> refresh_tools(Link& link, const std::string& wanted);
    /// By name.
    const std::map<std::string, Value>& tools() const { return tools_; }
    /// The URIs that have been read, and that the server has not said to have changed.
    std::set<std::string>& fresh_resources() { return fresh_resources_; }

private:
    Exchange exchange(Value request, Link& link, Link& waiting);
    Exchange discover(Link& link, std::optional<double> seconds);
    std::optional<Failure> initialize(Link& link);
    std::optional<Failure> list_tools(Link& link);
    void hear(const Value& message, Link& link);

    std::unique_ptr<McpWire> wire_;
    std::uint64_t last_id_ = 0;
    Value server_capabilities_;
    std::map<std::string, Value> tools_;
    /// Nothing for a list that holds until the server says otherwise.
    std::optional<std::chrono::steady_clock::time_point> tools_expire_;
    std::set<std::string> fresh_resources_;
};

}  // namespace ima2ui::transport
