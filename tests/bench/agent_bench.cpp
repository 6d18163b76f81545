// How the agent SDK's time grows with a response. Each response is read, checked and applied to a state.

#include <ima2ui/agent.hpp>
#include <ima2ui/basic_definition.hpp>

#include <algorithm>
#include <stdexcept>

#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

constexpr std::size_t chunk_size = 4;

std::string json_response(Dialect dialect, const std::string& components) {
    const std::string start = R"({"version": ")" + std::string(name_of(dialect)) + R"(", ")";
    return "Here it is.\n<a2ui-json>[\n" + start + R"(createSurface": {"surfaceId": "s", "catalogId": ")" +
           basic_definition().id(dialect) + "\"}},\n" + start +
           R"(updateComponents": {"surfaceId": "s", "components": [)" + components + "]}}]</a2ui-json>";
}

std::string finding(std::size_t number) {
    return "Texture " + std::to_string(number) + " has no mipmaps, and shimmers at a distance.";
}

/// A Column of Texts, each of one sentence.
std::string many_components(agent::Format format, Dialect dialect, std::size_t count) {
    const bool is_json = format == agent::Format::json;
    std::string names;
    std::string texts;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string id = "finding_" + std::to_string(i);
        names.append(i > 0 ? ", " : "").append(is_json ? Value(id).json() : id);
        texts += is_json ? ",\n{\"id\": \"" + id + R"(", "component": "Text", "text": ")" + finding(i) + "\"}"
                         : id + " = Text(\"" + finding(i) + "\")\n";
    }
    return is_json
               ? json_response(dialect, R"({"id": "root", "component": "Column", "children": [)" + names + "]}" + texts)
               : "Here it is.\n<a2ui>\nroot = Column([" + names + "])\n" + texts + "</a2ui>";
}

std::string long_string(agent::Format format, Dialect dialect, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += finding(i) + "\\n";
    return format == agent::Format::json
               ? json_response(dialect, R"({"id": "root", "component": "Text", "text": ")" + text + "\"}")
               : "<a2ui>\nroot = Text(\"" + text + "\")\n</a2ui>";
}

void stream(const agent::Processor& processor, std::string_view response, std::size_t size) {
    agent::ResponseStream reading = processor.open_stream();
    for (std::size_t at = 0; at < response.size(); at += size) reading.feed(response.substr(at, size));
    if (reading.has_ended() || !reading.close().empty()) throw std::runtime_error("The response was rejected.");
}

template <typename Write>
void measure(const std::string& name, agent::Format format, Dialect dialect, Write write) {
    agent::CatalogConfig catalog = basic_definition();
    catalog.dialect = dialect;
    const agent::Processor processor = *agent::Generator({.catalogs = {catalog}}).create_processor();
    const auto compare_sizes = [&](std::size_t count) {
        const std::string few = write(format, dialect, count / 10);
        const std::string many = write(format, dialect, count);
        // The median pair. Ten small ones take turns with a large one, so that both meet the same state of the machine.
        std::array<Times, 15> pairs;
        for (Times& pair : pairs) {
            pair.ours = cpu_time([&] { stream(processor, many, chunk_size); });
            for (int i = 0; i < 10; ++i) pair.baseline += cpu_time([&] { stream(processor, few, chunk_size); }) / 10;
        }
        std::ranges::sort(pairs, {}, [](const Times& pair) { return pair.ours / pair.baseline; });
        const Times times = pairs[pairs.size() / 2];
        // Longer numbers make the larger one a little more than ten times the size.
        const double growth = static_cast<double>(many.size()) / static_cast<double>(few.size());
        report(name + ": " + std::to_string(count) + " against " + std::to_string(count / 10),
               {times.ours * 10 / growth, times.baseline}, 12);
        return times;
    };
    compare_sizes(1000);
    const Times times = compare_sizes(10'000);

    const std::string large = write(format, dialect, 10'000);
    const double megabytes = static_cast<double>(large.size()) / 1e6;
    report(name + ": in 4-byte chunks", megabytes / times.ours, "MB/s");
    const double whole = median_cpu_time(15, [&] { stream(processor, large, large.size()); });
    report(name + ": fed whole", megabytes / whole, "MB/s");
    for (const std::size_t count : {10'000, 100}) {
        if (format != agent::Format::express) break;
        const std::string reply = write(format, dialect, count);
        report(name + ": " + std::to_string(count) + " in chunks, against whole",
               compare(
                   9, [&] { stream(processor, reply, chunk_size); }, [&] { stream(processor, reply, reply.size()); }),
               3);
    }
    const auto parse = [&] {
        if (!processor.parse(large)) throw std::runtime_error("The response was rejected.");
    };
    report(name + ": parsed whole", megabytes / median_cpu_time(15, parse), "MB/s");
}

const Group agent_group("agent", [] {
    measure("JSON, components", agent::Format::json, Dialect::v1_0, many_components);
    measure("Express, components", agent::Format::express, Dialect::v1_0, many_components);
    // In v0.9 an open component's text is shown as it grows, which is the harder case.
    measure("JSON, lines in one string", agent::Format::json, Dialect::v0_9, long_string);
    measure("Express, lines in one string", agent::Format::express, Dialect::v1_0, long_string);
});

}  // namespace
}  // namespace ima2ui::bench
