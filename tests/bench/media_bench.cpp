// What media costs the thread that draws. The backend's uploads are not part of it.

#include <ima2ui/icon.hpp>
#include <ima2ui/ima2ui.hpp>
#include <ima2ui/media_library.hpp>

#include <algorithm>
#include <thread>

#include "src/headless/stage.hpp"
#include "src/standalone/look.hpp"
#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

void icons() {
    Client client({.catalogs = {basic_catalog()}});
    headless::Stage stage(client, standalone::make_gui());
    const std::vector<std::string_view> names = IconShape::names();
    std::vector<double> first, later;
    for (int run = 0; run < 21; ++run) {
        std::vector<IconShape> shapes(names.begin(), names.end());
        const auto draw = [&] {
            for (IconShape& shape : shapes) shape.draw({}, 20, IM_COL32_WHITE);
        };
        for (auto* times : {&first, &later}) stage.frame([&] { times->push_back(cpu_time(draw)); });
    }
    const auto each = [&](std::vector<double>& times) {
        std::ranges::sort(times);
        return times[times.size() / 2] / static_cast<double>(names.size()) * 1e6;
    };
    report("an icon of 20 px, the first time", each(first), "us");
    report("an icon of 20 px, after that", each(later), "us");
}

void loading_and_playing() {
    Client client({.catalogs = {basic_catalog()}});
    headless::Stage stage(client, standalone::make_gui());
    stage.settle();
    MediaLibrary media({.folder = IMA2UI_SOURCE_DIR "/samples/streams/media"});
    const MediaHooks hooks = media.hooks();
    const auto video = hooks.playback("dusk.webm", Playback::Kind::video);
    video->set_volume(0);
    video->play();
    std::vector<std::string> urls(100);
    for (int index = 0; std::string& url : urls) url = "noon.webp?" + std::to_string(index++);

    std::vector<double> times;
    for (Playback::Status status;
         status.state != Picture::State::failed && (status.position < 3 || media.is_loading());) {
        double time = 0;
        stage.frame([&] {
            time = cpu_time([&] {
                status = video->status();
                for (const std::string& url : urls) hooks.picture(url);
            });
        });
        times.push_back(time + cpu_time([&] { media.end_frame(); }));
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    std::ranges::sort(times);
    report("hooks and end_frame as 100 pictures load and a video plays, median", times[times.size() / 2] * 1e6, "us");
    report("the same, slowest frame", times.back() * 1e6, "us");
}

const Group media_group("media", [] {
    icons();
    loading_and_playing();
});

}  // namespace
}  // namespace ima2ui::bench
