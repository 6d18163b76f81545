#include "renderer/frame/renderer_access.hpp"

#include <algorithm>

#include "renderer/frame/views.hpp"

namespace ima2ui::detail {

RendererAccess::RendererAccess(Renderer& renderer) : all_(Views::of(renderer)) {}

const ClientAccess& RendererAccess::client() const { return all_.client; }
std::span<const std::unique_ptr<SurfaceView>> RendererAccess::views() const { return all_.views; }
SurfaceView* RendererAccess::find(std::string_view surface_id) const { return all_.find(surface_id); }
void RendererAccess::carry_out(SurfaceView& view) const { all_.carry_out(view); }
void RendererAccess::set_fonts(const Fonts& fonts) const { all_.options.fonts = fonts; }

void RendererAccess::intercept(std::function<void(const Surface&, const Interaction&)> take) const {
    all_.intercept = std::move(take);
}

void RendererAccess::drop_replaced_views(const State& snapshot) const {
    std::erase_if(all_.views, [&](const auto& view) {
        const auto surface = std::ranges::lower_bound(snapshot.surfaces, view->created, {}, &Surface::created);
        return surface != snapshot.surfaces.end() && surface->created == view->created &&
               surface->id != view->surface.id;
    });
}

}  // namespace ima2ui::detail
