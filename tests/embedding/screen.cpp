#include "tests/embedding/screen.hpp"

#include <catch2/catch_test_macros.hpp>

#include "renderer/frame/renderer_access.hpp"
#include "renderer/frame/ui_automation.hpp"
#include "renderer/imgui/imgui_host.hpp"

namespace ima2ui::test {
namespace {

std::optional<detail::Located> search(const detail::Located& from, std::string_view id, std::string_view scope) {
    if (from.instance == nullptr) return std::nullopt;
    const detail::Instance& instance = *from.instance;
    if (instance.id.string() == id && (scope.empty() || instance.scope().path.text() == scope)) return from;
    for (const auto& group : instance.groups) {
        for (std::size_t i = 0; group && i < group->children.size(); ++i) {
            const detail::Located child = detail::locate_child(from, {group->slot, group->children[i]->index});
            if (const auto found = search(child, id, scope)) return found;
        }
    }
    return std::nullopt;
}

}  // namespace

Screen::Screen(const standalone::Look& look) : gui_(look) {
    io().BackendFlags |= ImGuiBackendFlags_HasGamepad;
    io().DisplaySize = {1280, 720};
}

ImGuiIO& Screen::io() const {
    gui_.make_current();
    return ImGui::GetIO();
}

void Screen::frame(int count) {
    for (int i = 0; i < count; ++i) {
        io().DeltaTime = 1.0F / 60;
        detail::prepare_without_backend();
        ImGui::NewFrame();
        host();
        ImGui::Render();
    }
}

void Screen::hold(ImGuiKey key, bool is_down) {
    io().AddKeyEvent(key, is_down);
    frame(2);
}

void Screen::press(ImGuiKey key) {
    hold(key, true);
    hold(key, false);
}

void Screen::type(const char* text) {
    io().AddInputCharactersUTF8(text);
    frame(2);
}

void Screen::move_mouse(ImVec2 point) {
    io().AddMousePosEvent(point.x, point.y);
    frame(3);
}

void Screen::hold_mouse(bool is_down) {
    io().AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
    frame(2);
}

void Screen::click(ImVec2 point) {
    move_mouse(point);
    hold_mouse(true);
    hold_mouse(false);
}

Rect rect_of(Renderer& renderer, std::string_view id, std::string_view scope) {
    for (const auto& view : detail::RendererAccess(renderer).views()) {
        const auto found = search(detail::locate_root(*view), id, scope);
        if (!found) continue;
        const ImVec2 corner = (view->origin + found->corner + detail::Point{0, found->instance->inset}).rounded();
        return {corner.x, corner.y, found->instance->size.x, found->instance->size.y};
    }
    FAIL(std::string(id) + " " + std::string(scope) + " is not laid out");
    return {};
}

void create_surface(Client& client, std::string_view id, std::string_view components, std::string_view data,
                    std::string_view catalog_id) {
    const Value body = Value::object(
        {{"surfaceId", id}, {"catalogId", catalog_id}, {"components", json(components)}, {"dataModel", json(data)}});
    const ProcessResult result = client.process(Value::object({{"version", "v1.0"}, {"createSurface", body}}));
    for (const Diagnostic& issue : result.issues) FAIL_CHECK(issue.message);
}

}  // namespace ima2ui::test
