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
    constexpr std::array<std::string_view, 6> failures{"failed",    "rejected",      "canceled",
                                                       "cancelled", "auth-required", "unknown"};
    return std::ranges::count(failures, name) > 0 ? A2aEvent::State::failed : A2aEvent::State::none;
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

constexpr const char* passage_text_id = "status";

std::string text_id_of_artifact(const std::string& id) { return "artifact " + id; }

/// Whether `next` reads as the token after `first`, and not as a report of its own.
bool seems_next_token(std::string_view first, std::string_view next) {
    if (is_space(first.back()) || std::string_view(" \n,.;:!?'").find(next[0]) != npos) return true;
    const bool starts_lower = is_letter(next[0]) && !is_upper(next[0]);
    if (first.find(' ') != npos || trimmed(next).find(' ') != npos) return starts_lower && is_upper(first[0]);
    return !is_upper(next[0]) || (!is_letter(first.back()) && first.back() != '.');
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
    const bool is_task = (is_of_task && task_state(body) != State::none) || body["kind"] == "task";
    const bool has_parts = body["artifact"]["parts"].is_array() || (is_result && body["parts"].is_array());
    if (!is_task && !has_parts) return std::nullopt;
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
    const bool is_other_task =
        event.task_id.is_defined() && answer_.task_id.is_defined() && event.task_id != answer_.task_id;
    if (!answer_.is_open || is_other_task) begin_answer(event, sink);
    Task& task = task_of(event);
    if (event.is_message()) {
        read_message(event.body, answer_.is_working ? Role::progress : Role::outcome, sink);
    } else if (event.is_artifact_update()) {
        read_artifact_update(event.body, task, sink);
    } else if (event.is_task()) {
        read_task(event, task, sink);
    } else {
        const Value& message = event.body["status"]["message"];
        const bool is_repeat = ++task.messages[fingerprint(message)] > 1 && message["messageId"].is_string();
        if (!is_repeat || answer_.passage.is_open) read_status_message(event, sink);
    }
    const bool has_state = event.state != A2aEvent::State::none;
    if (has_state) answer_.is_working = event.state == A2aEvent::State::working;
    if (!answer_.is_working && (has_state || event.is_message())) end_answer(event, sink);
}

void A2aReader::begin_answer(const A2aEvent& event, AnswerSink& sink) {
    // A task that has ended may be told of once more, and that is no answer that could be empty.
    const bool is_afterword = answer_.has_content && event.task_id.is_defined() && event.task_id == answer_.task_id &&
                              event.state != A2aEvent::State::working;
    finish(true, sink);
    answer_ = {.task_id = event.task_id, .is_open = true, .has_content = is_afterword};
    ++answer_count_;
    // Many agents write each answer from scratch.
    if (!sink.setup().is_strict) sink.start_over();
}

void A2aReader::end_answer(const A2aEvent& event, AnswerSink& sink) {
    end_passage(sink);
    for (const std::string& id : std::exchange(answer_.open_artifacts, {})) sink.end_speech(text_id_of_artifact(id));
    // The answer to a task that waits may begin with that task as it was.
    if (event.is_task() && event.state == A2aEvent::State::waiting && !answer_.has_content) return;
    answer_.is_open = false;
    if (event.state == A2aEvent::State::failed) {
        const std::string cause = text_of_parts(event.body["status"]["message"]);
        sink.fail("The agent's task ended as " + quote(task_state_name(event.body)), mentions_ui(cause) ? "" : cause);
    } else if (!answer_.has_content) {
        sink.tell_host(Severity::warning, empty_answer);
    }
}

void A2aReader::finish(bool is_whole, AnswerSink& sink) {
    if (is_whole && answer_.is_open) {
        end_passage(sink);
        for (const std::string& id : answer_.open_artifacts) sink.end_speech(text_id_of_artifact(id));
        if (answer_.is_working || answer_.awaits_chunk) {
            sink.tell_host(Severity::warning, "The stream ends while the task is still working.");
        } else if (!answer_.has_content) {
            sink.tell_host(Severity::warning, empty_answer);
        }
    }
    answer_ = {};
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
    // Its words are the cause of the failure, unless they draw something.
    if (mentions_ui(text_of_parts(message))) return read_message(message, Role::outcome, sink);
    for (const Value& part : message["parts"].items()) {
        if (!part["text"].is_string()) read_part(part, sink);
    }
}

