// Surfaces, from their creation to their deletion, in each dialect.

#include <thread>

#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

constexpr std::string_view rename_form = R"([
    {"id": "root", "component": "Column", "children": ["name", "echo", "save"]},
    {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"}},
    {"id": "echo", "component": "Text", "text": {"path": "/name"}},
    {"id": "save", "component": "Button", "child": "icon",
     "checks": [{"condition": {"call": "required", "args": {"value": {"path": "/name"}}}, "message": "Name it."}],
     "action": {"event": {"name": "rename", "context": {"to": {"path": "/name"}, "tags": ["a", {"path": "/name"}]}}}},
    {"id": "icon", "component": "Icon", "name": "check"}])";

Value creation(std::string_view id) {
    return Value::object({{"version", "v1.0"}, {"createSurface", Value::object({{"surfaceId", id}})}});
}

}  // namespace

TEST_CASE("a snapshot keeps the data and the components that it was taken with") {
    Host host;
    host.create();
    host.data("/", R"({"hp": 10, "bag": ["rope", "torch"]})");
    host.components(R"([{"id": "root", "component": "Text", "text": "old"}])");
    const State before = host.client.state();
    REQUIRE_FALSE(host.client.write("s", "/hp", 7));
    CHECK(host.client.state().surfaces[0].components.same(before.surfaces[0].components));
    host.components(R"([{"id": "root", "component": "Text", "text": "new"}])");
    CHECK(before.find("s")->data_model["hp"] == 10);
    CHECK(before.find("s")->components.source("root")["text"] == "old");
    CHECK(host.model()["hp"] == 7);
    CHECK(host.model()["bag"].same(before.find("s")->data_model["bag"]));
    CHECK(host.client.state().revision > before.revision);
}

TEST_CASE("surfaces keep the order of their creation, and subscribers hear of a batch once") {
    Host host;
    int calls = 0;
    Subscription subscription = host.client.subscribe([&](const State&) { ++calls; });
    host.client.process(Value::array({creation("b"), creation("a"), creation("c")}));
    CHECK(calls == 1);
    host.client.process(json(R"({"version": "v1.0", "deleteSurface": {"surfaceId": "unknown"}})"));
    CHECK(calls == 1);
    subscription.reset();
    host.client.process(Value::object(
        {{"messages",
          Value::array({json(R"({"version": "v1.0", "deleteSurface": {"surfaceId": "b"}})"), creation("b")})}}));
    CHECK(calls == 1);
    std::string order;
    for (const Surface& surface : host.client.state().surfaces) order += surface.id;
    CHECK(order == "acb");
    CHECK_EMPTY(host.take_problems());
}

TEST_CASE("components and data arrive in any order, and what never came is named at the end") {
    Host host;
    host.create();
    host.components(R"([{"id": "hp", "component": "Text", "text": {"path": "/hp"}}])");
    CHECK_EMPTY(host.texts());
    host.components(R"([{"id": "root", "component": "Row", "children": ["hp", "mana"]}])");
    host.data("/hp", "5");
    CHECK(host.texts() == "5");
    host.components(R"([{"id": "manna", "component": "Divider"}])");
    CHECK_EMPTY(host.take_problems());
    host.play("");
    const std::string problems = host.take_problems();
    CHECK_HAS(problems, "'mana', which never arrived. Send it, or remove the name. Did you mean 'manna'?");
    CHECK_HAS(problems, "No component names 'manna'");
    host.play("");
    CHECK_EMPTY(host.take_problems());
}

TEST_CASE("a missing root is an error that names the candidate") {
    Host host;
    host.create();
    host.components(R"([{"id": "t", "component": "Divider"}, {"id": "panel", "component": "Card", "child": "t"}])");
    host.play("");
    CHECK_HAS(host.take_problems(), "'panel' has no parent");
    CHECK(host.sent.at(0)["error"]["code"] == "INTEGRITY_ERROR");
}

