// The keys that every component has, and properties of the same names.

#include <ima2ui/convert.hpp>

#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

CatalogDefinition shop_catalog() {
    CatalogDefinition catalog = basic_definition().extend("shop");
    catalog.define({.name = "Offer", .properties = {string("catalogId").required(), any("metadata")}});
    catalog.define({.name = "Build", .properties = {string_list("checks")}});
    return catalog;
}

}  // namespace

TEST_CASE("a component's checks and accessibility are read with the '@' and without it") {
    for (const std::string mark : {"", "@"}) {
        Host host({.strict = true});
        host.create(Dialect::v1_0);
        host.components(test::concat(
            R"([{"id": "root", "component": "TextField", "label": "Name", "value": {"@path": "/name"}, ")", mark,
            R"(accessibility": {"label": "Hero"}, ")", mark, R"(metadata": {"extensions": {"tag": 1}}, ")", mark,
            R"(checks": [{"condition": {"@call": "required", "args": {"value": {"@path": "/name"}}}, "message": "Fill it"}]}])"));
        CHECK_EMPTY(host.take_problems());
        CHECK_HAS(host.node("root").json(), "Fill it");
        CHECK_HAS(host.node("root").json(), "Hero");
    }
}

TEST_CASE("a problem points at the key as it was written") {
    Host host;
    host.create(Dialect::v1_0);
    host.components(R"([{"id": "root", "component": "CheckBox", "label": "a", "value": true, "@checks": [{}]}])");
    CHECK_HAS(host.take_problems(), "/components/0/@checks/0");
    host.components(R"([{"id": "root", "component": "CheckBox", "label": "a", "value": true,
        "@checks": [{"condition": {"@call": "regex", "args": {"value": "a", "pattern": {"@path": "/pattern"}}}}]}])");
    host.data("/pattern", R"("(")");
    host.dump();
    CHECK_HAS(host.take_problems(), "/components/0/@checks");
}

TEST_CASE("a key in both forms is refused when strict, and otherwise the one with '@' counts") {
    const std::string_view both = R"([{"id": "root", "component": "Text", "text": "a",
        "@accessibility": {"label": "new"}, "accessibility": {"label": "old"}}])";
    Host strict({.strict = true});
    strict.create(Dialect::v1_0);
    CHECK_FALSE(strict.components(both).ok);
    CHECK_HAS(strict.take_problems(), "both '@accessibility' and 'accessibility'");

    Host host;
    host.create(Dialect::v1_0);
    CHECK(host.components(both).ok);
    CHECK(host.node("root")["props"]["accessibility"]["label"] == "new");
}

TEST_CASE("checks that v0.9 writes with an '@' still guard their field") {
    Host host;
    host.create(Dialect::v0_9);
    host.components(R"([{"id": "root", "component": "TextField", "label": "a", "value": "",
        "@checks": [{"condition": false, "message": "Never"}]}])");
    CHECK_HAS(host.take_problems(), "Write 'checks'");
    CHECK_HAS(host.node("root").json(), "Never");
}

TEST_CASE("a component keeps properties of its own named catalogId, metadata and checks") {
    const CatalogDefinition own = shop_catalog();
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate, Dialect::v1_0}) {
        for (const CatalogDefinition& catalog : {own, *CatalogDefinition::from_schema(own.schema(dialect))}) {
            Host host({.catalogs = {catalog}, .strict = true});
            host.create(dialect);
            host.components(R"([{"id": "root", "component": "Row", "children": ["offer", "build"]},
                {"id": "offer", "component": "Offer", "catalogId": "summer", "metadata": "half price"},
                {"id": "build", "component": "Build", "checks": ["lint"]}])");
            CHECK_EMPTY(host.take_problems());
            CHECK(host.node("offer")["props"] == json(R"({"catalogId": "summer", "metadata": "half price"})"));
            CHECK(host.node("build")["props"]["checks"] == json(R"(["lint"])"));
        }
    }
}

TEST_CASE("in 1.0 such a component has the protocol's keys as well, and convert says when one has to go") {
    const std::string stream =
        R"({"version": "1.0", "createSurface": {"surfaceId": "s", "catalogId": ")" + basic_definition().id() +
        R"(", "components": [{"id": "root", "component": "Offer", "@catalogId": "shop", "catalogId": "summer",
            "metadata": "half price", "@metadata": {"extensions": {"tag": 1}}}]}})";
    Host host({.catalogs = {shop_catalog()}, .strict = true});
    host.play(stream);
    CHECK_EMPTY(host.take_problems());
    CHECK(host.node("root")["props"] == json(R"({"catalogId": "summer", "metadata": "half price"})"));

    CHECK(convert(stream, Dialect::v1_0, {shop_catalog()}).messages == std::vector{json(stream)});
    const Conversion older = convert(stream, Dialect::v1_0_candidate, {shop_catalog()});
    CHECK(older.messages[0]["createSurface"]["components"][0]["metadata"] == "half price");
    CHECK_HAS(test::describe(older.issues), "beside the component's own 'metadata'");
}

TEST_CASE("convert leaves the keys of an unknown component of v0.9 as they are") {
    const std::string offer = R"([{"id": "root", "component": "Offer", "catalogId": "summer", "metadata": {"a": 1}}])";
    const Conversion result =
        convert(R"({"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": )" + offer + "}}",
                Dialect::v1_0, {basic_definition()});
    CHECK(result.messages.back()["updateComponents"]["components"] == json(offer));
}

TEST_CASE("a call names its catalog without the '@'") {
    Host host({.strict = true});
    host.create(Dialect::v1_0);
    CHECK_FALSE(
        host.components(
                R"([{"id": "root", "component": "Text", "text": {"@call": "formatNumber", "args": {"value": 1}, "@catalogId": ")" +
                basic_definition().id() + "\"}}]")
            .ok);
    CHECK_HAS(host.take_problems(), "without the '@'");
}

TEST_CASE("a catalog that spells out the protocol's keys loads as one that refers to them") {
    const Result<CatalogDefinition> catalog = CatalogDefinition::from_schema(json(R"({
        "catalogId": "flat", "protocolVersion": "1.0", "components": {"Dial": {"properties": {
            "@catalogId": {"type": "string"}, "@metadata": {"type": "object"}, "value": {"type": "number"},
            "@checks": {"type": "array", "items": {"$ref": "common_types.json#/$defs/CheckRule"}}}}}})"));
    REQUIRE(catalog);
    const std::vector<Property>& properties = catalog->find_component("Dial")->properties;
    REQUIRE(properties.size() == 2);
    CHECK(properties[1].name == "checks");
    CHECK(properties[1].type == Type::checks);
}

TEST_CASE("a TextField needs a value in 1.0, and convert gives it one") {
    const std::string_view field = R"([{"id": "root", "component": "TextField", "label": "Name"}])";
    Host newest;
    newest.create(Dialect::v1_0);
    newest.components(field);
    CHECK_HAS(newest.take_problems(), "needs 'value'");

    const Conversion result =
        convert(test::concat(R"({"version": "v1.0", "createSurface": {"surfaceId": "s", "catalogId": ")",
                             basic_definition().id(), R"(", "components": )", field, "}}"),
                Dialect::v1_0, {basic_definition()});
    CHECK_EMPTY(test::describe(result.issues));
    CHECK(result.messages[0]["createSurface"]["components"][0]["value"] == "");
}
