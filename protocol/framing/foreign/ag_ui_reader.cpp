#include "protocol/framing/foreign/ag_ui_reader.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/json_patch.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/base/report.hpp"
#include "protocol/framing/partial_text.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {
namespace {

/// As the middleware names it, so that its snapshots meet what the call has drawn.
std::string activity_of_call(std::string_view call_id) {
    return call_id.empty() ? "" : std::string(surface_activity_type) + "-" + std::string(call_id);
}

bool has_id_for(const CatalogDefinition& catalog, Dialect dialect) {
    return std::ranges::any_of(catalog.ids(), [&](const CatalogDefinition::Id& id) {
        return id.first_dialect <= dialect && dialect <= id.last_dialect;
    });
}

/// A message's content is a text, or a list of parts.
std::string content_text(const Value& content) {
    std::string text(content.string());
    for (const Value& part : content.items()) text += part["text"].string();
    return text;
}

std::size_t text_hash(std::string_view text) { return std::hash<std::string_view>()(trimmed(text)); }

/// Models often write an array or an object as JSON in a string.
Value unquoted(const Value& value) {
    const Result<Value> parsed = parse_json(value.string());
    return parsed ? *parsed : value;
}

/// The updates that a patch adds to the end of an activity's list, if it does nothing else.
Value appended_by(const Value& patch, const Value& content) {
    Value messages;
    for (const Value& operation : patch.items()) {
        const std::string end = std::to_string(content["a2ui_operations"].size() + messages.size());
        const Value& message = operation["value"];
        const bool is_at_end =
            operation["path"] == "/a2ui_operations/-" || operation["path"] == "/a2ui_operations/" + end;
        const bool is_update = message["updateDataModel"].is_object() || message["updateComponents"].is_object();
        if (operation["op"] != "add" || !is_at_end || !is_update) return {};
        messages.push(message);
    }
    return messages;
}

/// Takes the item that is still being written out of the outermost array on a path.
void drop_open_item(Value& value, const Pointer& path, std::size_t from = 0) {
    if (from == path.size()) return;
    if (value.is_object() && value[path[from]].is_defined()) drop_open_item(value.edit(path[from]), path, from + 1);
    if (!value.is_array()) return;
    Value whole = Value::array();
    for (std::size_t i = 0; i < std::min(value.size(), array_index(path[from]).value_or(0)); ++i) whole.push(value[i]);
    value = std::move(whole);
}

}  // namespace

bool is_ag_ui_event_type(std::string_view type) {
    constexpr std::array<std::string_view, 22> types{
        "RUN_STARTED",        "RUN_FINISHED",         "RUN_ERROR",         "STEP_STARTED",       "STEP_FINISHED",
        "TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_END",  "TEXT_MESSAGE_CHUNK", "TOOL_CALL_START",
        "TOOL_CALL_ARGS",     "TOOL_CALL_END",        "TOOL_CALL_CHUNK",   "TOOL_CALL_RESULT",   "STATE_SNAPSHOT",
        "STATE_DELTA",        "MESSAGES_SNAPSHOT",    "ACTIVITY_SNAPSHOT", "ACTIVITY_DELTA",     "SUBAGENT_STARTED",
        "SUBAGENT_FINISHED",  "SUBAGENT_ERROR"};
    return std::ranges::count(types, type) > 0 || type.starts_with("REASONING_") || type.starts_with("THINKING_") ||
           type == "RAW" || type == "CUSTOM";
}

Dialect render_tool_dialect(const CatalogDefinition& catalog) {
    return has_id_for(catalog, Dialect::v0_9) ? Dialect::v0_9 : Dialect::v1_0_candidate;
}

bool are_render_arguments(const Value& arguments) {
    return arguments["surfaceId"].is_string() && unquoted(arguments["components"]).is_array();
}

