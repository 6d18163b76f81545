#include "tests/fuzz/window.hpp"

#include <cmath>

#include "tests/fuzz/support.hpp"

namespace ima2ui::fuzz {
namespace {

void act_as_backend() {
    for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
        if (texture->Status == ImTextureStatus_WantCreate || texture->Status == ImTextureStatus_WantUpdates) {
            texture->SetTexID(ImTextureID(1));
            texture->SetStatus(ImTextureStatus_OK);
        } else if (texture->Status == ImTextureStatus_WantDestroy) {
            texture->SetTexID(ImTextureID_Invalid);
            texture->SetStatus(ImTextureStatus_Destroyed);
        }
    }
}

void expect_drawable(const ImDrawList& list) {
    float sum = 0;
    for (const ImDrawVert& vertex : list.VtxBuffer) sum += (vertex.pos.x + vertex.pos.y + vertex.uv.x) * 0;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        sum += (command.ClipRect.x + command.ClipRect.y + command.ClipRect.z + command.ClipRect.w) * 0;
    }
    expect(sum == 0, "all that is drawn has finite coordinates");
}

}  // namespace

Window::Window() : context_(ImGui::CreateContext()) {
    ImGuiIO& settings = io();
    settings.IniFilename = nullptr;
    settings.DisplaySize = {480, 640};
    settings.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    settings.BackendFlags |=
        ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasGamepad;
    ImGui::GetPlatformIO().Platform_OpenInShellFn = nullptr;
    // ImGui shows no window on its first frame.
    frame([] {});
}

Window::~Window() { ImGui::DestroyContext(context_); }

ImGuiIO& Window::io() {
    ImGui::SetCurrentContext(context_);
    return ImGui::GetIO();
}

const ImDrawData& Window::frame(const std::function<void()>& draw) {
    io().DeltaTime = 0.05F;
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("host", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
    draw();
    ImGui::End();
    ImGui::Render();
    act_as_backend();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : data.CmdLists) expect_drawable(*list);
    return data;
}

}  // namespace ima2ui::fuzz
