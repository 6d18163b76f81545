#pragma once

#include <ima2ui/value.hpp>

#include "src/app/settings.hpp"

namespace ima2ui::app {

/// The `tools` of MCP's `tools/list`.
Value mcp_tools();
/// The result of `tools/call`, or undefined if there is no such tool. It reads no file outside the working folder,
/// and writes none.
Value call_mcp_tool(const Settings& settings, std::string_view name, const Value& arguments);

}  // namespace ima2ui::app