void AgUiReader::read(const Value& event, AnswerSink& sink) {
    const std::string_view type = event["type"].string();
    interrupts_.follow(event);
    const bool is_activity = type.starts_with("ACTIVITY_");
    if (is_activity && event["activityType"].is_defined() && event["activityType"] != surface_activity_type) {
        const ToolPayload payload = ToolPayload::of(event["content"], sink);
        if (payload.empty()) return sink.skip("The activity " + quote(event["activityType"].text()));
        return show(event["messageId"].text(), payload, AgUiActivities::Origin::snapshot, sink);
    }
    if (type == "STATE_SNAPSHOT")
        return show("state", ToolPayload::of_unquoted(event["snapshot"]), AgUiActivities::Origin::snapshot, sink);
    if (type == "STATE_DELTA")
        return show("", ToolPayload::of_unquoted(event["delta"]), AgUiActivities::Origin::snapshot, sink);
    if (type == "RAW" && !ToolPayload::of_unquoted(event["event"]).empty()) return sink.skip("A2UI within a RAW event");
    if (type == "RUN_STARTED") return begin_run(sink);
    if (type == "RUN_FINISHED" || type == "RUN_ERROR") return end_run(event, sink);
    if (type == "TOOL_CALL_RESULT") return read_result(event, sink);
    if (type == "MESSAGES_SNAPSHOT" && event[already_shown_key].boolean()) return pass_over_history(event["messages"]);
    if (type == "MESSAGES_SNAPSHOT") return read_history(event["messages"], sink);
    if (type == "ACTIVITY_DELTA") return read_delta(event, sink);
    if (type == "ACTIVITY_SNAPSHOT") {
        const std::string id = event["messageId"].text();
        if (event["replace"].boolean(true) || !contents_.contains(id)) read_activity(id, event["content"], sink);
    } else if (type == "SUBAGENT_ERROR") {
        sink.tell_host(Severity::warning, "A subagent failed: " + abridged(event["message"].text(), 400));
    } else if (type == "CUSTOM" || !is_ag_ui_event_type(type)) {
        const ToolPayload payload = ToolPayload::of(event, sink);
        payload.hand_to(sink);
        has_content_ = has_content_ || !payload.empty();
        if (payload.empty() && type != "CUSTOM") sink.skip("The event " + quote(type));
    } else if (type.starts_with("TEXT_MESSAGE_")) {
        read_text(event, sink);
    } else if (type.starts_with("TOOL_CALL_")) {
        read_call(event, sink);
    }
}

void AgUiReader::begin_run(AnswerSink& sink) {
    finish(true, sink);
    is_running_ = true;
    activities_.begin_run();
    sink.start_over();
    sink.delete_surface(std::exchange(interrupt_surface_, {}));
}

void AgUiReader::end_run(const Value& event, AnswerSink& sink) {
    const Value& outcome = event["outcome"];
    const bool has_failed = event["type"] == "RUN_ERROR";
    end_texts(sink);
    for (auto& [id, call] : calls_) {
        if (!has_failed) end_call(call, sink);
    }
    if (refusal_) sink.fail("The agent could not make its surface", *refusal_);
    if (has_failed) {
        sink.fail("The agent failed", event["message"].text());
    } else if (interrupts_.list().is_defined()) {
        ask(interrupts_.list(), sink);
    } else if (outcome["type"] == "cancelled") {
        sink.tell_host(Severity::warning, "The agent's run was cancelled.");
    } else if (is_running_ && !has_content_) {
        sink.tell_host(Severity::warning, empty_answer);
    }
    finish(false, sink);
}

void AgUiReader::finish(bool is_whole, AnswerSink& sink) {
    for (auto& [id, call] : calls_) {
        if (is_whole) end_call(call, sink);
    }
    if (is_whole) end_texts(sink);
    if (is_whole && is_running_) sink.tell_host(Severity::warning, "The stream ends before the agent's run does.");
    is_running_ = has_content_ = false;
    interrupts_ = {};
    calls_.clear();
    outer_call_.clear();
    texts_.clear();
    refusal_.reset();
}

