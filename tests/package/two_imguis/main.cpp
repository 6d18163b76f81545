// A host with an ImGui of its own draws a view in the middle of its own window, and a click goes to each.

#include <ima2ui.h>
#include <imgui.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr const char* stream = R"({"version": "v1.0", "createSurface": {"surfaceId": "s",
  "catalogId": "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json", "components": [
  {"id": "root", "component": "Button", "child": "label", "action": {"event": {"name": "launch"}}},
  {"id": "label", "component": "Text", "text": "Launch the probe"}]}})";

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "It is not so that %s. %s\n", what, ima2ui_last_error().data);
    std::exit(1);
}

void ok(ima2ui_status status) { require(status == IMA2UI_OK, "the call works"); }

}  // namespace

int main() {
    require(std::string(ImGui::GetVersion()) == "1.90.9", "the host has its own ImGui");
    const ImGuiContext* context = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {400, 300};
    unsigned char* atlas = nullptr;
    io.Fonts->GetTexDataAsAlpha8(&atlas, nullptr, nullptr);

    std::string action;
    ima2ui_client_options options{};
    options.size = sizeof(options);
    options.user = &action;
    options.on_message = [](void* user, const ima2ui_message* message) {
        *static_cast<std::string*>(user) = message->action_name.data;
        // The host's context is still its current one.
        ImGui::TextUnformatted("The agent has been told.");
    };
    ima2ui_client* client = nullptr;
    ima2ui_view* view = nullptr;
    ok(ima2ui_client_create(&options, &client));
    ok(ima2ui_view_create(client, nullptr, &view));
    ok(ima2ui_client_post(client, ima2ui_string(stream)));

    int own_clicks = 0;
    ima2ui_frame frame{};
    frame.size = sizeof(frame);
    for (int i = 1; i <= 10; ++i) {
        io.AddMousePosEvent(30, 30);
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, i == 4);
        ok(ima2ui_view_mouse_move(view, 40, 24));
        ok(ima2ui_view_mouse_button(view, IMA2UI_BUTTON_LEFT, i == 7 ? 1 : 0));
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::Begin("The host's", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
        ok(ima2ui_client_update(client, 1, nullptr));
        ok(ima2ui_view_frame(view, 300, 100, 1, i / 60.0, &frame));
        own_clicks += ImGui::Button("Pause the game") ? 1 : 0;
        ImGui::End();
        ImGui::Render();
        require(ImGui::GetCurrentContext() == context && ImGui::GetFrameCount() == i,
                "the host's context is untouched");
    }
    require(own_clicks == 1 && ImGui::GetDrawData()->TotalVtxCount > 100, "the host's window works");
    require(action == "launch" && frame.vertex_count > 100, "the view works");
    ok(ima2ui_client_destroy(client));
    ImGui::DestroyContext();
}
