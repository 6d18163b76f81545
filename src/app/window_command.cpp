#include "src/app/commands.hpp"

namespace ima2ui::app {

int window_command(const Settings&, bool) { throw Unusable("Name a command."); }

}  // namespace ima2ui::app
