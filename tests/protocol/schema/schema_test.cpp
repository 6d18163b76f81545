// The client against the published schemas, and catalogs as documents.

#include <set>

#include "tests/support/host.hpp"
#include "tests/support/json_schema.hpp"

using namespace ima2ui;
using test::Host;
using test::json;
using test::Schemas;

namespace {

struct Version {
    const char* folder;
    Dialect dialect;
    const char* to_agent;
    const char* capabilities;
    const char* data_model;
};

constexpr std::array<Version, 4> versions{{
    {"spec/v0_8", Dialect::v0_8, "client_to_server.json", "a2ui_client_capabilities_schema.json", nullptr},
    {"spec/v0_9", Dialect::v0_9, "client_to_server.json", "client_capabilities.json", "client_data_model.json"},
    {"spec/v1_0-candidate", Dialect::v1_0_candidate, "renderer_to_agent.json", "renderer_capabilities.json",
     "renderer_data_model.json"},
    {"spec/web_core-0.18.0/v1_0", Dialect::v1_0, "renderer_to_agent.json", "renderer_capabilities.json",
     "renderer_data_model.json"},
}};

CatalogDefinition loaded(const Value& document, const std::string& id = {}) {
    const Result<CatalogDefinition> catalog = CatalogDefinition::from_schema(document, {.id = id});
    if (!catalog) FAIL(catalog.error().message);
    return *catalog;
}

/// A component's or a function's properties in order, each with its type, choices, bounds and default.
std::string signature(const Value& schema) {
    std::string text = schema[schema["type"].is_defined() ? "type" : "$ref"].text();
    std::set<std::string> required;
    for (const Value& name : schema["required"].items()) required.insert(name.text());
    for (const std::string& name : required) text += " needs " + name;
    for (const char* keyword : {"enum", "const", "default", "minimum", "minItems", "format", "anyOf", "then",
                                "returnType", "requiresUserActivation", "allowedCallers"}) {
        if (schema[keyword].is_defined()) text += std::string(" ") + keyword + "=" + schema[keyword].json();
    }
    for (const auto& [name, member] : schema["properties"].members())
        text += "\n" + name.text() + ": " + signature(member);
    for (const Value& alternative : schema["oneOf"].items()) text += " | " + signature(alternative);
    return schema["items"].is_defined() ? text + " of " + signature(schema["items"]) : text;
}

std::string objections(std::string_view schema, const Value& data, const CatalogDefinition& catalog) {
    if (schema == "catalog_definition.json") {
        const Result<CatalogDefinition> read = CatalogDefinition::from_schema(data);
        return read ? "" : read.error().message;
    }
    const bool is_outbound = schema == "client_to_server.json" || schema == "renderer_to_agent.json";
    return test::describe(is_outbound ? validate_outbound(data) : validate_inbound(data, {catalog}));
}

CatalogDefinition studio_catalog() {
    CatalogDefinition catalog = basic_definition().extend("com.studio:editor");
    catalog.define({.name = "Gauge",
                    .description = "A dial.",
                    .properties = {number("value").required(), choice("unit", {"hp", "mp"}).defaults_to("hp"),
                                   list("marks", record("", {integer("at").range(0, 9).required(), child("label")})),
                                   action("onTap"), checks()},
                    .allowed_parents = {{"Row", "Surface"}}});
    catalog.function("roll", "Throws dice.")
        .args(number("sides").required())
        .returns(Type::number)
        .callers(Callers::renderer_or_agent);
    return catalog;
}

}  // namespace

