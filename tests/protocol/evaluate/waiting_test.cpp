// Bindings, checks and actions that need an answer from the agent.

#include "protocol/client/client_access.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

/// A surface of 1.0 whose catalog has `log`, which notes its value, and `quote`, which is the agent's.
struct Shop {
    explicit Shop(ClientOptions options = {}) : host(with_catalog(std::move(options))) {
        host.create(Dialect::v1_0, R"({"dataModel": {"item": "rope"}})");
    }

    ClientOptions with_catalog(ClientOptions options) {
        CatalogDefinition catalog = basic_definition().extend("shop");
        catalog.function("log").args(any("value")).runs([this](const Args& args) {
            logged += args["value"].json();
            return args["value"];
        });
        catalog.function("quote").args(string("item").required(), string("unit").defaults_to("gp"));
        options.catalogs = {catalog};
        return options;
    }

    void show_button(const std::string& members) {
        host.components(R"([{"id": "t", "component": "Text", "text": "Buy"},
                            {"id": "root", "component": "Button", "child": "t", )" +
                        members + "}]");
    }

    /// Answers the latest message, and gives its id.
    Value answer(std::string_view outcome) {
        REQUIRE_FALSE(host.sent.empty());
        Value id = host.sent.back()["callAgentFunction"]["functionCallId"];
        REQUIRE(id.is_string());
        host.sent.clear();
        host.send("agentFunctionResponse", R"({"functionCallId": )" + id.json() + ", " + std::string(outcome) + "}");
        return id;
    }

    std::string logged;
    Host host;
};

constexpr std::string_view sold_out = R"("error": {"code": "SOLD_OUT", "message": "None left."})";

std::string quoted_item() { return R"({"@call": "quote", "args": {"item": {"@path": "/item"}}})"; }
std::string log_of(const std::string& value) { return R"({"@call": "log", "args": {"value": )" + value + "}}"; }
std::string text_showing(const std::string& value) {
    return R"([{"id": "root", "component": "Text", "text": )" + value + "}]";
}

}  // namespace

TEST_CASE("a function waits for an argument that the agent works out, and does not run if that fails") {
    Shop shop;
    shop.host.components(text_showing(log_of(quoted_item())));
    CHECK_EMPTY(shop.host.texts());
    CHECK(shop.host.sent.at(0)["callAgentFunction"]["callFunction"]["args"] ==
          json(R"({"item": "rope", "unit": "gp"})"));
    shop.answer(R"("value": 5)");
    CHECK(shop.host.texts() == "5");

    shop.host.data("/item", R"("torch")");
    shop.host.texts();
    const Value id = shop.answer(sold_out);
    CHECK_EMPTY(shop.host.texts());
    CHECK(shop.logged == "5");
    REQUIRE(shop.host.sent.size() == 1);
    CHECK(shop.host.sent[0]["error"]["code"] == "EXPRESSION_ERROR");
    CHECK(shop.host.sent[0]["error"]["functionCallId"] == id);
    CHECK_HAS(shop.host.sent[0]["error"]["message"].text(), "None left.");
    CHECK(validate_outbound(shop.host.sent[0]).empty());
}

TEST_CASE("a check that waits for the agent has not failed, but holds the action back") {
    Shop shop;
    shop.show_button(
        R"("action": {"event": {"name": "buy"}}, "@checks": [{"message": "Not sold here.", "condition": )" +
        quoted_item() + "}]");
    CHECK(shop.host.node("root")["failedChecks"].size() == 0);
    shop.host.click("root");
    CHECK(shop.host.sent.size() == 1);
    shop.answer(R"("value": true)");
    shop.host.click("root");
    CHECK(shop.host.sent.at(0)["action"]["name"] == "buy");

    shop.host.data("/item", R"("moon")");
    shop.host.dump();
    shop.answer(sold_out);
    CHECK(shop.host.node("root")["failedChecks"] == Value::array({"Not sold here."}));
}

