// For a build without IMA2UI_BUILD_WINDOW.

#include "src/app/commands.hpp"

namespace ima2ui::app {

int window_command(const Settings& /*settings*/, WindowKind /*kind*/) {
    throw Unusable("This build has no window (IMA2UI_BUILD_WINDOW). Use a command, such as render or check.");
}

}  // namespace ima2ui::app
