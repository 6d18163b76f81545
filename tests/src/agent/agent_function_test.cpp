#include <thread>

#include "tests/src/agent/support.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

CatalogConfig catalog_with_prices() {
    CatalogConfig config = basic_definition();
    config.agent_function("price", "What an item costs.")
        .args(string("item").required(), number("count").range(1).defaults_to(1), any("tag"))
        .returns(Type::string)
        .runs([](const Args& args) -> Result<Value> {
            if (args["item"] == "crown") return Error{.message = "Not for sale.", .agent_code = "SOLD_OUT"};
            if (args["item"] == "fog") return Args::error("item", "is no thing");
            return Value(args["count"].json() + " " + args.text("item") + " on " + std::string(args.surface_id()) +
                         args["tag"].text());
        });
    return config;
}

/// The body of the response.
Value answer_to(const Processor& processor, std::string_view call, std::string_view version = "1.0") {
    const Value body = Value::object({{"surfaceId", "s"}, {"functionCallId", "c 1"}, {"callFunction", json(call)}});
    std::vector<Value> sent;
    REQUIRE(processor.answer(Value::object({{"version", version}, {"callAgentFunction", body}}),
                             [&](const Value& response) { sent.push_back(response); }));
    REQUIRE(sent.size() == 1);
    CHECK(sent[0]["version"] == version);
    CHECK_EMPTY(describe(validate_inbound(sent[0], {})));
    CHECK(sent[0]["agentFunctionResponse"]["functionCallId"] == "c 1");
    return sent[0]["agentFunctionResponse"];
}

}  // namespace

TEST_CASE("a model uses an agent function, the renderer asks for it, and the answer shows") {
    for (const Dialect dialect : {Dialect::v1_0_candidate, Dialect::v1_0}) {
        CatalogConfig config = catalog_with_prices();
        config.dialect = dialect;
        const Processor processor = processor_for({.catalogs = {config}, .format = Format::express});
        CHECK_HAS(processor.prompt(), "- price(item, count?: ~number = 1");
        CHECK_FALSE(processor.parse(R"(<a2ui>root = Text(price(count=2))</a2ui>)"));
        const Response response =
            processor.parse(R"(<a2ui>surface("s") $/n = "3" root = Text(price("rope", $/n))</a2ui>)");
        REQUIRE(response);

        Host renderer;
        renderer.client.process(messages_in(response.parts));
        CHECK(renderer.texts().empty());
        std::size_t answered = 0;
        for (const Value& message : std::exchange(renderer.sent, {}))
            answered += processor.answer(message, [&](const Value& reply) { renderer.client.process(reply); }) ? 1 : 0;
        CHECK(answered == 1);
        CHECK(renderer.texts() == "3 rope on s");
    }
}

TEST_CASE("an agent function gets its defaults, and its arguments as data") {
    const Processor processor = processor_for({.catalogs = {catalog_with_prices()}});
    CHECK(answer_to(processor, R"({"@call": "price", "args": {"item": "rope"}})")["value"] == "1 rope on s");
    CHECK(answer_to(processor, R"({"@call": "price", "args": {"item": "rope", "count": null}})", "v1.0")["value"] ==
          "1 rope on s");
    CHECK(answer_to(processor, R"({"@call": "price", "args": {"item": "rope", "tag": {"@path": "/a"}}})")["value"] ==
          R"(1 rope on s{"@path":"/a"})");
}

TEST_CASE("arguments are checked and converted inside records and lists too") {
    CatalogConfig config = basic_definition();
    config.agent_function("order")
        .args(list("lines", record("", {number("count"), string("unit").defaults_to("kg")})), any("who").required(),
              one_of("when", {number(""), choice("", {"now"})}))
        .runs([](const Args& args) { return args["lines"]; });
    const Processor processor = processor_for({.catalogs = {config}});
    const auto order = [&](const char* args) {
        return answer_to(processor, concat(R"({"@call": "order", "args": )", args, "}"));
    };
    CHECK(order(R"({"who": 1, "when": "now", "lines": [{"count": "2"}]})")["value"] ==
          json(R"([{"count": 2, "unit": "kg"}])"));
    for (const char* args : {"{}", R"({"who": 1, "when": "soon"})", R"({"who": 1, "lines": [{"cuont": 2}]})"})
        CHECK(order(args)["error"]["code"] == "INVALID_FUNCTION_CALL");
}

