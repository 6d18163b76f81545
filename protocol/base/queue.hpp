#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

namespace ima2ui::detail {

/// Carries items from any threads to one, and knows how many bytes wait.
template <typename Item>
class Queue {
public:
    struct Entry {
        Item item;
        std::size_t bytes = 0;
    };

    /// `bytes` is what the item holds outside itself. True if nothing else waits, so that the taker may be asleep.
    bool push(Item item, std::size_t bytes = 0) {
        const std::scoped_lock lock(mutex_);
        bytes_ += bytes + sizeof(Entry);
        entries_.push_back({std::move(item), bytes});
        return entries_.size() == 1;
    }

    void push_front(Entry entry) {
        const std::scoped_lock lock(mutex_);
        bytes_ += entry.bytes + sizeof(Entry);
        entries_.push_front(std::move(entry));
    }

    std::optional<Entry> take() {
        const std::scoped_lock lock(mutex_);
        if (entries_.empty()) return std::nullopt;
        std::optional<Entry> next(std::move(entries_.front()));
        entries_.pop_front();
        bytes_ -= next->bytes + sizeof(Entry);
        if (bytes_ <= awaited_bytes_) has_room_.notify_all();
        return next;
    }

    /// Blocks while more than this waits, which slows the sender. False once the queue is closed.
    bool wait_for_room(std::size_t most_bytes) {
        std::unique_lock lock(mutex_);
        awaited_bytes_ = most_bytes;
        has_room_.wait(lock, [&] { return bytes_ <= most_bytes || is_closed_; });
        return !is_closed_;
    }

    /// Ends all waiting for room. Items still go in and out.
    void close() {
        const std::scoped_lock lock(mutex_);
        is_closed_ = true;
        has_room_.notify_all();
    }

    /// With the entries themselves, since a flood of tiny items costs memory too.
    std::size_t bytes() const {
        const std::scoped_lock lock(mutex_);
        return bytes_;
    }
    bool is_empty() const { return bytes() == 0; }

private:
    mutable std::mutex mutex_;
    std::condition_variable has_room_;
    std::deque<Entry> entries_;
    std::size_t bytes_ = 0;
    std::size_t awaited_bytes_ = 0;
    bool is_closed_ = false;
};

}  // namespace ima2ui::detail
