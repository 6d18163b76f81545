// What is left of the renderer where the host's ImGui has IMGUI_DISABLE. The build leaves out the other sources then.

#include <ima2ui/overlay.hpp>
#include <ima2ui/skin.hpp>

#ifdef IMGUI_DISABLE

namespace ima2ui {

struct detail::OverlayReplay {};

struct detail::Views {};

Renderer::Renderer(Client& /*client*/, RendererOptions /*options*/) {}
Renderer::~Renderer() = default;
void Renderer::draw(const Room& /*room*/) {}
bool Renderer::draw(std::string_view /*surface_id*/, const Room& /*room*/) { return false; }
void Renderer::set_skin(const Skin* /*skin*/) {}

Result<Skin> Skin::parse(std::string_view /*json*/, const Files& /*files*/) { return Skin(); }
Result<Skin> Skin::parse(std::string_view /*json*/) { return Skin(); }

Overlay::Overlay(Renderer& renderer, std::string /*surface_id*/) : renderer_(renderer), number_(0) {}
Overlay::~Overlay() = default;
OverlayStatus Overlay::draw(const OverlayOptions& /*options*/) { return {}; }

WidgetFactory widget(std::function<void(Node&)> /*draw*/) { return {}; }
WidgetFactory field_widget(std::function<void(Node&)> /*draw*/) { return {}; }

}  // namespace ima2ui

#endif
