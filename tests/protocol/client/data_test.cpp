// What the agent sends is what the model holds, the user sees and an action sends back.

#include <ima2ui/convert.hpp>
#include <ima2ui/saved_state.hpp>

#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

/// What a Text shows of a format string.
std::string filled_in(Host& host, const std::string& format) {
    host.components(R"([{"id": "root", "component": "Text", "text": {"call": "formatString", "args": {"value": )" +
                    Value(format).json() + "}}}]");
    return host.texts();
}

std::string v0_8_update(std::string_view contents) {
    return R"({"dataModelUpdate": {"surfaceId": "s", "contents": )" + std::string(contents) + "}}\n";
}

}  // namespace

TEST_CASE("an action names the very entity that was clicked, also after saving and converting") {
    const std::string stream = R"({"dataModelUpdate": {"surfaceId": "s", "contents": [
          {"key": "rows", "valueString": "[{\"id\": 18446744073709551614}, {\"id\": -9223372036854775807}]"},
          {"key": "owner", "valueNumber": 1152921504606846977}]}}
        {"surfaceUpdate": {"surfaceId": "s", "components": [
          {"id": "root", "component": {"List": {"children": {"template": {"componentId": "go", "dataBinding": "/rows"}}}}},
          {"id": "t", "component": {"Text": {"text": {"path": "id"}}}},
          {"id": "go", "component": {"Button": {"child": "t", "action": {"name": "delete", "context": [
            {"key": "id", "value": {"path": "id"}}, {"key": "by", "value": {"literalNumber": 9007199254740995}}]}}}}]}}
        {"beginRendering": {"surfaceId": "s", "root": "root"}})";
    Host played;
    played.play(stream);
    Host restored;
    REQUIRE_FALSE(restore_state(restored.client, save_state(played.client.state())));
    Host converted;
    for (const Value& message : convert(stream, Dialect::v1_0, {basic_definition()}).messages)
        converted.play(message.json());
    for (Host* host : {&played, &restored, &converted}) {
        CHECK(host->texts() == "18446744073709551614|-9223372036854775807");
        CHECK(host->model()["owner"].int64() == 1152921504606846977);
        host->click("go", "/rows/0");
        CHECK_HAS(host->sent.back().json(), R"("id":18446744073709551614,"by":9007199254740995)");
    }
    CHECK_EMPTY(played.take_problems());
}

TEST_CASE("functions keep the digits of a long integer") {
    Host host;
    host.create();
    host.data("/", R"({"id": 18446744073709551613, "debt": -9007199254740993, "long": "123456789012345678901234567"})");
    CHECK(filled_in(host, "${formatNumber(value: /id)}") == "18,446,744,073,709,551,613");
    CHECK(filled_in(host, "${formatNumber(value: /long, grouping: false)}") == "123456789012345678901234567");
    CHECK(filled_in(host, "${formatCurrency(value: /debt, currency: 'USD')}") == "-$9,007,199,254,740,993.00");
    CHECK(filled_in(host, "${9007199254740993} ${123456789012345678901}") == "9007199254740993 123456789012345678901");
    CHECK(filled_in(host, "${numeric(value: /id, max: 18446744073709551612)}") == "false");
    CHECK(filled_in(host, "${numeric(value: 9007199254740993, min: 9007199254740993)}") == "true");
    CHECK_EMPTY(host.take_problems());
    host.play(v0_8_update(R"([{"key": "a", "valueString": "[18446744073709551617]"}])"));
    CHECK_HAS(host.take_problems(), "18446744073709551617 has too many digits");
}

