#include <ima2ui/chat.hpp>

#include <algorithm>

namespace ima2ui {

ChatEntry& Transcript::add(ChatEntry::Kind kind, std::string text) {
    ++revision_;
    return entries_.emplace_back(
        ChatEntry{.id = revision_, .revision = revision_, .kind = kind, .text = std::move(text)});
}

ChatEntry* Transcript::edit(std::uint64_t id) {
    const auto found = std::ranges::lower_bound(entries_, id, {}, &ChatEntry::id);
    if (found == entries_.end() || found->id != id) return nullptr;
    found->revision = ++revision_;
    return &*found;
}

void Transcript::erase(std::uint64_t id) {
    const auto found = std::ranges::lower_bound(entries_, id, {}, &ChatEntry::id);
    if (found == entries_.end() || found->id != id) return;
    entries_.erase(found);
    ++revision_;
}

}  // namespace ima2ui
