#pragma once

// The pictures of all answers, side by side.

#include "src/app/eval/trial.hpp"
#include "src/app/media.hpp"
#include "src/headless/rasterizer.hpp"

namespace ima2ui::app {

/// The request and its verdict, and below them the session's surfaces and the model's words.
headless::Pixels draw_cell(const Trial& trial, std::size_t number, headless::Session& session, MediaLibrary& media,
                           const Settings& settings);
/// In rows, from the left. The cells are of one width.
headless::Pixels make_sheet(const std::vector<headless::Pixels>& cells);

}  // namespace ima2ui::app
