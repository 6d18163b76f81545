#pragma once

#include <deque>
#include <map>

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
    };
    struct Task {
        Value id;
        /// How often each message has come, by a hash. The pieces of a streamed text may share their id.
        std::map<std::size_t, std::size_t> messages{};
        std::map<std::string, Artifact> artifacts{};
    };
    /// What the agent has said without a break.
    struct Passage {
        std::string text;
        std::size_t pieces = 0;
        Value id{};
        bool is_open = false;
        /// It is known to come token by token.
        bool is_streamed = false;
    };
    enum class Role : std::uint8_t { progress, outcome };

    Task& task_of(const A2aEvent& event);
    void read_task(const A2aEvent& event, Task& task, AnswerSink& sink);
    void read_artifact_update(const Value& update, Task& task, AnswerSink& sink);
    void read_status_message(const A2aEvent& event, AnswerSink& sink);
    void catch_up(const Value& artifact, Artifact& seen, AnswerSink& sink);
    void read_message(const Value& message, Role role, AnswerSink& sink);
    bool continues_passage(const Value& message, std::string_view text) const;
    void read_part(const Value& part, AnswerSink& sink);
    void end_passage(AnswerSink& sink);

    /// The latest few.
    std::deque<Task> tasks_;
    // Of the answer:
    bool is_answering_ = false;
    bool is_working_ = false;
    bool has_content_ = false;
    Passage passage_;
    /// The parts other than text of the latest report of progress.
    Value reported_data_;
};

}  // namespace ima2ui::detail
