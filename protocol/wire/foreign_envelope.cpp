#include "protocol/wire/foreign_envelope.hpp"

#include <ima2ui/dialect.hpp>
#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/wire/message.hpp"

namespace ima2ui::detail {
namespace {

constexpr std::array<std::string_view, 6> step_details{"scope", "text", "value", "tab", "option", "day"};

bool is_message_marker(const Value& item) { return item == taken_message_marker || item == deferred_message_marker; }

/// The events in which Anthropic's Messages and OpenAI's Responses stream a reply, and the lines in which Ollama does.
bool is_of_model(const Value& value) {
    const std::string_view type = value["type"].string();
    return type.starts_with("content_block_") || type.starts_with("message_") || type == "ping" ||
           type.starts_with("response.") || (value["model"].is_string() && value["done"].is_boolean());
}

/// `closing` is the quote after a message's key, as the text has it.
bool mentions_message(std::string_view text, std::string_view closing = "\"") {
    constexpr std::array<std::string_view, 7> keys{"\"createSurface",  "\"updateComponents", "\"updateDataModel",
                                                   "\"deleteSurface",  "\"beginRendering",   "\"surfaceUpdate",
                                                   "\"dataModelUpdate"};
    return std::ranges::any_of(keys, [&](std::string_view key) {
        for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
            if (text.substr(at + key.size()).starts_with(closing)) return true;
        }
        return false;
    });
}

/// Whether a string holds a model's reply in Express or in OpenUI Lang.
bool mentions_block(std::string_view text) {
    return text.find("</a2ui>") != npos || text.find("```openui") != npos || text.starts_with("<content");
}

/// Whether an event is the last of a model's reply, or holds all of it.
bool is_end_of_reply(const Value& value) {
    constexpr std::array<std::string_view, 4> types{"message_stop", "response.completed", "response.incomplete",
                                                    "response.failed"};
    const Value& choice = value["choices"][0];
    if (choice["index"].number() > 0) return false;
    return std::ranges::count(types, value["type"].string()) > 0 || !choice["finish_reason"].string().empty() ||
           choice["message"].is_object() || value["stop_reason"].is_string() ||
           value["candidates"][0]["finishReason"].is_string() || (is_of_model(value) && value["done"].boolean());
}

/// The words of an event or a part, if it has some.
Value spoken_text(const Value& value) {
    const std::string_view type = value["type"].string();
    if (type == "text_delta" || type == "output_text") return value["text"];
    if (type == "response.output_text.delta" || type == "text-delta") return value["delta"];
    if (value["done"].is_boolean() && is_of_model(value))
        return value["response"].is_string() ? value["response"] : value["message"]["content"];
    if (const Value& choice = value["choices"][0]; choice.is_object()) {
        // A request may ask for several answers, whose pieces take turns. The first is the reply.
        if (choice["index"].number() > 0) return "";
        if (choice["text"].is_string()) return choice["text"];
        return choice[choice["delta"].is_defined() ? "delta" : "message"]["content"];
    }
    // A part of A2A 1.0 or of Gemini does not say its kind.
    constexpr std::array<std::string_view, 4> details{"mediaType", "metadata", "thought", "thoughtSignature"};
    const auto extras = static_cast<std::size_t>(
        std::ranges::count_if(details, [&](std::string_view key) { return value[key].is_defined(); }));
    return type == "text" || value["kind"] == "text" || value.size() == 1 + extras ? value["text"] : Value();
}

void search(const Value& value, ForeignEnvelope& found) {
    if (is_reasoning(value)) return;
    if (Value text = spoken_text(value); text.is_string()) return found.speech.push_back(std::move(text));
    if (mentions_message(value.string())) return found.documents.push_back(value);
    // A tool's arguments are JSON in a string, and one of them may be the messages, in a string again.
    if (mentions_message(value.string(), "\\\"")) {
        if (const Result<Value> arguments = parse_json(value.string())) return search(*arguments, found);
    }
    if (mentions_block(value.string())) return found.documents.push_back(value);
    bool is_list = false;
    for (const Value& item : value.items()) is_list = is_list || is_message_marker(item);
    for (const Value& item : value.items()) {
        if (!is_list || mentions_message(item.string())) {
            search(item, found);
        } else if (!is_message_marker(item)) {
            found.strays.push_back(item);
        }
    }
    // A prompt has examples, which are no answer.
    if (value["role"] == "system" || value["role"] == "developer") return;
    for (const auto& [key, member] : value.members()) {
        if (!names_reasoning(key.string()) && key != "system" && key != "instructions") search(member, found);
    }
}

}  // namespace

