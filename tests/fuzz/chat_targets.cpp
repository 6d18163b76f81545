// What a connection reads beside the agent's messages, without its threads and sockets.

#include "protocol/client/agent_source.hpp"
#include "src/transport/ag_ui/history.hpp"
#include "src/transport/model/completion.hpp"
#include "src/transport/model/history.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

class UnconnectedAgent final : public detail::AgentSource {
public:
    /// A few calls fill this transcript.
    explicit UnconnectedAgent(Client& client) : AgentSource(client, "agent", 12'000) {}

private:
    void deliver(const Outbound& /*message*/, Value /*metadata*/) override {}
    bool delivers_metadata() const override { return true; }
    bool awaits_end() const override { return false; }
};

class ReasoningLink final : public transport::Link {
public:
    std::string reasoning;

    void receive_reasoning(std::string text) override { reasoning += text; }
    const Limits& limits() const override { return limits_; }

    void opened() override {}
    void receive(std::string_view /*bytes*/) override {}
    void receive_messages(const Value& /*messages*/) override {}
    void receive_prose(std::string /*text*/) override {}
    void end_text() override {}
    void start_over() override {}
    void warn(std::string /*message*/) override {}
    bool is_stopped() const override { return false; }
    Value capabilities(Dialect /*dialect*/, bool /*inline_catalogs*/) const override { return {}; }

private:
    Limits limits_;
};

void go_on_with_model(const Value& memory) {
    transport::ModelHistory history;
    history.restore(memory);
    transport::ModelHistory again;
    again.restore(history.save());
    expect_same(history.save().json(), again.save().json(), "a model's restored history saves the same");

    if (history.has_answer()) history.drop_answer();
    again.begin_turn("Go on.", {});
    again.trim_to(1000);
    for (transport::ModelHistory* one : {&history, &again}) {
        std::size_t bytes = 0;
        for (const Value saved = one->save(); const Value& turn : saved["turns"].items()) bytes += turn.json().size();
        expect(one->bytes() == bytes, "a model's history knows its size");
    }
    for (const agent::DirectCalls calls : {agent::DirectCalls::as_tools, agent::DirectCalls::in_text}) {
        const Value request = again.messages("Help.", calls);
        expect(request[request.size() - 1]["content"].string().ends_with("Go on."), "the user has the last word");
    }
}

/// As the transport does it.
Value restored_thread(const Value& messages, const Value& interrupts) {
    transport::AgUiHistory history;
    history.follow(Value::object({{"type", "MESSAGES_SNAPSHOT"}, {"messages", messages}}));
    history.answer_calls(interrupts);
    return history.messages();
}

void go_on_with_thread(const Value& messages, const Value& interrupts) {
    const Value once = restored_thread(messages, interrupts);
    expect_same(once.json(), restored_thread(once, interrupts).json(), "a restored AG-UI thread saves the same");
}

std::string reasoning_in(const std::vector<std::string_view>& pieces) {
    std::vector<Value> chunks;
    for (const std::string_view piece : pieces) {
        const Value choice = Value::object({{"delta", Value::object({{"content", piece}})}});
        chunks.push_back(Value::object({{"choices", Value::array({choice})}}));
    }
    ReasoningLink link;
    transport::read_completion(chunks, link, [](std::string_view) {});
    return link.reasoning;
}

}  // namespace

void saved_chat(std::string_view input) {
    Client client(client_options());
    UnconnectedAgent chat(client);
    const Result<Value> memory = chat.restore(input);
    if (memory) {
        const std::string saved = chat.save(ObscuredText::keep);
        UnconnectedAgent restored(client);
        expect(static_cast<bool>(restored.restore(saved)), "a saved chat can be restored");
        expect_same(saved, restored.save(ObscuredText::keep), "a restored chat saves the same");
        expect(static_cast<bool>(UnconnectedAgent(client).restore(chat.save(ObscuredText::omit))),
               "a chat that was saved without its secrets can be restored");
        go_on_with_model(*memory);
        go_on_with_thread((*memory)["messages"], (*memory)["interrupts"]);
        return;
    }
    const Client* earlier = chat.writer().earlier_surfaces();
    expect(chat.transcript().entries().empty() && (earlier == nullptr || earlier->state().surfaces.empty()),
           "a refused chat leaves nothing behind");
}

/// On each line a chunk of a model's completion, or an event of an AG-UI run. Each reader passes over the other's.
void answers(std::string_view input) {
    const std::vector<Value> events = json_lines(input);
    ReasoningLink link;
    std::string shown;
    const transport::Completion completion =
        transport::read_completion(events, link, [&](std::string_view words) { shown += words; });
    expect_same(shown, completion.text, "the text that is kept is the text that was shown");
    expect_same(reasoning_in({shown}), reasoning_in(chunks_of(shown)), "cuts do not change the reasoning");

    transport::AgUiHistory history;
    for (const Value& event : events) history.follow(event);
    history.answer_calls({});
    expect(history.answer_calls({}).empty(), "no call is answered twice");
    go_on_with_thread(history.messages(), {});
}

}  // namespace ima2ui::fuzz
