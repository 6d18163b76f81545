// The host's functions and hooks: who may run them, and what happens when they throw.

#include <stdexcept>

#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

/// Functions for each kind of caller. It notes the names of those that run.
CatalogDefinition catalog_with_callers(std::string& ran) {
    CatalogDefinition catalog = basic_definition();
    const auto define = [&](const std::string& name, Callers callers) -> FunctionDefinition& {
        return catalog.function(name).args(any("value")).callers(callers).runs([&ran, name](const Args& args) {
            ran += name + " ";
            if (args["value"] == "throw") throw std::runtime_error("private words");
            return args["value"];
        });
    };
    define("echo", Callers::renderer_or_agent);
    define("wipe", Callers::renderer_only);
    define("probe", Callers::agent_only);
    define("paste", Callers::renderer_or_agent).needs_user_activation();
    catalog.function("load").callers(Callers::renderer_or_agent).answers_later([](const Args&, const Reply&) {
        throw std::runtime_error("private words");
    });
    return catalog;
}

Value request(Host& host, std::string_view name, const Value& args) {
    const Value call =
        Value::object({{"@call", name}, {"catalogId", host.client.state().surfaces[0].catalog_id}, {"args", args}});
    return Value::object({{"version", "1.0"},
                          {"callRendererFunction",
                           Value::object({{"functionCallId", "c"}, {"surfaceId", "s"}, {"callFunction", call}})}});
}

/// The one response to a call of `echo`.
Value echo_of(Host& host, const std::string& argument) {
    host.sent.clear();
    host.client.process(request(host, "echo", Value::object({{"value", json(argument)}})));
    REQUIRE(host.sent.size() == 1);
    return host.sent[0]["rendererFunctionResponse"];
}

}  // namespace

TEST_CASE("the arguments of the agent's call run nothing that the agent may not call") {
    std::string ran;
    Host host({.catalogs = {catalog_with_callers(ran)}});
    host.create(Dialect::v1_0);
    host.data("/", R"({"name": "Ada", "format": "${wipe()}"})");
    for (const char* argument : {R"({"@call": "wipe"})", R"([1, {"deep": {"@call": "wipe"}}])", R"({"@call": "paste"})",
                                 R"({"@call": "load"})", R"({"@call": "probe", "args": {"value": {"@call": "wipe"}}})",
                                 R"([{"@call": "wipe"}, {"@call": "probe"}])",
                                 R"({"@call": "formatString", "args": {"value": "a ${wipe()}"}})",
                                 R"({"@call": "formatString", "args": {"value": {"@path": "/format"}}})"}) {
        INFO(argument);
        CHECK(echo_of(host, argument)["error"]["code"] == "INVALID_FUNCTION_CALL");
        CHECK_EMPTY(ran);
    }
    CHECK(echo_of(host, R"({"@call": "probe", "args": {"value": 2}})")["value"] == 2);
    CHECK(echo_of(host, R"({"@call": "formatString", "args": {"value": "Hi ${probe(value: /name)}"}})")["value"] ==
          "Hi Ada");
}

TEST_CASE("a matcher that throws costs no surface") {
    CatalogDefinition catalog = basic_definition();
    Property code = string("code");
    code.pattern = "^[A-Z]+$";
    catalog.define({.name = "Seat", .properties = {code}});
    for (const bool strict : {false, true}) {
        Host host(
            {.catalogs = {catalog},
             .match_regex = [](std::string_view, std::string_view) -> Result<bool> { throw std::range_error(""); },
             .strict = strict});
        host.create();
        host.components(R"([{"id": "root", "component": "Text", "text": {"path": "/name"}}])");
        host.data("/name", R"("Ada")");
        CHECK_THROWS_AS(host.components(R"([{"id": "root", "component": "Row", "children": ["t", "a"]},
            {"id": "t", "component": "Text", "text": {"path": "/name"}}, {"id": "a", "component": "Seat", "code": "A"}])"),
                        std::range_error);
        CHECK_HAS(host.take_problems(), "cannot be checked");
        REQUIRE(host.client.state().find("s") != nullptr);
        CHECK(host.texts() == "Ada");
        CHECK(host.data("/name", R"("Grace")").ok);
        CHECK(host.texts() == "Grace");
    }
}

TEST_CASE("the agent is answered when the function that it called throws") {
    std::string ran;
    Host host({.catalogs = {catalog_with_callers(ran)}});
    host.create(Dialect::v1_0);
    for (const Value& call :
         {request(host, "echo", json(R"({"value": "throw"})")), request(host, "load", json("{}"))}) {
        host.sent.clear();
        CHECK_THROWS_AS(host.client.process(call), std::runtime_error);
        REQUIRE(host.sent.size() == 1);
        CHECK(host.sent[0]["rendererFunctionResponse"]["error"]["code"] == "EXECUTION_ERROR");
        CHECK_FALSE(test::has(host.sent[0].json(), "private"));
    }
    CHECK(echo_of(host, "1")["value"] == 1);
}
