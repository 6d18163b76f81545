// `check` and `dump`, which need no OpenGL.

#include <algorithm>

#include "protocol/client/client_access.hpp"
#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/session_setup.hpp"
#include "src/app/source.hpp"
#include "src/headless/dump.hpp"
#include "src/inspector/model/blanks.hpp"

namespace ima2ui::app {

int check_command(const Settings& settings, bool as_json) {
    headless::Session session = make_session(settings, load_catalogs(settings));
    play_source(session, settings);
    // Bindings and calls fail only when they are evaluated.
    const detail::ClientAccess access(session.client());
    for (const State state = access.state; const Surface& surface : state.surfaces) {
        for (Diagnostic& blank : inspector::find_blanks(access.environment, surface))
            access.environment.tell_host(std::move(blank));
    }
    access.flush();
    // Some faults, such as an unknown icon in the data, only a widget can tell.
    session.stage().frame();
    access.flush();

    std::vector<Diagnostic>& problems = session.problems;
    std::ranges::stable_sort(problems, {}, &Diagnostic::line);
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
