// What a host pays for live data, long tables and a reload.

#include <ima2ui/overlay.hpp>
#include <ima2ui/saved_state.hpp>
#include <ima2ui/tools_catalog.hpp>

#include "src/headless/stage.hpp"
#include "src/standalone/look.hpp"
#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

void create(Client& client, const std::string& components) {
    client.process(R"({"version":"v1.0","createSurface":{"surfaceId":"s","catalogId":"ima2ui:tools","components":)" +
                   components + "}}");
}

void live_overlay() {
    Client client({.catalogs = {tools_catalog()}});
    create(client, R"([{"id":"root","component":"Column","children":["health","plot"]},
        {"id":"health","component":"ProgressBar","label":"Health","value":{"path":"/health"}},
        {"id":"plot","component":"Plot","series":[{"values":{"path":"/times"}}]}])");
    Client nothing({});
    headless::Stage stage(nothing, standalone::make_gui());
    Renderer renderer(client);
    Overlay overlay(renderer, "s");
    int count = 0;
    const auto frame = [&] {
        client.write("s", "/health", ++count % 100 / 100.0);
        client.write("s", "/times/" + std::to_string(count % 240), 10 + count % 7);
        stage.frame([&] { overlay.draw(); });
    };
    while (count < 240) frame();
    report("a frame: two writes, a bar and a plot of 240 values", median_cpu_time(500, frame) * 1e6, "us");
}

void long_table(int count) {
    Client client({.catalogs = {tools_catalog()}});
    create(client, R"([{"id":"root","component":"Table","rows":{"path":"/rows"},"visibleRows":20,"sortBy":"size",
        "selection":"multiple","columns":[{"key":"id"},{"key":"name"},{"key":"size"}]}])");
    Value rows = Value::array();
    for (int i = 0; i < count; ++i) {
        rows.push(Value::object({{"id", i}, {"name", "asset_" + std::to_string(i)}, {"size", i * 7919 % 10007}}));
    }
    client.write("s", "/rows", rows);
    headless::Stage stage(client, standalone::make_gui());
    stage.settle();
    const std::string table = "a sorted table of " + std::to_string(count) + " rows: ";
    report(table + "an idle frame", median_cpu_time(200, [&] { stage.frame(); }) * 1e6, "us");
    int size = 0;
    const auto change = [&] {
        client.write("s", "/rows/0/size", ++size);
        stage.frame();
    };
    report(table + "one with a new value", median_cpu_time(21, change) * 1e3, "ms");
    const auto reload = [&] { restore_state(client, save_state(client.state())); };
    report(table + "save and restore", median_cpu_time(5, reload) * 1e3, "ms");
}

const Group embedding("embedding", [] {
    live_overlay();
    for (const int count : {5'000, 100'000}) long_table(count);
});

}  // namespace
}  // namespace ima2ui::bench
