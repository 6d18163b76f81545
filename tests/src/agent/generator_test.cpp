#include "tests/src/agent/support.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

CatalogDefinition gauges() {
    CatalogDefinition catalog("com.studio:gauges");
    catalog.define({"Gauge", "A dial.", {number("value").range(0, 1).required().describe("How full it is.")}});
    return catalog;
}

std::string refusal(const GeneratorOptions& options, const Value& capabilities = {}) {
    const Result<Processor> processor = Generator(options).create_processor(capabilities);
    return processor ? "" : processor.error().message;
}

std::string rejection_of(const Processor& processor, std::string_view source, const ParseOptions& options = {}) {
    const Response response = processor.parse("<a2ui>" + std::string(source) + "</a2ui>", options);
    return response ? "" : response.rejection->message();
}

}  // namespace

TEST_CASE("the emitted version follows the catalog's document") {
    const auto emitted = [](const char* path, const CatalogDefinition::Overrides& overrides = {}) {
        const Result<CatalogConfig> catalog = CatalogConfig::from_path(shared_path(path), overrides);
        REQUIRE(catalog);
        return messages_in(processor_for({.catalogs = {*catalog}}).parse("<a2ui>root = Text($/a)</a2ui>").parts);
    };
    const Value old = emitted("spec/v0_9/catalog.json");
    CHECK(old[0]["version"] == "v0.9");
    CHECK(old[1]["updateComponents"]["components"][0]["text"] == json(R"({"path": "/a"})"));
    CHECK(emitted("spec/v1_0-candidate/catalog.json")[0]["version"] == "v1.0");

    const Value overridden = emitted("spec/v1_0-candidate/catalog.json", {"mine", Dialect::v1_0})[0];
    CHECK(overridden["version"] == "1.0");
    CHECK(overridden["createSurface"]["catalogId"] == "mine");
    CHECK(overridden["createSurface"]["components"][0]["text"] == json(R"({"@path": "/a"})"));
}

TEST_CASE("a catalog that cannot be loaded says why") {
    const auto reason = [](const Result<CatalogConfig>& loaded) { return loaded ? "" : loaded.error().message; };
    CHECK_HAS(reason(CatalogConfig::from_path(project_path("missing.json"))), "missing.json: The file cannot");
    CHECK_HAS(reason(CatalogConfig::from_path(project_path("LICENSE"))), "not valid JSON");
    CHECK_HAS(reason(CatalogConfig::from_schema(json(R"({"components": {}})"))), "catalogId");
}

TEST_CASE("a catalog in memory brings its instructions to the prompt") {
    Value document = gauges().schema(Dialect::v1_0);
    document.set("instructions", "Prefer one gauge.");
    const Processor processor = processor_for({.catalogs = {*CatalogConfig::from_schema(document)}});
    CHECK_HAS(processor.prompt(), "Prefer one gauge.");
}

TEST_CASE("a generator agrees with a renderer on version and catalogs") {
    const GeneratorOptions both{.catalogs = {basic_definition(), gauges()}};
    const Host basic_only;
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate, Dialect::v1_0}) {
        for (const Value& capabilities :
             {basic_only.client.capabilities(dialect), basic_only.client.metadata(dialect)}) {
            const Processor processor = processor_for(both, capabilities);
            CHECK(processor.dialect() == dialect);
            CHECK(processor.catalogs().size() == 1);
            CHECK_HAS(rejection_of(processor, "root = Gauge(0.5)"), "no component 'Gauge'");
        }
    }
    SECTION("the TypeScript SDK's key is read, and the renderer's order counts") {
        const Value ids = Value::array({"com.studio:gauges", basic_definition().id()});
        const Processor processor =
            processor_for(both, Value::object({{"v1_0", Value::object({{"supportedCatalogIds", ids}})}}));
        CHECK(processor.catalogs().at(0).id() == "com.studio:gauges");
        CHECK(rejection_of(processor, "root = Card(Gauge(0.5))").empty());
    }
    SECTION("a renderer that lacks an extension gets the catalog that it extends") {
        CatalogDefinition extended = basic_definition().extend("com.studio:editor");
        extended.define(*gauges().components()[0]);
        const Processor processor =
            processor_for({.catalogs = {extended}}, basic_only.client.capabilities(Dialect::v1_0));
        CHECK(processor.catalogs().at(0).id() == basic_definition().id());
        CHECK_FALSE(has(processor.prompt(), "Gauge"));
    }
    SECTION("nothing in common") {
        CHECK_HAS(refusal({.catalogs = {gauges()}}, basic_only.client.capabilities(Dialect::v1_0)), "share no catalog");
        CHECK_HAS(refusal(both, json(R"({"v0.8": {}})")), "v0.9 or later");
        CHECK_HAS(refusal(both, json(R"({"1.0": {"supportedCatalogIds": "x"}})")), "must be an array");
        CHECK_HAS(refusal({}), "no catalogs");
    }
}

