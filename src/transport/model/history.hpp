#pragma once

#include <ima2ui/agent.hpp>
#include <ima2ui/transport.hpp>

#include <deque>

namespace ima2ui::transport {

/// The messages of a conversation with a model, by turns. A turn begins with the user's words or action.
class ModelHistory {
public:
    /// The pictures go with this turn's requests only.
    void begin_turn(const std::string& words, const std::vector<TurnPicture>& pictures);
    void add(Value message);
    void add(std::string_view role, const std::string& content);
    /// Gives a call of the last answer its result, in place of the one that it has so far.
    void set_result(const Value& call_id, const std::string& content);

    void replace_last(const std::string& content) {
        turns_.back().edit(turns_.back().size() - 1).set("content", content);
    }

    bool has_turn() const { return !turns_.empty(); }
    bool has_answer() const { return has_turn() && turns_.back().size() > 1; }
    /// Takes away the turn's messages back to the last that tells of a call which was made.
    void drop_answer();
    void drop_turn();
    /// Marks the latest message as such a one.
    void settle() { settled_ = turns_.back().size(); }

    std::size_t bytes() const;
    /// Leaves out the oldest turns, and then cuts the last one's results. False if nothing more can go.
    bool trim_to(std::size_t most_bytes);
    bool has_lost_turns() const { return has_lost_turns_; }

    /// For a request. A server without tools gets calls and results as text.
    Value messages(const std::string& system, agent::DirectCalls calls) const;

    Value save() const;
    void restore(const Value& saved);

private:
    std::deque<Value> turns_;
    /// Of each turn but the last.
    std::deque<std::size_t> turn_bytes_;
    Value pictures_;
    std::size_t settled_ = 1;
    bool has_lost_turns_ = false;
};

}  // namespace ima2ui::transport
