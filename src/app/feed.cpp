#include "src/app/feed.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "src/app/source.hpp"

namespace ima2ui::app {
namespace {

/// Past this many items the reader waits, and with it whatever writes to the pipe.
constexpr std::size_t most_waiting = 4096;

struct Abandoned {};

}  // namespace

struct Feed::Shared {
    std::mutex mutex;
    std::condition_variable has_room;
    std::deque<detail::StreamItem> items;
    /// Empty once the Feed is gone.
    std::function<void()> wake;
    bool is_read = false;

    void push(detail::StreamItem item) {
        std::unique_lock lock(mutex);
        has_room.wait(lock, [&] { return items.size() < most_waiting || !wake; });
        if (!wake) throw Abandoned();
        items.push_back(std::move(item));
        if (items.size() == 1) wake();
    }

    void read(const Settings& settings, const detail::ReadOptions& options, const std::optional<std::string>& text) {
        std::optional<Diagnostic> failure;
        try {
            const detail::ItemSink sink = [this](detail::StreamItem item) { push(std::move(item)); };
            if (text) {
                read_items(*text, options, sink);
            } else {
                read_source(settings, options, sink);
            }
        } catch (const Unusable& error) {
            failure = {.message = error.what()};
        } catch (const Abandoned&) {
            return;
        }
        const std::scoped_lock lock(mutex);
        if (failure) items.push_back({std::move(*failure)});
        is_read = true;
        if (wake) wake();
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
    const std::scoped_lock lock(shared_->mutex);
    shared_->wake = nullptr;
    shared_->has_room.notify_one();
}

std::optional<detail::StreamItem> Feed::take() {
    const std::scoped_lock lock(shared_->mutex);
    if (shared_->items.empty()) return std::nullopt;
    detail::StreamItem item = std::move(shared_->items.front());
    shared_->items.pop_front();
    if (shared_->items.size() == most_waiting / 2) shared_->has_room.notify_one();
    return item;
}

bool Feed::has_ended() const {
    const std::scoped_lock lock(shared_->mutex);
    return shared_->is_read && shared_->items.empty();
}

}  // namespace ima2ui::app
