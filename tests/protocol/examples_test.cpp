// Other people's streams: the cases with a known result, the specification's examples, and payloads from the field.

#include <algorithm>

#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;

namespace {

std::string input_beside(const std::filesystem::path& expected) {
    const std::filesystem::path stem = expected.parent_path() / expected.stem().stem();
    for (const char* ending : {".jsonl", ".json", ".sse", ".txt"}) {
        if (std::filesystem::exists(stem.string() + ending)) return test::read_file(stem.string() + ending);
    }
    FAIL("No input beside " << expected);
    return {};
}

/// Without errors, whose wording is ours, and timestamps. Holes in arrays become null, as they do on the wire.
Value comparable(const Value& dump) {
    Value result = test::json(dump.json());
    if (!dump["outbound"].is_defined()) return result;
    Value outbound = Value::array();
    for (Value message : result["outbound"].items()) {
        if (message["error"].is_defined()) continue;
        message.set("version", message["version"].string().substr(message["version"].string().starts_with('v')));
        if (message["action"].is_defined()) message.edit("action").set("timestamp", {});
        outbound.push(message);
    }
    result.set("outbound", outbound);
    return result;
}

std::size_t count_errors(const Host& host) {
    return static_cast<std::size_t>(std::ranges::count(host.diagnostics, Severity::error, &Diagnostic::severity));
}

}  // namespace

TEST_CASE("the shared cases resolve as the reference renderer resolves them") {
    for (const char* folder : {"cases/official", "cases/generated", "cases/reports"}) {
        for (const auto& path : test::files_in(test::shared_path(folder), ".expected.json")) {
            INFO(path);
            Host host;
            host.play(input_beside(path));
            const Value wanted = comparable(test::json(test::read_file(path)));
            const Value got = comparable(host.dump());
            CHECK_EMPTY(test::first_difference(wanted, got));
            for (std::size_t i = 0; i < wanted["surfaces"].size(); ++i) {
                const Value& model = wanted["surfaces"][i]["dataModel"];
                if (model.is_defined()) CHECK(got["surfaces"][i]["dataModel"] == model);
            }
            if (wanted["outbound"].is_defined()) CHECK(got["outbound"] == wanted["outbound"]);
        }
    }
}

TEST_CASE("every example of v0.8 and of the candidate shows its content without an error") {
    for (const char* folder : {"spec/v0_8/examples", "spec/v1_0-candidate/examples"}) {
        for (const auto& path : test::files_in(test::shared_path(folder), ".json")) {
            Host host;
            host.play(test::read_file(path));
            const std::vector<Value> nodes = test::nodes_of(host.dump());
            INFO(path << "\n" << test::describe(host.diagnostics));
            CHECK(count_errors(host) == 0);
            CHECK_FALSE(nodes.empty());
            for (const Value& node : nodes) {
                if (node["component"] == "Text") CHECK(node["props"]["text"].is_defined());
            }
        }
    }
}

TEST_CASE("payloads from other projects show their content") {
    for (const auto& entry : std::filesystem::directory_iterator(test::shared_path("wild"))) {
        const std::string name = entry.path().filename().string();
        if (!entry.is_regular_file() || name.ends_with(".md") || test::has(name, "express")) continue;
        Host host;
        host.play(test::read_file(entry.path()));
        const std::string texts = host.texts();
        INFO(name << "\n" << test::describe(host.diagnostics));
        CHECK(std::ranges::count(host.diagnostics, Code::invalid_json, &Diagnostic::code) == 0);
        CHECK(texts.find_first_not_of('|') != std::string::npos);
        for (const Value& node : test::nodes_of(host.dump())) {
            if (node["component"] == "Text") CHECK(node["props"]["text"].is_defined());
        }
        if (name == "a2ui-contact_list.json") CHECK_HAS(texts, "Alice Wonderland");
    }
}
