#include "src/transport/model/history.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>
#include <numeric>

#include "protocol/base/base64.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::transport {
namespace {

Value model_message(std::string_view role, const Value& content) {
    return Value::object({{"role", role}, {"content", content}});
}

Value with_calls_as_text(const Value& message) {
    if (message["role"] == "tool") return model_message("user", "The result: " + message["content"].text());
    std::string content = message["content"].text();
    for (const Value& call : message["tool_calls"].items())
        content += "\nI called " + call["function"]["name"].text() + " with " + call["function"]["arguments"].text();
    return model_message(message["role"].string(), content);
}

/// A secret that was masked may have stood in them as a number, and a server parses them again.
Value with_readable_arguments(Value turn) {
    for (std::size_t i = 0; i < turn.size(); ++i) {
        for (std::size_t call = 0; call < turn[i]["tool_calls"].size(); ++call) {
            if (!parse_json(turn[i]["tool_calls"][call]["function"]["arguments"].string()))
                turn.edit(i).edit("tool_calls").edit(call).edit("function").set("arguments", "{}");
        }
    }
    return turn;
}

}  // namespace

void ModelHistory::begin_turn(const std::string& words, const std::vector<TurnPicture>& pictures) {
    if (has_turn()) {
        // A server may want the reasoning back while its calls are answered, but not after.
        Value& last = turns_.back();
        for (std::size_t i = 0; i < last.size(); ++i) {
            for (const char* key : {"reasoning_content", "reasoning"}) last.edit(i).set(key, {});
        }
        turn_bytes_.push_back(last.json().size());
    }
    turns_.push_back(Value::array({model_message("user", words)}));
    settled_ = 1;
    pictures_ = {};
    for (const TurnPicture& picture : pictures) {
        const std::string url = "data:" + picture.media_type + ";base64," + detail::base64_encoded(picture.bytes);
        pictures_.push(Value::object({{"type", "image_url"}, {"image_url", Value::object({{"url", url}})}}));
    }
}

void ModelHistory::add(Value message) { turns_.back().push(std::move(message)); }

void ModelHistory::add(std::string_view role, const std::string& content) { add(model_message(role, content)); }

void ModelHistory::set_result(const Value& call_id, const std::string& content) {
    Value& turn = turns_.back();
    for (std::size_t i = turn.size(); i-- > 0 && turn[i]["role"] != "assistant";) {
        if (turn[i]["tool_call_id"] == call_id) return turn.edit(i).set("content", content);
    }
    add(Value::object({{"role", "tool"}, {"tool_call_id", call_id}, {"content", content}}));
}

void ModelHistory::drop_answer() {
    Value kept = Value::array();
    for (std::size_t i = 0; i < settled_; ++i) kept.push(turns_.back()[i]);
    turns_.back() = std::move(kept);
}

void ModelHistory::drop_turn() {
    turns_.pop_back();
    if (has_turn()) turn_bytes_.pop_back();
    settled_ = has_turn() ? turns_.back().size() : 1;
    pictures_ = {};
}

std::size_t ModelHistory::bytes() const {
    return std::accumulate(turn_bytes_.begin(), turn_bytes_.end(), has_turn() ? turns_.back().json().size() : 0);
}

bool ModelHistory::trim_to(std::size_t most_bytes) {
    const std::size_t before = bytes();
    std::size_t size = before;
    for (; size > most_bytes && turns_.size() > 1; turns_.pop_front(), turn_bytes_.pop_front()) {
        size -= turn_bytes_.front();
        has_lost_turns_ = true;
    }
    // The oldest first, since the model has made use of those.
    constexpr std::size_t least_kept = 256;
    constexpr std::string_view note = " [The rest is cut off, as it is too long. Ask for less.]";
    for (std::size_t i = 1; size > most_bytes && i < turns_.back().size(); ++i) {
        const std::string content = turns_.back()[i]["content"].text();
        if (turns_.back()[i]["role"] == "assistant" || content.size() <= 2 * least_kept) continue;
        const std::size_t excess = size - most_bytes + note.size() + least_kept;
        const std::size_t kept = std::max(least_kept, content.size() - std::min(content.size(), excess));
        turns_.back().edit(i).set("content", detail::abridged(content, kept).append(note));
        size = bytes();
    }
    return size < before;
}

Value ModelHistory::messages(const std::string& system, agent::DirectCalls calls) const {
    Value list = Value::array({model_message("system", system)});
    for (const Value& turn : turns_) {
        for (std::size_t i = 0; i < turn.size(); ++i) {
            Value message = calls == agent::DirectCalls::in_text ? with_calls_as_text(turn[i]) : turn[i];
            // Mistral's servers and templates refuse the user's words right after a result, as they come after Stop.
            if (message["role"] == "user" && list[list.size() - 1]["role"] == "tool")
                list.push(model_message("assistant", "(No answer.)"));
            const Value& last = list[list.size() - 1];
            // Many chat templates refuse two messages of the user's in a row, as there are after an empty answer.
            const bool joins = message["role"] == "user" && last["role"] == "user" && last["content"].is_string();
            if (joins) message.set("content", last["content"].text() + "\n\n" + message["content"].text());
            if (i == 0 && &turn == &turns_.back() && pictures_.is_defined()) {
                Value parts = pictures_;
                parts.push(Value::object({{"type", "text"}, {"text", message["content"]}}));
                message.set("content", parts);
            }
            list.edit(list.size() - (joins ? 1 : 0)) = std::move(message);
        }
    }
    return list;
}

Value ModelHistory::save() const {
    Value turns = Value::array();
    for (const Value& turn : turns_) turns.push(turn);
    return Value::object({{"turns", turns}, {"settled", settled_}, {"hasLostTurns", has_lost_turns_}});
}

void ModelHistory::restore(const Value& saved) {
    *this = {};
    for (const Value& turn : saved["turns"].items()) {
        if (!turn.is_array() || turn.size() == 0) continue;
        if (has_turn()) turn_bytes_.push_back(turns_.back().json().size());
        turns_.push_back(with_readable_arguments(turn));
        settled_ = std::clamp<std::size_t>(saved["settled"].uint64().value_or(1), 1, turn.size());
    }
    has_lost_turns_ = saved["hasLostTurns"].boolean();
}

}  // namespace ima2ui::transport