TEST_CASE("each published schema case gets its verdict from the client") {
    std::size_t checked = 0;
    for (const Version& version : {versions[1], versions[2]}) {
        Schemas published(version.folder);
        const Value basic_document = published.documents.at("catalog.json");
        for (const auto& path : test::files_in(test::shared_path(version.folder) / "schema-cases", ".json")) {
            const Value suite = json(test::read_file(path));
            const bool is_basic = !suite["catalog"].is_defined();
            const Value document = is_basic ? basic_document : published.documents.at(suite["catalog"].text());
            // The cases call the testing catalog by the id of the Basic one.
            const CatalogDefinition imported = loaded(document, basic_definition().id(version.dialect));
            const CatalogDefinition own = is_basic ? basic_definition() : imported;
            for (const Value& example : suite["tests"].items()) {
                ++checked;
                const bool valid = example["valid"].boolean();
                const std::string_view schema = suite["schema"].string();
                const std::string found = objections(schema, example["data"], own);
                INFO(path << ": " << example["description"].text() << "\n" << example["data"].json() << "\n" << found);
                CHECK(found.empty() == valid);
                CHECK(objections(schema, example["data"], imported).empty() == valid);
                published.documents["catalog.json"] = document;
                CHECK(published.accepts(schema, example["data"]) == valid);
                published.documents["catalog.json"] = own.schema(version.dialect);
                CHECK(published.accepts(schema, example["data"]) == valid);
            }
        }
        Host host({.strict = true});
        host.play(test::read_file(test::shared_path(version.folder) / "schema-cases/contact_form_example.jsonl"));
        CHECK_EMPTY(host.take_problems());
    }
    CHECK(checked == 229);
}

TEST_CASE("the exported Basic catalog agrees with the published one") {
    for (const Version& version : std::span(versions).subspan(1)) {
        // The catalog of v0.9 has since regained List's `listStyle`.
        const Schemas schemas(version.dialect == Dialect::v0_9 ? "spec/web_core-0.18.0/v0_9" : version.folder);
        const Value& published = schemas.documents.at("catalog.json");
        const Value exported = basic_definition().schema(version.dialect);
        CHECK(exported["catalogId"] == published["catalogId"]);
        for (const char* section : {"components", "functions"}) {
            CHECK(exported[section].keys() == published[section].keys());
            for (const auto& [name, schema] : published[section].members()) {
                INFO(version.folder << " " << name.text());
                CHECK(signature(schemas.flattened(exported[section][name.string()], exported, false)) ==
                      signature(schemas.flattened(schema, published, false)));
            }
        }
    }
}

TEST_CASE("all that the client sends fits the published schemas") {
    for (const Version& version : versions) {
        Schemas schemas(version.folder);
        const CatalogDefinition catalog = studio_catalog();
        schemas.documents["catalog.json"] = catalog.schema(version.dialect);
        Host host({.catalogs = {catalog}});
        if (version.dialect == Dialect::v0_8) {
            host.play(
                R"({"surfaceUpdate": {"surfaceId": "s", "components": [{"id": "a", "component": {"Dail": {}}}]}})");
        } else {
            host.create(version.dialect, R"({"sendDataModel": true, "catalogId": "com.studio:editor"})");
            host.create(version.dialect);
            host.components(R"([{"id": "root", "component": "Card", "child": "g"}, {"id": "a", "component": "Dail"},
                                {"id": "g", "component": "Gauge", "value": 1}])");
            host.data("/a", "1");
            host.data("/a/b", "1");
            host.client.process("{\"version\": tru}");
        }
        CHECK_FALSE(host.client.dispatch("s", {.name = "save", .user_message = "Save it"}));
        if (version.dialect >= Dialect::v1_0_candidate) {
            host.client.call_agent("s", {"roll", json(R"({"sides": 6})")}, {});
            host.send("callRendererFunction", R"({"functionCallId": "c", "callFunction": {"call": "nothing"}})");
        }
        CHECK(host.sent.size() >= 2);
        for (const Value& message : host.sent) {
            INFO(message.json());
            CHECK(schemas.accepts(version.to_agent, message));
            CHECK_EMPTY(test::describe(validate_outbound(message)));
        }
        INFO(version.folder);
        CHECK(schemas.accepts(version.capabilities, host.client.capabilities(version.dialect, true)));
        const Value metadata = host.client.metadata(version.dialect);
        if (version.data_model != nullptr)
            CHECK(schemas.accepts(version.data_model, metadata[metadata.keys()[1].string()]));
    }
}

