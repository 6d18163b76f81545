#include "src/app/timeline_steps.hpp"

#include "src/headless/stage.hpp"

namespace ima2ui::app {

std::function<inspector::StepPlayer(Client&)> stage_players(const Settings& settings) {
    return [width = settings.width](Client& client) -> inspector::StepPlayer {
        ImGuiContext* const window = ImGui::GetCurrentContext();
        const auto stage = std::make_shared<Stage>(client, Look());
        stage->display.x = width;
        ImGui::SetCurrentContext(window);
        return [stage](const Value& written) {
            ImGuiContext* const current = ImGui::GetCurrentContext();
            const Result<UserStep> step = UserStep::parse(written);
            std::optional<Error> failure = step ? stage->play(*step) : step.error();
            ImGui::SetCurrentContext(current);
            return failure;
        };
    };
}

}  // namespace ima2ui::app
