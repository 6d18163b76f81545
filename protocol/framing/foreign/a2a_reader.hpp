#pragma once

#include <deque>
#include <map>
#include <set>

#include "protocol/framing/foreign/answer_sink.hpp"

namespace ima2ui::detail {

/// A task, a message or an update of A2A 0.3 or 1.0.
struct A2aEvent {
    /// `none` where it has no status. `waiting` is for the user's input.
    enum class State : std::uint8_t { none, working, waiting, completed, failed };

    /// Takes it out of its JSON-RPC response. Nothing if it is no such event.
    static std::optional<A2aEvent> in(const Value& envelope);

    Value body;
    /// Undefined for a message that belongs to no task.
    Value task_id;
    State state = State::none;

    bool is_message() const { return body["parts"].is_array(); }
    bool is_artifact_update() const { return body["artifact"].is_object(); }
    /// The whole task as it stands, and not an update.
    bool is_task() const {
        return body["id"].is_defined() || body["history"].is_array() || body["artifacts"].is_array();
    }
};

/// Reads an A2A agent's answers. A task repeats all that it has said and made, and only what is new is handed on.
class A2aReader {
public:
    void read(const A2aEvent& event, AnswerSink& sink);
    /// The stream has ended. With `is_whole`, the sink is told if the task had not.
    void finish(bool is_whole, AnswerSink& sink);

private:
    struct Artifact {
        std::string text;
        std::vector<Value> other_parts;
        /// The answer that last changed it.
        std::size_t answer = 0;
    };
    struct Task {
        Value id;
        /// How often each message has come, by a hash. The pieces of a streamed text may share their id.
        std::map<std::size_t, std::size_t> messages{};
        std::map<std::string, Artifact> artifacts{};
    };
    /// What the agent has said in its messages without a break.
    struct Passage {
        std::string text;
        std::size_t pieces = 0;
        Value id{};
        bool is_open = false;
        /// It is known to come token by token.
        bool is_streamed = false;
    };
    struct Answer {
        Value task_id;
        bool is_open = false;
        bool is_working = false;
        bool awaits_chunk = false;
        bool has_content = false;
        Passage passage{};
        /// The data of the latest report of progress.
        Value reported_data{};
        /// The ids of the artifacts that have not had their last chunk.
        std::set<std::string> open_artifacts{};
    };
    enum class Role : std::uint8_t { progress, outcome };

    void begin_answer(const A2aEvent& event, AnswerSink& sink);
    void end_answer(const A2aEvent& event, AnswerSink& sink);
    Task& task_of(const A2aEvent& event);
    void read_task(const A2aEvent& event, Task& task, AnswerSink& sink);
    void read_status_message(const A2aEvent& event, AnswerSink& sink);
    void read_artifact_update(const Value& update, Task& task, AnswerSink& sink);
    void catch_up(const Value& artifact, Artifact& seen, AnswerSink& sink);
    void read_artifact_parts(const std::string& id, const Value& parts, AnswerSink& sink);
    void read_message(const Value& message, Role role, AnswerSink& sink);
    /// The parts that do not just repeat the passage or the latest report.
    Value new_parts_of(const Value& holder, Role role) const;
    bool continues_passage(const Value& message, std::string_view text) const;
    /// For a part that is no text.
    void read_part(const Value& part, AnswerSink& sink);
    void end_passage(AnswerSink& sink);

    /// The latest few.
    std::deque<Task> tasks_;
    Answer answer_;
    std::size_t answer_count_ = 0;
};

}  // namespace ima2ui::detail
