#pragma once

#include <ima2ui/connection.hpp>

#include <condition_variable>
#include <thread>

#include "protocol/client/agent_source.hpp"
#include "protocol/evaluate/environment.hpp"

namespace ima2ui::transport {

/// The threads that run a transport, and the queue of what it is to send. What it receives goes to a source.
class Channel {
public:
    /// The threads read only the environment's options and catalogs, which never change.
    Channel(const detail::Environment& environment, detail::AgentSource& source, std::unique_ptr<Transport> transport,
            ConnectionOptions options);
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    /// Starts the threads. `ConnectionOptions::wake` may be called from then on.
    void start();
    void send(Outgoing outgoing);
    /// True if a turn waits for it, or if it would only start a turn to say that a call was stopped.
    bool takes_response(const FunctionResponse& response, Value envelope);
    void stop_turn();
    /// Stops the turn, drops what waits, and has the transport forget. A `Mark::new_chat` then comes to the source.
    void start_over();
    /// Ends the threads. Notices of what was not sent are left in the source.
    void close();

    Connection::State state() const;
    /// Something waits to be sent or to be answered.
    bool has_outgoing() const;
    bool sends_metadata() const { return transport_->sends_metadata(); }

private:
    class ThreadLink;
    struct Memories;
    using Lock = std::unique_lock<std::mutex>;

    void keep_listening();
    void keep_sending();
    /// The host's callback has a thread to itself, where it holds no lock and keeps no transport waiting.
    void keep_waking();
    bool may_send() const;
    Value call(detail::Arrival arrival, const Link& link);
    /// Tells of the failure unless it is the same as before, and waits for the next attempt.
    void back_off(Lock& lock, const Link& link, const Failure& failure, double& delay, std::string& last_cause);
    void push(detail::Incoming incoming);
    Severity severity_of_loss(const Outgoing& outgoing) const;
    /// These need the lock.
    void add(detail::Incoming incoming);
    void stop();
    void give_up(const Outgoing& outgoing, const std::string& why);
    void set_state(Connection::State state);
    void request_wake();

    const detail::Environment& environment_;
    detail::AgentSource& source_;
    const std::unique_ptr<Transport> transport_;
    const ConnectionOptions options_;
    const std::vector<std::string> secrets_;
    const std::unique_ptr<Memories> memories_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::condition_variable wake_requested_;
    std::deque<Outgoing> outgoing_;
    std::size_t repairs_in_a_row_ = 0;
    std::size_t new_chats_due_ = 0;
    /// The call that the turn waits for, and the response once it has come.
    std::optional<std::string> awaited_call_;
    Value response_;
    Connection::State state_ = Connection::State::connecting;
    bool is_sending_ = false;
    bool is_resending_ = false;
    bool is_wake_due_ = false;
    /// A stream with steps may be a file, to which nothing can be sent.
    std::atomic<bool> has_steps_ = false;
    std::atomic<bool> is_closing_ = false;
    std::atomic<bool> is_turn_stopped_ = false;
    std::thread listener_;
    std::thread sender_;
    std::thread waker_;
};

}  // namespace ima2ui::transport
