#include <ima2ui/convert.hpp>

#include <algorithm>

#include "tests/support/host.hpp"
#include "tests/support/json_schema.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

std::string stream_of(const Conversion& conversion) {
    std::string lines;
    for (const Value& message : conversion.messages) lines += message.json() + "\n";
    return lines;
}

Conversion converted(std::string_view stream, Dialect target) { return convert(stream, target, {basic_definition()}); }

std::string surface_with(Dialect dialect, std::string_view components) {
    const auto message = [&](std::string_view kind, const Value& body) {
        return Value::object({{"version", name_of(dialect)}, {kind, body}}).json() + "\n";
    };
    return message("createSurface",
                   Value::object({{"surfaceId", "s"}, {"catalogId", basic_definition().id(dialect)}})) +
           message("updateComponents", Value::object({{"surfaceId", "s"}, {"components", json(components)}}));
}

const Value& last_components(const Conversion& conversion) {
    return conversion.messages.back()["updateComponents"]["components"];
}

/// What a user sees and what the agent hears, without ids, heading markers, and the properties that dialects trade.
std::string outline(Host& host) {
    const Value dump = host.dump();
    std::string lines;
    for (const Value& node : test::nodes_of(dump)) {
        std::string text = node["props"]["text"].text();
        while (text.starts_with('#') || text.starts_with(' ')) text.erase(0, 1);
        lines += node["component"].text() + " " + text + " " + node["props"]["label"].text() + " " +
                 node["props"]["value"].text() + " " + node["props"]["url"].text() + "\n";
    }
    for (const Value& message : dump["outbound"].items()) {
        if (message["action"].is_defined()) lines += message["action"]["context"].json() + "\n";
    }
    return lines;
}

}  // namespace

TEST_CASE("headings become Markdown in 1.0, bound ones by a format string") {
    const Conversion result = converted(surface_with(Dialect::v0_9, R"([
        {"id": "root", "component": "Column", "children": ["a", "b", "c", "d"]},
        {"id": "a", "component": "Text", "text": "# Loot", "variant": "h2"},
        {"id": "b", "component": "Text", "text": {"path": "/boss"}, "variant": "h1"},
        {"id": "c", "component": "Text", "variant": "h3", "text":
            {"call": "formatDate", "args": {"value": {"path": "/at"}, "format": "d 'of' MMM"}, "returnType": "string"}},
        {"id": "d", "component": "Text", "text": {"path": "/has space"}, "variant": "h1"}])"),
                                        Dialect::v1_0);
    Host host({.strict = true});
    host.play(stream_of(result));
    CHECK_EMPTY(host.take_problems());
    REQUIRE_FALSE(host.client.write("s", "/", json(R"({"boss": "Hydra", "at": "2031-03-04", "has space": "x"})")));
    CHECK(host.texts() == "## Loot|# Hydra|### 4 of Mar|x");
    REQUIRE(result.issues.size() == 1);
    CHECK(result.issues[0].path == "/components/4/variant");
    CHECK(result.issues[0].line == 2);
}

TEST_CASE("ids that 1.0 forbids are renamed everywhere, steps included, and never collide") {
    const Conversion result = converted(surface_with(Dialect::v0_9, R"([
        {"id": "root", "component": "Tabs", "tabs": [{"title": "a-b", "child": "a-b"}, {"title": "x", "child": "a_b"}]},
        {"id": "a-b", "component": "List", "children": {"componentId": "1st", "path": "/rows"}},
        {"id": "a_b", "component": "Divider"},
        {"id": "1st", "component": "Divider"}])") +
                                            R"({"click": "a-b"})",
                                        Dialect::v1_0);
    const Value& components = result.messages[1]["updateComponents"]["components"];
    CHECK(components[0]["tabs"] == json(R"([{"title": "a-b", "child": "a_b_2"}, {"title": "x", "child": "a_b"}])"));
    CHECK(components[1]["children"] == json(R"({"componentId": "_1st", "path": "/rows"})"));
    CHECK(result.messages.back() == json(R"({"click": "a_b_2"})"));
    CHECK_HAS(test::describe(result.issues), "2 of the ids");
}

