#include "src/app/commands.hpp"
#include "src/app/png.hpp"
#include "src/app/problems.hpp"
#include "src/app/session_setup.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"

namespace ima2ui::app {

int render_command(const Settings& settings, const std::string& output) {
    Playthrough played = make_playthrough(settings, Playthrough::Hints::none);
    play_source(played.session(), settings);
    save_png(as_path(output), played.picture());
    print_problems(stderr, source_name(settings), played.session().problems);
    return 0;
}

}  // namespace ima2ui::app