ForeignEnvelope examine(const Value& value) {
    ForeignEnvelope found;
    const bool is_json_rpc = value["jsonrpc"].is_defined();
    const bool is_attachment = value["kind"] == "data" || value["kind"] == "file";
    found.is_known = is_json_rpc || is_event_name(value["type"].string()) || value["choices"].is_array() ||
                     value["candidates"].is_array() || value["stop_reason"].is_string() || is_of_model(value) ||
                     is_reasoning(value) || (value["kind"].is_string() && !is_attachment);
    if (value["type"] == "RUN_ERROR") found.failure = value["message"].text();
    if (is_json_rpc || value["type"] == "error") found.failure = value["error"]["message"].text();
    if (value["type"] == "response.failed") found.failure = value["response"]["error"]["message"].text();
    found.is_known = found.is_known || !found.failure.empty();
    found.ends_speech = is_end_of_reply(value);
    // The other events of a Response say again what its deltas have said.
    const bool repeats = value["type"].string().starts_with("response.") && !spoken_text(value).is_string();
    if (!repeats && (found.is_known || !resembles_message(value))) search(value, found);
    return found;
}

bool is_event_name(std::string_view type) {
    const bool is_upper_case = std::ranges::all_of(type, [](char c) { return is_upper(c) || c == '_'; });
    return is_upper_case && (type.find('_') != std::string_view::npos || type == "CUSTOM" || type == "RAW");
}

bool is_a2ui_media_type(const Value& type) {
    const std::string name = lowered(trimmed(type.string().substr(0, type.string().find(';'))));
    return name == "application/a2ui+json" || name == "application/json+a2ui";
}

bool mentions_ui(std::string_view text) { return mentions_message(text) || mentions_block(text); }

bool is_message(const Value& value) {
    for (const auto& [key, member] : value.members()) {
        if (is_inbound_kind(key.string()) && member.is_object()) return true;
    }
    return false;
}

std::string surface_id_in(const Value& message) {
    for (const auto& member : message.members()) {
        if (member.value["surfaceId"].is_string()) return member.value["surfaceId"].text();
    }
    return {};
}

bool names_reasoning(std::string_view name) {
    const std::string lower = lowered(name.substr(0, 64));
    return lower.find("reasoning") != npos || lower.find("thinking") != npos || lower.starts_with("thought");
}

bool is_reasoning(const Value& value) {
    if (!value.is_object()) return false;
    // Google's ADK marks a part of A2A in its metadata.
    const Value& metadata = value["metadata"];
    return value["thought"].boolean() || metadata["adk_thought"].boolean() || metadata["thought"].boolean() ||
           names_reasoning(value["type"].string()) || names_reasoning(value["role"].string());
}

bool is_for_tests(const Value& value) {
    for (const auto& [key, member] : value.members()) {
        const std::string_view name = key.string();
        const bool is_verb = name == "expect" || (name.size() > 6 && name.starts_with("expect") && is_upper(name[6]));
        if (member.is_string() && (is_verb || (name == "say" && value.size() == 1))) return true;
    }
    return false;
}

bool is_step(const Value& value) {
    if (value["ima2ui"].is_string() || (is_for_tests(value) && !is_message(value))) return true;
    std::size_t verbs = 0;
    for (const auto& [key, member] : value.members()) {
        if (key == "click" || key == "type" || key == "set") {
            verbs += member.is_string() ? 1 : 2;
        } else if (std::ranges::count(step_details, key.string()) == 0) {
            return false;
        }
    }
    // A component may well be called "ping" or "message_field", but then the step has a text.
    const std::string_view type = value["type"].string();
    const bool is_event =
        is_event_name(type) || type.starts_with("response.output_") || (value.size() == 1 && is_of_model(value));
    return verbs == 1 && !is_event;
}

bool resembles_step(const Value& value) {
    if (resembles_message(value) || examine(value).is_known) return false;
    const auto is_near = [](std::string_view key, const auto& names) {
        return key.size() <= 8 && (std::ranges::count(names, key) > 0 || !did_you_mean(key, names).empty());
    };
    for (const auto& [key, member] : value.members()) {
        if (key == "set" || is_near(key.string(), std::array<std::string_view, 2>{"click", "expect"})) return true;
        // Many a log's lines have a "type" too.
        if (key == "type" || member.size() > 0) continue;
        if (value["type"].is_string() && is_near(key.string(), step_details)) return true;
        if (value["text"].is_string() && is_near(key.string(), std::array<std::string_view, 1>{"type"})) return true;
    }
    return false;
}

Diagnostic holds_no_message(const Value& value, std::size_t line) {
    return {.severity = Severity::warning,
            .message = quote(value.json()) + " holds no A2UI message, and is skipped.",
            .line = line};
}

Diagnostic agent_failure(std::string_view cause, std::size_t line) {
    return {.code = Code::connection_failed, .message = "The agent failed: " + abridged(cause, 400), .line = line};
}

bool resembles_message(const Value& value) {
    for (const auto& [key, member] : value.members()) {
        if (member["surfaceId"].is_defined() || member["functionCallId"].is_defined()) return true;
    }
    // Many a file has "version": "1.0" too.
    const std::string_view version = value["version"].string();
    bool has_body = false;
    for (const auto& member : value.members()) has_body = has_body || member.value.is_object();
    return dialect_named(version).has_value() && (version.starts_with('v') || (value.size() == 2 && has_body));
}

}  // namespace ima2ui::detail
