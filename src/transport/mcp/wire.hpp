#pragma once

#include <ima2ui/transport.hpp>

#include <functional>

namespace ima2ui::transport {

/// The revision without sessions, in which each request says who asks.
inline constexpr std::string_view mcp_stateless_revision = "2026-07-28";

/// How JSON-RPC gets to an MCP server and back: over HTTP, or over a child's standard streams.
class McpWire {
public:
    using Reader = std::function<void(const Value&)>;

    virtual ~McpWire() = default;

    /// Sends one message and, if it is a request, reads up to its response. A tool's call comes with the tool's schema.
    virtual std::optional<Failure> exchange(const Value& message, const Value& input_schema, Link& link,
                                            const Reader& read) = 0;
    /// Makes ready for a first request, with no session.
    virtual void reset() = 0;
    /// How long a server of an older revision may be silent on a request that it does not know.
    virtual std::optional<double> silence_seconds() const { return std::nullopt; }
    /// Whether giving up the wait for a response has told the server so.
    virtual bool cancels_by_closing() const { return false; }
    /// The last request was refused, and not carried out, as the server no longer knows the session.
    virtual bool has_lost_session() const { return false; }

    /// As in Transport.
    virtual std::string address() const = 0;
    virtual std::vector<std::string> secrets() const { return {}; }

    /// Empty until one is agreed on.
    std::string revision;
};

/// The client's side of the protocol, over either.
std::unique_ptr<Transport> mcp_client(std::unique_ptr<McpWire> wire);

}  // namespace ima2ui::transport
