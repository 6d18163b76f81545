// The Basic functions, and calls between the agent and the renderer.

#include <thread>

#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

constexpr std::string_view sample_data = R"({"n": 1234.5, "name": "Ada", "list": [1, "a", null], "a/b": {"~": 7},
    "größe": 2, "no": {"valid": false}, "odd": {"valid": 1}, "fmt": "${/name}!", "big": 1e21})";

/// The value of a call, or the problems with it.
Value evaluated(std::string_view name, std::string_view args) {
    CatalogDefinition catalog = basic_definition().extend("probe");
    catalog.define({.name = "Probe", .properties = {any("value")}});
    Host host({.catalogs = {catalog}});
    host.create(Dialect::v1_0);
    host.data("/", sample_data);
    host.components(R"([{"id": "root", "component": "Probe", "value": {"@call": ")" + std::string(name) +
                    R"(", "args": )" + std::string(args) + "}}]");
    const Value value = host.node("root")["props"]["value"];
    return host.sent.empty() ? value : Value(host.take_problems());
}

bool passes(std::string_view name, std::string_view args) {
    const Value valid = evaluated(name, args)["valid"];
    REQUIRE(valid.is_boolean());
    return valid.boolean();
}

std::string filled(std::string_view text) {
    return evaluated("formatString", Value::object({{"value", text}}).json()).text();
}

std::string dated(std::string_view value, std::string_view format) {
    return evaluated("formatDate", Value::object({{"value", value}, {"format", format}}).json()).text();
}

std::string answer_to(const Value& request, std::string_view outcome) {
    return R"({"functionCallId": )" + request["callAgentFunction"]["functionCallId"].json() + ", " +
           std::string(outcome) + "}";
}

}  // namespace