TEST_CASE("typing writes the model at once, and an action carries what is there at the click") {
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v0_9_1, Dialect::v1_0_candidate}) {
        Host host({.strict = true});
        host.create(dialect);
        host.components(rename_form);
        host.client.update(86400.5);
        host.click("save");
        CHECK(host.node("save")["failedChecks"] == json(R"(["Name it."])"));
        host.type("name", "Ada");
        CHECK(host.texts() == "Ada");
        CHECK(host.sent.empty());
        host.click("save");
        REQUIRE(host.sent.size() == 1);
        CHECK(host.sent[0]["version"] == name_of(dialect));
        CHECK(host.sent[0]["action"] == json(R"({"name": "rename", "surfaceId": "s", "sourceComponentId": "save",
            "timestamp": "1970-01-02T00:00:00.500Z", "context": {"to": "Ada", "tags": ["a", "Ada"]}})"));
    }
}

TEST_CASE("templates nest, repeat over objects, and write into their own row") {
    Host host;
    host.create(
        Dialect::v1_0,
        R"({"dataModel": {"unit": "kg", "bags": [{"items": {"a": {"w": 1}, "b": {"w": 2}}}, {"items": [{"w": 3}]}]},
        "components": [
        {"id": "root", "component": "List", "children": {"componentId": "bag", "path": "/bags"}},
        {"id": "bag", "component": "Row", "children": {"componentId": "item", "path": "items"}},
        {"id": "item", "component": "Row", "children": ["text", "field"]},
        {"id": "field", "component": "TextField", "label": "w", "value": {"@path": "w"}},
        {"id": "text", "component": "Text", "text": {"@call": "formatString", "args": {"value": "${@index(offset: 1)}:${w}${/unit}"}}}]})");
    host.type("field", "9", "/bags/0/items/b");
    CHECK(host.texts() == "1:1kg|2:9kg|1:3kg");
    CHECK_HAS(host.take_problems(),
              "warning DATA_ERROR /components/1/children: In 'bag': A template repeats over an array");
}

TEST_CASE("a leading slash in a template means the root, or else the item, with advice") {
    for (const bool strict : {false, true}) {
        Host host({.strict = strict});
        host.create();
        host.data("/", R"({"name": "Cave", "mobs": [{"name": "Slime", "hp": 4}]})");
        host.components(R"([{"id": "root", "component": "List", "children": {"componentId": "t", "path": "/mobs"}},
            {"id": "t", "component": "Text", "text": {"call": "formatString", "args": {"value": "${/name} ${/hp}"}}}])");
        CHECK(host.texts() == (strict ? "Cave " : "Cave 4"));
        CHECK_HAS(host.take_problems(), "Write 'hp'");
    }
}

TEST_CASE("a tree view may contain itself, but a cycle is an error and a placeholder") {
    Host host;
    host.create();
    host.data("/", R"({"n": "a", "kids": [{"n": "b", "kids": [{"n": "c"}]}]})");
    CHECK(host.components(R"([{"id": "root", "component": "Column", "children": ["n", "kids"]},
        {"id": "n", "component": "Text", "text": {"path": "n"}},
        {"id": "kids", "component": "Column", "children": {"componentId": "root", "path": "kids"}}])")
              .ok);
    CHECK(host.texts() == "a|b|c");
    CHECK_FALSE(host.components(R"([{"id": "kids", "component": "Card", "child": "root"}])").ok);
    CHECK(host.texts() == "a");
    CHECK(host.sent.at(0)["error"]["code"] == "RECURSION_LIMIT_EXCEEDED");
}

