#include "protocol/framing/foreign/mcp_reader.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>
#include <set>

#include "protocol/base/base64.hpp"
#include "protocol/base/report.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {
namespace {

bool is_ui_link(const Value& block) {
    return block["type"] == "resource_link" &&
           (is_a2ui_media_type(block["mimeType"]) || block["uri"].string().starts_with("a2ui://"));
}

bool is_for_model_alone(const Value& block) {
    const Value& audience = block["annotations"]["audience"];
    return audience.size() == 1 && audience[0] == "assistant";
}

/// The first `createSurface` among them.
const Value& creation_among(const Value& messages) {
    for (const Value& message : messages.items()) {
        if (message["createSurface"].is_object()) return message;
    }
    return messages[messages.size()];
}

}  // namespace

const Value& mcp_template_of(const Value& tool_or_result) {
    const Value& meta = tool_or_result["_meta"];
    return meta[meta[mcp_ui_key]["resourceUri"].is_string() ? mcp_ui_key : "ui"]["resourceUri"];
}

std::vector<std::string> mcp_links_in(const Value& result) {
    std::vector<std::string> links;
    for (const Value& block : result["content"].items()) {
        if (is_ui_link(block) && !is_for_model_alone(block)) links.push_back(block["uri"].text());
    }
    return links;
}

std::optional<std::string> mcp_ui_text(const Value& resource) {
    // A server that was not told a resource's type calls it text or JSON.
    const std::string_view type = resource["mimeType"].string();
    const bool is_untyped = type.empty() || type.starts_with("text/plain") || type.starts_with("application/json");
    const bool seems_ui = resource["uri"].string().starts_with("a2ui://") || mentions_ui(resource["text"].string());
    if (!is_a2ui_media_type(resource["mimeType"]) && !(is_untyped && seems_ui)) return std::nullopt;
    return resource["blob"].is_string() ? base64_decoded(resource["blob"].string()) : resource["text"].text();
}

bool McpReader::takes(const Value& envelope) {
    if (!envelope["jsonrpc"].is_defined()) return false;
    const Value& result = envelope["result"];
    return envelope["id"] == mcp_discovery_id || envelope["method"] == "tools/call" ||
           envelope["method"] == "resources/read" || result["content"].is_array() || result["contents"].is_array() ||
           result["tools"].is_array() || result["structuredContent"].is_defined() ||
           result["protocolVersion"].is_string() || result["resultType"].is_string();
}

void McpReader::read(const Value& envelope, AnswerSink& sink) {
    const std::string id = envelope["id"].json();
    if (envelope["method"].is_defined()) {
        if (requests_.size() == sink.setup().limits.pending_calls) requests_.clear();
        requests_[id] = envelope["params"];
        return;
    }
    const auto found = requests_.extract(id);
    const Value request = found ? found.mapped() : Value();
    const Value& result = envelope["result"];
    for (const Value& tool : result["tools"].items()) tools_[tool["name"].text()] = tool;
    if (result["resultType"] == "input_required") {
        sink.fail("The server asks for more input before it answers, which this client cannot give",
                  result["inputRequests"].size() > 0
                      ? (*result["inputRequests"].members().begin()).value["params"]["message"].text()
                      : "");
    } else if (result["contents"].is_array()) {
        read_contents(result["contents"], (request["uri"].is_string() ? request : result["contents"][0])["uri"].text(),
                      sink);
    } else if (result["content"].is_array() || result["structuredContent"].is_defined()) {
        read_result(request["name"].text(), result, sink);
    }
}

void McpReader::finish(bool is_whole, AnswerSink& sink) {
    if (const std::optional<ToolResult> result = std::exchange(waiting_, std::nullopt); result && is_whole)
        draw(with_linked_layout(*result), sink);
}