TEST_CASE("a call that cannot be run is answered with its cause") {
    const Processor processor = processor_for({.catalogs = {catalog_with_prices()}});
    const auto failure = [&](std::string_view call) {
        const Value error = answer_to(processor, call)["error"];
        return error["code"].text() + " " + error["message"].text();
    };
    for (const char* args : {"{}", R"({"item": 3})", R"({"item": {"@path": "/a"}})", R"({"item": "a", "count": 0})",
                             R"({"item": "a", "count": "many"})", R"({"item": "a", "colour": "red"})"}) {
        CHECK_HAS(failure(concat(R"({"@call": "price", "args": )", args, "}")),
                  "INVALID_FUNCTION_CALL The arguments do not fit 'price'");
    }
    CHECK_HAS(failure(R"({"args": {}})"), "INVALID_FUNCTION_CALL");
    CHECK_HAS(failure(R"({"@call": "cost"})"), "UNKNOWN_FUNCTION");
    CHECK_HAS(failure(R"({"@call": "formatString", "args": {"value": "a"}})"), "UNKNOWN_FUNCTION");
    CHECK_HAS(failure(R"({"@call": "price", "catalogId": "other", "args": {"item": "a"}})"), "UNKNOWN_FUNCTION");
    CHECK(failure(R"({"@call": "price", "args": {"item": "crown"}})") == "SOLD_OUT Not for sale.");
    CHECK_HAS(failure(R"({"@call": "price", "args": {"item": "fog"}})"), "EXECUTION_ERROR Argument 'item'");
    CHECK_FALSE(processor.answer(json(R"({"version": "1.0", "action": {}})"), [](const Value&) { FAIL("sent"); }));
}

TEST_CASE("a call runs the function of the catalog that it names, which may answer later, once") {
    CatalogDefinition market("market");
    market.function("price", "Asks around.").args(string("item")).returns(Type::string);
    CatalogConfig config = market;
    config.agent_function("price").answers_later([](const Args&, const Reply& reply) {
        std::thread([&] { reply(Value("haggled")); }).join();
        reply(Value("again"));
    });
    const Processor processor = processor_for({.catalogs = {catalog_with_prices(), config}});
    CHECK_HAS(processor.prompt(), "Asks around.");
    CHECK(answer_to(processor, R"({"@call": "price", "catalogId": "market"})")["value"] == "haggled");
    CHECK_HAS(answer_to(processor, R"({"@call": "price"})")["error"].json(), "Two catalogs");
}

TEST_CASE("an agent function that could never run is refused, and one that the model may not use is left out") {
    const auto refusal = [](const std::string& name, const std::function<void(FunctionDefinition&)>& change) {
        CatalogConfig config = catalog_with_prices();
        change(config.agent_function(name).runs([](const Args&) { return Value(1); }));
        const Result<Processor> processor = Generator({.catalogs = {config}}).create_processor();
        return processor ? "" : processor.error().message;
    };
    const auto nothing = [](FunctionDefinition&) {};
    CHECK_EMPTY(refusal("fine", nothing));
    CHECK_HAS(refusal("formatNumber", nothing), "the renderer runs");
    CHECK_HAS(refusal("price", nothing), "twice");
    CHECK_HAS(refusal("a", [](FunctionDefinition& f) { f.body = nullptr; }), "no body");
    CHECK_HAS(refusal("a", [](FunctionDefinition& f) { f.callers(Callers::agent_only); }), "may not call");
    CHECK_HAS(refusal("a", [](FunctionDefinition& f) { f.args(string("item-id")); }), "'item-id'");

    CatalogConfig config = catalog_with_prices();
    config.functions = {{"price"}};
    CHECK(has(processor_for({.catalogs = {config}}).prompt(), "- price "));
    config.dialect = Dialect::v0_9;
    CHECK_FALSE(has(processor_for({.catalogs = {config}}).prompt(), "- price "));
    config.dialect.reset();
    config.functions = {{"required"}};
    CHECK(answer_to(processor_for({.catalogs = {config}}), R"({"@call": "price"})")["error"]["code"] ==
          "UNKNOWN_FUNCTION");
}
