#pragma once

#include <ima2ui/connection.hpp>

#include <condition_variable>
#include <thread>

#include "protocol/client/inbox.hpp"

namespace ima2ui::transport {

/// The agent may create its surfaces anew.
struct FreshStart {};
/// A problem of the connection, which is the host's business and not the agent's.
struct Notice {
    Severity severity;
    std::string message;
};
using Incoming = std::variant<detail::Arrival, FreshStart, Notice>;

/// The threads that run a transport, and the bounded queues between them and the client's thread.
class Channel {
public:
    /// The threads read only the core's options and catalogs, which never change.
    Channel(const detail::Core& core, std::unique_ptr<Transport> transport, ConnectionOptions options);
    ~Channel() { close(); }
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    Channel(Channel&&) = delete;
    Channel& operator=(Channel&&) = delete;

    /// Starts the threads. `ConnectionOptions::wake` may be called from then on.
    void start();
    void send(Outgoing outgoing);
    std::optional<Incoming> take();
    void put_back(Incoming incoming);
    void stop_turn();
    /// Ends the threads. Notices of what was not sent can still be taken.
    void close();

    Connection::State state() const;
    /// For the client's thread, after it has applied what it took.
    void refresh_known_surfaces(const ima2ui::State& state);
    std::size_t bytes_received() const { return bytes_received_; }
    bool has_incoming() const;
    bool is_busy() const;
    bool sends_metadata() const { return transport_->sends_metadata(); }

private:
    class ThreadLink;
    using Lock = std::unique_lock<std::mutex>;

    void keep_listening();
    void keep_sending();
    /// The host's callback has a thread to itself, where it holds no lock and keeps no transport waiting.
    void keep_waking();
    bool may_send() const;
    /// Tells of the failure unless it is the same as before, and waits for the next attempt.
    void back_off(Lock& lock, const Link& link, const Failure& failure, double& delay, std::string& last_cause);
    void push(Incoming incoming);
    /// These need the lock.
    void add(Incoming incoming);
    void give_up(const Outgoing& outgoing, const std::string& why);
    void set_state(Connection::State state);
    void request_wake();

    const detail::Core& core_;
    const std::unique_ptr<Transport> transport_;
    const ConnectionOptions options_;
    detail::KnownSurfaces surfaces_;
    std::atomic<std::size_t> bytes_received_ = 0;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::condition_variable wake_requested_;
    std::deque<Incoming> incoming_;
    std::size_t incoming_bytes_ = 0;
    std::deque<Outgoing> outgoing_;
    std::size_t repairs_in_a_row_ = 0;
    Connection::State state_ = Connection::State::connecting;
    bool is_sending_ = false;
    bool is_resending_ = false;
    bool is_wake_due_ = false;
    std::atomic<bool> is_closing_ = false;
    std::atomic<bool> is_turn_stopped_ = false;
    std::thread listener_;
    std::thread sender_;
    std::thread waker_;
};

}  // namespace ima2ui::transport
