#include "protocol/carriers.hpp"

#include <ima2ui/dialect.hpp>
#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/characters.hpp"
#include "protocol/json_scanner.hpp"

namespace ima2ui::detail {
namespace {

/// AG-UI names its events as in TEXT_MESSAGE_CONTENT.
bool is_event_name(std::string_view type) {
    const bool is_upper_case = std::ranges::all_of(type, [](char c) { return is_upper(c) || c == '_'; });
    return is_upper_case && (type.find('_') != std::string_view::npos || type == "CUSTOM" || type == "RAW");
}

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

/// The words of an event or a part, if it has some.
Value spoken_text(const Value& value) {
    const std::string_view type = value["type"].string();
    if (type.starts_with("TEXT_MESSAGE_")) return value["delta"].is_string() ? value["delta"] : value["text"];
    if (type == "text_delta") return value["text"];
    if (type == "response.output_text.delta") return value["delta"];
    if (value["done"].is_boolean() && is_of_model(value))
        return value["response"].is_string() ? value["response"] : value["message"]["content"];
    if (const Value& choice = value["choices"][0]; choice.is_object())
        return choice[choice["delta"].is_defined() ? "delta" : "message"]["content"];
    // A part of A2A 1.0 does not say its kind.
    const std::size_t extras = (value["mediaType"].is_defined() ? 1 : 0) + (value["metadata"].is_defined() ? 1 : 0);
    return type == "text" || value["kind"] == "text" || value.size() == 1 + extras ? value["text"] : Value();
}

void search(const Value& value, Carrier& found) {
    if (Value text = spoken_text(value); text.is_string() || mentions_message(value.string())) {
        found.texts.push_back(text.is_string() ? text : value);
        return;
    }
    // A tool's arguments are JSON in a string, and one of them may be the messages, in a string again.
    if (mentions_message(value.string(), "\\\"")) {
        if (const Result<Value> arguments = parse_json(value.string())) search(*arguments, found);
    }
    bool is_list = false;
    for (const Value& item : value.items()) is_list = is_list || item == JsonScanner::marker;
    for (const Value& item : value.items()) {
        if (!is_list || mentions_message(item.string())) {
            search(item, found);
        } else if (item != JsonScanner::marker) {
            found.strays.push_back(item);
        }
    }
    for (const auto& [key, member] : value.members()) search(member, found);
}

}  // namespace

Carrier examine(const Value& value) {
    Carrier found;
    const bool is_json_rpc = value["jsonrpc"].is_defined();
    const bool is_attachment = value["kind"] == "data" || value["kind"] == "file";
    found.is_known = is_json_rpc || is_event_name(value["type"].string()) || value["choices"].is_array() ||
                     is_of_model(value) || (value["kind"].is_string() && !is_attachment);
    if (value["type"] == "RUN_ERROR") found.failure = value["message"].text();
    if (is_json_rpc || value["type"] == "error") found.failure = value["error"]["message"].text();
    if (value["type"] == "response.failed") found.failure = value["response"]["error"]["message"].text();
    found.is_known = found.is_known || !found.failure.empty();
    // The other events of a Response say again what its deltas have said.
    const bool repeats = value["type"].string().starts_with("response.") && !spoken_text(value).is_string();
    if (!repeats && (found.is_known || !resembles_message(value))) search(value, found);
    return found;
}

bool is_step(const Value& value) {
    if (value["ima2ui"].is_string()) return true;
    constexpr std::array<std::string_view, 6> details{"scope", "text", "value", "tab", "option", "day"};
    std::size_t verbs = 0;
    for (const auto& [key, member] : value.members()) {
        if (key == "click" || key == "type" || key == "set") {
            verbs += member.is_string() ? 1 : 2;
        } else if (std::ranges::count(details, key.string()) == 0) {
            return false;
        }
    }
    // A component may well be called "ping" or "message_field", but then the step has a text.
    const std::string_view type = value["type"].string();
    const bool is_event =
        is_event_name(type) || type.starts_with("response.output_") || (value.size() == 1 && is_of_model(value));
    return verbs == 1 && !is_event;
}

bool resembles_message(const Value& value) {
    for (const auto& [key, member] : value.members()) {
        if (member["surfaceId"].is_defined() || member["functionCallId"].is_defined()) return true;
    }
    return dialect_named(value["version"].string()).has_value();
}

}  // namespace ima2ui::detail
