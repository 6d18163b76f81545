#include "src/app/timeline_steps.hpp"

#include "src/headless/stage.hpp"
#include "src/standalone/look.hpp"

namespace ima2ui::app {

std::function<inspector::StepPlayer(Client&)> stage_players(const Settings& settings) {
    return [width = settings.width](Client& client) -> inspector::StepPlayer {
        const headless::RestoreContext restore;
        const auto stage = std::make_shared<headless::Stage>(client, make_gui());
        stage->display.x = width;
        return [stage](const Value& written) {
            const headless::RestoreContext restore_after_step;
            return stage->play_written(written);
        };
    };
}

}  // namespace ima2ui::app