TEST_CASE("data keeps apart from bindings across the renaming of keys") {
    const std::string button =
        R"([{"id": "root", "component": "Button", "child": "t", "action": {"event": {"name": "go",
        "context": {"path": {"@path": "/p"}, "card": {"@@type": "npc"}, "file": {"path": "a.png"}}}}},
        {"id": "t", "component": "Divider"}])";
    const Conversion older = converted(surface_with(Dialect::v1_0, button), Dialect::v1_0_candidate);
    CHECK(last_components(older)[0]["action"]["event"]["context"] ==
          json(R"({"path": {"path": "/p"}, "card": {"@type": "npc"}, "file": {"path": "a.png"}})"));
    REQUIRE(older.issues.size() == 1);
    CHECK(older.issues[0].path == "/components/0/action/event/context/file");
    const Conversion back = converted(stream_of(older), Dialect::v1_0);
    CHECK(last_components(back)[0]["action"]["event"]["context"]["card"] == json(R"({"@@type": "npc"})"));
}

TEST_CASE("going back to v0.9 splits a creation, and names all that is lost") {
    const Conversion result = converted(R"(
{"version": "1.0", "createSurface": {"surfaceId": "s", "metadata": {}, "dataModel": {"n": "", "old": 1}, "catalogId": "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json",
 "components": [{"id": "root", "component": "TextField", "label": {"@call": "@index"}, "placeholder": "Ada", "value": {"@path": "/n"},
                 "checks": [{"condition": {"@call": "required", "args": {"value": {"@path": "/n"}}}}]}]}}
{"version": "1.0", "updateDataModel": {"surfaceId": "s", "path": "/old", "value": null}}
{"version": "1.0", "agentFunctionResponse": {"functionCallId": "c", "value": 1}})",
                                        Dialect::v0_9);
    REQUIRE(result.messages.size() == 4);
    CHECK(result.messages[2]["updateComponents"]["components"][0]["checks"][0]["condition"] ==
          json(R"({"call": "required", "args": {"value": {"path": "/n"}}, "returnType": "boolean"})"));
    Host host;
    host.play(stream_of(result));
    CHECK(host.model() == json(R"({"n": ""})"));
    for (const char* lost : {"'metadata'", "'placeholder'", "'@index'", "general one", "agentFunctionResponse"}) {
        CHECK_HAS(test::describe(result.issues), lost);
    }
}

TEST_CASE("going on from v0.9 names the theme and a stored null, and keeps a pattern as a check") {
    const Conversion result = converted(R"(
{"version": "v0.9", "createSurface": {"surfaceId": "s", "catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json", "theme": {"primaryColor": "#112233"}}}
{"version": "v0.9", "updateDataModel": {"surfaceId": "s", "path": "/target", "value": null}}
{"version": "v0.9", "updateDataModel": {"surfaceId": "s", "path": "/gone"}}
{"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [{"id": "root", "component": "TextField", "label": "Seed", "value": {"path": "/seed"}, "validationRegexp": "^\\d+$"}]}})",
                                        Dialect::v1_0);
    REQUIRE(result.issues.size() == 3);
    CHECK(result.issues[0].path == "/theme");
    CHECK(result.issues[1].line == 3);
    Host host({.strict = true});
    host.play(stream_of(result));
    CHECK_EMPTY(host.take_problems());
    CHECK(host.node("root")["failedChecks"].size() == 1);
    host.type("root", "42");
    CHECK(host.node("root")["failedChecks"].size() == 0);
}

TEST_CASE("a stream of v0.8 gets its creation first, its root's name, arrays, and relative paths") {
    const Conversion result = converted(R"(
{"surfaceUpdate": {"surfaceId": "s", "components": [
  {"id": "panel", "component": {"Column": {"children": {"explicitList": ["root", "lead"]}}}},
  {"id": "root", "component": {"List": {"children": {"template": {"componentId": "row", "dataBinding": "/party"}}}}},
  {"id": "row", "component": {"Text": {"text": {"path": "/name"}}}},
  {"id": "lead", "component": {"Text": {"text": {"path": "/party/bo/name"}}}}]}}
{"dataModelUpdate": {"surfaceId": "s", "path": "/party", "contents": [{"key": "al", "valueMap": [{"key": "name", "valueString": "Al"}]}]}}
{"dataModelUpdate": {"surfaceId": "s", "path": "/party/bo", "contents": [{"key": "name", "valueString": "Bo"}]}}
{"beginRendering": {"surfaceId": "s", "root": "panel", "styles": {"primaryColor": "#112233"}}})",
                                        Dialect::v0_9);
    Host host({.strict = true});
    host.play(stream_of(result));
    CHECK(host.texts() == "Al|Bo|Bo");
    CHECK_EMPTY(host.take_problems());
    CHECK(host.model() == json(R"({"party": [{"name": "Al"}, {"name": "Bo"}]})"));
    CHECK(host.client.state().surfaces[0].theme["primaryColor"] == "#112233");
}

