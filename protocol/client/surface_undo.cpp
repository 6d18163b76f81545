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
    core.changes().set_author(Author::agent);
    for (const auto& [id, before] : before_) {
        Surface* surface = core.find(id);
        if (surface != nullptr && (!before || before->created != surface->created))
            core.remove(*std::exchange(surface, nullptr));
        if (!before) continue;
        Surface restored = *before;
        if (surface != nullptr)
            restored.data_model = core.read_only_paths().with_kept_values(id, surface->data_model, {},
                                                                          before->data_model, core.options.limits);
        core.touch(surface != nullptr ? * surface = std::move(restored) : core.insert(std::move(restored)));
    }
    core.language_cache() = {};
    for (ClientObserver* observer : core.observers()) observer->on_undo();
    return forget();
}

}  // namespace ima2ui::detail
