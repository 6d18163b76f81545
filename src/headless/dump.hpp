#pragma once

#include "src/headless/session.hpp"

namespace ima2ui::headless {

/// The resolved state of every surface and the messages that went to the agent, as JSON.
std::string dump(Session& session, DumpOptions options);

}  // namespace ima2ui::headless
