#include "src/transport/ag_ui/history.hpp"

#include <ima2ui/json.hpp>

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
    open_calls_[call_id.text()] = {messages_.size() - 1, 0};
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
    } else if (const auto message = open_messages_.find(event["entityId"].text()); message != open_messages_.end()) {
        messages_[message->second].fields.set("encryptedValue", event["encryptedValue"]);
    }
}

std::size_t AgUiHistory::add_message(Message message) {
    open_messages_[message.fields["id"].text()] = messages_.size();
    messages_.push_back(std::move(message));
    return messages_.size() - 1;
}

AgUiHistory::Call* AgUiHistory::find_call(const Value& id) {
    const auto place = open_calls_.find(id.text());
    return place != open_calls_.end() ? &messages_[place->second.message].calls[place->second.call] : nullptr;
}

std::optional<std::pair<std::string, std::string>> AgUiHistory::call_of(const Value& id) {
    const Call* call = find_call(id);
    if (call == nullptr) return std::nullopt;
    return std::pair(call->fields["function"]["name"].text(), call->arguments);
}

void AgUiHistory::follow_text(const Value& event, std::string_view role) {
    if (event["type"].string().ends_with("_END")) {
        latest_text_ = {};
        return;
    }
    if (event["messageId"].is_string()) latest_text_ = event["messageId"];
    const auto open = open_messages_.find(latest_text_.text());
    Message& message =
        messages_[open != open_messages_.end() ? open->second : add_message({message_fields(latest_text_, role)})];
    latest_text_ = message.fields["id"];
    if (!message.content) message.content.emplace();
    *message.content += event["delta"].string();
}

void AgUiHistory::follow_call(const Value& event) {
    if (event["toolCallId"].is_string()) latest_call_ = event["toolCallId"];
    Call* call = find_call(latest_call_);
    if (call != nullptr && event["type"] == "TOOL_CALL_START" && !call->is_answered) call->arguments.clear();
    if ((call == nullptr || call->is_answered) && event["toolCallName"].is_string() && latest_call_.is_string()) {
        const auto open = open_messages_.find(event["parentMessageId"].text());
        const bool is_known = open != open_messages_.end();
        const std::size_t parent =
            is_known && messages_[open->second].fields["role"] == "assistant"
                ? open->second
                : add_message({message_fields(is_known ? Value() : event["parentMessageId"], "assistant")});
        open_calls_[latest_call_.text()] = {parent, messages_[parent].calls.size()};
        call = &messages_[parent].calls.emplace_back(Call{call_fields(latest_call_, event["toolCallName"])});
    }
    if (call != nullptr && !call->is_answered) call->arguments += event["delta"].string();
}

void AgUiHistory::add_result(const Value& id, const Value& call_id, const Value& content) {
    Call* call = find_call(call_id);
    // Models refuse a result without its call, and a second one.
    if (call == nullptr || std::exchange(call->is_answered, true)) return;
    Value fields = message_fields(id, "tool");
    fields.set("toolCallId", call_id);
    fields.set("content", content);
    messages_[open_calls_.at(call_id.text()).message].results.push_back(std::move(fields));
}

void AgUiHistory::replace(const Value& messages) {
    messages_.clear();
    open_messages_.clear();
    open_calls_.clear();
    for (const Value& fields : messages.items()) {
        // Activities are for the user's eyes, and agents refuse them as input.
        if (fields["role"] == "activity") continue;
        Message& message = messages_[add_message({fields})];
        if (fields["content"].is_string()) message.content = fields["content"].text();
        for (const Value& call : fields["toolCalls"].items()) {
            open_calls_[call["id"].text()] = {messages_.size() - 1, message.calls.size()};
            message.calls.push_back({call, call["function"]["arguments"].text()});
        }
        if (Call* call = fields["role"] == "tool" ? find_call(fields["toolCallId"]) : nullptr) call->is_answered = true;
    }
}

std::vector<std::string> AgUiHistory::answer_calls(const Value& interrupts) {
    std::vector<std::string> lacking;
    for (const auto& [id, place] : open_calls_) {
        Call& call = messages_[place.message].calls[place.call];
        const Result<Value> arguments = parse_json(call.arguments.empty() ? "{}" : call.arguments);
        // Frameworks parse the arguments, and would fail on this history ever after.
        if (!arguments || call.arguments.empty()) call.arguments = "{}";
        const Value& name = call.fields["function"]["name"];
        const bool is_ours = name == detail::render_tool_name;
        if (call.is_answered || (!is_ours && interrupts.size() > 0)) continue;
        if (!is_ours) lacking.push_back(name.text());
        const bool is_drawn = is_ours && arguments && detail::are_render_arguments(*arguments);
        const char* error = !arguments ? "The arguments were not valid JSON."
                            : is_ours  ? "It needs a surfaceId and an array of components."
                                       : "The call was not carried out.";
        add_result(
            {}, id,
            Value::object({{"status", is_drawn ? "rendered" : "error"}, {"error", is_drawn ? Value() : Value(error)}})
                .json());
    }
    std::erase_if(open_calls_,
                  [&](const auto& open) { return messages_[open.second.message].calls[open.second.call].is_answered; });
    open_messages_.clear();
    latest_text_ = latest_call_ = {};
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
        for (const Value& result : message.results) list.push(result);
    }
    return list;
}

}  // namespace ima2ui::transport
