#pragma once

#include <atomic>
#include <mutex>

#include "protocol/client/open_reply.hpp"
#include "protocol/framing/stream_reader.hpp"

namespace ima2ui::detail {

/// How a client with these options reads replies: Express with its catalogs, and statements with its language.
ReplySetup reply_setup_for(const ClientOptions& options);

/// Carries a stream from the threads that post it to the thread that applies it.
class Inbox {
public:
    explicit Inbox(const ClientOptions& options);

    bool post(std::string_view bytes);
    void finish();
    std::optional<Arrival> take();
    void put_back(Arrival arrival);
    std::size_t queued_bytes();
    bool is_empty();

    /// For the thread that applies, whenever the client's surfaces may have changed.
    void refresh_known_surfaces(const State& state);
    /// The same, once a frame.
    void end_quiet_reply(Core& core);

    /// For the thread that applies.
    DeferredFree deferred_free;
    OpenReply reply;

private:
    void push(Arrival arrival);

    const ClientOptions& options_;
    KnownSurfaces surfaces_;
    std::atomic<std::size_t> bytes_posted_ = 0;
    /// A host that calls `finish` says itself where its replies end.
    std::atomic<bool> marks_ends_ = false;
    /// Two locks, so that a frame never waits while a long message is parsed.
    std::mutex reader_mutex_;
    StreamReader reader_;
    std::mutex queue_mutex_;
    std::deque<Arrival> queue_;
    std::size_t queued_bytes_ = 0;
    bool is_refusing_ = false;
};

}  // namespace ima2ui::detail
