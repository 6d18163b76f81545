#include "src/c/handles.hpp"

#include <array>
#include <map>
#include <mutex>
#include <set>
#include <vector>

namespace ima2ui::c {
namespace {

struct Entry {
    Kind kind;
    std::shared_ptr<void> object;
    const void* owner;
    std::set<const void*> owned{};
};

struct Handles {
    std::mutex mutex;
    std::map<const void*, Entry> entries;
    std::uintptr_t last = 0;
};

/// Never destroyed: what a host has left must not call it back while the process ends.
Handles& handles() {
    static auto* const all = new Handles;
    return *all;
}

/// Gives the objects, with the owned before their owner.
void extract(Handles& all, const void* handle, std::vector<std::shared_ptr<void>>& objects) {
    Entry entry = std::move(all.entries.extract(handle).mapped());
    for (const void* owned : entry.owned) extract(all, owned, objects);
    if (const auto owner = all.entries.find(entry.owner); owner != all.entries.end()) owner->second.owned.erase(handle);
    objects.push_back(std::move(entry.object));
}

}  // namespace

void* add_handle(Kind kind, std::shared_ptr<void> object, const void* owner) {
    Handles& all = handles();
    const std::scoped_lock lock(all.mutex);
    void* handle = reinterpret_cast<void*>(++all.last);  // NOLINT(performance-no-int-to-ptr)
    if (owner != nullptr) all.entries.at(owner).owned.insert(handle);
    all.entries.emplace(handle, Entry{kind, std::move(object), owner});
    return handle;
}

std::shared_ptr<void> find_handle(Kind kind, const void* handle) {
    Handles& all = handles();
    const std::scoped_lock lock(all.mutex);
    const auto found = all.entries.find(handle);
    return found != all.entries.end() && found->second.kind == kind ? found->second.object : nullptr;
}

std::shared_ptr<void> remove_handle(Kind kind, const void* handle) {
    // They go after the lock, as their destructors may come back here.
    std::vector<std::shared_ptr<void>> objects;
    Handles& all = handles();
    const std::scoped_lock lock(all.mutex);
    const auto found = all.entries.find(handle);
    if (found == all.entries.end() || found->second.kind != kind) return nullptr;
    extract(all, handle, objects);
    return objects.back();
}

void reject_handle(Kind kind, const void* handle) {
    constexpr std::array nouns{"catalog", "call", "client", "subscription", "view", "headless window"};
    const std::string noun = nouns.at(static_cast<std::size_t>(kind));
    const char* fate = kind == Kind::call ? " has been answered or cancelled" : " has been destroyed";
    throw Failure(IMA2UI_ERROR_HANDLE,
                  "The " + noun + (handle == nullptr ? " is null." : fate + (", or is no " + noun + ".")));
}

}  // namespace ima2ui::c
