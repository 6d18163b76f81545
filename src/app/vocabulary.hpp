#pragma once

#include <ima2ui/agent.hpp>

#include "src/app/settings.hpp"

namespace ima2ui::app {

/// What writes the prompt and reads the replies, for the format and the catalogs of the command line.
agent::Processor processor_for(const Settings& settings);

}  // namespace ima2ui::app
