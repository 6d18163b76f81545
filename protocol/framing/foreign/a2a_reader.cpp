#include "protocol/framing/foreign/a2a_reader.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/framing/markup.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {
namespace {

/// As 0.3 spells it: "input-required" for "TASK_STATE_INPUT_REQUIRED".
std::string task_state_name(const Value& body) {
    constexpr std::string_view prefix = "task_state_";
    std::string name = lowered(body["status"]["state"].string());
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
    std::ranges::replace(name, '_', '-');
    return name;
}

A2aEvent::State task_state(const Value& body) {
    const std::string name = task_state_name(body);
    if (name == "submitted" || name == "working")
        return body["final"].boolean() ? A2aEvent::State::completed : A2aEvent::State::working;
    if (name == "input-required") return A2aEvent::State::waiting;
    if (name == "completed") return A2aEvent::State::completed;
    return name.empty() ? A2aEvent::State::none : A2aEvent::State::failed;
}

bool is_users(const Value& message) { return message["role"] == "user" || message["role"] == "ROLE_USER"; }

/// Of a message or an artifact.
std::string text_of_parts(const Value& holder) {
    std::string text;
    for (const Value& part : holder["parts"].items()) text += is_reasoning(part) ? "" : part["text"].string();
    return text;
}

Value data_of_parts(const Value& holder) {
    Value data = Value::array();
    for (const Value& part : holder["parts"].items()) {
        if (part["data"].is_defined()) data.push(part["data"]);
    }
    return data;
}

std::size_t fingerprint(const Value& message) {
    return std::hash<std::string>()(message["messageId"].text() + '\0' + text_of_parts(message) +
                                    data_of_parts(message).json());
}

/// What the tokens of one text have in common, if anything does. ADK gives each a message of its own.
const Value& passage_id(const Value& message) {
    const Value& event_id = message["metadata"]["adk_event_id"];
    return event_id.is_string() ? event_id : message["messageId"];
}

bool is_whole_sentence(std::string_view text) {
    const bool has_end = text.ends_with('.') || text.ends_with("…");
    return has_end && (text.ends_with("..") || text.find(' ') != npos) && !leaves_markup_open(text);
}

}  // namespace

std::optional<A2aEvent> A2aEvent::in(const Value& envelope) {
    const bool is_result = envelope["result"].is_object();
    Value body = is_result ? envelope["result"] : envelope;
    // In 1.0 a single key names the kind.
    for (const char* kind : {"task", "message", "statusUpdate", "artifactUpdate"}) {
        if (body.size() == 1 && body[kind].is_object()) body = Value(body[kind]);
    }
    const Value& status = body["status"];
    const bool is_of_task = is_result || body["contextId"].is_string() || body["taskId"].is_string() ||
                            body["kind"].is_string() || status["message"]["parts"].is_array();
    if (!(is_of_task && status["state"].is_string()) && body["kind"] != "task" &&
        !body["artifact"]["parts"].is_array() && !(is_result && body["parts"].is_array()))
        return std::nullopt;
    return A2aEvent{body, body[body["taskId"].is_defined() ? "taskId" : "id"], task_state(body)};
}

A2aReader::Task& A2aReader::task_of(const A2aEvent& event) {
    constexpr std::size_t most_tasks = 16;
    const auto known = std::ranges::find(tasks_, event.task_id, &Task::id);
    if (known != tasks_.end()) return *known;
    if (tasks_.size() == most_tasks) tasks_.pop_front();
    return tasks_.emplace_back(Task{event.task_id});
}

