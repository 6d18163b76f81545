#pragma once

// For tools: where the instances of a drawn surface are, and how to get at one as a user would.

#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {

/// One step down the tree, as `Element` counts it.
struct Turn {
    std::size_t slot = 0;
    std::size_t index = 0;
};

/// An instance that is laid out, with its cell relative to the surface. `instance` is null for one that is not.
struct Located {
    Instance* instance = nullptr;
    Point corner{};

    ImVec2 size() const { return {instance->size.x, instance->cell_height}; }
};

Located locate_root(const SurfaceView& view);
Located locate_child(const Located& parent, const Turn& turn);

/// A control that can be clicked, on the screen.
struct Target {
    Instance* instance = nullptr;
    Rect rect;
};

/// Call it after `draw`, in the same window, frame after frame until it gives the target. Meanwhile it closes the
/// dialogs that are in the way, opens the tabs and dialogs along the path, and scrolls.
std::optional<Target> approach(SurfaceView& view, std::span<const Turn> path, std::size_t part);

}  // namespace ima2ui::detail
