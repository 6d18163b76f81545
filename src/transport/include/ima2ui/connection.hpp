#pragma once

#include <ima2ui/chat.hpp>
#include <ima2ui/saved_state.hpp>
#include <ima2ui/transport.hpp>

namespace ima2ui::transport {

struct ConnectionOptions {
    /// Called on another thread when `update` has something to do, for a host that sleeps between events. It may
    /// call `state`, `is_busy` and `stop_turn`.
    std::function<void()> wake{};
    /// The wait before trying again doubles from the first to the longest.
    double first_retry_seconds = 0.5;
    double longest_retry_seconds = 30;
    /// Deliveries that may wait. One more is reported and not sent.
    std::size_t outgoing_count = 256;
    /// While this much waits for `update`, nothing more is read, which slows the sender.
    std::size_t incoming_bytes = std::size_t{8} << 20U;
    /// How often in a row an agent that takes turns is told of errors in its answer.
    std::size_t repairs = 2;
    /// Without it the agent's stream is read once, and a connection that is refused or lost is an error.
    bool reconnects = true;
    /// A connection takes over the surfaces that an earlier one of the same name has left, also after `restore_state`.
    /// By default it is the URL without its query, or the command.
    std::string name{};
    /// Asked for on the client's thread, with each of the user's words and actions. A model, an A2A agent and an AG-UI
    /// agent get it.
    std::function<TurnContext()> context{};
    /// What `Connection::save` gave, to go on with. Restore the client's state first. If it cannot be read, that is
    /// reported, and a new conversation begins.
    std::string saved{};
    /// Past this the transcript loses its oldest entries.
    std::size_t transcript_bytes = std::size_t{32} << 20U;
};

/// One agent's conversation with a client. The agent can touch, and hears of, only the surfaces that it created.
/// No call waits for the network. Use it on the client's thread; problems go to the client's `on_diagnostic`.
class Connection final : public ChatSource {
public:
    enum class State : std::uint8_t {
        connecting,
        /// The agent may send at any time.
        listening,
        /// The agent sends only in answer.
        ready,
        /// After a temporary failure.
        retrying,
        closed,
    };

    /// Starts connecting. The client must outlive the connection, and keeps the agent's surfaces after it.
    Connection(Client& client, std::unique_ptr<Transport> transport, ConnectionOptions options = {});
    /// Reports the deliveries that it could not make, and a message that had arrived in part. It may wait a second to
    /// cancel a request, and one to end a session. Do not destroy it from one of the client's callbacks.
    ~Connection() override;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// `Client::update` applies what has arrived. This does the same, for the whole client, but leaves its clock as it
    /// is. Where a frame has several such calls they share one budget. True if more remains.
    bool update(double budget_seconds = 0.002);
    void say(std::string text) override;
    /// It also cancels the agent's calls that wait, and asks an A2A agent or an MCP server to stop its work.
    void stop_turn() override;
    /// A model does not make again the calls that it has made.
    void retry() override;
    /// For a model, A2A and AG-UI. Other agents have no conversation to forget.
    void start_over() override;
    /// Makes a surface this agent's, such as one that was saved under another `name`. Gives the reason if it cannot.
    std::optional<Error> adopt(std::string_view surface_id);

    State state() const;
    /// Something waits to be sent, to be answered or to be applied.
    bool is_busy() const;

    Client& client() override;
    const Transcript& transcript() override;
    Client* earlier_surfaces() override;
    std::vector<Approval> approvals() override;
    ChatStatus status() const override;
    /// The transcript and what the agent needs to go on, as JSON text that names the version of its format. The
    /// surfaces are `save_state`'s.
    std::string save(ObscuredText obscured = ObscuredText::omit) const;
    /// Why `ConnectionOptions::saved` was not taken, for a host that would otherwise write over it.
    const std::optional<Error>& restore_error() const;

private:
    class Conversation;
    std::unique_ptr<Conversation> conversation_;
};

}  // namespace ima2ui::transport
