#pragma once

#include <ima2ui/value.hpp>

#include <map>
#include <vector>

namespace ima2ui::transport {

/// The messages of an AG-UI thread. The client keeps them, and sends them all with each run.
class AgUiHistory {
public:
    void add_words(std::string_view text);
    /// As a call and its result, which is how agents expect to hear of a click.
    void add_action(const Value& action);
    /// Takes what an event adds or replaces.
    void follow(const Value& event);
    /// Gives each call that has none a result, since models refuse a history without. Those that an interrupt is about
    /// get theirs from the agent. Returns the names of the tools that were the client's to run, and that it lacks.
    std::vector<std::string> answer_calls(const Value& interrupts);

    Value messages() const;
    /// The name and the arguments of a call of this run, or nothing.
    std::optional<std::pair<std::string, std::string>> call_of(const Value& id);

private:
    struct Call {
        /// All but the arguments.
        Value fields;
        std::string arguments{};
        bool is_answered = false;
    };
    struct Message {
        Value fields;
        /// Set while it is a text.
        std::optional<std::string> content{};
        std::vector<Call> calls{};
        /// Models want these right after their calls.
        std::vector<Value> results{};
    };
    struct CallPlace {
        std::size_t message;
        std::size_t call;
    };

    std::size_t add_message(Message message);
    Call* find_call(const Value& id);
    void follow_text(const Value& event, std::string_view role);
    void follow_call(const Value& event);
    void add_result(const Value& id, const Value& call_id, const Value& content);
    void replace(const Value& messages);

    std::vector<Message> messages_;
    /// By id, for this run and for the calls that wait. Some models number theirs from 0 in each run.
    std::map<std::string, std::size_t> open_messages_;
    std::map<std::string, CallPlace> open_calls_;
    /// A chunk may leave out its id.
    Value latest_text_;
    Value latest_call_;
};

}  // namespace ima2ui::transport