TEST_CASE("a tolerant client draws around mistakes, and a strict one keeps what it had") {
    constexpr std::string_view sloppy = R"([{"id": "root", "component": "Card", "children": ["a", "b", "c"]},
        {"id": "a", "component": "Text", "text": 7, "varient": "h1"}, {"id": "b", "component": "Txet"},
        {"id": "c", "component": "Text", "text": "end", "variant": "captoin"}])";
    Host host;
    host.create();
    const ProcessResult result = host.components(sloppy);
    CHECK(host.texts() == "7|end");
    CHECK_FALSE(result.ok);
    for (const char* advice : {"'child', not 'children'", "mean 'variant'?", "mean 'caption'?", "mean 'Text'?"})
        CHECK_HAS(test::describe(result.issues), advice);
    REQUIRE(result.outbound.size() == 1);
    CHECK(result.outbound[0].envelope() == host.sent.at(0));
    CHECK(host.sent[0]["error"]["path"] == "/components/2/component");

    Host strict({.strict = true});
    strict.create();
    strict.components(R"([{"id": "root", "component": "Text", "text": "kept"}])");
    const std::uint64_t revision = strict.client.state().revision;
    CHECK_FALSE(strict.components(sloppy).ok);
    CHECK(strict.texts() == "kept");
    CHECK(strict.client.state().revision == revision);
}

TEST_CASE("a missing version and an unknown catalog are mended, unless strict") {
    constexpr std::string_view stream = R"({"createSurface": {"surfaceId": "s", "catalogId": "acme"}}
        {"version": "0.9", "updateComponents": {"surfaceId": "s", "components": [{"id": "root", "component": "Text", "text": "hi"}]}})";
    Host host;
    host.play(stream);
    CHECK(host.texts() == "hi");
    CHECK(host.diagnostics.size() == 3);
    CHECK(host.sent.empty());
    Host strict({.strict = true});
    strict.play(stream);
    CHECK(strict.client.state().surfaces.empty());
}

TEST_CASE("a malformed envelope and a second creation change nothing") {
    Host host;
    host.create(Dialect::v1_0, R"({"dataModel": {"hp": 1}})");
    const std::uint64_t revision = host.client.state().revision;
    CHECK_FALSE(host.create(Dialect::v1_0).ok);
    CHECK_FALSE(host.send("updateDataModel", R"({"path": 3, "value": {}})").ok);
    CHECK_FALSE(host.send("updateComponents", R"({"components": {}})").ok);
    CHECK_FALSE(host.client.process(7).ok);
    CHECK(host.client.state().revision == revision);
    CHECK(host.sent.at(1) == json(R"({"version": "1.0", "error": {"code": "VALIDATION_FAILED", "surfaceId": "s",
        "message": "'path' must be a string, not a number.", "path": "/path"}})"));
}

TEST_CASE("null is stored before 1.0, and removes from then on") {
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0}) {
        Host host;
        host.create(dialect);
        host.data("", R"({"a": 1, "b": 2, "list": [1, 2]})");
        host.data("/a", "null");
        host.send("updateDataModel", R"({"path": "/b"})");
        host.send("updateDataModel", R"({"path": "/list/0"})");
        CHECK(host.model().json() ==
              (dialect == Dialect::v0_9 ? R"({"a":null,"list":[null,2]})" : R"({"list":[null,2]})"));
    }
}

TEST_CASE("1.0 tells data from bindings by '@', and takes the newer keys") {
    Host host({.strict = true});
    host.create(
        Dialect::v1_0,
        R"({"metadata": {"extensions": {"trace": 1}}, "dataModel": {"who": "Ada", "rows": [1], "ok": true}, "components": [
        {"id": "root", "component": "Row", "children": {"@child": "go", "@path": "/rows"}, "@accessibility": {"label": {"@path": "/who"}}},
        {"id": "go", "component": "Button", "child": {"@child": "line"}, "@checks": [{"condition": {"@path": "/ok"}}],
         "action": {"@action": {"name": "go", "userMessage": {"@path": "/who"}, "context": {"file": {"path": "a.png", "@@id": {"@path": ""}}}}}},
        {"id": "line", "component": "Divider"}]})");
    host.click("go");
    CHECK_EMPTY(host.take_problems());
    CHECK(host.node("root")["props"]["accessibility"]["label"] == "Ada");
    CHECK(host.sent.at(0)["action"]["context"] == json(R"({"file": {"path": "a.png", "@id": 1}})"));
    CHECK(host.sent[0]["action"]["userMessage"] == "Ada");
    CHECK(host.client.state().surfaces[0].metadata["extensions"]["trace"] == 1);
    CHECK_FALSE(host.components(R"([{"id": "a-b", "component": "Divider"}])").ok);
}

