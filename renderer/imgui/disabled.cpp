// What is left of the renderer where the host's ImGui has IMGUI_DISABLE. The build leaves out the other sources then.

#include <ima2ui/overlay.hpp>

#ifdef IMGUI_DISABLE

namespace ima2ui {

struct detail::Views {};

Renderer::Renderer(Client& /*client*/, RendererOptions /*options*/) {}
Renderer::~Renderer() = default;
void Renderer::draw(const Room& /*room*/) {}
bool Renderer::draw(std::string_view /*surface_id*/, const Room& /*room*/) { return false; }

Overlay::Overlay(Renderer& renderer, std::string /*surface_id*/) : renderer_(renderer), number_(0) {}
Overlay::~Overlay() = default;
OverlayStatus Overlay::draw(const OverlayOptions& /*options*/) { return {}; }

WidgetFactory widget(std::function<void(Node&)> /*draw*/) { return {}; }
WidgetFactory field_widget(std::function<void(Node&)> /*draw*/) { return {}; }

}  // namespace ima2ui

#endif
