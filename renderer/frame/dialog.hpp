#pragma once

// Dialogs lie within their surface, which grows to hold them. ImGui's own modal popups would block the host.

#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {

/// Sizes and arranges the view's dialogs, and those within them. Returns the height that the surface needs for them.
float arrange_dialogs(SurfaceView& view, float width, float most_height);
/// Centres them on the part of the surface that can be seen.
void center_dialogs(SurfaceView& view, const Visible& visible);
void emit_dialogs(SurfaceView& view);

}  // namespace ima2ui::detail
