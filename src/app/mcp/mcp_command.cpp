#include "src/app/commands.hpp"
#include "src/app/mcp/server.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"

namespace ima2ui::app {

int mcp_command(const Settings& settings) {
    // So that a wrong --catalog ends it at once.
    load_catalogs(settings);
    McpServer server(settings, [](const Value& answer) { print(stdout, answer.json() + "\n"); });
    read_chunks("-", [&](std::string_view chunk) { server.feed(chunk); });
    server.finish();
    return 0;
}

}  // namespace ima2ui::app