TEST_CASE("a renderer's inline catalog is used only if the agent accepts those") {
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0}) {
        Host host({.catalogs = {basic_definition(), gauges()}, .strict = true});
        const Value capabilities = host.client.capabilities(dialect, true);
        CHECK_HAS(refusal({.catalogs = {basic_definition()}}, capabilities), "does not accept inline");

        const Processor processor =
            processor_for({.catalogs = {basic_definition()}, .accepts_inline_catalogs = true}, capabilities);
        CHECK_HAS(processor.prompt(), "How full it is.");
        const Response response =
            processor.parse(R"(<a2ui>surface("s", "com.studio:gauges") root = Gauge(0.5)</a2ui>)");
        CHECK(host.client.process(messages_in(response.parts)).ok);
        CHECK(host.node("root")["props"]["value"] == 0.5);
    }
}

TEST_CASE("what is pruned is neither in the prompt nor accepted") {
    CatalogConfig small = basic_definition();
    small.components = {"Text", "Column"};
    small.functions = {"formatString"};
    const Processor processor = processor_for({.catalogs = {small}});
    CHECK_FALSE(has(processor.prompt(), "Slider"));
    CHECK_FALSE(has(processor.prompt(), "pluralize"));
    CHECK(rejection_of(processor, R"(root = Column([Text(formatString("a"))]))").empty());

    Host renderer_with_everything;
    const std::string start = "[" + create_message() + "," + components_start();
    CHECK_HAS(rejection_of(processor, start + written("{'id':'root','component':'Divider'}]}}]"),
                           {.state = renderer_with_everything.client}),
              "no component 'Divider'");
    CHECK_HAS(rejection_of(processor, "root = Text(formatNumber(1))"), "no function 'formatNumber'");

    small.components = {"Txt"};
    CHECK_HAS(refusal({.catalogs = {small}}), "Did you mean 'Text'?");
}

TEST_CASE("a prompt is made from the definitions, and its example parses") {
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate, Dialect::v1_0}) {
        for (const Format format : {Format::json, Format::express}) {
            for (CatalogConfig catalog : {basic_definition(), gauges()}) {
                catalog.dialect = dialect;
                const Processor processor = processor_for({.catalogs = {catalog}, .format = format});
                const std::string& prompt = processor.prompt();
                for (const auto& component : catalog.definition.components()) CHECK_HAS(prompt, "- " + component->name);
                for (const auto& function : catalog.definition.functions()) CHECK_HAS(prompt, "- " + function->name);
                CHECK(has(prompt, "@index") == (dialect != Dialect::v0_9));
                CHECK(has(prompt, "<a2ui-json>") == (format == Format::json));

                REQUIRE(has(prompt, "\nYou:\n"));
                const Response example = processor.parse(prompt.substr(prompt.rfind("\nYou:\n")));
                CHECK(example);
                CHECK_HAS(outline(example.parts), "createSurface");
            }
        }
    }
    const Processor basic = basic_processor(Dialect::v1_0, Format::express);
    CHECK_HAS(basic.prompt(), R"(- Text(text, variant="body"|"caption"))");
}

TEST_CASE("a host's examples are checked, and shown in the prompt's format") {
    GeneratorOptions options{.catalogs = {gauges()},
                             .examples = {{"How full?", "Half.<a2ui>surface(\"g\") root = Gauge($/fill)</a2ui>"},
                                          {"And now?", "<a2ui>surface(\"g\", update=true) $/fill = 1</a2ui>"}}};
    const std::string prompt = processor_for(options).prompt();
    CHECK_HAS(prompt, "User: How full?\n\nYou:\nHalf.\n<a2ui-json>");
    CHECK_HAS(prompt, R"("path":"/fill","value":1)");

    options.examples.push_back({"More?", "<a2ui>root = Gauge(2)</a2ui>"});
    CHECK_HAS(refusal(options), "Example 3 does not parse.\nLine 1: ");
}
