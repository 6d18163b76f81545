#pragma once

#include <map>

#include "protocol/framing/foreign/answer_sink.hpp"

namespace ima2ui::detail {

/// The key of A2UI's extension in `_meta` and among the capabilities.
inline constexpr std::string_view mcp_ui_key = "org.a2ui/ui";
/// The id of the request with which a client asks a server for its revisions. Older servers refuse it.
inline constexpr std::string_view mcp_discovery_id = "discover";

/// The URI of the layout that a tool or its result names, or undefined. It may turn out to be HTML.
const Value& mcp_template_of(const Value& tool_or_result);
/// The URIs of the A2UI resources that a tool's result links to.
std::vector<std::string> mcp_links_in(const Value& result);
/// The messages of a resource as text. Nothing if it is not A2UI, or its blob is not base64.
std::optional<std::string> mcp_ui_text(const Value& resource);

/// Reads the JSON-RPC between an MCP client and its server. A tool's result may hold only data, for a layout that is a
/// resource, so a result waits for the resources that it names.
class McpReader {
public:
    static bool takes(const Value& envelope);
    void read(const Value& envelope, AnswerSink& sink);
    /// The stream has ended. With `is_whole`, the sink is told of the resources that never came.
    void finish(bool is_whole, AnswerSink& sink);

private:
    struct ToolResult {
        std::string tool;
        Value body{};
        std::string template_uri{};
        /// What it links to, and the contents once they have come.
        std::map<std::string, Value> links{};
    };

    void read_contents(const Value& contents, const std::string& uri, AnswerSink& sink);
    /// Whether a tool names it.
    bool is_layout(const std::string& uri) const;
    bool has_rival_layouts() const;
    /// A link to a surface without data, beside data, is that data's layout.
    ToolResult with_linked_layout(ToolResult result) const;
    void read_result(std::string tool, const Value& body, AnswerSink& sink);
    std::string guess_template(const Value& body) const;
    bool is_ready(const ToolResult& result) const;
    void draw(const ToolResult& result, AnswerSink& sink);
    /// False if it is not A2UI.
    bool draw_template(const std::string& uri, AnswerSink& sink);
    static bool draw_resource(const Value& resource, AnswerSink& sink);

    /// By name.
    std::map<std::string, Value> tools_;
    /// The parameters of the requests that have no response yet, by id.
    std::map<std::string, Value> requests_;
    /// The messages of each resource that was read, by URI. Empty for one that is not A2UI.
    std::map<std::string, Value> templates_;
    /// The URI that each surface was drawn from.
    std::map<std::string, std::string> sources_;
    /// Set if the latest response was a resource.
    std::string just_read_;
    std::optional<ToolResult> waiting_;
};

}  // namespace ima2ui::detail
