// What the C API adds to a frame.

#include <ima2ui.h>
#include <ima2ui/saved_state.hpp>

#include <stdexcept>

#include "src/app/allocations.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/panel.hpp"

namespace ima2ui::bench {
namespace {

void require_ok(ima2ui_status status) {
    if (status != IMA2UI_OK) throw std::runtime_error(ima2ui_last_error().data);
}

void compare_with_cpp(standalone::ThemeName theme) {
    Panel cpp(tall_display, {theme});
    show_emitters(cpp);
    const ima2ui_look look{.size = sizeof(look), .flags = IMA2UI_LOOK_NO_MARGIN, .theme = static_cast<int>(theme)};
    const ima2ui_view_options options{.size = sizeof(options), .look = &look};
    ima2ui_client* client = nullptr;
    ima2ui_view* view = nullptr;
    require_ok(ima2ui_client_create(nullptr, &client));
    require_ok(ima2ui_client_restore(client, ima2ui_string(save_state(cpp.client.state()).c_str())));
    require_ok(ima2ui_view_create(client, &options, &view));

    double time = 0;
    const auto c_frame = [&] {
        ima2ui_frame frame{.size = sizeof(frame)};
        require_ok(ima2ui_client_update(client, 0, nullptr));
        require_ok(ima2ui_view_frame(view, static_cast<int>(tall_display.x), static_cast<int>(tall_display.y), 1.0F,
                                     time += 1.0 / 60, &frame));
    };
    report("idle", compare(600, c_frame, [&] { cpp.frame(); }), 1.2);
    report("allocations when idle", static_cast<double>(app::allocations_during(c_frame)), "");

    int tick = 0;
    const auto change_in_c = [&] {
        const std::string rate = Value(++tick % 100 / 100.0).json();
        require_ok(ima2ui_client_write(client, ima2ui_string("s"), ima2ui_string("/rows/40/rate"),
                                       ima2ui_string(rate.c_str())));
        c_frame();
    };
    const auto change_in_cpp = [&] {
        cpp.client.write("s", "/rows/40/rate", ++tick % 100 / 100.0);
        cpp.frame();
    };
    report("one value changing", compare(600, change_in_c, change_in_cpp), 1.2);
    require_ok(ima2ui_client_destroy(client));
}

const Group c_dark("c-api: a frame of 400 controls, against the same through C++; dark theme",
                   [] { compare_with_cpp(standalone::ThemeName::dark); });
const Group c_stock("c-api: a frame of 400 controls, against the same through C++; stock style",
                    [] { compare_with_cpp(standalone::ThemeName::imgui); });

}  // namespace
}  // namespace ima2ui::bench
