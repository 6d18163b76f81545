#include <algorithm>
#include <cmath>

#include "renderer/frame/renderer_access.hpp"
#include "src/app/allocations.hpp"
#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/session_setup.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"

namespace ima2ui::app {
namespace {

constexpr std::size_t messages_per_frame = 100;

double cpu_microseconds(const std::function<void()>& work) {
    const double start = thread_cpu_seconds();
    work();
    return (thread_cpu_seconds() - start) * 1e6;
}

double to_tenths(double number) { return std::round(number * 10) / 10; }

}  // namespace

int profile_command(Settings settings) {
    settings.height = settings.height.value_or(800);
    const std::string bytes = read_bytes(settings);
    const std::vector<CatalogDefinition> catalogs = load_catalogs(settings);
    headless::Session session = make_session(settings, catalogs);
    headless::Stage& stage = session.stage();
    stage.frame();

    const double applying = cpu_microseconds([&] {
        read_items(bytes, read_options(settings, catalogs), [&](detail::StreamItem item) {
            const std::size_t before = session.message_count();
            session.take(std::move(item));
            if (session.message_count() != before && session.message_count() % messages_per_frame == 0) stage.frame();
        });
        session.finish();
        stage.frame();
    });
    require_messages(session, settings);

    const std::function<void()> frame = [&] { stage.frame(); };
    std::vector<double> idle(201);
    for (double& time : idle) time = cpu_microseconds(frame);
    std::ranges::sort(idle);
    std::size_t drawn = 0;
    for (const auto& view : detail::RendererAccess(stage.renderer()).views()) drawn += view->drawn;

    const Value figures = Value::object({{"messages", session.message_count()},
                                         {"apply_ms", to_tenths(applying / 1000)},
                                         {"idle_frame_us", to_tenths(idle[idle.size() / 2])},
                                         {"idle_allocations", allocations_during(frame)},
                                         {"drawn", drawn}});
    print(stdout, figures.json() + "\n");
    print_problems(stderr, source_name(settings), session.problems);
    return 0;
}

}  // namespace ima2ui::app