TEST_CASE("the five checks") {
    for (const char* empty : {R"("")", "[]", "null", R"({"@path": "/missing"})"})
        CHECK_FALSE(passes("required", R"({"value": )" + std::string(empty) + "}"));
    for (const char* given : {"false", "0", "{}", R"(" ")"})
        CHECK(passes("required", R"({"value": )" + std::string(given) + "}"));

    CHECK(passes("regex", R"({"value": "lvl 12", "pattern": "\\d+"})"));
    CHECK(passes("regex", R"j({"value": "aB3", "pattern": "^(?=.*[A-Z])(?=.*\\d)[\\w-.]{3}$"})j"));
    CHECK_FALSE(passes("regex", R"({"value": "12\n", "pattern": "^\\d+$"})"));
    CHECK_HAS(evaluated("regex", R"({"value": "", "pattern": "("})").text(), "not a regular expression");

    CHECK(passes("length", R"({"value": "é😀", "min": 3, "max": 3})"));
    CHECK_FALSE(passes("length", R"({"value": {"@path": "/list"}, "max": 2})"));
    CHECK_FALSE(passes("length", R"({"value": {"@path": "/missing"}, "min": 1})"));

    CHECK(passes("numeric", R"({"value": " 5 ", "min": 5, "max": 5})"));
    CHECK_FALSE(passes("numeric", R"({"value": "5 gold", "min": 0})"));
    CHECK_FALSE(passes("numeric", R"({"value": "", "min": 0})"));
    CHECK(evaluated("numeric", R"({"value": 3, "max": 2})")["message"] == "Enter 2 or less.");

    CHECK(passes("email", R"({"value": "a.b+c@mail.example.org"})"));
    for (const char* address : {"a@b", "a@b.c", "a b@c.de", "@c.de", "a@@c.de", "ü@c.de"})
        CHECK_FALSE(passes("email", Value::object({{"value", address}}).json()));
}

TEST_CASE("a pattern means what it does in ECMAScript") {
    const auto matches = [](const char* pattern, const char* text) {
        return passes("regex", Value::object({{"value", text}, {"pattern", pattern}}).json());
    };
    CHECK(matches(R"(^[.-\w]+\s[\s-x]$)", "a-1\u00A0-"));
    CHECK(matches(R"(^[\s\S]+[^\S\n]$)", "a\n😀\u3000"));
    CHECK_FALSE(matches(R"(^\S+$)", "a\u3000b"));
    CHECK_FALSE(matches("^.$", "\r"));
    CHECK_FALSE(matches(R"(\v)", "\n"));
    CHECK(matches(R"(^\A\h\Q1{,3}[[:a:]]$)", "AhQ1{,3}:]"));
    CHECK(matches(R"(^\p{L}\u{1F600}$)", "é😀"));
    CHECK(matches(R"(^\ud83d[\ud000-\udfff]😀！$)", "😀😀！"));
    CHECK(matches(R"(^[^\uD800-\uDFFF]*$)", "abc！"));
    CHECK_FALSE(matches(R"(^[^\uD800-\uDFFF]*$)", "abc😀"));
}

TEST_CASE("formatString fills in paths, literals and calls") {
    CHECK(filled("${/name} has ${ n }, ${/list} and ${/missing}.") == R"(Ada has 1234.5, [1,"a",null] and .)");
    CHECK(filled("${/a~1b/~0} ${größe} ${/big}") == "7 2 1e+21");
    CHECK(filled(R"(\${/name} $5 {x} ${'a}b'} ${"it's"} ${-.5e1} ${true}${null})") ==
          "${/name} $5 {x} a}b it's -5 true");
    CHECK(filled("${formatNumber(value: ${/n}, decimals: 2)} ${pluralize(value: /größe, other: 'orcs')}") ==
          "1,234.50 orcs");
    CHECK(evaluated("formatString", R"({"value": {"@path": "/fmt"}})") == "Ada!");
    CHECK(filled("${/fmt}") == "${/name}!");
    CHECK_HAS(filled("${/n + 1}"), "no operators");
    CHECK_HAS(filled("${formatNumber(3)}"), "a named argument");
    CHECK_HAS(filled("${/name"), "at its end");
}

TEST_CASE("a malformed number in a format string is reported") {
    for (const char* number : {"4.5.6", ".2.", "7e", "-3E+", "10-4"})
        CHECK_HAS(filled("${" + std::string(number) + "}"), "is a malformed number");
    CHECK_HAS(filled("${formatNumber(value: 3e400)}"), "out of range");
    CHECK(filled("${8e-400} ${+6.e+1} ${-.x}${./4.5.6}") == "0 60 ");

    Host host;
    host.create();
    host.data("/2fa", R"("on")");
    host.components(
        R"([{"id": "root", "component": "Text", "text": {"call": "formatString", "args": {"value": "${2fa}"}}}])");
    CHECK(host.texts() == "on");
    CHECK_HAS(host.take_problems(),
              "warning EXPRESSION_ERROR /components/0/text/args/value: '2fa' starts like a number");
}

TEST_CASE("a call in a format string is named by an identifier, and is of the string's catalog") {
    CatalogDefinition dice("dice");
    dice.define({.name = "Text", .properties = {string("text")}});
    dice.function("roll").runs([](const Args&) { return 4; });
    Host host({.catalogs = {dice, basic_definition()}});
    host.create(Dialect::v1_0, R"j({"dataModel": {"format": "${not(value: true)}"}})j");
    const auto shown = [&](const Value& format) {
        const Value call = Value::object({{"@call", "formatString"},
                                          {"catalogId", basic_definition().id()},
                                          {"args", Value::object({{"value", format}})}});
        host.components(R"([{"id": "root", "component": "Text", "text": )" + call.json() + "}]");
        return host.texts();
    };
    CHECK(shown("${formatNumber(value: 1200)}") == "1,200");
    CHECK(shown(json(R"({"@path": "/format"})")) == "false");
    CHECK_EMPTY(host.take_problems());
    CHECK(shown("${roll()}") == "4");
    CHECK_HAS(host.take_problems(), "The surface's is used");
    shown("${re-roll()}");
    CHECK_HAS(host.take_problems(), "letters, digits and underscores, unlike 're-roll'");
}

TEST_CASE("numbers and money round in decimal") {
    CHECK(evaluated("formatNumber", R"({"value": 1234567.8915})") == "1,234,567.892");
    CHECK(evaluated("formatNumber", R"({"value": 1.005, "decimals": 2})") == "1.01");
    CHECK(evaluated("formatNumber", R"({"value": -999.5, "decimals": 0, "grouping": false})") == "-1000");
    CHECK(evaluated("formatNumber", R"({"value": 1e-320})") == "0");
    CHECK(evaluated("formatNumber", R"({"value": {"@path": "/missing"}})") == "");
    CHECK(evaluated("formatCurrency", R"({"value": -1234.5, "currency": "usd"})") == "-$1,234.50");
    CHECK(evaluated("formatCurrency", R"({"value": 1234.5, "currency": "JPY"})") == "¥1,235");
    CHECK(evaluated("formatCurrency", R"({"value": 2, "currency": "CHF", "decimals": 1})") == "CHF\u00A02.0");
}

TEST_CASE("formatDate keeps a timestamp's own offset") {
    CHECK(dated("2031-03-04T00:05:09+05:30", "EEEE, MMMM d, yyyy 'at' h:mm:ss a XXX") ==
          "Tuesday, March 4, 2031 at 12:05:09 AM +05:30");
    CHECK(dated("2031-12-31", "EEE dd/MM/yy HH 'o''clock'") == "Wed 31/12/31 00 o'clock");
    CHECK(dated("2031-01-01T01:00+02:00", "ISO") == "2030-12-31T23:00:00.000Z");
    CHECK_EMPTY(dated("2031-02-29", "yyyy"));
    CHECK(evaluated("formatDate", R"({"value": 1700000000, "format": "yyyy"})") == "");
}

TEST_CASE("pluralize and the logical functions") {
    CHECK(evaluated("pluralize", R"({"value": 0, "zero": "", "other": "orcs"})") == "");
    CHECK(evaluated("pluralize", R"({"value": 1, "one": "orc", "other": "orcs"})") == "orc");
    CHECK(evaluated("pluralize", R"({"value": 3, "few": "some", "other": "orcs"})") == "orcs");
    CHECK(evaluated("and", R"({"values": [true, {"@path": "/name"}, {"@path": "/list"}]})") == false);
    CHECK(evaluated("and", R"({"values": [true, {"@call": "required", "args": {"value": {"@path": "/name"}}}]})") ==
          true);
    CHECK(evaluated("and", R"({"values": [true, {"@path": "/no"}]})") == false);
    CHECK(evaluated("or", R"({"values": [{"@path": "/missing"}, {"@call": "email", "args": {"value": "x"}}]})") ==
          false);
    CHECK(evaluated("not", R"({"value": {"@path": "/no"}})") == true);
    CHECK(evaluated("or", R"({"values": [{"@call": "not", "args": {"value": true}}, {"@path": "/odd"}]})") == false);
    CHECK_HAS(evaluated("or", R"({"values": [true]})").text(), "at least two");
}

TEST_CASE("openUrl needs a click and a web address") {
    std::vector<std::string> opened;
    Host host({.open_url = [&](std::string_view url) { opened.emplace_back(url); }});
    host.create(Dialect::v1_0, R"({"components": [{"id": "root", "component": "Button", "child": "t",
        "action": {"functionCall": {"@call": "openUrl", "args": {"url": {"@path": "/url"}}}}},
        {"id": "t", "component": "Text", "text": {"@call": "openUrl", "args": {"url": "https://example.com/unasked"}}}]})");
    for (const char* url :
         {"HTTPS://example.com/a", "file:///save.dat", "javascript:go('http://')", "https://a.example\\@b.example"}) {
        host.data("/url", Value(url).json());
        host.click("root");
    }
    host.texts();
    CHECK(opened == std::vector<std::string>{"HTTPS://example.com/a"});
    CHECK_HAS(host.take_problems(), "needs a click");
}

