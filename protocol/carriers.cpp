#include "protocol/carriers.hpp"

#include <ima2ui/dialect.hpp>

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

bool mentions_message(std::string_view text) {
    constexpr std::array keys{"\"createSurface\"",  "\"updateComponents\"", "\"updateDataModel\"", "\"deleteSurface\"",
                              "\"beginRendering\"", "\"surfaceUpdate\"",    "\"dataModelUpdate\""};
    return std::ranges::any_of(keys, [&](const char* key) { return text.find(key) != std::string_view::npos; });
}

/// The words of an event or a part, if it has some.
Value spoken_text(const Value& value) {
    const std::string_view type = value["type"].string();
    if (type.starts_with("TEXT_MESSAGE_")) return value["delta"].is_string() ? value["delta"] : value["text"];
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
                     (value["kind"].is_string() && !is_attachment);
    if (value["type"] == "RUN_ERROR") found.failure = value["message"].text();
    if (is_json_rpc) found.failure = value["error"]["message"].text();
    if (found.is_known || !resembles_message(value)) search(value, found);
    return found;
}

bool is_step(const Value& value) {
    if (value["ima2ui"].is_string()) return true;
    std::size_t verbs = 0;
    for (const auto& [key, member] : value.members()) {
        if (key == "click" || key == "type" || key == "set") {
            verbs += member.is_string() ? 1 : 2;
        } else if (key != "scope" && key != "text" && key != "tab" && key != "value") {
            return false;
        }
    }
    return verbs == 1 && !is_event_name(value["type"].string());
}

bool resembles_message(const Value& value) {
    for (const auto& [key, member] : value.members()) {
        if (member["surfaceId"].is_defined() || member["functionCallId"].is_defined()) return true;
    }
    return dialect_named(value["version"].string()).has_value();
}

}  // namespace ima2ui::detail
