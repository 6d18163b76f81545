#include "src/transport/ag_ui/history.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>
#include <set>

#include "protocol/framing/foreign/ag_ui_reader.hpp"
#include "src/transport/json_rpc.hpp"

namespace ima2ui::transport {
namespace {

Value message_fields(const Value& id, std::string_view role) {
    return Value::object({{"id", id.string().empty() ? Value(random_id()) : id}, {"role", role}});
}

Value call_fields(const Value& id, const Value& name) {
    return Value::object({{"id", id}, {"type", "function"}, {"function", Value::object({{"name", name}})}});
}

}  // namespace

void AgUiHistory::add_words(std::string_view text) {
    messages_.push_back({message_fields({}, "user"), std::string(text)});
}

void AgUiHistory::add_action(const Value& action) {
    const Value call_id = random_id();
    messages_.push_back(
        {message_fields({}, "assistant"), "", {{call_fields(call_id, "log_a2ui_event"), action.json()}}});
    // Agents' prompts quote the middleware's sentence, so this is the same.
    const std::string source = action["sourceComponentId"].text();
    add_result({}, call_id,
               "User performed action \"" + action["name"].text() + "\" on surface \"" + action["surfaceId"].text() +
                   "\"" + (source.empty() ? "" : " (component: " + source + ")") +
                   ". Context: " + (action["context"].is_object() ? action["context"].json() : "{}"));
}

void AgUiHistory::follow(const Value& event) {
    const std::string_view type = event["type"].string();
    if (type == "TOOL_CALL_RESULT") return add_result(event["messageId"], event["toolCallId"], event["content"]);
    if (type.starts_with("TOOL_CALL_")) return follow_call(event);
    if (type.starts_with("TEXT_MESSAGE_"))
        return follow_text(event, event["role"].is_string() ? event["role"].string() : "assistant");
    if (type.starts_with("REASONING_MESSAGE_")) return follow_text(event, "reasoning");
    if (type == "MESSAGES_SNAPSHOT" && event["messages"].is_array()) return replace(event["messages"]);
    if (type != "REASONING_ENCRYPTED_VALUE") return;
    // Some models refuse a history whose calls have lost these.
    if (Call* call = event["subtype"] == "tool-call" ? find_call(event["entityId"]) : nullptr) {
        call->fields.set("encryptedValue", event["encryptedValue"]);
    } else if (Message* message = find_message(event["entityId"])) {
        message->fields.set("encryptedValue", event["encryptedValue"]);
    }
}

AgUiHistory::Message* AgUiHistory::find_message(const Value& id) {
    for (std::size_t i = messages_.size(); id.is_string() && i-- > 0;) {
        if (messages_[i].fields["id"] == id) return &messages_[i];
    }
    return nullptr;
}

AgUiHistory::Call* AgUiHistory::find_call(const Value& id) {
    for (std::size_t i = messages_.size(); i-- > 0;) {
        for (Call& call : messages_[i].calls) {
            if (call.fields["id"] == id) return &call;
        }
    }
    return nullptr;
}

void AgUiHistory::follow_text(const Value& event, std::string_view role) {
    if (event["type"].string().ends_with("_END")) {
        latest_text_ = {};
        return;
    }
    if (event["messageId"].is_string()) latest_text_ = event["messageId"];
    Message* message = find_message(latest_text_);
    if (message == nullptr) message = &messages_.emplace_back(Message{message_fields(latest_text_, role)});
    latest_text_ = message->fields["id"];
    if (!message->content) message->content.emplace();
    *message->content += event["delta"].string();
}

void AgUiHistory::follow_call(const Value& event) {
    if (event["toolCallId"].is_string()) latest_call_ = event["toolCallId"];
    Call* call = find_call(latest_call_);
    if (call != nullptr && event["type"] == "TOOL_CALL_START") call->arguments.clear();
    if (call == nullptr && event["toolCallName"].is_string() && latest_call_.is_string()) {
        Message* parent = find_message(event["parentMessageId"]);
        if (parent == nullptr || parent->fields["role"] != "assistant") {
            const Value id = parent == nullptr ? event["parentMessageId"] : Value();
            parent = &messages_.emplace_back(Message{message_fields(id, "assistant")});
        }
        call = &parent->calls.emplace_back(Call{call_fields(latest_call_, event["toolCallName"])});
    }
    if (call != nullptr) call->arguments += event["delta"].string();
}

void AgUiHistory::add_result(const Value& id, const Value& call_id, const Value& content) {
    // Models want a result right after its call.
    const auto has_call = [&](const Message& message) {
        return std::ranges::any_of(message.calls, [&](const Call& call) { return call.fields["id"] == call_id; });
    };
    auto place = std::find_if(messages_.rbegin(), messages_.rend(), has_call).base();
    if (place == messages_.begin()) place = messages_.end();
    for (; place != messages_.end() && place->fields["role"] == "tool"; ++place) {
        if (place->fields["toolCallId"] == call_id) return place->fields.set("content", content);
    }
    Value fields = message_fields(id, "tool");
    fields.set("toolCallId", call_id);
    fields.set("content", content);
    messages_.insert(place, {fields});
}

void AgUiHistory::replace(const Value& messages) {
    messages_.clear();
    for (const Value& fields : messages.items()) {
        // Activities are for the user's eyes, and agents refuse them as input.
        if (fields["role"] == "activity") continue;
        Message& message = messages_.emplace_back(Message{fields});
        if (fields["content"].is_string()) message.content = fields["content"].text();
        for (const Value& call : fields["toolCalls"].items())
            message.calls.push_back({call, call["function"]["arguments"].text()});
    }
}

std::vector<std::string> AgUiHistory::answer_calls(const Value& interrupts) {
    latest_text_ = latest_call_ = {};
    std::set<std::string> answered;
    for (const Message& message : messages_) answered.insert(message.fields["toolCallId"].text());
    std::vector<std::string> lacking;
    std::vector<std::pair<Value, Value>> results;
    for (Message& message : messages_) {
        for (Call& call : message.calls) {
            // Frameworks parse the arguments, and would fail on this history ever after.
            const bool is_broken = !call.arguments.empty() && !parse_json(call.arguments);
            if (is_broken || call.arguments.empty()) call.arguments = "{}";
            const Value& name = call.fields["function"]["name"];
            const bool is_ours = name == detail::render_tool_name;
            if (answered.contains(call.fields["id"].text()) || (!is_ours && interrupts.size() > 0)) continue;
            if (!is_ours) lacking.push_back(name.text());
            const char* error = is_broken ? "The arguments were not valid JSON." : "The call was not carried out.";
            const bool is_drawn = is_ours && !is_broken;
            results.emplace_back(call.fields["id"], Value::object({{"status", is_drawn ? "rendered" : "error"},
                                                                   {"error", is_drawn ? Value() : Value(error)}})
                                                        .json());
        }
    }
    for (const auto& [call_id, content] : results) add_result({}, call_id, content);
    return lacking;
}

Value AgUiHistory::messages() const {
    Value list = Value::array();
    for (const Message& message : messages_) {
        // Some models refuse a message with nothing in it.
        if (message.fields["role"] == "assistant" && message.calls.empty() && message.content == "") continue;
        Value fields = message.fields;
        if (message.content) fields.set("content", *message.content);
        Value calls;
        for (const Call& call : message.calls) {
            calls.push(call.fields);
            calls.edit(calls.size() - 1).edit("function").set("arguments", call.arguments);
        }
        fields.set("toolCalls", calls);
        list.push(std::move(fields));
    }
    return list;
}

}  // namespace ima2ui::transport
