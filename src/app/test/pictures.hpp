#pragma once

#include "src/app/test/run.hpp"
#include "src/headless/expectations.hpp"
#include "src/headless/rasterizer.hpp"

namespace ima2ui::app {

/// Nothing if it is as the stored one in `folder` is. Otherwise it says how they differ, and writes NAME.actual.png
/// and NAME.diff.png beside that. Throws Unusable if none is stored.
std::optional<std::string> compare_picture(const headless::Pixels& actual, const headless::Expectation& expectation,
                                           const std::filesystem::path& folder, const TestOptions& options);

}  // namespace ima2ui::app
