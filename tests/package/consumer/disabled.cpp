// A game's shipping build, whose ImGui has IMGUI_DISABLE. Its panels still hold their state, and draw nothing.

#include <ima2ui/ima2ui.hpp>
#include <ima2ui/inspector.hpp>
#include <ima2ui/kit.hpp>
#include <ima2ui/overlay.hpp>
#include <ima2ui/tools_catalog.hpp>

int main() {
    ima2ui::Catalog catalog = ima2ui::tools_catalog();
    catalog.add("Gauge", {ima2ui::number("value")}, [](ima2ui::Node&) {});
    ima2ui::Client client({.catalogs = {catalog}});
    ima2ui::Renderer renderer(client);
    ima2ui::Overlay overlay(renderer, "s");
    ima2ui::Inspector inspector(client);
    const bool is_applied = client
                                .process(R"({"version": "v1.0", "createSurface": {"surfaceId": "s",
        "components": [{"id": "root", "component": "Gauge", "value": 1}]}})")
                                .ok;
    inspector.show();
    return is_applied && !renderer.draw("s") && !overlay.draw().rect ? 0 : 1;
}
