#pragma once

#include <ima2ui/overlay.hpp>

#include <deque>

#include "samples/overlay/coach_agent.hpp"
#include "samples/overlay/game.hpp"

namespace sample {

/// The game with an agent's overlays on it: all that it has to do with ImA2UI.
class Playtest {
public:
    explicit Playtest(const ima2ui::Fonts& fonts = {});

    /// Between ImGui's `NewFrame` and `Render`.
    void frame();

    const Game& game() const { return game_; }
    const CoachAgent& agent() const { return agent_; }
    const ima2ui::Client& client() const { return client_; }
    const ima2ui::OverlayStatus& survey_status() const { return survey_status_; }

private:
    Controls read_controls() const;
    void play();
    void draw_labels();
    void draw_survey();

    Game game_;
    std::deque<float> speeds_ = std::deque<float>(180);
    CoachAgent agent_;
    ima2ui::Client client_;
    ima2ui::Renderer renderer_;
    ima2ui::Overlay hud_{renderer_, "hud"};
    ima2ui::Overlay survey_{renderer_, "survey"};
    std::deque<ima2ui::Overlay> labels_;
    bool is_answering_ = false;
    ima2ui::OverlayStatus survey_status_;
};

}  // namespace sample
