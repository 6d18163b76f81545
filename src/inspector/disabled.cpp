// What is left of the inspector where the host's ImGui has IMGUI_DISABLE. It records nothing and draws nothing.

#include <ima2ui/inspector.hpp>

#ifdef IMGUI_DISABLE

namespace ima2ui {

struct Inspector::Parts {};

Inspector::Inspector(Client& /*client*/, InspectorOptions /*options*/) {}
Inspector::~Inspector() = default;
void Inspector::show(bool* /*open*/) {}
void Inspector::draw() {}

}  // namespace ima2ui

#endif