TEST_CASE("of texts only 'true' is true, to functions and to checks") {
    Host host;
    host.create();
    const Value truths = json(R"([true, "true", "TRUE", 2, -0.5, {"valid": true}])");
    const Value others =
        json(R"([false, "false", "yes", "1", " true", "", 0, null, [], [true], {}, {"valid": "true"}])");
    for (const bool expected : {true, false}) {
        for (const Value& value : (expected ? truths : others).items()) {
            INFO(value.json());
            host.data("/", Value::object({{"v", value}, {"both", Value::array({value, value})}}).json());
            CHECK(filled_in(host, "${not(value: /v)} ${and(values: /both)} ${or(values: /both)}") ==
                  (expected ? "false true true" : "true false false"));
            CHECK(filled_in(host, "${formatNumber(value: 1000, grouping: /v)}") ==
                  (expected || value.is_null() ? "1,000" : "1000"));
            host.components(R"([{"id": "root", "component": "TextField", "label": "",
                "checks": [{"condition": {"path": "/v"}, "message": "No."}]}])");
            CHECK(host.node("root")["failedChecks"].size() == (expected ? 0 : 1));
        }
    }
}

TEST_CASE("a date may be milliseconds, and one that cannot be read is reported") {
    const auto shown = [](std::string_view value) {
        Host host;
        host.create();
        host.data("/when", value);
        const std::string text = filled_in(host, "${formatDate(value: /when, format: 'ISO')}");
        host.client.update();
        return test::has(host.take_problems(), "cannot be read as a date") ? text + "reported" : text;
    };
    CHECK(shown("1780272000123") == "2026-06-01T00:00:00.123Z");
    CHECK(shown(R"("1780272000123")") == "2026-06-01T00:00:00.123Z");
    CHECK(shown("-315619200001") == "1959-12-31T23:59:59.999Z");
    CHECK(shown("253402300799999") == "9999-12-31T23:59:59.999Z");
    for (const char* value :
         {"1780272000", "2026", "253402300800000", "1e300", R"("June 1")", R"("2026-02-30")", "true", "[]"})
        CHECK(shown(value) == "reported");
    for (const char* value : {"null", R"("")"}) CHECK_EMPTY(shown(value));
}

TEST_CASE("a write whose value or path has the wrong name changes nothing") {
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate, Dialect::v1_0}) {
        Host host;
        host.create(dialect);
        host.data("/", R"({"hero": {"hp": 3}, "gold": 5})");
        const Value before = host.model();
        for (const char* body : {R"({"path": "/hero", "data": {"hp": 4}})", R"({"dataModel": {"gold": 6}})",
                                 R"({"path": "/gold", "Value": 6})", R"({"pointer": "/gold", "value": 6})"}) {
            CHECK_FALSE(host.send("updateDataModel", body).ok);
            CHECK_HAS(host.take_problems(), "nothing is changed");
        }
        Value outside = json(R"({"updateDataModel": {"surfaceId": "s", "path": "/gold"}, "value": 6})");
        outside.set("version", name_of(dialect));
        CHECK_FALSE(host.client.process(outside).ok);
        CHECK(host.model() == before);

        CHECK(host.send("updateDataModel", R"({"path": "/gold", "value": 6, "op": "replace"})").ok);
        CHECK(host.send("updateDataModel", R"({"path": "/hero"})").ok);
        CHECK(host.model() == json(R"({"gold": 6})"));
    }
}

TEST_CASE("v0.8 takes arrays, and keeps its data when an entry cannot be read") {
    Host host;
    host.play(v0_8_update(R"([{"key": "a", "valueArray": [{"valueBoolean": false}, {"key": "1", "valueNumber": 2},
        {"valueMap": [{"key": "b", "valueArray": []}]}, {"valueArray": ["x", null, {"plain": 1}]}]}])"));
    const Value expected = json(R"({"a": [false, 2, {"b": []}, ["x", null, {"plain": 1}]]})");
    CHECK(host.model() == expected);
    for (const char* contents : {R"([{"key": "a", "value": 1}])", R"([{"key": "a", "valueNumber": "1"}])",
                                 R"([{"key": "a", "valueMap": [{"key": "b", "valueList": []}]}])"}) {
        CHECK_FALSE(host.client.process(v0_8_update(contents)).ok);
        CHECK(host.model() == expected);
    }
}