TEST_CASE("an event waits for its context, which is that of the click, and each click asks anew") {
    Shop shop;
    shop.show_button(R"("action": {"event": {"name": "buy", "context": {"first": )" + log_of("1") + R"(, "price": )" +
                     quoted_item() + R"(, "item": )" + log_of(R"({"@path": "/item"})") + "}}}");
    shop.host.click("root");
    CHECK(shop.logged == "1");
    shop.host.data("/item", R"("torch")");
    shop.answer(R"("value": 5)");
    CHECK(shop.logged == R"(1"rope")");
    REQUIRE(shop.host.sent.size() == 1);
    CHECK(shop.host.sent[0]["action"]["context"] == json(R"({"first": 1, "price": 5, "item": "rope"})"));

    shop.host.data("/item", R"("rope")");
    shop.host.click("root");
    shop.answer(R"("value": 6)");
    CHECK(shop.host.sent.at(0)["action"]["context"]["price"] == 6);

    shop.host.sent.clear();
    shop.host.take_problems();
    shop.host.click("root");
    shop.host.send("deleteSurface", "{}");
    CHECK(shop.host.sent.size() == 1);
    CHECK_EMPTY(shop.host.take_problems());
}

TEST_CASE("an action stops where the agent fails or is silent, and says so each time") {
    Shop shop;
    shop.show_button(R"("action": {"functionCall": )" + log_of("[" + log_of("1") + ", " + quoted_item() + "]") + "}");
    for (int i = 0; i < 2; ++i) {
        shop.host.click("root");
        const Value id = shop.answer(sold_out);
        REQUIRE(shop.host.sent.size() == 1);
        CHECK(shop.host.sent[0]["error"]["code"] == "EXPRESSION_ERROR");
        CHECK(shop.host.sent[0]["error"]["functionCallId"] == id);
    }
    shop.host.client.update(0);
    shop.host.click("root");
    shop.host.client.update(60);
    CHECK_HAS(shop.host.take_problems(), "had no answer in time");
    CHECK(shop.logged == "111");
}

TEST_CASE("a link whose address the agent chooses after the click stays closed") {
    std::string opened;
    Shop shop({.open_url = [&](std::string_view url) { opened += url; }});
    shop.show_button(R"("action": {"functionCall": {"@call": "openUrl", "args": {"url": )" + quoted_item() + "}}}");
    // Pointing at it asks nothing, and promises no address that the click might not open.
    const detail::ClientAccess access(shop.host.client);
    const Surface& surface = access.state.surfaces[0];
    const detail::Component& button = *detail::Component::find(surface.components, "root");
    detail::Resolved resolved;
    detail::Evaluator(access.environment, surface, button, {}).resolve(resolved);
    CHECK(detail::addresses_of(access.environment, surface, button, {}, resolved.prop(button, "action")) ==
          json("[null]"));
    access.flush();
    CHECK(shop.host.sent.empty());

    shop.host.click("root");
    CHECK_EMPTY(opened);
    shop.answer(R"("value": "https://example.com/rope")");
    CHECK_EMPTY(opened);
    CHECK_HAS(shop.host.take_problems(), "cannot wait for an answer");
}

TEST_CASE("an action that has waited does not bring a password that was typed after its click") {
    Host host;
    Value metadata;
    const Subscription listening = host.client.listen([&](const Outbound& message) { metadata = message.metadata; });
    host.create(Dialect::v1_0, R"({"sendDataModel": true})");
    host.components(R"([{"id": "root", "component": "Row", "children": ["pin", "help"]},
        {"id": "pin", "component": "TextField", "label": "PIN", "variant": "obscured", "value": {"@path": "/pin"}},
        {"id": "help", "component": "Button", "child": "t", "action": {"event": {"name": "help", "context": {"at": {"@call": "now"}}}}},
        {"id": "t", "component": "Text", "text": "Help"}])");
    host.type("pin", "47");
    host.click("help");
    host.type("pin", "4711");
    host.send("agentFunctionResponse", R"({"functionCallId": "call-1", "value": 1})");
    CHECK(host.sent.back()["action"]["name"] == "help");
    CHECK(metadata["a2uiRendererDataModel"]["surfaces"]["s"] == json(R"({"pin": "47"})"));
}

TEST_CASE("a strict client does not ask with arguments that do not fit, nor from a format string") {
    Shop shop({.strict = true});
    shop.host.data("/item", "[7]");
    shop.host.components(text_showing(quoted_item()));
    shop.host.texts();
    CHECK_HAS(shop.host.take_problems(), "'item' must be a string");
    shop.host.components(
        text_showing(R"j({"@call": "formatString", "args": {"value": "At ${quote(item: 'rope')}"}})j"));
    CHECK(shop.host.texts() == "At ");
    CHECK_HAS(shop.host.take_problems(), "cannot wait for the agent");
    for (const Value& message : shop.host.sent) CHECK(message["error"]["code"] == "EXPRESSION_ERROR");
}
