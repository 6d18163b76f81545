#include "protocol/client/changes.hpp"

#include "protocol/client/core.hpp"
#include "protocol/evaluate/language_rules.hpp"

namespace ima2ui::detail {

struct Changes::Watcher {
    std::string surface_id;
    Pointer path;
    Callback on_change;
    Value last;
    /// Set while a gesture is changing it.
    std::optional<Value> before_gesture{};
};

Value data_at(const Surface& surface, const Pointer& path) {
    return surface.language != nullptr ? surface.language->data_at(surface, path) : read(surface.data_model, path);
}

Value data_at(const State& state, std::string_view surface_id, const Pointer& path) {
    const Surface* surface = state.find(surface_id);
    return surface != nullptr ? data_at(*surface, path) : Value();
}

Subscription Changes::watch(std::string surface_id, Pointer path, Callback on_change) {
    Value last = data_at(core_.state(), surface_id, path);
    auto watcher = std::make_shared<Watcher>(
        Watcher{std::move(surface_id), std::move(path), std::move(on_change), std::move(last)});
    watchers_.push_back(watcher);
    return watcher;
}

void Changes::set_author(Author author) {
    if (author == author_) return;
    collect();
    author_ = author;
}

void Changes::begin_gesture() {
    end_gesture();
    is_in_gesture_ = true;
}

void Changes::end_gesture() {
    collect();
    is_in_gesture_ = false;
    for (const std::weak_ptr<Watcher>& listed : watchers_) {
        const std::shared_ptr<Watcher> watcher = listed.lock();
        if (std::optional<Value> before = watcher ? std::exchange(watcher->before_gesture, std::nullopt) : std::nullopt)
            tell(watcher, {Author::user, DataChange::Phase::ends, std::move(*before)});
    }
}

void Changes::collect() {
    if (watchers_.empty() || std::exchange(collected_revision_, core_.state().revision) == core_.state().revision)
        return;
    std::erase_if(watchers_, [](const auto& watcher) { return watcher.expired(); });
    for (const std::weak_ptr<Watcher>& listed : watchers_) {
        const std::shared_ptr<Watcher> watcher = listed.lock();
        if (!watcher) continue;
        DataChange change{author_, DataChange::Phase::whole,
                          std::exchange(watcher->last, data_at(core_.state(), watcher->surface_id, watcher->path))};
        if (change.before == watcher->last) continue;
        if (author_ == Author::user && is_in_gesture_) {
            change.phase = watcher->before_gesture ? DataChange::Phase::continues : DataChange::Phase::begins;
            if (!watcher->before_gesture) watcher->before_gesture = change.before;
        }
        tell(watcher, std::move(change));
    }
}

void Changes::tell(const std::shared_ptr<Watcher>& watcher, DataChange change) {
    core_.later([listed = std::weak_ptr(watcher), value = watcher->last, change = std::move(change)] {
        if (const std::shared_ptr<Watcher> alive = listed.lock()) alive->on_change(value, change);
    });
}

}  // namespace ima2ui::detail