TEST_CASE("the agent calls what it is allowed to, and is answered once") {
    CatalogDefinition catalog = basic_definition().extend("game");
    Reply later;
    catalog.function("echo").args(any("value")).callers(Callers::renderer_or_agent).runs([](const Args& args) {
        return args["value"];
    });
    catalog.function("bake").callers(Callers::agent_only).answers_later([&](const Args&, Reply reply) {
        later = std::move(reply);
    });
    Host host({.catalogs = {catalog}});
    host.create(Dialect::v1_0, R"({"dataModel": {"hp": 3}})");
    host.client.update(0);
    const auto call = [&](const std::string& function) {
        host.sent.clear();
        host.send(
            "callRendererFunction",
            R"({"functionCallId": "c", "surfaceId": "s", "callFunction": {"catalogId": "game", )" + function + "}}");
        CHECK(host.sent.size() <= 1);
        return host.sent.empty() ? Value() : host.sent[0]["rendererFunctionResponse"];
    };
    CHECK(call(R"("@call": "echo", "args": {"value": {"@path": "/hp"}})") ==
          json(R"({"functionCallId": "c", "value": 3})"));
    for (const char* refused : {R"("@call": "not", "args": {"value": true})", R"("@call": "nothing")", R"("args": {})"})
        CHECK(call(refused)["error"]["code"] == "INVALID_FUNCTION_CALL");

    CHECK_FALSE(call(R"("@call": "bake")").is_defined());
    std::thread([&] {
        later("done");
        later("again");
    }).join();
    host.client.update(1);
    REQUIRE(host.sent.size() == 1);
    CHECK(host.sent[0]["rendererFunctionResponse"]["value"] == "done");

    call(R"("@call": "bake")");
    host.client.update(40);
    CHECK(host.sent.at(0)["rendererFunctionResponse"]["error"]["code"] == "TIMEOUT");

    host.components(R"([{"id": "root", "component": "Text", "text": {"@call": "bake"}}])");
    host.texts();
    CHECK_HAS(host.take_problems(), "Only the agent may call 'bake'");
}

