// The inspector on a long stream: 1,000 tiles of five components, and then 200,000 small updates.

#include <ima2ui/ima2ui.hpp>
#include <ima2ui/recorder.hpp>

#include <sys/resource.h>

#include <algorithm>
#include <random>

#include "src/headless/stage.hpp"
#include "src/inspector/workbench.hpp"
#include "src/standalone/look.hpp"
#include "tests/bench/bench.hpp"
#include "tests/src/inspector/streams.hpp"

namespace ima2ui::bench {
namespace {

constexpr int tiles = 1000;

std::string dashboard(int updates) {
    std::string ids;
    std::string parts;
    std::string metrics;
    for (int i = 0; i < tiles; ++i) {
        const auto numbered = [number = std::to_string(i)](std::string text) {
            for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at))
                text.replace(at, 1, number);
            return text;
        };
        ids += numbered(R"(,"tile#")");
        metrics += numbered(R"(,"m#":{"label":"Metric #","value":0,"trend":0})");
        parts += numbered(R"(,{"id":"tile#","component":"Card","child":"row#"},
{"id":"row#","component":"Row","children":["label#","value#","trend#"]},
{"id":"label#","component":"Text","text":{"path":"/metrics/m#/label"}},
{"id":"value#","component":"Text","text":{"call":"formatNumber","args":{"value":{"path":"/metrics/m#/value"},"decimals":2},"returnType":"string"}},
{"id":"trend#","component":"Text","text":{"call":"formatString","args":{"value":"${/metrics/m#/trend}% today"},"returnType":"string"}})");
    }
    std::string stream =
        test::create() + test::data("/metrics", "{" + metrics.substr(1) + "}") +
        test::components(R"({"id":"root","component":"Column","children":[)" + ids.substr(1) + "]}" + parts);
    for (long long i = 0; i < updates; ++i) {
        stream += test::data("/metrics/m" + std::to_string(i * 7919 % tiles) + (i % 3 != 0 ? "/value" : "/trend"),
                             std::to_string(i) + ".25");
    }
    return stream;
}

const Group seeking("inspector: 200,000 messages", [] {
    standalone::Gui gui({});
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetIO().DisplaySize = {1280, 800};
    inspector::Workbench workbench({.fonts = gui.faces()});
    workbench.open("bench",
                   std::make_unique<inspector::Investigation>(
                       inspector::TimelineOptions{.client = {.catalogs = {basic_catalog()}}}, RendererOptions{}));
    inspector::Investigation& investigation = workbench.investigation();
    const auto frame = [&] {
        ImGui::NewFrame();
        headless::begin_whole_window("bench", 0);
        workbench.draw();
        ImGui::End();
        ImGui::Render();
    };
    const std::string stream = dashboard(200'000);
    report("reading and applying them", cpu_time([&] { test::read_into(investigation.timeline, stream); }), "s");
    frame();

    std::mt19937 random(1);
    const std::size_t rows = investigation.timeline.rows().size();
    investigation.select_element({"s", "value3"});
    investigation.select_place({"s", inspector::Pointer("/metrics/m3/value")});
    for (const auto& [tab, name] : {std::pair(inspector::Tab::message, "Message"),
                                    {inspector::Tab::element, "Elements"},
                                    {inspector::Tab::data, "Data"}}) {
        investigation.tab = tab;
        frame();
        std::vector<double> times;
        for (int i = 0; i < 300; ++i) {
            investigation.playhead.go_to_row(random() % rows);
            times.push_back(cpu_time(frame) * 1e3);
        }
        std::ranges::sort(times);
        report(std::string("a random seek and its frame, ") + name + " tab, median", times[times.size() / 2], "ms");
        report("    the slowest of 300", times.back(), "ms");
        report("    an idle frame", median_cpu_time(101, frame) * 1e3, "ms");
    }
    investigation.tab = inspector::Tab::message;
    for (const std::size_t row : {0, 2}) {
        investigation.playhead.go_to_row(row);
        report(row == 0 ? "a seek to before the 5,001 components" : "a seek to where they all appear",
               cpu_time(frame) * 1e3, "ms");
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    report("the process's peak memory", static_cast<double>(usage.ru_maxrss) / 1024, "MB");
});

const Group recording("recorder: 20,000 messages into a host", [] {
    const std::string stream = dashboard(20'000);
    const auto apply = [&](bool records) {
        Client client({.catalogs = {basic_catalog()}});
        std::optional<Recorder> recorder;
        if (records) recorder.emplace(client);
        client.process(stream);
    };
    const Times times = compare(7, [&] { apply(true); }, [&] { apply(false); });
    report("without a recorder", times.baseline * 1e3, "ms");
    report("with one", times.ours * 1e3, "ms");
});

}  // namespace
}  // namespace ima2ui::bench
