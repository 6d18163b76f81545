#include "src/app/feed.hpp"

#include <atomic>
#include <mutex>
#include <thread>

#include "protocol/base/queue.hpp"
#include "src/app/source.hpp"

namespace ima2ui::app {
namespace {

/// Past this the reader waits, and with it whatever writes to the pipe.
constexpr std::size_t most_waiting_bytes = std::size_t{8} << 20U;

struct Abandoned {};

}  // namespace

struct Feed::Shared {
    detail::Queue<detail::StreamItem> items;
    std::atomic<bool> is_read = false;
    std::mutex wake_mutex;
    /// Empty once the Feed is gone.
    std::function<void()> wake;

    void wake_taker() {
        const std::scoped_lock lock(wake_mutex);
        if (wake) wake();
    }

    void push(detail::StreamItem item) {
        if (!items.wait_for_room(most_waiting_bytes)) throw Abandoned();
        const std::size_t bytes = item.bytes;
        if (items.push(std::move(item), bytes)) wake_taker();
    }

    void read(const Settings& settings, const detail::ReadOptions& options, const std::optional<std::string>& text) {
        try {
            const detail::ItemSink sink = [this](detail::StreamItem item) { push(std::move(item)); };
            if (text) {
                read_items(*text, options, sink);
            } else {
                read_source(settings, options, sink);
            }
        } catch (const Unusable& error) {
            items.push({Diagnostic{.message = error.what()}});
        } catch (const Abandoned&) {
            return;
        }
        is_read = true;
        wake_taker();
    }
};

Feed::Feed(Settings settings, detail::ReadOptions options, std::optional<std::string> text, std::function<void()> wake)
    : shared_(std::make_shared<Shared>()) {
    shared_->wake = std::move(wake);
    // Detached, since nothing can end a wait for standard input.
    std::thread([shared = shared_, own = std::move(settings), how = std::move(options), given = std::move(text)] {
        shared->read(own, how, given);
    }).detach();
}

Feed::~Feed() {
    shared_->items.close();
    const std::scoped_lock lock(shared_->wake_mutex);
    shared_->wake = nullptr;
}

std::optional<detail::StreamItem> Feed::take() {
    auto next = shared_->items.take();
    return next ? std::optional(std::move(next->item)) : std::nullopt;
}

bool Feed::has_ended() const { return shared_->is_read && shared_->items.is_empty(); }

}  // namespace ima2ui::app
