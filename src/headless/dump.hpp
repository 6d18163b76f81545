#pragma once

#include "src/headless/session.hpp"

namespace ima2ui::headless {

/// One node of a dump, without its children and its rectangle.
Value node_of(const detail::Element& element, const Limits& limits);

/// The resolved state of every surface and the messages that went to the agent, as JSON.
std::string dump(Session& session, DumpOptions options);

}  // namespace ima2ui::headless
