#pragma once

#include "src/app/settings.hpp"
#include "src/inspector/model/timeline.hpp"

namespace ima2ui::app {

/// For `TimelineOptions::make_player`: plays steps as `dump` does, in an ImGui context of their own, so that they
/// never have the window's mouse.
std::function<inspector::StepPlayer(Client&)> stage_players(const Settings& settings);

}  // namespace ima2ui::app