void A2aReader::read(const A2aEvent& event, AnswerSink& sink) {
    const Value& body = event.body;
    const bool follows_its_end = !is_answering_ && !tasks_.empty() && tasks_.back().id == event.task_id &&
                                 event.task_id.is_defined() && event.state != A2aEvent::State::working;
    const bool is_snapshot = body["id"].is_defined() || body["history"].is_array() || body["artifacts"].is_array();
    if (!std::exchange(is_answering_, true)) {
        // Many agents write each answer from scratch.
        if (!sink.setup().is_strict) sink.start_over();
        has_content_ = has_content_ && follows_its_end;
        passage_ = {};
        reported_data_ = {};
    }
    Task& task = task_of(event);
    if (event.is_message()) {
        read_message(body, is_working_ ? Role::progress : Role::outcome, sink);
    } else if (body["artifact"].is_object()) {
        read_artifact_update(body, task, sink);
    } else if (is_snapshot) {
        read_task(event, task, sink);
    } else {
        const Value& message = body["status"]["message"];
        const bool is_repeat = ++task.messages[fingerprint(message)] > 1 && message["messageId"].is_string();
        if (!is_repeat || passage_.is_open) read_status_message(event, sink);
    }

    if (event.state != A2aEvent::State::none) is_working_ = event.state == A2aEvent::State::working;
    if (is_working_ || (event.state == A2aEvent::State::none && !event.is_message())) return;
    end_passage(sink);
    // The answer to a task that waits may begin with that task as it was.
    if (is_snapshot && event.state == A2aEvent::State::waiting && !has_content_) return;
    is_answering_ = false;
    if (event.state == A2aEvent::State::failed) {
        sink.fail("The agent's task ended as " + quote(task_state_name(body)),
                  text_of_parts(body["status"]["message"]));
    } else if (!has_content_) {
        sink.tell_host(Severity::warning, empty_answer);
    }
}

void A2aReader::finish(bool is_whole, AnswerSink& sink) {
    if (is_whole && is_working_) sink.tell_host(Severity::warning, "The stream ends while the task is still working.");
    if (is_whole && is_answering_ && !is_working_ && !has_content_) sink.tell_host(Severity::warning, empty_answer);
    is_answering_ = is_working_ = has_content_ = passage_.is_open = false;
}

void A2aReader::read_task(const A2aEvent& event, Task& task, AnswerSink& sink) {
    std::map<std::size_t, std::size_t> counts;
    const auto is_new = [&](std::size_t key) {
        if (++counts[key] <= task.messages[key]) return false;
        ++task.messages[key];
        return true;
    };
    const Value& latest = event.body["status"]["message"];
    const Value& history = event.body["history"];
    const std::size_t latest_key = fingerprint(latest);
    std::vector<std::size_t> keys;
    for (const Value& message : history.items()) keys.push_back(fingerprint(message));
    // Some servers have the latest message in both places.
    const auto copy = std::find(keys.rbegin(), keys.rend(), latest_key);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const bool is_copy = copy != keys.rend() && &*copy == &keys[i];
        if (!is_copy && is_new(keys[i])) read_message(history[i], Role::progress, sink);
    }
    const bool is_latest_new = is_new(latest_key);
    if (is_latest_new && event.state == A2aEvent::State::working) read_status_message(event, sink);
    for (const Value& artifact : event.body["artifacts"].items())
        catch_up(artifact, task.artifacts[artifact["artifactId"].text()], sink);
    if (is_latest_new && event.state != A2aEvent::State::working) read_status_message(event, sink);
}

void A2aReader::read_status_message(const A2aEvent& event, AnswerSink& sink) {
    Value message = event.body["status"]["message"];
    if (!message.is_object()) return;
    if (event.body["metadata"]["adk_event_id"].is_string()) message.set("metadata", event.body["metadata"]);
    if (event.state != A2aEvent::State::failed)
        return read_message(message, event.state == A2aEvent::State::working ? Role::progress : Role::outcome, sink);
    // Its words are the cause of the failure.
    for (const Value& part : message["parts"].items()) {
        if (!part["text"].is_string()) read_part(part, sink);
    }
}

void A2aReader::read_artifact_update(const Value& update, Task& task, AnswerSink& sink) {
    const Value& artifact = update["artifact"];
    Artifact& seen = task.artifacts[artifact["artifactId"].text()];
    if (update["append"].boolean()) {
        seen.text += text_of_parts(artifact);
        for (const Value& part : artifact["parts"].items()) {
            read_part(part, sink);
            if (!part["text"].is_string()) seen.other_parts.push_back(part);
        }
    } else {
        // It may be the sum of the chunks so far.
        catch_up(artifact, seen, sink);
    }
    if (update["lastChunk"].boolean()) end_passage(sink);
}

