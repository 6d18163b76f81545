#include "protocol/framing/known_surfaces.hpp"

#include <algorithm>

namespace ima2ui::detail {

std::optional<KnownSurfaces::Entry> KnownSurfaces::find(std::string_view id) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.id.string() == id; });
    return found != entries_.end() ? std::optional(*found) : std::nullopt;
}

std::size_t KnownSurfaces::size() const {
    const std::scoped_lock lock(mutex_);
    return entries_.size();
}

void KnownSurfaces::set(const Value& id, std::optional<Entry> entry) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const Entry& known) { return known.id.string() == id.string(); });
    if (entry) entries_.push_back(std::move(*entry));
    ++version_;
}

std::uint64_t KnownSurfaces::version() const {
    const std::scoped_lock lock(mutex_);
    return version_;
}

void KnownSurfaces::refresh(const State& state, std::uint64_t version) {
    const std::scoped_lock lock(mutex_);
    const std::pair now(state.revision, version);
    if (version != version_ || std::exchange(refreshed_at_, now) == now) return;
    entries_.resize(state.surfaces.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Surface& surface = state.surfaces[i];
        if (entries_[i].created != surface.created)
            entries_[i] = {surface.id, surface.catalog_id, surface.dialect, false, surface.created};
        entries_[i].has_statements = surface.statements.is_defined();
    }
}

}  // namespace ima2ui::detail