void AgUiReader::ask(const Value& interrupts, AnswerSink& sink) {
    Value calls;
    for (const Value& interrupt : interrupts.items()) {
        sink.tell_host(Severity::info,
                       "The agent waits for an answer: " + abridged(interrupt_question(interrupt), 400));
        if (const auto call = calls_.find(interrupt["toolCallId"].text()); call != calls_.end())
            calls.set(call->first, call->second.name + " " + call->second.arguments);
    }
    const auto has_form = [](const CatalogDefinition& catalog) {
        constexpr std::array names{"Card", "Column", "Row", "Text", "Button", "TextField", "CheckBox", "ChoicePicker"};
        return has_id_for(catalog, Dialect::v0_9) &&
               std::ranges::all_of(names, [&](const char* name) { return catalog.find_component(name) != nullptr; });
    };
    const auto catalog = std::ranges::find_if(sink.setup().catalogs, has_form);
    if (catalog == sink.setup().catalogs.end()) return;
    interrupt_surface_ = interrupt_surface_id(interrupts);
    sink.start_over();
    ToolPayload{interrupt_surface(interrupts, calls, catalog->id(Dialect::v0_9))}.hand_to(sink);
}

void AgUiReader::read_text(const Value& event, AnswerSink& sink) {
    const std::string id = event["messageId"].is_string() ? event["messageId"].text() : latest_text_;
    if (event["type"] == "TEXT_MESSAGE_END") return end_text(id, sink);
    // Chunks have no end but the next message.
    if (event["type"] == "TEXT_MESSAGE_CHUNK" && id != latest_text_) end_text(latest_text_, sink);
    latest_text_ = id;
    const auto [text, is_first] = texts_.try_emplace(id);
    if (is_first && (event["role"].is_nothing() || event["role"] == "assistant")) text->second.emplace();
    seen_texts_.insert(id);
    const std::string_view delta = event[event["delta"].is_string() ? "delta" : "text"].string();
    if (!text->second || delta.empty()) return;
    *text->second += delta;
    has_content_ = true;
    sink.speak(id, delta);
}

void AgUiReader::end_text(const std::string& id, AnswerSink& sink) {
    const auto text = texts_.extract(id);
    if (text && text.mapped()) ++text_counts_[text_hash(*text.mapped())];
    if (text) sink.end_speech(text.key());
}

void AgUiReader::end_texts(AnswerSink& sink) {
    while (!texts_.empty()) end_text(std::string(texts_.begin()->first), sink);
}

void AgUiReader::read_call(const Value& event, AnswerSink& sink) {
    if (event["toolCallId"].is_string()) latest_call_ = event["toolCallId"].string();
    if (event["type"] == "TOOL_CALL_START" || !calls_.contains(latest_call_)) {
        ToolCall call{event["toolCallName"].text(), event["parentMessageId"], activity_of_call(latest_call_)};
        const auto outer = calls_.find(outer_call_);
        if (call.name != render_tool_name) {
            outer_call_ = latest_call_;
        } else if (outer != calls_.end() && (outer->second.name == "generate_a2ui" ||
                                             (outer->second.parent_id.is_string() && call.parent_id.is_nothing()))) {
            // It belongs to no message of the model's, so it is an attempt within the other call.
            call.activity = outer->second.activity;
        }
        // Some models number their calls from 0 in each run.
        if (!seen_calls_.insert(latest_call_).second) activities_.release(activity_of_call(latest_call_));
        calls_.insert_or_assign(latest_call_, std::move(call));
    }
    ToolCall& call = calls_[latest_call_];
    if (event["type"] == "TOOL_CALL_END") return end_call(call, sink);
    const std::string_view delta = event["delta"].string();
    if (!call.is_open) return;
    if (const std::size_t limit = sink.setup().limits.message_bytes; call.arguments.size() + delta.size() > limit) {
        const Error error =
            limit_error("The arguments of a call are too long, and it is skipped", "message_bytes", limit);
        call.is_open = false;
        return sink.report({.code = error.code, .message = error.message});
    }
    call.arguments += delta;
    // A strict client refuses components whose children are still to come.
    if (call.name == render_tool_name && !sink.setup().is_strict && delta.find_first_of("}]") != npos)
        show_arguments(call, sink);
}

