#pragma once

#include "renderer/tree/surface_view.hpp"

namespace ima2ui::detail {

/// What tools and tests may do to a renderer beyond its public API. It is a reference, as ClientAccess is.
class RendererAccess {
public:
    explicit RendererAccess(Renderer& renderer);

    const ClientAccess& client() const;
    /// The surfaces as they were drawn, in the order of their creation.
    std::span<const std::unique_ptr<SurfaceView>> views() const;
    /// Null if the surface does not exist or was never drawn.
    SurfaceView* find(std::string_view surface_id) const;
    /// Applies what the user did to a surface, and runs the client's callbacks.
    void carry_out(SurfaceView& view) const;
    /// From now on `take` gets what the user does, in place of the client.
    void intercept(std::function<void(const Surface&, const Interaction&)> take) const;
    /// For before a snapshot is shown, in which a `created` may mean another surface than it did.
    void drop_replaced_views(const State& snapshot) const;
    void set_fonts(const Fonts& fonts) const;

private:
    Views& all_;
};

}  // namespace ima2ui::detail
