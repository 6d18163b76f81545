// `check` and `dump`, which need no OpenGL.

#include <algorithm>

#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/session_setup.hpp"
#include "src/app/source.hpp"
#include "src/headless/dump.hpp"

namespace ima2ui::app {

int check_command(const Settings& settings, bool as_json) {
    Playthrough played = make_playthrough(settings, Playthrough::Hints::wanted);
    play_source(played.session(), settings);
    const std::vector<Diagnostic> problems = played.problems();
    if (as_json) {
        print(stdout, problems_as_json(problems).json(2) + "\n");
    } else {
        print_problems(stdout, source_name(settings), problems);
    }
    return std::ranges::count(problems, Severity::error, &Diagnostic::severity) > 0 ? 1 : 0;
}

int dump_command(const Settings& settings, bool layout) {
    headless::Session session = make_session(settings, load_catalogs(settings));
    play_source(session, settings);
    print(stdout, headless::dump(session, {.layout = layout}));
    print_problems(stderr, source_name(settings), session.problems);
    return 0;
}

}  // namespace ima2ui::app