void AgUiReader::show_arguments(ToolCall& call, AnswerSink& sink) {
    const std::string_view text = std::string_view(call.arguments).substr(0, call.arguments.find_last_of("}]") + 1);
    if (!has_grown_enough(text.size(), call.shown_bytes)) return;
    call.shown_bytes = text.size();
    JsonReader reader(sink.setup().limits.json_depth);
    const Result<Value> whole = reader.read(text);
    Value start = whole ? *whole : reader.take_start([](std::string_view) { return Value(); });
    if (!whole) drop_open_item(start, Pointer(reader.error_path()));
    if (start["surfaceId"].is_string() && start["components"].size() > 0) draw_call(call, start, sink);
}

void AgUiReader::end_call(ToolCall& call, AnswerSink& sink) {
    if (!std::exchange(call.is_open, false)) return;
    if (call.name != render_tool_name) {
        const ToolPayload payload = ToolPayload::of(call.arguments, sink);
        if (!payload.empty()) show(call.activity, payload, AgUiActivities::Origin::call, sink);
        return;
    }
    has_content_ = true;
    refusal_.reset();
    if (contents_.contains(call.activity)) return;
    const Result<Value> arguments = sink.parse(call.arguments);
    const std::string subject = "The arguments of " + std::string(render_tool_name);
    if (!arguments)
        return sink.report(
            {.code = arguments.error().code, .message = subject + " are broken. " + arguments.error().message});
    if (!are_render_arguments(*arguments))
        return sink.report({.message = subject + " need a 'surfaceId' and an array of 'components'."});
    draw_call(call, *arguments, sink);
}

void AgUiReader::draw_call(const ToolCall& call, const Value& arguments, AnswerSink& sink) {
    // A runtime's middleware draws this call, and holds back the attempts that fail its checks.
    if (contents_.contains(call.activity)) return;
    const ReplySetup& setup = sink.setup();
    const CatalogDefinition* catalog = setup.catalogs.empty() ? nullptr : setup.catalogs.data();
    const Dialect dialect = catalog != nullptr ? render_tool_dialect(*catalog) : Dialect::v0_9;
    const auto message = [&](const char* kind, const char* key, const Value& value) {
        const Value body = Value::object({{"surfaceId", arguments["surfaceId"]}, {key, value}});
        return Value::object({{"version", name_of(dialect)}, {kind, body}});
    };
    const Value catalog_id = catalog != nullptr ? Value(catalog->id(dialect)) : arguments["catalogId"];
    Value messages = Value::array({message("createSurface", "catalogId", catalog_id),
                                   message("updateComponents", "components", unquoted(arguments["components"]))});
    if (const Value data = unquoted(arguments["data"]); !data.is_nothing() && data != Value::object()) {
        messages.push(message("updateDataModel", "path", "/"));
        messages.edit(2).edit("updateDataModel").set("value", data);
    }
    activities_.show(call.activity, messages, AgUiActivities::Origin::call, sink);
}

void AgUiReader::read_result(const Value& result, AnswerSink& sink) {
    const std::string id = result["toolCallId"].text();
    seen_results_.insert(id);
    if (outer_call_ == id) outer_call_.clear();
    const auto call = calls_.find(id);
    if (call != calls_.end()) end_call(call->second, sink);
    const std::string activity = call != calls_.end() ? call->second.activity : activity_of_call(id);
    const Value content = result["content"].is_object() ? result["content"] : Value(content_text(result["content"]));

    const ToolPayload payload = ToolPayload::of(content, sink);
    if (!payload.empty()) return show(activity, payload, AgUiActivities::Origin::result, sink);
    const Value said = unquoted(unquoted(content));
    const std::string name = call != calls_.end() ? call->second.name : "";
    const Value& error = result["error"].is_string() ? result["error"] : said["error"];
    const bool has_failed = error.is_object() || !error.string().empty() || error == true;
    if (said["code"] == "a2ui_recovery_exhausted" || (name == "generate_a2ui" && has_failed))
        return fail_to_draw(activity, error, sink);
    if (name != render_tool_name) return;
    if (!has_failed) return activities_.release(activity);
    // The agent has refused its own call, and the model may try again.
    activities_.show(activity, Value::array(), AgUiActivities::Origin::result, sink);
    refusal_ = error.text();
}

