#include "src/headless/stage.hpp"

namespace ima2ui::app {
namespace {

RendererOptions with_fonts(RendererOptions options, const Gui& gui) {
    options.fonts = gui.faces();
    return options;
}

}  // namespace

void begin_whole_window(const char* name, float margin, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, margin});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
}

Stage::Stage(Client& client, const Look& look, RendererOptions options)
    : gui_(look), renderer_(client, with_fonts(std::move(options), gui_)) {
    // Textures are made and then left waiting, for a backend that may never come.
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
}

void Stage::frame(const std::function<void()>& after_surfaces) {
    gui_.make_current();
    ImGui::GetIO().DisplaySize = display;
    ImGui::GetIO().DeltaTime = 1.0F / 60;
    ImGui::NewFrame();
    begin_whole_window("surfaces", margin, ImGuiWindowFlags_NoScrollbar);
    renderer_.draw(room);
    content_height_ = std::max(margin, ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y) + margin;
    if (after_surfaces) after_surfaces();
    ImGui::End();
    ImGui::Render();
}

void Stage::settle() {
    frame();
    gui_.fonts().add_missing_glyphs();
    frame();
}

std::optional<Error> Stage::play(const UserStep& step) {
    StepPlayer player(renderer_, step);
    for (bool is_done = false; !is_done;) frame([&] { is_done = player.advance(); });
    return player.failure();
}

}  // namespace ima2ui::app
