// Upstream's conformance suites for a client's core. They were written for its own libraries, so their error texts
// are matched by cause and not by wording. docs/conformance.md gives the totals.

#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/client/client_access.hpp"
#include "protocol/evaluate/evaluator.hpp"
#include "tests/support/host.hpp"
#include "tests/support/json_schema.hpp"
#include "tests/support/yaml.hpp"

using namespace ima2ui;
using test::first_difference;
using test::has;
using test::Host;
using test::json;

namespace {

/// docs/conformance.md says what it is about each of these that keeps it from being run.
constexpr std::array left_out{
    "test_accessibility_implicit_label_inference",
    "test_index_function_in_collection_loop",
    "test_index_function_with_offset",
    "test_index_function_nested_path",
    "test_v08_get_renderer_capabilities",
    "test_v09_get_renderer_capabilities_ref_description_transformation",
    "test_validate_function_call_recursion_v08",
    "test_validate_function_call_recursion_v09",
    "test_validate_invalid_paths_v09",
};

/// Words of a suite's error, and ours for the same cause.
constexpr std::array<std::pair<const char*, const char*>, 29> causes{{
    {"already exists", "exists already"},
    {"Catalog not found", "CATALOG_NOT_FOUND"},
    {"is not supported by surface", "CATALOG_NOT_FOUND"},
    {"version mismatch", "is for v0.9"},
    {"Surface not found", "There is no surface"},
    {"missing an 'id'", "needs an 'id'"},
    {"without a type", "needs its type"},
    {"Missing root", "so nothing is drawn"},
    {"Circular reference", "contains itself"},
    {"Self-reference", "contains itself"},
    {"Dangling", "never arrived"},
    {"non-existent", "never arrived"},
    {"Orphaned", "No component names"},
    {"not reachable", "No component names"},
    {"Duplicate component", "used twice"},
    {"Global recursion", "more than 50"},
    {"Invalid path", "stray '~'"},
    {"Message contains multiple", "holds both"},
    {"cannot be placed under", "UNALLOWED_PARENT"},
    {"cannot contain child", "UNALLOWED_CHILD"},
    {"@index", "only inside a template"},
    {"failed for theme", "/theme/"},
    {"failed for component", "must be a"},
    {"123 is not of type", "a number"},
    {"is not of type 'object'", "not a string"},
    {"is a required property", "is required"},
    {"is not one of", "It is one of"},
    {"Additional properties", "has no property"},
    {"was unexpected", "has no component"},
}};

Value referenced(const Value& path) {
    const std::string folder = path.string().starts_with("test_data") ? "conformance/" : "conformance/_referenced/";
    return json(test::read_file(test::shared_path(folder + path.text())));
}

std::optional<Dialect> dialect_in(const Value& example) {
    if (example["catalog"]["version"].text() == "0.8") return Dialect::v0_8;
    return dialect_named(example["protocolVersion"].string());
}

CatalogDefinition suite_catalog(const Value& document, const CatalogDefinition::Overrides& overrides = {}) {
    const Result<CatalogDefinition> catalog = CatalogDefinition::from_schema(document, overrides);
    if (!catalog) FAIL(catalog.error().message);
    return *catalog;
}

/// The suites call their catalog by many names, and count on a harness to know them all.
std::vector<CatalogDefinition> catalogs_of(const Value& example) {
    std::vector<CatalogDefinition> catalogs;
    for (const Value& document : example["catalogs"].items()) catalogs.push_back(suite_catalog(document));
    if (!catalogs.empty()) return catalogs;
    Value document = example["catalog"];
    for (const Value& other : {document["catalogSchema"], document["catalog_schema"], example["catalogPaths"][0]}) {
        if (other.is_defined()) document = other.is_string() ? referenced(other) : other;
    }
    const bool is_given = document["components"].is_defined() || document["theme"].is_defined();
    catalogs.push_back(
        is_given ? suite_catalog(document, {document["catalogId"].is_defined() ? "" : "v08-cat", dialect_in(example)})
                 : basic_definition());
    for (const char* id : {"basic", "std", "standard", "test-catalog", "test-catalog-v10", "v08-cat", "v09-cat"}) {
        catalogs.push_back(catalogs[0].extend(id));
    }
    return catalogs;
}

void check_verdict(const Value& expected_error, const std::string& problems) {
    INFO(problems);
    CHECK(has(problems, "error ") == expected_error.is_defined());
    const std::string wording = (expected_error.is_string() ? expected_error : expected_error["message"]).text();
    const auto cause = std::ranges::find_if(causes, [&](const auto& pair) { return has(wording, pair.first); });
    REQUIRE((cause != causes.end() || wording.empty()));
    if (cause != causes.end()) CHECK(has(problems, cause->second));
    for (const Value& detail : expected_error["details"].items()) {
        const std::string_view field = detail["path"].string().substr(detail["path"].string().rfind('.') + 1);
        // A client that reads every dialect finds fault with the body of such a message, and not with its version.
        if (field != "version" || detail["code"] != "invalid_value") CHECK(has(problems, field));
    }
}

detail::Resolved resolved(Host& host, const Surface& surface, std::string_view id) {
    const detail::Component* component = detail::Component::find(surface.components, id);
    REQUIRE(component != nullptr);
    detail::Resolved result;
    detail::Evaluator(detail::ClientAccess(host.client).environment, surface, *component, {}).resolve(result);
    return result;
}

void check_surface(Host& host, const Surface& surface, const Value& wanted) {
    if (wanted["dataModel"].is_defined()) CHECK(surface.data_model == wanted["dataModel"]);
    if (wanted["theme"].is_defined()) CHECK(surface.theme == wanted["theme"]);
    CHECK(surface.send_data_model == wanted["sendDataModel"].boolean());
    if (wanted["components"].is_defined()) CHECK(surface.components.size() == wanted["components"].size());
    for (const Value& component : wanted["components"].items())
        CHECK_EMPTY(first_difference(component, surface.components.source(component["id"].string())));
    for (const auto& [id, component] : wanted["components"].members())
        CHECK_EMPTY(first_difference(component, surface.components.source(id.string())));
    for (const auto& [id, verdict] : wanted["validationResult"].members()) {
        const std::vector<FailedCheck> failed = resolved(host, surface, id.string()).failed_checks;
        REQUIRE(failed.size() == 1);
        CHECK(verdict["severity"] == name_of(failed[0].severity));
        // With a code, the message is a function's, and so worded by each library for itself.
        CHECK((verdict["code"].is_defined() ? verdict["code"] == failed[0].code
                                            : verdict["message"] == failed[0].message));
    }
}

void check_state(Host& host, const Value& expected) {
    for (const auto& [id, wanted] : expected["surfaces"].members()) {
        const Surface* surface = host.client.state().find(id.string());
        REQUIRE((surface != nullptr) == wanted["exists"].boolean(true));
        if (surface != nullptr) check_surface(host, *surface, wanted);
    }
}

std::string problems_of_stream(const Value& messages, const std::vector<CatalogDefinition>& catalogs) {
    Host host({.catalogs = catalogs, .strict = true});
    host.play(messages.json());
    host.dump();
    return host.take_problems();
}

/// Each step stands alone. One that creates a surface and fills it is a whole stream; others are loose messages.
void run_validation(const Value& example) {
    const std::vector<CatalogDefinition> catalogs = catalogs_of(example);
    const Value steps = example["steps"].is_defined() ? example["steps"] : Value::array({example});
    for (const Value& step : steps.items()) {
        const Value& messages = step[step["payload"].is_defined() ? "payload" : "messages"];
        const std::string text = messages.json();
        std::string problems;
        if ((has(text, "createSurface") || has(text, "beginRendering")) && has(text, "components") &&
            step["payload"].is_defined()) {
            problems = problems_of_stream(messages, catalogs);
        } else {
            for (const Value& message : messages.items())
                problems += test::describe(validate_inbound(message, catalogs));
        }
        const Value& own = step[step["expectError"].is_defined() ? "expectError" : "expect_error"];
        check_verdict(own.is_defined() ? own : example["expectError"], problems);
    }
}

void run_messages(const Value& example) {
    if (example["expectError"].is_defined())
        return check_verdict(example["expectError"], problems_of_stream(example["messages"], catalogs_of(example)));
    Host host({.catalogs = catalogs_of(example)});
    if (example["messages"].is_defined()) host.client.process(example["messages"]);
    for (const Value& step : example["steps"].items()) host.client.process(step["payload"]);
    if (example["action"] != "get_renderer_data_model") return check_state(host, example["expect"]);
    CHECK(host.client.metadata(Dialect::v0_9)["a2uiClientDataModel"].json() == example["expect"].json());
}

/// What a schema says of its properties, in a form that does not depend on how it shares them.
Value essence(const Value& schema, const Value& document) {
    Value flat = test::Schemas("spec/v0_9").flattened(schema, document, true);
    flat.set("required", {});
    if (flat["properties"].is_defined()) flat.edit("properties").set("id", {});
    if (flat["properties"].size() == 0) flat.set("properties", {});
    return flat;
}

void check_catalog(const Value& wanted, const Value& got) {
    if (wanted["catalogId"].is_defined()) CHECK(got["catalogId"] == wanted["catalogId"]);
    CHECK(got["components"].size() == wanted["components"].size());
    for (const auto& [name, schema] : wanted["components"].members())
        CHECK_EMPTY(first_difference(essence(schema, wanted), essence(got["components"][name.string()], got)));
    CHECK(got["functions"].size() == wanted["functions"].size());
    for (const auto& [name, schema] : wanted["functions"].members()) {
        const Value& function = got["functions"][name.string()];
        const Value& returned = function[function["returnType"].is_defined() ? "returnType" : "properties"];
        if (schema["returnType"].is_defined()) CHECK(has(returned.json(), schema["returnType"].json()));
        if (schema["parameters"].is_defined())
            CHECK(function["properties"]["args"]["properties"] == schema["parameters"]);
        if (schema["properties"].is_defined()) CHECK_EMPTY(first_difference(schema, function));
    }
    if (wanted["functions"].is_array()) CHECK_EMPTY(first_difference(wanted["functions"], got["functions"]));
    const auto theme_of = [](const Value& catalog) {
        for (const Value& theme : {catalog["$defs"]["theme"], catalog["theme"], catalog["styles"]}) {
            if (theme.is_defined()) return theme["type"].is_string() ? theme["properties"].keys() : theme.keys();
        }
        return Value::array();
    };
    CHECK(theme_of(got) == theme_of(wanted));
}

void run_catalog(const Value& example) {
    const Value& wanted = example["expect"];
    const bool is_nameless = example["action"] == "catalog_schema" && !example["catalog"]["catalogId"].is_defined();
    const auto catalog = CatalogDefinition::from_schema(
        example["catalog"], {is_nameless ? "unnamed" : example["catalogId"].text(), dialect_in(example)});
    REQUIRE(static_cast<bool>(catalog) != example["expectError"].is_defined());
    if (catalog) check_catalog(wanted, catalog->schema(dialect_in(wanted).value_or(Dialect::v0_9)));
}

void run_capabilities(const Value& example) {
    const std::string_view version = example["args"]["version"].string();
    const Host host({.catalogs = catalogs_of(example)});
    const Value got =
        host.client.capabilities(*dialect_named(version), example["args"]["includeInlineCatalogs"].boolean())[version];
    const Value& wanted = example["expect"][version];
    CHECK(got["supportedCatalogIds"] == wanted["supportedCatalogIds"]);
    REQUIRE(got["inlineCatalogs"].size() == wanted["inlineCatalogs"].size());
    for (std::size_t i = 0; i < got["inlineCatalogs"].size(); ++i)
        check_catalog(wanted["inlineCatalogs"][i], got["inlineCatalogs"][i]);
}

void run_catalog_choice(const Value& example) {
    const Value& args = example["args"];
    std::vector<CatalogDefinition> catalogs;
    Value components =
        Value::array({Value::object({{"id", "caller"}, {"component", "Any"}, {"value", args["functionCall"]}})});
    for (const auto& [id, component] : args["components"].members()) {
        components.push(component);
        components.edit(components.size() - 1).set("id", id);
    }
    for (const Value& id : args["surface"]["supportedCatalogIds"].items()) {
        const auto dialect = dialect_in(args["catalogs"][id.string()]);
        catalogs.push_back(suite_catalog(Value::object(), {id.text(), dialect}));
        catalogs.back().function("add").args(number("a"), number("b"));
        for (const Value& component : components.items())
            catalogs.back().define({.name = component["component"].text(), .is_open = true});
        if (dialect) components.push(Value::object({{"id", id}, {"component", "Any"}, {"catalogId", id}}));
    }
    Host host({.catalogs = catalogs, .strict = true});
    host.create(Dialect::v1_0_candidate, Value::object({{"catalogId", args["surface"]["defaultCatalogId"]}}).json());
    host.components(components.json());
    check_verdict(example["expectError"], host.take_problems());
    if (example["expectError"].is_defined()) return;
    const detail::Component* last = detail::Component::find(host.client.state().surfaces[0].components,
                                                            components[components.size() - 1]["id"].string());
    const auto& chosen =
        args["functionCall"].is_defined() ? last->props.at(0).value.as<detail::Call>()->catalog : last->catalog;
    CHECK(example["expectSelected"] == chosen->id());
}

/// The suite puts a refusal inside the response, as 1.0 does, so its messages are sent as 1.0.
void run_call(const Value& example) {
    const Value& args = example["args"];
    if (const Value& call = args["outboundCall"]["callFunction"]; call.is_defined()) {
        Host host;
        host.create(Dialect::v1_0_candidate);
        Value answer;
        host.client.call_agent("s", {call["call"].text(), call["args"], call["catalogId"].text()},
                               [&](const Result<Value>& result) { answer = *result; });
        CHECK(host.sent.at(0)["callAgentFunction"]["callFunction"] == call);
        Value response = args["inboundResponse"];
        response.edit("agentFunctionResponse")
            .set("functionCallId", host.sent[0]["callAgentFunction"]["functionCallId"]);
        host.client.process(response);
        CHECK(answer == example["expect"]["result"]);
        return;
    }
    Value request = args["message"]["callRendererFunction"];
    const Value call = request["callFunction"];
    request.edit("callFunction").set("@call", call["call"]);
    request.edit("callFunction").set("call", {});
    Value wanted = example["expect"]["response"]["rendererFunctionResponse"];
    CatalogDefinition catalog =
        suite_catalog(Value::object({{"functions", args["functionMetadata"]}}), {.id = call["catalogId"].text()});
    CatalogDefinition bodies("bodies");
    bodies.function(call["call"].text())
        .callers(Callers::renderer_or_agent)
        .runs([&](const Args& given) -> Result<Value> {
            CHECK(given.all() == call["args"]);
            if (call["call"] == "failingFunction") return Error{.message = "It failed."};
            return wanted["value"].is_null() ? Value() : wanted["value"];
        });
    catalog.adopt(bodies);
    Host host({.catalogs = {catalog}});
    const Value message = Value::object({{"version", "1.0"}, {"callRendererFunction", request}});
    if (args["userActivationPresent"].boolean()) {
        const detail::Counted gesture = detail::ClientAccess(host.client).begin_gesture();
        host.client.process(message);
    } else {
        host.client.process(message);
    }
    if (wanted["error"].is_defined()) wanted.edit("error").set("message", {});
    REQUIRE(host.sent.size() == 1);
    CHECK_EMPTY(first_difference(wanted, host.sent[0]["rendererFunctionResponse"]));
}

/// The attributes must reach whoever draws the component. The suite's rules for a browser's DOM do not apply.
void run_accessibility(const Value& example) {
    Value components = example["surface"]["components"];
    components.set("root", example["surface"]);
    CatalogDefinition catalog("open");
    Value list = Value::array();
    for (const auto& [id, component] : components.members()) {
        catalog.define({.name = component["component"].text(), .is_open = true});
        list.push(component);
        list.edit(list.size() - 1).set("id", id);
    }
    Host host({.catalogs = {catalog}, .strict = true});
    host.create(Dialect::v1_0_candidate);
    host.components(list.json());
    for (const auto& [id, wanted] : example["assertions"]["accessibilityTree"].members())
        CHECK(host.node(id.string())["props"]["accessibility"] == wanted);
}

void run_path(const Value& example) {
    Host host;
    host.create();
    const detail::Component component;
    const detail::Scope scope{detail::Pointer() / detail::Pointer(example["args"]["contextPath"].string())};
    detail::Evaluator evaluator(detail::ClientAccess(host.client).environment, host.client.state().surfaces[0],
                                component, scope);
    CHECK(example["expect"] == evaluator.locate(detail::Pointer(example["args"]["path"].string()), "").text());
}

/// The number of cases that ran, and of all.
std::pair<int, int> run_suites(std::string_view folder) {
    std::pair counts(0, 0);
    for (const auto& path : test::files_in(test::shared_path(folder), ".yaml")) {
        const Value suite = test::read_yaml(path);
        for (const Value& example : suite.items()) {
            ++counts.second;
            if (std::ranges::count(left_out, example["name"].string()) > 0) continue;
            ++counts.first;
            INFO(path.filename() << " " << example["name"].text());
            const std::string_view action = example["action"].string();
            void (*run)(const Value&) = run_messages;
            if (action == "validate" && !example["expect"].is_defined()) run = run_validation;
            if (action == "from_json" || action == "catalog_schema") run = run_catalog;
            if (action == "get_renderer_capabilities") run = run_capabilities;
            if (action == "select_catalog") run = run_catalog_choice;
            if (action == "handle_rpc") run = run_call;
            if (action == "accessibility_check") run = run_accessibility;
            if (action == "resolve_path") run = run_path;
            run(example);
        }
    }
    return counts;
}

}  // namespace

TEST_CASE("the core conformance suites pass") {
    const auto passed_and_total = run_suites("conformance/core");
    CHECK(passed_and_total == std::pair(100, 106));
}

TEST_CASE("the older validator suite passes") {
    const auto passed_and_total = run_suites("conformance/_main_2026-08-18/core");
    CHECK(passed_and_total == std::pair(42, 45));
}
