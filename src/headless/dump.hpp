#pragma once

#include "src/headless/session.hpp"

namespace ima2ui::app {

/// The resolved state of every surface and the messages that went to the agent, as JSON. With `layout`, each node that
/// is laid out has its rectangle.
std::string dump(Session& session, bool layout);

}  // namespace ima2ui::app
