#include "protocol/client/surface_undo.hpp"

#include "protocol/client/core.hpp"

namespace ima2ui::detail {

void SurfaceUndo::remember(const State& state, std::string_view surface_id) {
    if (before_.contains(surface_id)) return;
    const Surface* surface = state.find(surface_id);
    before_.emplace(surface_id, surface != nullptr ? std::optional(*surface) : std::nullopt);
}

SurfaceUndo::Before SurfaceUndo::undo(Core& core) {
    if (before_.empty()) return {};
    for (const auto& [id, before] : before_) {
        Surface* surface = core.find(id);
        if (surface != nullptr && (!before || before->created != surface->created))
            core.remove(*std::exchange(surface, nullptr));
        if (!before) continue;
        core.touch(surface != nullptr ? * surface = *before : core.insert(*before));
    }
    core.language_cache() = {};
    for (ClientObserver* observer : core.observers()) observer->on_undo();
    return forget();
}

}  // namespace ima2ui::detail
