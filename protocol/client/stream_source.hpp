#pragma once

#include <atomic>

#include "protocol/base/queue.hpp"
#include "protocol/client/inbox.hpp"
#include "protocol/client/open_reply.hpp"
#include "protocol/framing/stream_reader.hpp"

namespace ima2ui::detail {

/// How a client with these options reads replies: Express with its catalogs, and its language if it has one.
ReplySetup reply_setup_for(const ClientOptions& options);

/// Points in an agent's stream that its messages must not pass.
enum class Mark : std::uint8_t {
    /// The agent may create its surfaces anew.
    fresh_start,
    end_of_text,
    /// The user has stopped the turn, or begun a new conversation.
    stop,
    new_chat,
};
/// What is only for the transcript.
struct Aside {
    /// A `draft` is words whose text is still open. A `tool_call` is one that the agent has made by itself.
    enum class Kind : std::uint8_t { reasoning, draft, tool_call };
    Kind kind;
    std::string text;
    Value arguments{};
    Value result{};
};
/// What a transport needs to go on with its conversation after a hot reload.
struct Memory {
    Value value;
};
/// A problem of the connection, which is the host's business and not the agent's.
struct Notice {
    Severity severity;
    std::string message;
};
/// A StreamItem is for the StepQueue.
using Incoming = std::variant<Arrival, Mark, Notice, Aside, Memory, StreamItem>;

/// What the program plays itself of a live agent's stream.
struct StepQueue {
    ReplySetup setup;
    std::optional<StreamItem> next{};
};

/// A stream of A2UI, decoded on the threads that receive it and applied on the client's.
class StreamSource : public Source {
public:
    explicit StreamSource(Core& core);

    /// These are for any thread. `push` is true if nothing else waits.
    bool push(Incoming incoming);
    Queue<Incoming>& queue() { return queue_; }
    std::size_t queued_bytes() const { return queue_.bytes(); }
    ReadOptions read_options(HoldBack hold_back);
    bool plays_steps() const { return steps_ != nullptr; }
    /// Bytes that have come show that a reply goes on, even if they complete nothing.
    void count_bytes(std::size_t bytes) { bytes_received_ += bytes; }

    bool step(const Deadline& deadline) final;
    bool is_empty() const final { return queue_.is_empty() && !reply_.has_released(); }
    void begin_frame() override;
    /// Tells the readers which surfaces exist. Call it also when they have changed between frames.
    void end_frame() final;

protected:
    virtual void take(Incoming incoming) = 0;
    /// The reply under way will have its end marked, so silence does not end it.
    virtual bool awaits_end() const = 0;

    Core& core() const { return core_; }
    OpenReply& reply() { return reply_; }

private:
    Core& core_;
    StepQueue* steps_;
    Queue<Incoming> queue_;
    KnownSurfaces surfaces_;
    OpenReply reply_;
    std::atomic<std::size_t> bytes_received_ = 0;
};

}  // namespace ima2ui::detail
