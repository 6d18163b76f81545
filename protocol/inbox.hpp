#pragma once

#include <mutex>

#include "protocol/apply.hpp"
#include "protocol/litter.hpp"
#include "protocol/stream_reader.hpp"

namespace ima2ui::detail {

struct EndOfStream {};

/// A piece of a stream, decoded and ready to apply.
struct Arrival {
    std::variant<Decoded, Prose, Diagnostic, EndOfStream> what;
    std::size_t line = 0;
    std::size_t bytes = 0;
    /// For taps: the envelope as it was written, or the text of a broken one.
    Value source{};
    /// Comes with a large message, from the thread that decoded it.
    LargeBlock heap{};
};

Arrival decode(StreamItem item, const ClientOptions& options);
/// False if it is not ready to be applied by the deadline.
bool prepare(Core& core, Arrival& arrival, const Deadline& deadline, Litter& litter);
void apply(Core& core, Arrival arrival);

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

    /// For the thread that applies.
    Litter litter;

private:
    void push(Arrival arrival);

    const ClientOptions& options_;
    /// Two locks, so that a frame never waits while a long message is parsed.
    std::mutex reader_mutex_;
    StreamReader reader_;
    std::mutex queue_mutex_;
    std::deque<Arrival> queue_;
    std::size_t queued_bytes_ = 0;
    bool is_refusing_ = false;
};

}  // namespace ima2ui::detail
