#include <ima2ui/ima2ui.hpp>

#include <algorithm>
#include <atomic>
#include <thread>

#include "src/app/stage.hpp"
#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

constexpr double budget = 0.002;

std::string write_of(const std::string& path, const std::string& value) {
    return R"({"version":"v0.9","updateDataModel":{"surfaceId":"s","path":")" + path + R"(","value":)" + value + "}}\n";
}

/// A list, 50 MB of rows for it, and then few rows in their place, all among 300,000 small writes.
std::string flood() {
    std::string rows;
    for (int i = 0; rows.size() < 50'000'000; ++i) {
        rows += (i == 0 ? "[" : ",") + Value::object({{"id", i},
                                                      {"name", "An asset with the number " + std::to_string(i)},
                                                      {"tags", Value::array({"mesh", "streamed"})}})
                                           .json();
    }
    std::string stream = R"({"version":"v0.9","createSurface":{"surfaceId":"s","catalogId":")" +
                         basic_catalog().id(Dialect::v0_9) + R"("}}
{"version":"v0.9","updateComponents":{"surfaceId":"s","components":[
{"id":"root","component":"List","children":{"componentId":"row","path":"/rows"}},
{"id":"row","component":"Text","text":{"path":"name"}}]}}
)";
    for (const std::string& value : {rows + "]", std::string(R"([{"name":"The last"}])"), std::string("[]")}) {
        for (int i = 0; i < 100'000; ++i) stream += write_of("/rows/0/name", std::to_string(i));
        stream += write_of("/rows", value);
    }
    return stream;
}

double longest_frame(std::string_view stream) {
    Client client({.catalogs = {basic_catalog()}});
    app::Stage stage(client, {});
    // Glyphs are rasterised once, whatever the stream.
    stage.frame([] { ImGui::TextUnformatted("An asset with the number 0123456789 The last"); });
    std::atomic<bool> is_posted = false;
    const std::jthread sender([&] {
        constexpr std::size_t chunk = 1 << 16;
        for (std::size_t at = 0; at < stream.size();) at += client.post(stream.substr(at, chunk)) ? chunk : 0;
        is_posted = true;
    });
    double longest = 0;
    // It goes on for long enough after the last message to free what that replaced.
    for (int quiet_frames = 0; quiet_frames < 500;) {
        const bool was_posted = is_posted;
        bool has_more = false;
        longest = std::max(longest, cpu_time([&] {
                               has_more = client.update(0.0, budget);
                               stage.frame();
                           }));
        if (was_posted && !has_more) ++quiet_frames;
        if (!has_more) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return longest;
}

const Group flood_group("flood: the longest frame among messages from another thread, against the budget", [] {
    const std::string stream = flood();
    std::vector<double> runs(5);
    for (double& run : runs) run = longest_frame(stream);
    std::ranges::sort(runs);
    report("with one of 50 MB", {runs[runs.size() / 2], budget}, 2);
});

}  // namespace
}  // namespace ima2ui::bench