void McpReader::read_contents(const Value& contents, const std::string& uri, AnswerSink& sink) {
    Value messages = Value::array();
    for (const Value& resource : contents.items()) {
        const std::optional<std::string> text = mcp_ui_text(resource);
        if (!text) continue;
        // One that is not plain JSON, such as JSON Lines, is kept as text.
        const Result<Value> parsed = sink.parse(*text);
        const Value found = parsed ? (parsed->is_array() ? *parsed : ToolPayload::of(*parsed, sink).messages) : Value();
        if (found.size() == 0) messages.push(*text);
        for (const Value& message : found.items()) messages.push(message);
    }
    const bool is_unchanged = std::exchange(templates_[uri], messages) == messages;
    if (waiting_ && (waiting_->links.contains(uri) || waiting_->template_uri == uri)) {
        if (waiting_->links.contains(uri)) waiting_->links[uri] = contents;
        if (is_ready(*waiting_)) finish(true, sink);
        return;
    }
    finish(true, sink);
    just_read_ = uri;
    // A client reads a tool's layout again when its session has changed, and the surface's data must outlive that.
    if (!is_unchanged || !is_layout(uri))
        std::erase_if(sources_, [&](const auto& source) { return source.second == uri; });
    if (draw_template(uri, sink)) return;
    // A tool may name a page of HTML for other clients, and still give us messages.
    if (!is_layout(uri))
        sink.tell_host(Severity::warning, "The resource " + quote(uri) + " is not A2UI, and is skipped.");
}

bool McpReader::is_layout(const std::string& uri) const {
    return std::ranges::any_of(tools_, [&](const auto& tool) { return mcp_template_of(tool.second) == uri; });
}

bool McpReader::has_rival_layouts() const {
    std::map<std::string, std::string> layouts;
    for (const auto& [name, tool] : tools_) {
        const auto layout = templates_.find(mcp_template_of(tool).text());
        if (layout == templates_.end()) continue;
        const std::string surface_id = creation_among(layout->second)["createSurface"]["surfaceId"].text();
        if (layouts.emplace(surface_id, layout->first).first->second != layout->first) return true;
    }
    return false;
}

void McpReader::read_result(std::string tool, const Value& body, AnswerSink& sink) {
    finish(true, sink);
    ToolResult result{std::move(tool), body, mcp_template_of(body).text()};
    const auto listed = tools_.find(result.tool);
    if (result.template_uri.empty() && listed != tools_.end())
        result.template_uri = mcp_template_of(listed->second).text();
    if (result.template_uri.empty() && result.tool.empty()) result.template_uri = guess_template(body);
    just_read_.clear();
    if (result.template_uri.empty() && result.tool.empty() && has_rival_layouts())
        sink.tell_host(Severity::warning,
                       "Several layouts have one surface, and the capture does not say which this result is for.");
    if (body["isError"].boolean()) {
        sink.start_over();
        for (const Value& block : body["content"].items()) {
            if (const std::optional<std::string> text = mcp_ui_text(block["resource"])) sink.take_document(*text);
        }
        return sink.fail("The tool" + (result.tool.empty() ? "" : " " + quote(result.tool)) + " failed",
                         body["content"][0]["text"].string());
    }
    for (std::string& uri : mcp_links_in(body)) result.links.emplace(std::move(uri), Value());
    waiting_ = std::move(result);
    if (is_ready(*waiting_)) finish(true, sink);
}

/// A capture of the responses alone does not say which tool a result is from. A client reads a tool's template just
/// before its first call, and later the tool's schema tells.
std::string McpReader::guess_template(const Value& body) const {
    const Value& data = body["structuredContent"];
    std::set<std::string> fitting;
    for (const auto& [name, tool] : tools_) {
        const std::string uri = mcp_template_of(tool).text();
        if (!uri.empty() && uri == just_read_) return uri;
        const Value& schema = tool["outputSchema"];
        bool fits = data.is_object() && schema.is_object();
        for (const Value& key : schema["required"].items()) fits = fits && data[key.string()].is_defined();
        for (const auto& member : data.members())
            fits =
                fits && (!schema["properties"].is_object() || schema["properties"][member.key.string()].is_defined());
        if (fits) fitting.insert(uri);
    }
    return fitting.size() == 1 ? *fitting.begin() : "";
}

bool McpReader::is_ready(const ToolResult& result) const {
    return (result.template_uri.empty() || templates_.contains(result.template_uri)) &&
           std::ranges::all_of(result.links, [](const auto& link) { return link.second.is_defined(); });
}

McpReader::ToolResult McpReader::with_linked_layout(ToolResult result) const {
    if (!result.template_uri.empty() || result.links.size() != 1 || !result.body["structuredContent"].is_object())
        return result;
    const auto linked = templates_.find(result.links.begin()->first);
    if (linked == templates_.end()) return result;
    for (const Value& message : linked->second.items()) {
        if (!message["createSurface"].is_object() && !message["updateComponents"].is_object()) return result;
        if (message["createSurface"]["dataModel"].is_defined()) return result;
    }
    result.template_uri = linked->first;
    return result;
}

