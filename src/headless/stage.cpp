#include "src/headless/stage.hpp"

#include "protocol/wire/foreign_envelope.hpp"
#include "renderer/imgui/imgui_host.hpp"
#include "src/headless/expectations.hpp"

namespace ima2ui::headless {
namespace {

RendererOptions with_look(RendererOptions options, const GuiContext& gui) {
    options.fonts = gui.faces();
    if (gui.skin() != nullptr) options.skin = gui.skin();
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

float height_so_far(float margin) {
    return std::max(margin, ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y) + margin;
}

Stage::Stage(Client& client, std::unique_ptr<GuiContext> gui, RendererOptions options)
    : gui_(std::move(gui)), renderer_(client, with_look(std::move(options), *gui_)) {}

void Stage::frame(const std::function<void()>& after_surfaces) {
    gui_->make_current();
    ImGui::GetIO().DisplaySize = display;
    ImGui::GetIO().DeltaTime = 1.0F / 60;
    detail::prepare_without_backend();
    ImGui::NewFrame();
    begin_whole_window("surfaces", margin, ImGuiWindowFlags_NoScrollbar);
    renderer_.draw(room);
    content_height_ = height_so_far(margin);
    if (after_surfaces) after_surfaces();
    ImGui::End();
    ImGui::Render();
}

void Stage::settle() {
    frame();
    gui_->add_missing_glyphs();
    frame();
}

std::optional<Error> Stage::play(const UserStep& step) {
    StepPlayer player(renderer_, step);
    for (bool is_done = false; !is_done;) frame([&] { is_done = player.advance(); });
    return player.failure();
}

std::optional<Error> Stage::play_written(const Value& written) {
    if (detail::is_for_tests(written)) {
        const Result<Expectation> passed_over = Expectation::parse(written);
        return passed_over ? std::nullopt : std::optional(passed_over.error());
    }
    const Result<UserStep> step = UserStep::parse(written);
    return step ? play(*step) : step.error();
}

}  // namespace ima2ui::headless
