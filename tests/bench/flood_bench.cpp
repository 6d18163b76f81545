#include <ima2ui/ima2ui.hpp>

#include <algorithm>
#include <atomic>
#include <thread>

#include "src/headless/stage.hpp"
#include "src/standalone/look.hpp"
#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

constexpr double budget = 0.002;

std::string creation() {
    return R"({"version":"v0.9","createSurface":{"surfaceId":"s","catalogId":")" + basic_catalog().id(Dialect::v0_9) +
           "\"}}\n";
}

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
    std::string stream = creation() + R"({"version":"v0.9","updateComponents":{"surfaceId":"s","components":[
{"id":"root","component":"List","children":{"componentId":"row","path":"/rows"}},
{"id":"row","component":"Text","text":{"path":"name"}}]}}
)";
    for (const std::string& value : {rows + "]", std::string(R"([{"name":"The last"}])"), std::string("[]")}) {
        for (int i = 0; i < 100'000; ++i) stream += write_of("/rows/0/name", std::to_string(i));
        stream += write_of("/rows", value);
    }
    return stream;
}

/// 50 MB of Texts in one message, in Columns of `width`, then the same again, and then the surface's end.
std::string flood_of_components(std::size_t width) {
    std::string components;
    std::string texts;
    std::string columns;
    const auto add_column = [&](const std::string& id, const std::string& ids) {
        components += R"({"id":")" + id + R"(","component":"Column","children":[)" + ids.substr(1) + "]},";
    };
    for (std::size_t i = 1; components.size() + texts.size() < 50'000'000 || !texts.empty(); ++i) {
        const std::string id = "t" + std::to_string(i);
        components += R"({"id":")" + id + R"(","component":"Text",)";
        components += R"("text":"An asset with the number )" + id + "\"},";
        texts += ",\"" + id + '"';
        if (i % width != 0 && components.size() + texts.size() < 50'000'000) continue;
        add_column("c" + id, std::exchange(texts, {}));
        columns += ",\"c" + id + '"';
    }
    add_column("root", columns);
    components.pop_back();
    const std::string update =
        R"({"version":"v0.9","updateComponents":{"surfaceId":"s","components":[)" + components + "]}}\n";
    return creation() + update + update + R"({"version":"v0.9","deleteSurface":{"surfaceId":"s"}})";
}

double longest_frame(std::string_view stream) {
    Client client({.catalogs = {basic_catalog()}});
    headless::Stage stage(client, standalone::make_gui());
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

void measure(const std::string& name, const std::string& stream) {
    std::vector<double> runs(7);
    for (double& run : runs) run = longest_frame(stream);
    std::ranges::sort(runs);
    report(name, {runs[runs.size() / 2], budget}, 2);
}

const Group flood_group("flood: the longest frame among messages from another thread, against the budget", [] {
    measure("with 50 MB of data", flood());
    measure("with 50 MB of components, in Columns of 1,000", flood_of_components(1000));
    measure("with 50 MB of components, in one Column", flood_of_components(std::numeric_limits<std::size_t>::max()));
});

}  // namespace
}  // namespace ima2ui::bench
