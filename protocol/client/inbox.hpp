#pragma once

#include "protocol/client/deferred_free.hpp"

namespace ima2ui::detail {

class Inbox;

/// Where work for a client comes from: `Client::post`, a connection, a chat. Each keeps its own order.
class Source {
public:
    explicit Source(Inbox& inbox);
    virtual ~Source();
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    /// Does one piece of what waits, or as much of it as the deadline allows. False if nothing waits.
    virtual bool step(const Deadline& deadline) = 0;
    virtual bool is_empty() const = 0;
    /// Before and after a frame's steps.
    virtual void begin_frame() {}
    virtual void end_frame() {}

private:
    Inbox& inbox_;
};

/// All that waits for a client's thread. Its sources take turns, so that a flood from one starves no other.
class Inbox {
public:
    /// It always makes some progress. From a callback that it has caused, it does nothing.
    void drain(const Deadline& deadline);
    /// All of one source, however long that takes.
    void drain(Source& source);
    /// Surfaces have come or gone between frames, which the sources' readers must know.
    void announce_surfaces();
    /// Whether another `drain` would do something.
    bool has_work() const;
    /// How often `drain` has had a deadline.
    std::uint64_t frame_count() const { return frame_count_; }
    /// Another each time and never 0, to tell sources apart.
    std::uint64_t next_id() { return ++next_id_; }
    DeferredFree& deferred_free() { return deferred_free_; }

private:
    friend class Source;

    /// A callback may make and destroy sources, so the steps go by index.
    std::vector<Source*> sources_;
    std::size_t next_ = 0;
    std::size_t drains_ = 0;
    std::uint64_t frame_count_ = 0;
    std::uint64_t next_id_ = 0;
    DeferredFree deferred_free_;
};

}  // namespace ima2ui::detail
