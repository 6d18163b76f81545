#pragma once

#include <ima2ui/overlay.hpp>
#include <ima2ui/skin_file.hpp>

#include <array>
#include <deque>

#include "samples/overlay/coach_agent.hpp"
#include "samples/overlay/game.hpp"

namespace sample {

/// The game with an agent's overlays on it: all that it has to do with ImA2UI.
class Playtest {
public:
    /// `skins` is the folder that has our two.
    explicit Playtest(const std::filesystem::path& skins, const ima2ui::RendererOptions& options = {});

    /// Between ImGui's `NewFrame` and `Render`.
    void frame();

    const Game& game() const { return game_; }
    const CoachAgent& agent() const { return agent_; }
    ima2ui::Client& client() { return client_; }
    const ima2ui::OverlayStatus& survey_status() const { return survey_status_; }

private:
    Controls read_controls() const;
    void follow_skins();
    void play();
    void draw_labels();
    void draw_survey();

    Game game_;
    std::deque<float> speeds_ = std::deque<float>(180);
    CoachAgent agent_;
    ima2ui::Client client_;
    std::array<ima2ui::SkinFile, 2> skins_;
    bool are_skins_swapped_ = false;
    double next_skin_look_ = 0;
    /// A renderer has one skin, so there is one for each.
    ima2ui::Renderer instruments_;
    ima2ui::Renderer story_;
    ima2ui::Overlay hud_{instruments_, "hud"};
    ima2ui::Overlay quest_{story_, "quest"};
    ima2ui::Overlay survey_{story_, "survey"};
    std::deque<ima2ui::Overlay> labels_;
    bool is_answering_ = false;
    ima2ui::OverlayStatus survey_status_;
};

}  // namespace sample