/// A server may have joined the pieces of text that it has sent, so they are compared as one.
void A2aReader::catch_up(const Value& artifact, Artifact& seen, AnswerSink& sink) {
    Artifact now{text_of_parts(artifact), {}};
    std::size_t known_text = now.text.starts_with(seen.text) ? seen.text.size() : 0;
    Value new_parts = Value::array();
    for (const Value& part : artifact["parts"].items()) {
        if (const std::string_view text = part["text"].string(); part["text"].is_string()) {
            if (is_reasoning(part)) continue;
            if (text.size() > known_text) new_parts.push(Value::object({{"text", text.substr(known_text)}}));
            known_text -= std::min(known_text, text.size());
            continue;
        }
        const std::size_t index = now.other_parts.size();
        if (index >= seen.other_parts.size() || seen.other_parts[index] != part) new_parts.push(part);
        now.other_parts.push_back(part);
    }
    if (!seen.text.empty() && now.text.starts_with(seen.text)) {
        for (const Value& part : new_parts.items()) read_part(part, sink);
    } else if (new_parts.size() > 0) {
        read_message(Value::object({{"parts", new_parts}}), Role::outcome, sink);
    }
    seen = std::move(now);
}

void A2aReader::read_message(const Value& message, Role role, AnswerSink& sink) {
    if (is_users(message)) return;
    const std::string text = text_of_parts(message);
    const Value data = data_of_parts(message);
    // A framework may follow its tokens with their sum, and its last report with an artifact of the same parts.
    const bool may_repeat = role == Role::outcome || passage_.pieces > 1 || !passage_.is_open;
    const bool repeats_text = may_repeat && !trimmed(text).empty() && trimmed(text) == trimmed(passage_.text);
    const bool repeats_data = role == Role::outcome && data == reported_data_;
    if (role == Role::progress && data.size() > 0) reported_data_ = data;

    const bool continues = role == Role::progress && !repeats_text && continues_passage(message, text);
    if (!continues && (!text.empty() || role == Role::outcome)) end_passage(sink);
    for (const Value& part : message["parts"].items()) {
        if (!(part["text"].is_string() ? repeats_text : repeats_data && part["data"].is_defined()))
            read_part(part, sink);
    }
    if (!passage_.is_open || text.empty()) return;
    passage_.id = passage_id(message);
    passage_.is_streamed = continues || leaves_markup_open(text);
    // A report shows at once, and does not wait to see whether a token follows.
    if (role == Role::progress && !passage_.is_streamed && is_whole_sentence(text)) end_passage(sink);
}

bool A2aReader::continues_passage(const Value& message, std::string_view text) const {
    if (!passage_.is_open || text.empty()) return false;
    return passage_.is_streamed || !is_upper(text[0]) || is_space(passage_.text.back()) ||
           (passage_.id.is_string() && passage_id(message) == passage_.id && !passage_.text.ends_with('.'));
}

void A2aReader::read_part(const Value& part, AnswerSink& sink) {
    if (is_reasoning(part) || !part.is_object()) return;
    if (const std::string_view text = part["text"].string(); part["text"].is_string()) {
        if (text.empty()) return;
        if (!passage_.is_open) passage_ = {.is_open = true};
        passage_.text += text;
        ++passage_.pieces;
        has_content_ = true;
        return sink.speak(text);
    }
    const Value& data = part["data"];
    const Value& metadata = part["metadata"];
    if (data.is_defined() && (is_a2ui_media_type(metadata["mimeType"]) || is_a2ui_media_type(part["mediaType"]))) {
        has_content_ = true;
        if (data.is_string()) return sink.take_document(data.string());
        const Value list = data["messages"].is_array() ? data["messages"]
                           : data.is_array()           ? data
                                                       : Value::array({data});
        for (const Value& message : list.items()) sink.take_message(message);
        return;
    }
    // ADK reports each call of a tool, whose arguments it has yet to check, and then the result.
    if (metadata["adk_type"] == "function_call") return;
    const ToolPayload payload = ToolPayload::of(data, sink);
    payload.hand_to(sink);
    has_content_ = has_content_ || !payload.empty();
    if (payload.empty() && !metadata["adk_type"].is_defined())
        sink.skip(data.is_defined() ? "A part with data that is not A2UI" : "A part that is a file");
}

void A2aReader::end_passage(AnswerSink& sink) {
    if (std::exchange(passage_.is_open, false)) sink.end_speech();
}

}  // namespace ima2ui::detail