TEST_CASE("converting runs none of a host's functions, and reports a broken line") {
    CatalogDefinition catalog = basic_definition().extend("game");
    int runs = 0;
    catalog.function("quit").callers(Callers::agent_only).runs([&](const Args&) { return ++runs; });
    const Conversion result = convert(
        R"({"version": "v1.0", "callRendererFunction": {"functionCallId": "c", "callFunction": {"call": "quit", "catalogId": "game"}}}
{"version": "v1.0", "deleteSurface": )",
        Dialect::v1_0, {catalog});
    CHECK(runs == 0);
    REQUIRE(result.messages.size() == 1);
    CHECK(result.messages[0]["callRendererFunction"]["callFunction"] ==
          json(R"({"@call": "quit", "catalogId": "game"})"));
    REQUIRE(result.issues.size() == 1);
    CHECK(result.issues[0].code == Code::invalid_json);
}

TEST_CASE("a heading whose path starts like a number keeps its text") {
    const std::string stream =
        surface_with(Dialect::v0_9,
                     R"([{"id": "root", "component": "Text", "variant": "h2", "text": {"path": "2024-01"}}])") +
        R"({"version": "v0.9", "updateDataModel": {"surfaceId": "s", "value": {"2024-01": "January"}}})";
    Host host({.strict = true});
    host.play(stream_of(converted(stream, Dialect::v1_0)));
    CHECK(host.texts() == "## January");
}

TEST_CASE("every shared example shows the same in each dialect, and stays as valid as it was") {
    for (const auto& [folder, ending] :
         {std::pair("spec/v0_8/examples", ".json"), std::pair("spec/v1_0-candidate/examples", ".json"),
          std::pair("cases/official", ".json"), std::pair("cases/generated", ".jsonl"), std::pair("wild", ".json")}) {
        for (const auto& path : test::files_in(test::shared_path(folder), ending)) {
            if (path.string().ends_with(".expected.json")) continue;
            const std::string stream = test::read_file(path);
            Host original;
            original.play(stream);
            const std::string shown = outline(original);
            for (const Dialect target : {Dialect::v0_9, Dialect::v1_0_candidate, Dialect::v1_0}) {
                const Conversion result = converted(stream, target);
                const std::string issues = test::describe(result.issues);
                Host host;
                host.play(stream_of(result));
                INFO(path << " to " << name_of(target) << "\n" << issues);
                if (!test::has(issues, "no way to write null")) CHECK(outline(host) == shown);
                if (original.diagnostics.empty() && !test::has(issues, "no longer valid"))
                    CHECK_EMPTY(host.take_problems());
            }
        }
    }
}

TEST_CASE("every official example, converted to 1.0, fits the published schemas") {
    const test::Schemas basic("spec/web_core-0.18.0/v1_0");
    // One example is of a host that has two components of its own.
    CatalogDefinition own = basic_definition().extend("own");
    own.define({.name = "CustomGrid", .properties = {string("title"), string("description"), children("children")}});
    own.define(
        {.name = "CustomSlider", .properties = {string("label"), number("value"), number("min"), number("max")}});
    test::Schemas extended = basic;
    extended.documents["catalog.json"] = own.schema(Dialect::v1_0);
    for (const char* folder : {"spec/v0_8/examples", "spec/v1_0-candidate/examples", "cases/official"}) {
        for (const auto& path : test::files_in(test::shared_path(folder), ".json")) {
            if (path.string().ends_with(".expected.json")) continue;
            const test::Schemas& schemas = path.filename() == "37_native-grid.json" ? extended : basic;
            for (const Value& message : converted(test::read_file(path), Dialect::v1_0).messages) {
                INFO(path << "\n" << message.json());
                CHECK(schemas.accepts("agent_to_renderer.json", message));
            }
        }
    }
}