void AgUiReader::show(const std::string& activity, const ToolPayload& payload, AgUiActivities::Origin origin,
                      AnswerSink& sink) {
    has_content_ = has_content_ || !payload.empty();
    activities_.show(activity, payload.messages, origin, sink);
    if (!payload.documents.empty()) sink.start_over();
    for (const Value& document : payload.documents) sink.take_document(document.string());
}

void AgUiReader::fail_to_draw(const std::string& activity, const Value& cause, AnswerSink& sink) {
    has_content_ = true;
    activities_.show(activity, Value::array(), AgUiActivities::Origin::snapshot, sink);
    if (failed_activities_.insert(activity).second || activity.empty())
        sink.fail("The agent could not make its surface", cause.text());
}

void AgUiReader::read_activity(const std::string& id, const Value& content, AnswerSink& sink) {
    if (!id.empty()) contents_[id] = content;
    if (content["status"] == "failed") return fail_to_draw(id, content["error"], sink);
    const Value& listed = content[content["operations"].is_array() ? "operations" : "a2ui_operations"];
    show(id, listed.is_array() ? ToolPayload{listed} : ToolPayload::of(content, sink), AgUiActivities::Origin::snapshot,
         sink);
}

void AgUiReader::read_delta(const Value& event, AnswerSink& sink) {
    const std::string id = event["messageId"].text();
    const auto before = contents_.find(id);
    const Result<Value> after = before != contents_.end() ? patched(before->second, event["patch"], sink.setup().limits)
                                                          : Error{Code::data_error, "It has had no snapshot."};
    if (!after) return sink.fail("A change to the activity " + quote(id) + " is skipped", after.error().message);
    const Value appended = appended_by(event["patch"], before->second);
    if (appended.size() == 0) return read_activity(id, *after, sink);
    before->second = *after;
    has_content_ = true;
    activities_.append(id, appended, sink);
}

void AgUiReader::pass_over_history(const Value& messages) {
    for (const Value& message : messages.items()) {
        seen_texts_.insert(message["id"].text());
        if (message["role"] == "tool") seen_results_.insert(message["toolCallId"].text());
        if (message["role"] == "assistant") ++text_counts_[text_hash(content_text(message["content"]))];
        for (const Value& call : message["toolCalls"].items()) seen_calls_.insert(call["id"].text());
    }
}

void AgUiReader::read_history(const Value& messages, AnswerSink& sink) {
    std::map<std::size_t, std::size_t> known_counts = text_counts_;
    for (const auto& [id, text] : texts_) ++known_counts[text_hash(text.value_or(""))];
    std::map<std::size_t, std::size_t> counts;
    for (const Value& message : messages.items()) {
        const std::string id = message["id"].text();
        if (message["role"] == "activity" && message["activityType"] == surface_activity_type) {
            const auto known = contents_.find(id);
            if (known == contents_.end() || known->second != message["content"])
                read_activity(id, message["content"], sink);
        }
        if (message["role"] == "tool" && !seen_results_.contains(message["toolCallId"].text()))
            read_result(message, sink);
        if (message["role"] != "assistant") continue;
        const std::string text = content_text(message["content"]);
        const std::size_t hash = text_hash(text);
        const bool has_new_id = seen_texts_.insert(id).second || id.empty();
        if (++counts[hash] > known_counts[hash] && has_new_id && !text.empty()) {
            ++text_counts_[hash];
            has_content_ = true;
            end_texts(sink);
            sink.speak_whole(text);
        }
        for (const Value& call : message["toolCalls"].items()) {
            if (seen_calls_.contains(call["id"].text())) continue;
            const Value& function = call["function"];
            read_call(Value::object({{"toolCallId", call["id"]},
                                     {"toolCallName", function["name"]},
                                     {"parentMessageId", id},
                                     {"delta", function["arguments"].text()}}),
                      sink);
            end_call(calls_[latest_call_], sink);
        }
    }
}

}  // namespace ima2ui::detail
