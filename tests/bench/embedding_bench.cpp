// What a host pays for live data, long tables and a reload.

#include <ima2ui/overlay.hpp>
#include <ima2ui/saved_state.hpp>
#include <ima2ui/tools_catalog.hpp>

#include <nlohmann/json.hpp>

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

Value asset(int number) {
    return Value::object(
        {{"id", number}, {"name", "asset_" + std::to_string(number)}, {"size", number * 7919L % 10007}});
}

Value assets(int count) {
    Value rows = Value::array();
    for (int i = 0; i < count; ++i) rows.push(asset(i));
    return rows;
}

/// `make` gives an item of the list at /rows.
void compare_with_idle(const std::string& name, const std::string& components, Value (*make)(int)) {
    int count = 100'000;
    Client client({.catalogs = {tools_catalog()}});
    create(client, components);
    Value rows = Value::array();
    for (int i = 0; i < count; ++i) rows.push(make(i));
    client.write("s", "/rows", std::move(rows));
    headless::Stage stage(client, standalone::make_gui());
    stage.settle();
    const auto idle = [&] { stage.frame(); };
    int tick = 0;
    const auto change = [&] {
        ++tick;
        client.write("s", "/rows/" + std::to_string(tick * 7919 % count), make(200'000 + tick * 131));
        stage.frame();
    };
    const auto arrive = [&] {
        client.write("s", "/rows/" + std::to_string(count), make(count));
        ++count;
        stage.frame();
    };
    report(name + ": one changes, against idle", compare(400, change, idle), 3);
    report(name + ": one arrives, against idle", compare(400, arrive, idle), 3);
}

void save_and_restore() {
    Client client({.catalogs = {tools_catalog()}});
    create(client, R"([{"id":"root","component":"Table","rows":{"path":"/rows"},"columns":[{"key":"name"}]}])");
    client.write("s", "/rows", assets(100'000));
    const std::string text = save_state(client.state());
    const auto reload = [&] { restore_state(client, save_state(client.state())); };
    const auto parse = [&] {
        if (nlohmann::json::parse(text).empty()) throw std::runtime_error("The saved state is empty.");
    };
    report("save and restore 100,000 rows, against nlohmann's parse", compare(11, reload, parse), 1);
}

const Group embedding("embedding", [] {
    live_overlay();
    // Nine in ten pass the filter.
    compare_with_idle("a sorted, filtered Table of 100,000 rows",
                      R"([{"id":"root","component":"Table","rows":{"path":"/rows"},"visibleRows":20,"sortBy":"size",
        "filter":"asset","selection":"multiple","columns":[{"key":"id"},{"key":"name"},{"key":"size"}]}])",
                      [](int number) {
                          Value row = asset(number);
                          if (number % 10 == 0) row.set("name", "unused");
                          return row;
                      });
    compare_with_idle("a filtered Log of 100,000 lines",
                      R"([{"id":"root","component":"Log","lines":{"path":"/rows"},"visibleRows":20,"filter":"7"}])",
                      [](int number) { return Value("Loaded the asset " + std::to_string(number)); });
    save_and_restore();
});

}  // namespace
}  // namespace ima2ui::bench
