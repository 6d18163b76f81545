#pragma once

#include "protocol/wire/message.hpp"

namespace ima2ui {
struct State;
struct Surface;
}  // namespace ima2ui

namespace ima2ui::detail {

struct Arrival;

/// The end of a frame's budget.
class Deadline {
public:
    explicit Deadline(double seconds_from_now) : seconds_(clock() + seconds_from_now) {}
    bool has_passed() const { return clock() >= seconds_; }

private:
    static double clock();
    double seconds_;
};

/// A block in the heap of the thread that made it. glibc puts off merging a heap's small freed blocks until a large one
/// is freed, and then merges them all within one call, for as long as that takes.
class LargeBlock {
public:
    static constexpr std::size_t size = std::size_t{96} << 10U;

    static LargeBlock allocate();
    explicit operator bool() const { return memory_ != nullptr; }
    /// Frees nearly all of it and takes that back, so that what has been freed so far is merged now.
    void stir();

private:
    struct Free {
        void operator()(void* memory) const;
    };
    std::unique_ptr<void, Free> memory_;
};

/// Frees, a little on each frame, what messages have replaced. Freeing a large data model at once takes many frames'
/// time. It holds a reference to whatever a message may drop, and so is the last to let go.
class DeferredFree {
public:
    /// Call it before a message is applied.
    void hold(const State& state, Arrival& arrival);

    void hold(const Surface& surface);
    void hold(Value value) { pieces_.push_back(std::move(value)); }

    /// Call it before a frame's messages, so that a renderer has had a frame in which to let go as well.
    void sweep(const Deadline& deadline);

private:
    void hold(const Message& message);

    std::vector<Value> pieces_;
    /// Values are made by the thread that decodes, and components by the one that applies.
    LargeBlock decoding_heap_;
    LargeBlock applying_heap_;
    /// The `created` of the surface held last, since the last sweep. Holding it again would only cost copies.
    std::uint64_t last_held_ = 0;
};

}  // namespace ima2ui::detail
