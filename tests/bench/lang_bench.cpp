// How the time of OpenUI Lang's patches grows with a surface.

#include <ima2ui/openui_catalog.hpp>

#include <algorithm>
#include <stdexcept>

#include "src/app/session_setup.hpp"
#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

enum class Work : std::uint8_t { add, replace, replace_and_draw };

Value patch(const std::string& statement) {
    const Value body = Value::object({{"surfaceId", "s"}, {"components", Value::array({statement})}});
    return Value::object({{"version", "v1.0"}, {"updateComponents", body}});
}

/// A Stack of texts, each of which comes in a message of its own.
double patching_time(std::size_t count, Work work) {
    headless::Session session = app::make_session({.height = 800}, {openui_catalog()});
    Client& client = session.client();
    client.process(R"({"version": "v1.0", "createSurface": {"surfaceId": "s", "catalogId": "openui"}})");
    const auto texts = [&](const std::string& words) {
        std::vector<Value> messages;
        messages.reserve(count);
        for (std::size_t i = 0; i < count; ++i)
            messages.push_back(patch("row" + std::to_string(i) + " = TextContent(\"" + words + " \" + $unit)"));
        return messages;
    };
    std::string names;
    for (std::size_t i = 0; i < count; ++i) names += "row" + std::to_string(i) + ", ";
    client.process(patch("$unit = \"ms\"\nroot = Stack([" + names + "])"));
    if (work != Work::add) {
        for (const Value& message : texts("Waiting")) client.process(message);
    }
    session.stage().frame();

    const std::vector<Value> messages = texts("Done");
    const double seconds = cpu_time([&] {
        for (const Value& message : messages) {
            client.process(message);
            if (work == Work::replace_and_draw) session.stage().frame();
        }
        session.stage().frame();
    });
    if (!session.problems.empty()) throw std::runtime_error(session.problems[0].message);
    return seconds;
}

void measure(const std::string& name, Work work) {
    std::array<Times, 7> pairs;
    for (Times& pair : pairs) pair = {patching_time(5000, work), patching_time(500, work)};
    std::ranges::sort(pairs, {}, [](const Times& pair) { return pair.ours / pair.baseline; });
    report(name + ": 5,000 against 500", pairs[pairs.size() / 2], 12);
}

const Group lang_group("lang", [] {
    measure("Adding statements one at a time", Work::add);
    measure("Replacing statements one at a time", Work::replace);
    measure("The same, with a frame after each", Work::replace_and_draw);
});

}  // namespace
}  // namespace ima2ui::bench