TEST_CASE("the agent's call does not run with an argument that has failed or cannot be converted") {
    CatalogDefinition catalog("game");
    std::string healed;
    catalog.function("heal")
        .args(number("by").required(), string("who").defaults_to("all"))
        .callers(Callers::agent_only)
        .runs([&](const Args& args) { return Value(healed += args.text("who") + args.text("by")); });
    Host host({.catalogs = {catalog}});
    host.create(Dialect::v1_0);
    const auto code_for = [&](const std::string& amount) {
        host.send("callRendererFunction",
                  R"({"functionCallId": "c", "callFunction": {"@call": "heal", "catalogId": "game", "args": {"by": )" +
                      amount + "}}}");
        return host.sent.back()["rendererFunctionResponse"]["error"]["code"].text();
    };
    CHECK(code_for(R"("a lot")") == "INVALID_FUNCTION_CALL");
    CHECK(code_for(R"({"@call": "@index"})") == "EXECUTION_ERROR");
    CHECK_EMPTY(code_for(R"("3")"));
    CHECK(healed == "all3");
    CHECK(host.sent.size() == 3);
}

TEST_CASE("the candidate refuses a call with a top-level error") {
    Host host;
    host.client.process(R"({"version": "v1.0", "callRendererFunction": {"functionCallId": "c", "callFunction": 1}})");
    REQUIRE(host.sent.size() == 1);
    CHECK(host.sent[0]["error"].keys() == json(R"(["code", "message", "functionCallId"])"));
}

TEST_CASE("a call to the agent ends once: answered, failed, timed out, or cancelled") {
    std::vector<std::string> outcomes;
    const Reply note = [&](const Result<Value>& result) {
        outcomes.push_back(result ? result->text()
                                  : std::string(name_of(result.error().code)) + result.error().agent_code);
    };
    {
        Host host({.call_timeout_seconds = 5});
        host.create(Dialect::v1_0);
        host.client.update(100);
        for (int i = 0; i < 3; ++i) host.client.call_agent("s", {"save"}, note);
        host.send("agentFunctionResponse", answer_to(host.sent.at(1), R"("value": "saved")"));
        host.send("agentFunctionResponse", answer_to(host.sent[1], R"("value": "twice")"));
        host.send("agentFunctionResponse",
                  answer_to(host.sent[0], R"("error": {"code": "FULL", "message": "No room."})"));
        host.client.update(104);
        host.client.call_agent("s", {"save"}, note);
        host.client.update(106);
        host.send("deleteSurface", "{}");
        host.client.call_agent("s", {"save"}, note);
        host.create(Dialect::v1_0);
        host.client.call_agent("s", {"save"}, note);
    }
    CHECK(outcomes == std::vector<std::string>{"saved", "EXECUTION_ERRORFULL", "TIMEOUT", "CANCELLED",
                                               "INTEGRITY_ERROR", "CANCELLED"});
}

TEST_CASE("a binding that only the agent can compute asks once for each set of arguments") {
    CatalogDefinition catalog = basic_definition().extend("shop");
    catalog.function("price").args(string("item"));
    Host host({.catalogs = {catalog}, .strict = true});
    host.create(Dialect::v1_0, R"({"dataModel": {"cart": ["rope", "rope"]}, "components": [
        {"id": "root", "component": "List", "children": {"componentId": "t", "path": "/cart"}},
        {"id": "t", "component": "Text", "text": {"@call": "price", "args": {"item": {"@path": ""}}}}]})");
    CHECK(host.texts() == "|");
    CHECK(host.texts() == "|");
    REQUIRE(host.sent.size() == 1);
    CHECK(host.sent[0]["callAgentFunction"]["callFunction"] ==
          json(R"({"@call": "price", "args": {"item": "rope"}, "catalogId": "shop"})"));
    const std::uint64_t revision = host.client.state().revision;
    host.send("agentFunctionResponse", answer_to(host.sent[0], R"("value": "5 gp")"));
    CHECK(host.client.state().revision > revision);
    host.data("/cart/1", R"("torch")");
    CHECK(host.texts() == "5 gp|");
    CHECK(host.sent.size() == 2);
}

TEST_CASE("an agent of v0.9 is never called") {
    Host host;
    host.create();
    host.components(R"([{"id": "root", "component": "Text", "text": {"call": "formatNumbr"}}])");
    host.texts();
    REQUIRE(host.sent.size() == 1);
    CHECK_HAS(host.sent[0]["error"]["message"].text(), "Did you mean 'formatNumber'?");
}
