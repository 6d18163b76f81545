#include "src/transport/channel.hpp"

#include "protocol/client/agent_source.hpp"
#include "protocol/client/client_access.hpp"

namespace ima2ui::transport {

class Connection::Conversation final : public detail::AgentSource {
public:
    Conversation(Client& given, std::unique_ptr<Transport> transport, ConnectionOptions options)
        : AgentSource(given, options.name.empty() ? transport->address() : options.name, options.transcript_bytes),
          client(given),
          can_start_over(go_on_from(options.saved, *transport)),
          context(std::move(options.context)),
          channel(detail::ClientAccess(given).environment, *this, std::move(transport), std::move(options)) {}

    void send_words(Outgoing outgoing) {
        outgoing.metadata = announce_words(outgoing.text);
        if (context) outgoing.context = context();
        last_words = outgoing.text;
        channel.send(std::move(outgoing));
    }

    Client& client;
    std::optional<Error> restore_error;
    const bool can_start_over;
    const std::function<TurnContext()> context;
    /// Unless an action has come since.
    std::optional<std::string> last_words;
    Channel channel;

private:
    bool go_on_from(const std::string& saved, Transport& transport) {
        const Result<Value> memory = saved.empty() ? Value() : restore(saved);
        if (!memory) restore_error = memory.error();
        if (!memory) push(detail::Notice{Severity::error, memory.error().message + " A new one begins."});
        return transport.restore(memory ? *memory : Value(), saved_surfaces());
    }

    void deliver(const Outbound& message, Value metadata) override {
        const auto* response = std::get_if<FunctionResponse>(&message.body);
        if (response != nullptr && channel.takes_response(*response, message.envelope())) return;
        if (message.action() != nullptr) last_words.reset();
        channel.send({.messages = Value::array({message.envelope()}),
                      .metadata = std::move(metadata),
                      .is_complaint = std::holds_alternative<Diagnostic>(message.body),
                      .context = context && message.action() != nullptr ? context() : TurnContext()});
    }
    bool delivers_metadata() const override { return channel.sends_metadata(); }
    /// An answer has an end of its own. What an agent sends unasked has none.
    bool awaits_end() const override { return channel.has_outgoing(); }
};

Connection::Connection(Client& client, std::unique_ptr<Transport> transport, ConnectionOptions options)
    : conversation_(std::make_unique<Conversation>(client, std::move(transport), std::move(options))) {
    conversation_->channel.start();
}

Connection::~Connection() {
    conversation_->channel.close();
    conversation_->report_notices();
}

bool Connection::update(double budget_seconds) { return conversation_->update(budget_seconds); }

void Connection::say(std::string text) {
    // What the agent has from before stands above these words.
    conversation_->transcript();
    conversation_->writer().add(ChatEntry::Kind::user, text);
    conversation_->send_words({.text = std::move(text)});
}

void Connection::stop_turn() { conversation_->channel.stop_turn(); }

void Connection::retry() {
    if (!status().can_retry) return;
    conversation_->writer().drop_answer();
    conversation_->send_words({.text = conversation_->last_words.value_or(""), .is_retry = true});
}

void Connection::start_over() {
    if (!status().can_start_over) return;
    conversation_->channel.start_over();
    conversation_->last_words.reset();
    conversation_->begin_new_chat();
}

std::optional<Error> Connection::adopt(std::string_view surface_id) { return conversation_->adopt(surface_id); }

Connection::State Connection::state() const { return conversation_->channel.state(); }

// In this order, since an answer is queued before its delivery counts as done.
bool Connection::is_busy() const { return conversation_->channel.has_outgoing() || !conversation_->is_empty(); }

Client& Connection::client() { return conversation_->client; }

const Transcript& Connection::transcript() { return conversation_->transcript(); }

Client* Connection::earlier_surfaces() { return conversation_->writer().earlier_surfaces(); }

std::vector<Approval> Connection::approvals() { return conversation_->approvals(); }

ChatStatus Connection::status() const {
    using Presence = ChatStatus::Presence;
    const State now = state();
    // What an agent sends unasked is no answer to wait for.
    const bool is_answering = now == State::listening ? conversation_->channel.has_outgoing() : is_busy();
    return {.presence = now == State::connecting ? Presence::connecting
                        : now == State::retrying ? Presence::offline
                        : now == State::closed   ? Presence::closed
                                                 : Presence::ready,
            .is_busy = is_answering,
            .can_stop = is_answering && now != State::connecting && now != State::closed,
            .can_retry = !is_answering && now == State::ready && conversation_->last_words.has_value(),
            .can_start_over = conversation_->can_start_over && (now == State::ready || now == State::retrying)};
}

std::string Connection::save(ObscuredText obscured) const { return conversation_->save(obscured); }

const std::optional<Error>& Connection::restore_error() const { return conversation_->restore_error; }

}  // namespace ima2ui::transport