TEST_CASE("only a failed check of severity error stops an action") {
    Host host;
    host.create(
        Dialect::v1_0,
        R"({"dataModel": {"v": {"valid": false, "severity": "warning", "message": "Low on gold."}}, "components": [
        {"id": "root", "component": "Button", "child": "d", "action": {"event": {"name": "buy"}},
         "checks": [{"condition": {"@path": "/v"}, "message": "No."}]}, {"id": "d", "component": "Divider"}]})");
    host.click("root");
    CHECK(host.node("root")["failedChecks"] == json(R"(["Low on gold."])"));
    host.data("/v/severity", "null");
    host.click("root");
    CHECK(host.sent.size() == 1);
}

TEST_CASE("a v0.8 surface shows at beginRendering, and is answered as v0.8") {
    Host host({.strict = true});
    host.client.process(R"(
{"dataModelUpdate": {"surfaceId": "s", "contents": [{"key": "bag", "valueString": "[{\"name\": \"Rope\"}]"},
    {"key": "note", "valueString": "[not json]"}, {"key": "hero/hp", "valueNumber": 3}]}}
{"surfaceUpdate": {"surfaceId": "s", "components": [
  {"id": "top", "component": {"Row": {"children": {"explicitList": ["a", "b", "go", "pick"]}, "distribution": "end"}}},
  {"id": "a", "weight": 2, "component": {"Text": {"text": {"path": "bag[0].name"}, "usageHint": "h1"}}},
  {"id": "b", "component": {"Text": {"text": {"path": "/hero/name", "literalString": "Guest"}}}},
  {"id": "pick", "component": {"MultipleChoice": {"selections": {"literalArray": []}, "maxAllowedSelections": 1,
                               "options": [{"label": {"literalString": "A"}, "value": "a"}]}}},
  {"id": "go", "component": {"Button": {"child": "a", "primary": true,
                             "action": {"name": "go", "context": [{"key": "hp", "value": {"path": "/hero/hp"}}]}}}}]}})");
    CHECK_EMPTY(host.texts());
    host.play(R"({"beginRendering": {"surfaceId": "s", "root": "top"}} {"click": "go"})");
    CHECK_EMPTY(host.take_problems());
    CHECK(host.texts() == "Rope|Guest|Rope");
    CHECK(host.model()["note"] == "[not json]");
    CHECK(host.node("top")["props"]["justify"] == "end");
    CHECK(host.node("a")["props"] == json(R"({"text": "Rope", "variant": "h1", "weight": 2})"));
    CHECK(host.node("pick")["props"]["variant"] == "mutuallyExclusive");
    CHECK(host.sent.at(0).keys() == json(R"(["userAction"])"));
    CHECK(host.sent[0]["userAction"]["context"] == json(R"({"hp": 3})"));

    host.play(
        R"({"surfaceUpdate": {"surfaceId": "s", "components": [{"id": "a", "component": {"Text": {"text": "bare", "usageHint": "big"}}}]}})");
    const std::string problems = host.take_problems();
    CHECK_HAS(problems, "/components/0/component/Text/usageHint");
    CHECK_HAS(problems, "literalString");
}

TEST_CASE("a v0.8 binding may count through a map, unless its keys are numbers") {
    Host host;
    host.play(R"({"beginRendering": {"surfaceId": "s", "root": "root"}}
        {"dataModelUpdate": {"surfaceId": "s", "contents": [{"key": "mobs/rat", "valueString": "Rat"}, {"key": "mobs/bat", "valueString": "Bat"}]}}
        {"surfaceUpdate": {"surfaceId": "s", "components": [{"id": "root", "component": {"Text": {"text": {"path": "/mobs/1"}}}}]}})");
    CHECK(host.texts() == "Bat");
    REQUIRE_FALSE(host.client.write("s", "/mobs", json(R"({"0": "Rat", "2": "Bat"})")));
    CHECK_EMPTY(host.texts());
}

