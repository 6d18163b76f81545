#include "src/transport/channel.hpp"

#include "protocol/client/agent_source.hpp"
#include "protocol/client/client_access.hpp"

namespace ima2ui::transport {

class Connection::Conversation final : public detail::AgentSource {
public:
    Conversation(Client& client, std::unique_ptr<Transport> transport, ConnectionOptions options)
        : AgentSource(client, options.name.empty() ? transport->address() : options.name),
          channel(detail::ClientAccess(client).environment, *this, std::move(transport), std::move(options)) {}

    Channel channel;

private:
    void deliver(const Outbound& message, Value metadata) override {
        channel.send({.messages = Value::array({message.envelope()}),
                      .metadata = std::move(metadata),
                      .is_complaint = std::holds_alternative<Diagnostic>(message.body)});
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
    Value metadata = conversation_->announce_words(text);
    conversation_->channel.send({.text = std::move(text), .metadata = std::move(metadata)});
}

void Connection::stop_turn() { conversation_->channel.stop_turn(); }

std::optional<Error> Connection::adopt(std::string_view surface_id) { return conversation_->adopt(surface_id); }

Connection::State Connection::state() const { return conversation_->channel.state(); }

// In this order, since an answer is queued before its delivery counts as done.
bool Connection::is_busy() const { return conversation_->channel.has_outgoing() || !conversation_->is_empty(); }

}  // namespace ima2ui::transport
