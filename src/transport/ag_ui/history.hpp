#pragma once

#include <ima2ui/value.hpp>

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

private:
    struct Call {
        /// All but the arguments.
        Value fields;
        std::string arguments{};
    };
    struct Message {
        Value fields;
        /// Set while it is a text.
        std::optional<std::string> content{};
        std::vector<Call> calls{};
    };

    Message* find_message(const Value& id);
    Call* find_call(const Value& id);
    void follow_text(const Value& event, std::string_view role);
    void follow_call(const Value& event);
    void add_result(const Value& id, const Value& call_id, const Value& content);
    void replace(const Value& messages);

    std::vector<Message> messages_;
    /// A chunk may leave out its id.
    Value latest_text_;
    Value latest_call_;
};

}  // namespace ima2ui::transport
