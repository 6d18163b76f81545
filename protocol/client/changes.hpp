#pragma once

#include <ima2ui/watch.hpp>

#include "protocol/base/pointer.hpp"

namespace ima2ui::detail {

class Core;

/// What `read` gives.
Value data_at(const Surface& surface, const Pointer& path);
Value data_at(const State& state, std::string_view surface_id, const Pointer& path);

/// Tells watchers who has changed a value. They look at their values only when the author or the gesture changes, and
/// before callbacks run, so a flood from one author costs them nothing for each message.
class Changes {
public:
    using Callback = std::function<void(const Value&, const DataChange&)>;

    explicit Changes(Core& core) : core_(core) {}

    Subscription watch(std::string surface_id, Pointer path, Callback on_change);
    /// Call it before a write.
    void set_author(Author author);
    /// The user's edits between these two are one gesture.
    void begin_gesture();
    void end_gesture();
    /// Queues the callbacks for what has changed since the last time.
    void collect();

private:
    struct Watcher;

    void tell(const std::shared_ptr<Watcher>& watcher, DataChange change);

    Core& core_;
    std::vector<std::weak_ptr<Watcher>> watchers_;
    std::uint64_t collected_revision_ = 0;
    Author author_ = Author::agent;
    bool is_in_gesture_ = false;
};

}  // namespace ima2ui::detail
