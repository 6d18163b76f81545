// What only a strict client refuses, and how errors are worded for the agent.

#include "protocol/base/portable_regex.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

/// A Text whose text is that call.
std::string text_calling(std::string_view name, const Value& args) {
    const Value call = Value::object({{"@call", name}, {"args", args}});
    return Value::array({Value::object({{"id", "root"}, {"component", "Text"}, {"text", call}})}).json();
}

std::string text_formatting(std::string_view format) {
    return text_calling("formatString", Value::object({{"value", format}}));
}

/// The problems of one message in 1.0.
std::string problems_with(std::string_view kind, const std::string& body, const ClientOptions& options) {
    Host host(options);
    host.create(Dialect::v1_0, R"({"dataModel": {"years": {}}})");
    host.send(kind, body);
    return host.take_problems();
}

std::string problems_with(const std::string& components, const ClientOptions& options = {}) {
    return problems_with("updateComponents", R"({"components": )" + components + "}", options);
}

}  // namespace

TEST_CASE("calls nest as deeply as JSON does") {
    Value call = false;
    for (int i = 0; i < 8; ++i) call = Value::object({{"@call", "not"}, {"args", Value::object({{"value", call}})}});
    Host host({.strict = true});
    host.create(Dialect::v1_0);
    host.components(text_calling("not", Value::object({{"value", call}})));
    CHECK(host.texts() == "true");
    CHECK_EMPTY(host.take_problems());
}

TEST_CASE("the portable dialect of patterns, and its four safety rules") {
    for (const char* pattern :
         {"", R"(^\+?[0-9]{10,15}$)", R"(^(?=.*[A-Z])(?!.*\s).{8,}$)", R"([\w.-]+@\w+\.\w+)", "(?:ab|cd)+?",
          "(a|ab){2,9}", "(x+)?y*", R"(\u{1F600}\x41\u00e9\0[\b\-]\/)", R"(\s+\S+)", R"([^,]*,[^,]*)", "(a{1,3})+"}) {
        INFO(pattern);
        CHECK_EMPTY(detail::portability_fault(pattern).value_or(""));
    }
    const auto check_rule = [](std::string_view rule, std::initializer_list<std::string> patterns) {
        for (const std::string& pattern : patterns) {
            INFO(pattern);
            CHECK_HAS(detail::portability_fault(pattern).value_or(""), rule);
        }
    };
    check_rule("UNSUPPORTED_SYNTAX",
               {"(?<=a)b", "(?<n>a)", "(?i)a", R"((a)\1)", R"(\p{L})",  R"(a\-b)", R"([\w-.])", "[z-a]",  "[]",
                "[[a]]",   "[a&&b]",  "a{,3}", "a{3,2}",   "a{70000}",  "a++",     "^*",        "(?=a)+", "a]",
                "(a",      "a)",      "[a",    "a\\",      R"(\ud83d)", R"(\x4)",  R"(\01)"});
    check_rule("NESTED_QUANTIFIER", {"(a+)+", R"(^(\w+\.){2}$)", "(?:b|(?=a*)c)*"});
    check_rule("OVERLAPPING_ALTERNATION", {"(a|ab)+", R"(((\d|x?[0-5]))*)"});
    check_rule("ADJACENT_OVERLAP", {R"(\d+\.?\d*)", ".*(a+)", R"(\w+\b-*[^x]{2,})"});
    check_rule("PATTERN_TOO_LONG", {std::string(257, 'a')});
    CHECK_FALSE(detail::portability_fault(std::string(255, 'a') + "é").has_value());
}

TEST_CASE("a strict client holds a regex check to that dialect, and a tolerant one matches anyway") {
    const std::string behind = text_calling("regex", json(R"j({"value": "#7", "pattern": "(?<=#)7"})j"));
    CHECK_EMPTY(problems_with(behind));
    CHECK_HAS(problems_with(behind, {.strict = true}), "error VALIDATION_FAILED /components/0/text/args/pattern");

    Host host({.strict = true});
    host.create(Dialect::v1_0, R"({"dataModel": {"slow": "(7+)+"}})");
    host.components(text_formatting("${regex(value: '7', pattern: /slow)}"));
    CHECK_EMPTY(host.texts());
    CHECK_HAS(host.take_problems(), "NESTED_QUANTIFIER");
    for (const std::size_t length : {4096, 4097}) {
        host.components(text_calling("regex", Value::object({{"value", std::string(length, '7')}, {"pattern", "7"}})));
        CHECK(host.node("root")["props"]["text"]["valid"] == (length == 4096));
    }
}

TEST_CASE("a function that is the agent's alone is refused on arrival, wherever a component has it") {
    CatalogDefinition catalog = basic_definition().extend("vault");
    catalog.function("unlock").callers(Callers::agent_only).runs([](const Args&) { return true; });
    const auto check_refused = [&](const std::string& components, const std::string& path) {
        CHECK_HAS(problems_with(components, {.catalogs = {catalog}, .strict = true}),
                  "error VALIDATION_FAILED /components/0/" + path + ": Only the agent");
    };
    check_refused(text_calling("unlock", Value::object()), "text");
    check_refused(text_calling("not", json(R"({"value": {"@call": "unlock"}})")), "text/args/value");
    check_refused(text_formatting("${unlock()}"), "text/args/value");
    check_refused(
        R"([{"id": "root", "component": "Button", "child": "t", "action": {"functionCall": {"@call": "unlock"}}}])",
        "action/functionCall");
    CHECK_HAS(problems_with(R"([{"id": "root", "component": "CheckBox", "label": "", "value": true,
                                 "@checks": [{"condition": {"@call": "unlock"}}]}])",
                            {.catalogs = {catalog}, .strict = true}),
              "checks/0/condition: Only the agent");
    CHECK(validate_inbound(json(R"({"version": "1.0", "callRendererFunction": {"functionCallId": "c",
                                    "callFunction": {"@call": "unlock", "catalogId": "vault"}}})"),
                           {catalog})
              .empty());
}