void McpReader::draw(const ToolResult& result, AnswerSink& sink) {
    const Value& body = result.body;
    const bool has_template = !result.template_uri.empty() && draw_template(result.template_uri, sink);
    // A result stands on its own, and may well create a surface that an earlier one did.
    sink.start_over();
    bool has_messages = false;
    bool has_words = false;
    for (const Value& block : body["content"].items()) {
        if (is_for_model_alone(block)) continue;
        if (block["type"] == "text") {
            // Servers repeat their structured content as text, for older clients.
            const Result<Value> repeated = parse_json(block["text"].string());
            if (has_template && repeated && *repeated == body["structuredContent"]) continue;
            has_words = has_words || !block["text"].string().empty();
            has_messages = has_messages || mentions_ui(block["text"].string());
            sink.speak_whole(block["text"].string());
        } else if (is_ui_link(block)) {
            const Value& contents = result.links.at(block["uri"].text());
            if (!contents.is_defined()) sink.fail("The resource " + quote(block["uri"].text()) + " never came", "");
            // A link to the template names it, and brings no data.
            if (block["uri"] == result.template_uri) continue;
            for (const Value& resource : contents.items()) has_messages = draw_resource(resource, sink) || has_messages;
        } else {
            has_messages = draw_resource(block["type"] == "resource" ? block["resource"] : block, sink) || has_messages;
        }
    }
    const Value& for_renderer = body["_meta"][mcp_ui_key]["messages"];
    ToolPayload{for_renderer}.hand_to(sink);
    has_messages = has_messages || for_renderer.size() > 0;

    const Value& data = body["structuredContent"];
    const ToolPayload payload = has_messages ? ToolPayload() : ToolPayload::of(data, sink);
    payload.hand_to(sink);
    if (has_messages || !payload.empty()) return;
    // Python's servers wrap the words that a tool returns, which are no data for its layout.
    const bool is_wrapped_text =
        data.size() == 1 && data["result"].is_string() && data["result"] == body["content"][0]["text"];
    if (has_template && data.is_object() && !is_wrapped_text) {
        const Value creation = creation_among(templates_[result.template_uri]);
        const Value update = Value::object({{"surfaceId", creation["createSurface"]["surfaceId"]}, {"value", data}});
        if (creation.is_defined())
            return sink.take_message(Value::object({{"version", creation["version"]}, {"updateDataModel", update}}));
        sink.fail("The template " + quote(result.template_uri) + " is no JSON array that creates a surface", "");
    } else if (!result.template_uri.empty() && !has_template) {
        sink.tell_host(Severity::warning,
                       "The tool's layout " + quote(result.template_uri) +
                           (templates_.contains(result.template_uri) ? " is not A2UI." : " never came."));
    } else if (!has_template && !has_words && result.links.empty()) {
        sink.tell_host(Severity::warning, data.is_defined() ? "The tool's result has data, but names no layout for it."
                                                            : "The tool's result is empty.");
    }
}

bool McpReader::draw_template(const std::string& uri, AnswerSink& sink) {
    const auto found = templates_.find(uri);
    if (found == templates_.end() || found->second.size() == 0) return false;
    const Value& messages = found->second;
    const std::string surface_id = creation_among(messages)["createSurface"]["surfaceId"].text();
    const std::string source = std::exchange(sources_[surface_id], uri);
    if (source == uri && (surface_id.empty() || sink.dialect_of(surface_id))) return true;
    sink.start_over();
    for (const Value& message : messages.items()) {
        if (message.is_string()) sink.take_document(message.string());
        if (!message.is_string()) sink.take_message(message);
    }
    return true;
}

bool McpReader::draw_resource(const Value& resource, AnswerSink& sink) {
    const std::optional<std::string> text = mcp_ui_text(resource);
    if (text) {
        sink.take_document(*text);
    } else if (is_a2ui_media_type(resource["mimeType"])) {
        sink.fail("The blob of " + quote(resource["uri"].text()) + " is not valid base64", "");
    } else {
        sink.skip("Content of the type " +
                  quote(resource[resource["mimeType"].is_string() ? "mimeType" : "type"].text()));
    }
    return text.has_value();
}

}  // namespace ima2ui::detail