void A2aReader::read_artifact_update(const Value& update, Task& task, AnswerSink& sink) {
    const Value& artifact = update["artifact"];
    const std::string id = artifact["artifactId"].text();
    Artifact& seen = task.artifacts[id];
    if (update["append"].boolean()) {
        read_artifact_parts(id, artifact["parts"], sink);
        seen.text += text_of_parts(artifact);
        for (const Value& part : artifact["parts"].items()) {
            if (!part["text"].is_string()) seen.other_parts.push_back(part);
        }
    } else {
        // Within one answer it may be the sum of the chunks so far.
        if (seen.answer != answer_count_) seen = {};
        catch_up(artifact, seen, sink);
    }
    seen.answer = answer_count_;
    answer_.awaits_chunk = !update["lastChunk"].boolean();
    if (update["lastChunk"].boolean() && answer_.open_artifacts.erase(id) > 0) sink.end_speech(text_id_of_artifact(id));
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
    const std::string id = artifact["artifactId"].text();
    if (seen.text.empty() || !now.text.starts_with(seen.text)) {
        sink.end_speech(text_id_of_artifact(id));
        new_parts = new_parts_of(Value::object({{"parts", new_parts}}), Role::outcome);
    }
    read_artifact_parts(id, new_parts, sink);
    now.answer = seen.answer;
    seen = std::move(now);
}

void A2aReader::read_artifact_parts(const std::string& id, const Value& parts, AnswerSink& sink) {
    if (answer_.open_artifacts.insert(id).second && !leaves_markup_open(answer_.passage.text)) end_passage(sink);
    for (const Value& part : parts.items()) {
        if (!part["text"].is_string()) read_part(part, sink);
        if (part["text"].string().empty() || is_reasoning(part)) continue;
        answer_.has_content = true;
        sink.speak(text_id_of_artifact(id), part["text"].string());
    }
}

/// A framework may follow its tokens with their sum, and its last report with an artifact of the same parts.
Value A2aReader::new_parts_of(const Value& holder, Role role) const {
    const Passage& passage = answer_.passage;
    const std::string text = text_of_parts(holder);
    // A short token may equal those before it by chance.
    const bool may_be_sum = role == Role::outcome || !passage.is_open || (passage.pieces > 1 && text.size() > 3);
    const bool repeats_text = may_be_sum && !trimmed(text).empty() && trimmed(text) == trimmed(passage.text);
    const bool repeats_data = role == Role::outcome && data_of_parts(holder) == answer_.reported_data;
    Value parts = Value::array();
    for (const Value& part : holder["parts"].items()) {
        if (!(part["text"].is_string() ? repeats_text : repeats_data && part["data"].is_defined())) parts.push(part);
    }
    return parts;
}

void A2aReader::read_message(const Value& message, Role role, AnswerSink& sink) {
    if (is_users(message)) return;
    const Value parts = new_parts_of(message, role);
    const std::string text = text_of_parts(Value::object({{"parts", parts}}));
    const bool continues = role == Role::progress && continues_passage(message, text);
    if (!continues && (role == Role::outcome || !text_of_parts(message).empty())) end_passage(sink);
    if (const Value data = data_of_parts(message); role == Role::progress && data.size() > 0)
        answer_.reported_data = data;

    Passage& passage = answer_.passage;
    for (const Value& part : parts.items()) {
        if (!part["text"].is_string()) read_part(part, sink);
        if (part["text"].string().empty() || is_reasoning(part)) continue;
        if (!passage.is_open) passage = {.is_open = true};
        passage.text += part["text"].string();
        ++passage.pieces;
        answer_.has_content = true;
        sink.speak(passage_text_id, part["text"].string());
    }
    const ToolPayload attached = ToolPayload::of_unquoted(message["metadata"]);
    attached.hand_to(sink);
    answer_.has_content = answer_.has_content || !attached.empty();
    if (text.empty()) return;
    passage.id = passage_id(message);
    passage.is_streamed = continues || leaves_markup_open(text);
    // A report shows at once, and does not wait to see whether a token follows.
    if (role == Role::progress && !passage.is_streamed && is_whole_sentence(text)) end_passage(sink);
}

bool A2aReader::continues_passage(const Value& message, std::string_view text) const {
    const Passage& passage = answer_.passage;
    if (!passage.is_open || text.empty()) return false;
    const bool shares_id = passage.id.is_string() && passage_id(message) == passage.id && !passage.text.ends_with('.');
    return passage.is_streamed || shares_id || seems_next_token(passage.text, text);
}

void A2aReader::read_part(const Value& part, AnswerSink& sink) {
    if (is_reasoning(part) || !part.is_object()) return;
    const Value& data = part["data"];
    const Value& metadata = part["metadata"];
    if (data.is_defined() && (is_a2ui_media_type(metadata["mimeType"]) || is_a2ui_media_type(part["mediaType"]))) {
        answer_.has_content = true;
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
    answer_.has_content = answer_.has_content || !payload.empty();
    if (payload.empty() && !metadata["adk_type"].is_defined())
        sink.skip(data.is_defined() ? "A part with data that is not A2UI" : "A part that is a file");
}

void A2aReader::end_passage(AnswerSink& sink) {
    if (std::exchange(answer_.passage.is_open, false)) sink.end_speech(passage_text_id);
}

}  // namespace ima2ui::detail