TEST_CASE("a v0.8 root that never comes gives way to one called root") {
    Host host;
    host.play(R"({"beginRendering": {"surfaceId": "s", "root": "main"}}
        {"surfaceUpdate": {"surfaceId": "s", "components": [{"id": "root", "component": {"Text": {"text": {"literalString": "hi"}}}}]}})");
    CHECK(host.texts() == "hi");
    CHECK_HAS(host.take_problems(), "warning INTEGRITY_ERROR");
}

TEST_CASE("a host's catalog extends Basic, and several share a surface") {
    CatalogDefinition editor = basic_definition().extend("editor");
    editor.function("twice").args(number("value")).runs([](const Args& args) { return args.number("value") * 2; });
    CatalogDefinition charts("charts");
    charts.define({.name = "Bar", .properties = {number("value")}, .allowed_parents = {{"Row"}}});
    Host host({.catalogs = {editor, charts}});
    CHECK(host.client.capabilities(Dialect::v0_9)["v0.9"]["supportedCatalogIds"] ==
          Value::array({"editor", "charts", basic_definition().id(Dialect::v0_9)}));
    CHECK(host.create(Dialect::v1_0, R"({"components": [{"id": "root", "component": "Row", "children": ["bar"]},
        {"id": "bar", "component": "Bar", "catalogId": "charts", "value": {"@call": "twice", "args": {"value": 4}}}]})")
              .ok);
    CHECK(host.node("bar")["props"]["value"] == 8);

    host.components(R"([{"id": "root", "component": "Card", "child": "bar"}])");
    CHECK(host.sent.at(0)["error"]["code"] == "UNALLOWED_PARENT");
    CHECK(host.sent[0]["error"]["path"] == "/components/0/child");
    CHECK_FALSE(host.node("bar").is_defined());
    CHECK_HAS(test::describe(host.components(R"([{"id": "bar", "component": "Bar"}])").issues), "It is in 'charts'");
}

TEST_CASE("listeners get each message, with the data models that were asked for beside it") {
    Host host;
    host.create(Dialect::v1_0_candidate, R"({"sendDataModel": true, "dataModel": {"hp": 1}})");
    host.client.process(creation("private"));
    std::vector<Value> heard;
    const auto listener = [&](const Outbound& message) { heard.push_back(message.metadata); };
    Subscription first = host.client.listen(listener);
    const Subscription second = host.client.listen(listener);
    CHECK_FALSE(host.client.dispatch("s", {.name = "save"}));
    first.reset();
    CHECK_FALSE(host.client.dispatch("s", {.name = "save"}));
    CHECK(host.client.dispatch("gone", {.name = "save"}));
    REQUIRE(heard.size() == 3);
    CHECK(heard[0]["a2uiRendererDataModel"] == json(R"({"version": "v1.0", "surfaces": {"s": {"hp": 1}}})"));
    CHECK(heard[0]["a2uiRendererCapabilities"] == host.client.capabilities(Dialect::v1_0_candidate));
}

TEST_CASE("a callback may call the client") {
    Host host;
    host.create();
    const Subscription agent = host.client.listen([&](const Outbound&) { host.send("deleteSurface", "{}"); });
    host.components(rename_form);
    host.type("name", "Ada");
    host.click("save");
    CHECK(host.client.state().surfaces.empty());
}

TEST_CASE("messages posted from another thread are applied in order, within the budget") {
    Host host;
    host.create();
    constexpr std::size_t count = 2000;
    std::thread agent([&] {
        for (std::size_t i = 0; i < count; ++i) {
            host.client.post(
                R"({"version": "v0.9", "updateDataModel": {"surfaceId": "s", "value": 1, "path": "/log/k)" +
                std::to_string(i) + "\"}}");
        }
    });
    std::size_t most_at_once = 0;
    while (host.model()["log"].size() < count) {
        const std::size_t before = host.model()["log"].size();
        host.client.update(0, 0);
        most_at_once = std::max(most_at_once, host.model()["log"].size() - before);
    }
    agent.join();
    CHECK(most_at_once == 1);
    CHECK(host.model()["log"].keys()[count - 1] == "k1999");
}