TEST_CASE("a host's catalog survives being exported and loaded") {
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate, Dialect::v1_0}) {
        const Value exported = studio_catalog().schema(dialect);
        std::vector<Diagnostic> warnings;
        const Result<CatalogDefinition> again = CatalogDefinition::from_schema(exported, {}, &warnings);
        REQUIRE(again);
        CHECK_EMPTY(test::describe(warnings));
        CHECK_EMPTY(test::first_difference(exported, again->schema(dialect)));
    }
}

TEST_CASE("a loaded catalog finds children by their type, and borrows the functions that it names") {
    CatalogDefinition catalog = loaded(json(R"({"catalogId": "quest", "components": {
        "Quest": {"type": "object", "additionalProperties": false, "properties": {
            "title": {"$ref": "common_types.json#/$defs/DynamicString"}, "child": {"type": "string"},
            "reward": {"$ref": "common_types.json#/$defs/ComponentId"}}}},
        "functions": {"formatNumber": {"returnType": "string"}}})"));
    catalog.adopt(basic_definition());
    Host host({.catalogs = {catalog}, .strict = true});
    host.create();
    CHECK(host.components(R"([{"id": "root", "component": "Quest", "reward": "gold", "child": "a word"},
        {"id": "gold", "component": "Quest", "title": {"call": "formatNumber", "args": {"value": 1200}}}])")
              .ok);
    CHECK(host.node("root")["props"] == json(R"({"child": "a word"})"));
    CHECK(host.node("gold")["props"]["title"] == "1,200");
}

TEST_CASE("the published catalog of v0.8, and ours in its form, check the examples of v0.8") {
    const Value published = json(test::read_file(test::shared_path("spec/v0_8/standard_catalog_definition.json")));
    for (const Value& document : {published, basic_definition().schema(Dialect::v0_8)}) {
        const auto catalog = CatalogDefinition::from_schema(document, {.id = "standard"});
        REQUIRE(catalog);
        for (const auto& path : test::files_in(test::shared_path("spec/v0_8/examples"), ".json")) {
            Host built_in;
            Host host({.catalogs = {*catalog}});
            built_in.play(test::read_file(path));
            host.play(test::read_file(path));
            INFO(path << "\n" << test::describe(host.diagnostics));
            CHECK(host.texts() == built_in.texts());
            CHECK(host.diagnostics.size() == built_in.diagnostics.size());
        }
    }
}

TEST_CASE("a catalog that cannot be used is refused with its cause, and unchecked keywords are named") {
    const auto refusal = [](std::string_view document) {
        const Result<CatalogDefinition> catalog = CatalogDefinition::from_schema(json(document));
        return catalog ? "" : catalog.error().message;
    };
    CHECK_HAS(refusal("[]"), "not an array");
    CHECK_HAS(refusal(R"({"components": {}})"), "'catalogId'");
    CHECK_HAS(refusal(R"({"catalogId": "c", "components": {"A": {"$ref": "other.json#/A"}}})"), "leads nowhere");

    std::vector<Diagnostic> warnings;
    CHECK(CatalogDefinition::from_schema(json(R"({"catalogId": "c", "components": {"A": {"properties": {
        "n": {"type": "number", "multipleOf": 2}, "map": {"additionalProperties": {"type": "number"}},
        "next": {"$ref": "#/components/A"}}}}})"),
                                         {}, &warnings));
    CHECK_HAS(test::describe(warnings), "'multipleOf'");
    CHECK_HAS(test::describe(warnings), "'additionalProperties'");
    CHECK_HAS(test::describe(warnings), "recursion");
}