TEST_CASE("only a strict client minds what the official renderer alone cannot do") {
    for (const char* path : {"name", "/car/constructor", "/rows/10001"}) {
        INFO(path);
        const std::string body = Value::object({{"path", path}, {"value", 1}}).json();
        CHECK_EMPTY(problems_with("updateDataModel", body, {.limits = {.array_padding = 20'000}}));
        CHECK_HAS(problems_with("updateDataModel", body, {.strict = true, .limits = {.array_padding = 20'000}}),
                  path[0] == '/' ? "error DATA_ERROR /path" : "error VALIDATION_FAILED /path");
    }
    CHECK_EMPTY(problems_with("updateDataModel", R"({"path": "/years/12000", "value": 1})", {.strict = true}));
    for (const std::string& format :
         {std::string("${/a~1b}"), std::string("${/prototype}"), std::string(10'001, 'x')}) {
        CHECK_EMPTY(problems_with(text_formatting(format)));
        CHECK_HAS(problems_with(text_formatting(format), {.strict = true}), "ther renderers refuse");
    }
    CHECK_EMPTY(problems_with(text_formatting("${formatNumber(value: '12.5' decimals: 0)}"), {.strict = true}));
}

TEST_CASE("a wrapper for a child or an action is reported where it stands in data") {
    const auto button = [](const std::string& context) {
        return R"([{"id": "root", "component": "Tabs", "tabs": [{"title": "A", "child": {"@child": "b"}}]},
            {"id": "b", "component": "Button", "child": {"@child": "t"}, "action": {"event": {"name": "go", "context": )" +
               context + "}}}]";
    };
    CHECK_EMPTY(problems_with(button(R"({"to": {"@@child": "t"}})"), {.strict = true}));
    for (const char* stray : {R"({"to": {"@child": "t"}})", R"({"to": {"@action": {"name": "back"}}})"}) {
        CHECK_HAS(problems_with(button(stray)), "warning VALIDATION_FAILED /components/1/action/event/context/to");
        CHECK_HAS(problems_with(button(stray), {.strict = true}), "error VALIDATION_FAILED");
    }
}

TEST_CASE("a component that is out of place is pointed at, with a code that the dialect has") {
    CatalogDefinition catalog = basic_definition().extend("menus");
    catalog.define({.name = "Entry", .allowed_parents = {{"Menu"}}});
    catalog.define({.name = "Menu", .properties = {children("entries")}, .allowed_children = {{"Entry"}}});
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0}) {
        Host host({.catalogs = {catalog}});
        host.create(dialect);
        host.components(
            R"([{"id": "root", "component": "Row", "children": ["m", "e"]}, {"id": "e", "component": "Entry"},
            {"id": "m", "component": "Menu", "entries": ["e", "line"]}, {"id": "line", "component": "Divider"}])");
        REQUIRE(host.sent.size() == 2);
        CHECK(host.sent[0]["error"]["path"] == "/components/1");
        CHECK(host.sent[1]["error"]["path"] == "/components/2/entries/1");
        CHECK(host.sent[0]["error"]["code"] == (dialect == Dialect::v1_0 ? "UNALLOWED_PARENT" : "VALIDATION_FAILED"));
        CHECK(host.sent[1]["error"]["code"] == (dialect == Dialect::v1_0 ? "UNALLOWED_CHILD" : "VALIDATION_FAILED"));
    }
}

TEST_CASE("a call that does not fit its message gets an error with its id, and no response") {
    for (const char* rest : {"", R"(, "callFunction": {"@call": "not", "args": {"value": true}})",
                             R"(, "callFunction": {"@call": "not", "catalogId": "x", "args": 3})"}) {
        Host host({.strict = true});
        host.create(Dialect::v1_0);
        host.send("callRendererFunction", R"({"functionCallId": "c7")" + std::string(rest) + "}");
        REQUIRE(host.sent.size() == 1);
        CHECK(host.sent[0]["error"]["code"] == "INVALID_FUNCTION_CALL");
        CHECK(host.sent[0]["error"]["functionCallId"] == "c7");
        CHECK(validate_outbound(host.sent[0]).empty());
    }
}
