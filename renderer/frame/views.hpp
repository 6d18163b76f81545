#pragma once

#include "renderer/imgui/imgui_shapes.hpp"
#include "renderer/overlay/passive_layer.hpp"
#include "renderer/theme/skin_painter.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {

/// `Theme::from_style`, which is costly beside a small overlay, for as long as the style and the font stay.
class StyleTheme {
public:
    const Theme& current();
    /// Of the style that `current` last saw, without its alpha.
    std::size_t style_hash() const { return style_hash_; }

private:
    ImGuiStyle style_;
    std::size_t style_hash_ = 0;
    Theme theme_;
};

/// What lies behind a Renderer. Outside renderer/, RendererAccess is the way in.
struct Views {
    Views(Client& owner, RendererOptions renderer_options);

    const ClientAccess client;
    RendererOptions options;
    IdPool ids;
    StyleTheme style_theme;
    Stencils stencils;
    PassiveLayer passive_layer;
    SkinPainter skin_painter;
    /// What `Theme::painter` points to.
    std::function<bool(const SkinPaint&)> paint_skin;
    /// In the order of their surfaces' creation.
    std::vector<std::unique_ptr<SurfaceView>> views;
    std::uint64_t revision = 0;
    /// 1 while a surface is drawn or prepared.
    std::size_t drawing_depth = 0;
    /// The item whose edits are one gesture for as long as it is active, or 0.
    ImGuiID edited_item = 0;
    /// If set, it gets what the user did, in place of the client.
    std::function<void(const Surface&, const Interaction&)> intercept;

    static Views& of(Renderer& renderer) { return *renderer.views_; }
    /// Null if the surface does not exist or was never drawn.
    SurfaceView* find(std::string_view surface_id);
    /// Brings a surface's view up to date without drawing it, so that it can be measured. Null if it has nothing to
    /// show, or if this is in the middle of drawing. `created` is that of the surface when it was last found.
    SurfaceView* prepare(std::string_view surface_id, std::uint64_t created = 0);
    /// Applies what the user did to a surface, and runs the client's callbacks.
    void carry_out(SurfaceView& view);
    /// Ends the gesture if its item has been let go.
    void follow_gesture();
};

}  // namespace ima2ui::detail
