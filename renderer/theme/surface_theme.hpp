#pragma once

// What `createSurface.theme` asks for: an accent, a font, and the agent's name and icon above the surface.

#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {

/// Derives the view's theme from the host's.
void apply_surface_theme(SurfaceView& view);

/// With the gap below it; 0 if the agent gave neither name nor icon.
float attribution_height(SurfaceView& view, float width);
void draw_attribution(SurfaceView& view);

}  // namespace ima2ui::detail
