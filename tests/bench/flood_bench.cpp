#include <ima2ui/ima2ui.hpp>
#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <thread>

#include "src/headless/stage.hpp"
#include "src/standalone/catalogs.hpp"
#include "src/standalone/look.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/script.hpp"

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

/// With `deleted` they are sent twice, and then the surface goes. With `checked` it is there when the turn ends.
enum class Ending : std::uint8_t { deleted, checked };

/// 50 MB of Texts in one message, in Columns of `width`.
std::string flood_of_components(std::size_t width, Ending ending) {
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
    return creation() + update + (ending == Ending::deleted ? update : "") +
           (ending == Ending::deleted ? R"({"version":"v0.9","deleteSurface":{"surfaceId":"s"}})" : "");
}

/// 10 MB of statements in one message.
std::string flood_of_statements() {
    Value entries = Value::array({"root = Stack([t0, t1])"});
    for (int i = 0; i < 200'000; ++i)
        entries.push("t" + std::to_string(i) + " = TextContent(\"An asset with the number " + std::to_string(i) +
                     "\")");
    const Value body =
        Value::object({{"surfaceId", "s"}, {"catalogId", openui_catalog().id()}, {"components", entries}});
    return Value::object({{"version", "v1.0"}, {"createSurface", body}}).json();
}

/// The whole frame, and the part of it in `update`.
struct Longest {
    double frame = 0;
    double update = 0;
};

Longest longest_frame(std::string_view stream, int frames_after) {
    Client client({.catalogs = standalone::built_in_catalogs(), .language = openui_lang(openui_catalog())});
    headless::Stage stage(client, standalone::make_gui());
    // Glyphs are rasterised once, whatever the stream.
    stage.frame([] { ImGui::TextUnformatted("An asset with the number 0123456789 The last"); });
    std::atomic<bool> is_posted = false;
    const std::jthread sender([&] {
        constexpr std::size_t chunk = 1 << 16;
        for (std::size_t at = 0; at < stream.size();) at += client.post(stream.substr(at, chunk)) ? chunk : 0;
        client.finish();
        is_posted = true;
    });
    Longest longest;
    // It goes on for long enough after the last message to free what that replaced.
    for (int quiet_frames = 0; quiet_frames < frames_after;) {
        const bool was_posted = is_posted;
        bool has_more = false;
        const double update = cpu_time([&] { has_more = client.update(0.0, budget); });
        longest.update = std::max(longest.update, update);
        longest.frame = std::max(longest.frame, update + cpu_time([&] { stage.frame(); }));
        if (was_posted && !has_more) ++quiet_frames;
        if (!has_more) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return longest;
}

void measure(const std::string& name, const std::string& stream, int frames_after = 500) {
    std::array<Longest, 3> runs;
    for (Longest& run : runs) run = longest_frame(stream, frames_after);
    std::ranges::sort(runs, {}, &Longest::frame);
    const Longest median = runs[runs.size() / 2];
    report(name + " (update: " + Value(std::round(median.update * 1e4) / 10).text() + " ms)", {median.frame, budget},
           2);
}

const Group flood_group("flood: the longest frame among messages from another thread, against the budget", [] {
    constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
    measure("50 MB of data", flood());
    measure("50 MB in Columns of 1,000, replaced", flood_of_components(1000, Ending::deleted));
    measure("50 MB in Columns of 1,000, checked", flood_of_components(1000, Ending::checked));
    measure("50 MB in one Column, replaced", flood_of_components(all, Ending::deleted));
    measure("50 MB in one Column, checked", flood_of_components(all, Ending::checked));
    measure("200,000 statements in one patch", flood_of_statements());
});

const Group extremes("extremes: the longest frame for each stream of stress.py and grow.py, against the budget", [] {
    const std::string tools = IMA2UI_SOURCE_DIR "/../shared/tools/";
    const std::string folder = IMA2UI_BINARY_DIR "/extremes/";
    const std::string write_grown =
        "import sys; sys.path.insert(0, sys.argv[1]); import grow\n"
        "for name, (_, size, _) in grow.SHAPES.items():\n"
        "    open(f'{sys.argv[2]}{name}.txt', 'w').write(grow.stream(name, 10 * size))";
    if (!run_python({tools + "stress.py", folder}) || !run_python({"-c", write_grown, tools, folder}))
        return report("it needs ../shared and python3; skipped", 0, "");
    const std::filesystem::directory_iterator entries(folder);
    for (const std::filesystem::path& file : std::set<std::filesystem::path>(begin(entries), end(entries))) {
        std::ostringstream bytes;
        bytes << std::ifstream(file).rdbuf();
        measure(file.stem().string(), bytes.str(), 10);
    }
});

}  // namespace
}  // namespace ima2ui::bench
