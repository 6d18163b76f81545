// Where the text of an obscured field may go.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <ima2ui/connection.hpp>
#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/recorder.hpp>
#include <ima2ui/saved_state.hpp>

#include "protocol/client/client_access.hpp"
#include "tests/src/inspector/streams.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/process.hpp"

namespace ima2ui::test {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// A line of A2UI 1.0. `body` has the members other than `surfaceId`.
std::string v1(const std::string& kind, const std::string& body, const std::string& surface = "s") {
    Value members = json("{" + body + "}");
    members.set("surfaceId", surface);
    return Value::object({{"version", "1.0"}, {kind, members}}).json() + "\n";
}

std::string v1_surface(const std::string& list, const std::string& model = "{}", const std::string& surface = "s") {
    return v1("createSurface",
              R"("sendDataModel": true, "catalogId": ")" + basic_catalog().id() + R"(", "components": [)" + list +
                  R"(], "dataModel": )" + model,
              surface);
}

std::string statements(const std::string& text) {
    return v1("updateComponents", "\"components\": " + Value::array({text}).json());
}

std::string program(const std::string& text, const std::string& model = "{}") {
    return v1("createSurface", R"("sendDataModel": true, "catalogId": "openui", "dataModel": )" + model) +
           statements(text);
}

std::string obscured(const std::string& value, const std::string& id = "pin") {
    return R"({"id": ")" + id + R"(", "component": "TextField", "label": "PIN", "variant": "obscured", "value": )" +
           value + "}";
}

std::string column(const std::string& children) {
    return R"({"id": "root", "component": "Column", "children": )" + children + "}";
}

const std::string go_button = R"({"id": "label", "component": "Text", "text": "Go"},
    {"id": "go", "component": "Button", "child": "label", "action": {"event": {"name": "go", "context": {
        "pin": {"@path": "/pin"}, "line": {"@call": "formatString", "args": {"value": "It is ${/pin}."}}}}}})";

/// A client with both catalogs, whose every way out is watched.
struct Watched : Harness {
    Watched() : Harness({.catalogs = {basic_catalog(), openui_catalog()}}) {}

    void expect_kept_in(const std::string& secret) {
        const std::string saved = save_state(client().state());
        const std::string recording = recorder.save();
        for (const std::string& text :
             {saved, recording, Recorder(client()).save(), client().metadata(Dialect::v1_0).json(),
              client().metadata(Dialect::v0_9).json()}) {
            INFO(text);
            CHECK(!holds(text, secret));
        }
        for (const Outbound& message : session.outbound) {
            const std::string sent = message.json() + message.metadata.json();
            INFO(sent);
            CHECK((message.action() != nullptr || !holds(sent, secret)));
        }
        Client later({.catalogs = {basic_catalog(), openui_catalog()},
                      .on_diagnostic = [](const Diagnostic& problem) { CHECK(problem.severity != Severity::error); },
                      .language = detail::ClientAccess(client()).options.language});
        CHECK_FALSE(restore_state(later, saved));
    }

    Value last_call_args() const {
        Value args;
        for (const Outbound& message : session.outbound) {
            if (const auto* call = std::get_if<AgentCall>(&message.body)) args = call->call.args;
        }
        return args;
    }

    Recorder recorder{client()};
};

/// Its letters are in no key and no keyword.
std::string any_secret() { return GENERATE(as<std::string>(), "zq", "zq7xk", "zq correct horse"); }

}  // namespace

TEST_CASE("obscured text that the agent sends stays in the client, however its field is written") {
    const std::string secret = any_secret();
    const std::string text = Value(secret).json();
    const std::string rows = R"({"rows": [{"pin": ""}, {"pin": )" + text + "}]}";
    const std::string v0_8 = R"({"surfaceUpdate": {"surfaceId": "s", "components": [{"id": "root", "component":
        {"TextField": {"label": {"literalString": "PIN"}, "textFieldType": "obscured", "text": )";
    for (const std::string& stream : {
             v1_surface(obscured(R"({"@path": "/pin"})", "root"), R"({"pin": )" + text + "}"),
             v1_surface(obscured(R"({"@path": "pin"})", "root"), R"({"pin": )" + text + "}"),
             v1_surface(obscured(text, "root")),
             v1_surface(column(R"({"path": "/rows", "componentId": "pin"})") + "," + obscured(R"({"@path": "pin"})"),
                        rows),
             v1_surface(column("[]") + "," + obscured(R"({"@path": "/a/0"})"), R"({"a": [)" + text + "]}"),
             create() + data("/", rows) +
                 components(column(R"({"path": "/rows", "componentId": "pin"})") + "," +
                            obscured(R"({"path": "/pin"})")),
             create() + components(obscured(R"({"path": "/pin"})", "root")) + data("/pin", text) +
                 components(column("[]")),
             test::concat(v0_8, R"({"path": "/pin", "literalString": )", text, "}}}}]}}\n"),
             test::concat(v0_8, R"({"literalString": )", text, "}}}}]}}\n"),
             program("$pin = " + text + "\nroot = Stack([Input('pin', type: 'password', value: $pin)])"),
             program("root = Stack([Input('pin', type: 'password', value: '" + secret + "')])"),
             program("root = Stack([Input('pin', type: 'pass' + 'word')])", R"({"pin": )" + text + "}"),
             program("root = Stack(@Each($rows, 'r', Input('p', type: 'password', value: r.pin)))", rows),
             program("$open = false\nroot = Stack([$open ? form : null])\n"
                     "form = Form('login', Buttons([]), [FormControl('PIN', Input('pin', type: 'password'))])",
                     R"({"login": {"pin": )" + text + "}}"),
             program("root = Stack([Input('pin', type: 'password', value: $pin)])") + statements("$pin = \"zq") +
                 statements("$pin = " + text),
         }) {
        INFO(stream);
        Watched ui;
        ui.send(stream);
        REQUIRE(holds(save_state(ui.client().state(), ObscuredText::keep), secret));
        ui.expect_kept_in("zq");
    }
    // Only a recording ever has these: one is overwritten before its field comes, and one is in a broken line.
    for (const std::string& stream : {
             create() + data("/pin", text) + data("/pin", "\"\"") + components(obscured(R"({"path": "/pin"})", "root")),
             create() + components(obscured(R"({"path": "/pin"})", "root")) + data("/pin", text + ",,"),
         }) {
        INFO(stream);
        Watched ui;
        ui.send(stream);
        ui.expect_kept_in("zq");
    }
}

TEST_CASE("typed obscured text goes with its surface's action, and nowhere else") {
    const std::string secret = any_secret();
    Watched ui;
    ui.send(v1_surface(column(R"(["pin", "loose", "strength", "link", "go"])") + "," +
                           obscured(R"({"@path": "/pin"})") + "," + obscured("\"\"", "loose") + "," + go_button + R"(,
        {"id": "strength", "component": "Text", "text": {"@call": "rate", "args": {"age": {"@path": "/age"},
            "text": {"@call": "formatString", "args": {"value": "x${/pin}x"}}}}},
        {"id": "link", "component": "Button", "child": "label",
         "action": {"functionCall": {"@call": "openUrl", "args": {"url": {"@path": "/pin"}}}}})",
                       R"({"age": 30})") +
            v1_surface(R"({"id": "root", "component": "Divider"})", "{}", "other"));
    ui.type("pin", secret);
    ui.type("loose", secret + "zq");
    ui.click("link");
    REQUIRE(ui.has_problem(secret));
    CHECK(ui.has_problem("goes without what is in an obscured field"));
    CHECK(ui.last_call_args() == json(R"({"age": 30, "text": "xx"})"));

    ui.client().dispatch("other", {.name = "ping"});
    CHECK(ui.session.outbound.back().metadata["a2uiRendererDataModel"]["surfaces"]["s"] == json(R"({"age": 30})"));
    ui.click("go");
    CHECK(ui.actions().back().context["pin"] == secret);
    CHECK(ui.session.outbound.back().metadata["a2uiRendererDataModel"]["surfaces"]["s"]["pin"] == secret);
    ui.expect_kept_in("zq");

    // The next step of a form takes the field's place.
    ui.send(v1("updateComponents", R"("components": [{"id": "pin", "component": "Divider"}])"));
    CHECK(ui.data()["pin"] == secret);
    ui.expect_kept_in("zq");
    ui.write("/pin", "plain");
    CHECK(holds(save_state(ui.client().state()), "plain"));
}

TEST_CASE("an agent cannot read obscured text through a function of the renderer") {
    Catalog catalog = basic_catalog();
    catalog.function("echo")
        .args(any("value"))
        .callers(Callers::agent_only)
        .runs([](const Args& args) -> Result<Value> { return Value::array({args["value"]}); });
    Harness ui({.catalogs = {catalog}});
    ui.send(v1_surface(obscured(R"({"@path": "/pin"})", "root"), R"({"age": 30})"));
    ui.type("root", "zq");
    ui.send(v1("callRendererFunction",
               R"("functionCallId": "c", "callFunction": {"@call": "echo", "args": {"value": {"@path": "/"}}})"));
    CHECK(ui.session.outbound.back().envelope()["rendererFunctionResponse"]["value"] == json(R"([{"age": 30}])"));
}

TEST_CASE("a Query gets a password only when an action runs it, and a Mutation gets it") {
    const std::string secret = any_secret();
    Watched ui;
    ui.send(
        program("$pin = ''\n$step = 1\nrated = Query('rate', {text: $pin}, 0)\nlogin = Mutation('login', {pin: $pin})\n"
                "pin = Input('pin', type: 'password', value: $pin)\nrate = Button('Rate', Action([@Run(rated)]))\n"
                "go = Button('Go', Action([@Run(login)]))\nnext = Button('Next', Action([@Set($step, 2)]))\n"
                "root = Stack([$step == 1 ? pin : null, Buttons([rate, go, next])])"));
    ui.type("pin", secret);
    ui.click("next");
    ui.expect_kept_in("zq");
    ui.click("go");
    CHECK(ui.last_call_args()["pin"] == secret);
    ui.send(R"({"version": "1.0", "agentFunctionResponse": {"functionCallId": "call-1", "value": 0}})");
    ui.click("rate");
    CHECK(ui.last_call_args()["text"] == secret);
    CHECK(!holds(ui.recorder.save(), "zq"));
}

TEST_CASE("a copy that an action makes of a secret is secret too, however short") {
    const std::string secret = any_secret();
    Watched ui;
    ui.send(
        program("$pin = ''\n$kept = null\n$label = ''\npin = Input('pin', type: 'password', value: $pin)\n"
                "keep = Button('Keep', Action([@Set($kept, {pins: [$pin], user: 'Ada'}), @Set($label, 'x' + $pin),"
                " @Set($pin, '')]))\nroot = Stack([pin, Buttons([keep])])"));
    ui.type("pin", secret);
    ui.click("keep");
    CHECK(ui.data()["kept"]["pins"][0] == secret);
    ui.expect_kept_in("zq");
    CHECK(holds(ui.client().metadata(Dialect::v1_0).json(), "Ada"));
}

TEST_CASE("a saved state without its secrets has all the rest, and one that keeps them knows them again") {
    Watched ui;
    ui.send(v1_surface(
        column(R"(["rows", "pin"])") + "," + obscured(R"({"@path": "/pin"})") + "," +
            obscured(R"({"@path": "value"})", "row") +
            R"(, {"id": "rows", "component": "Column", "children": {"path": "/keys", "componentId": "row"}})",
        R"({"age": "12", "value": "top", "keys": [{"value": "test"}], "notes": [{"value": "latest"}]})"));
    ui.type("pin", "12");
    Harness plain;
    REQUIRE_FALSE(restore_state(plain.client(), save_state(ui.client().state())));
    CHECK(plain.data() == json(R"({"age": "12", "value": "top", "keys": [{}], "notes": [{"value": "latest"}]})"));

    Harness reloaded;
    REQUIRE_FALSE(restore_state(reloaded.client(), save_state(ui.client().state(), ObscuredText::keep)));
    CHECK(reloaded.data() == ui.data());
}

// Never write this anew: it stands for those that users have kept.
TEST_CASE("version 3 of the saved state is read as it was written") {
    Watched ui;
    REQUIRE_FALSE(restore_state(ui.client(), R"({"format":"ima2ui-state","version":3,"surfaces":[{"id":"s",
        "dialect":"v0.9","catalogId":"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json","root":"root",
        "sendDataModel":true,"components":[{"dialect":"v0.9","sources":[{"id":"root","component":"Divider"}]}],
        "dataModel":{"name":"Ada","pin":"zq"},"secrets":{"/pin":"zq"}}]})"));
    CHECK(ui.data() == json(R"({"name": "Ada", "pin": "zq"})"));
    ui.expect_kept_in("zq");
}

TEST_CASE("a secret that is older than its field is masked in a recorder's snapshot and in a test up to there") {
    const std::string start = create() + data("/pin", "\"zq\"");
    const std::string field = components(obscured(R"({"path": "/pin"})", "root"));
    Harness ui;
    const Recorder recorder(ui.client(), 2048);
    ui.send(start);
    for (int i = 0; i < 200; ++i) ui.client().write("s", "/n", i);
    ui.send(data("/pin", "\"\"") + field);
    CHECK(!holds(recorder.save(), "zq"));

    inspector::Timeline timeline({.client = {.catalogs = {basic_catalog()}}});
    read_into(timeline, start + field);
    CHECK(timeline.test_stream(2) == create() + data("/pin", "\"********\""));
}

TEST_CASE("a row that comes and goes after a recording's start is masked") {
    Harness ui;
    ui.send(create() +
            components(column(R"({"path": "/rows", "componentId": "pin"})") + "," + obscured(R"({"path": "pin"})")));
    const Recorder recorder(ui.client());
    ui.send(data("/rows", R"([{"name": "Ada", "pin": "zq"}])") + data("/rows", "[]"));
    CHECK(holds(recorder.save(), R"([{"name":"Ada","pin":"********"}])"));
}

TEST_CASE("a connection sends obscured text beside its surface's action, and not beside the user's words") {
    class Agent final : public transport::Transport {
    public:
        explicit Agent(std::vector<transport::Outgoing>& heard) : heard_(heard) {}
        std::optional<transport::Failure> listen(transport::Link& link) override {
            link.receive(v1_surface(obscured(R"({"@path": "/pin"})", "root"), R"({"age": 30})"));
            return std::nullopt;
        }
        std::optional<transport::Failure> send(const transport::Outgoing& outgoing,
                                               transport::Link& /*link*/) override {
            heard_.push_back(outgoing);
            return std::nullopt;
        }

    private:
        std::vector<transport::Outgoing>& heard_;
    };
    Harness ui;
    std::vector<transport::Outgoing> heard;
    transport::Connection connection(ui.client(), std::make_unique<Agent>(heard));
    REQUIRE(eventually([&] { return !connection.update() && !ui.client().state().surfaces.empty(); }));
    ui.type("root", "zq");
    connection.say("Hello");
    ui.client().dispatch("s", {.name = "go"});
    REQUIRE(eventually([&] { return !connection.update() && !connection.is_busy(); }));
    REQUIRE(heard.size() == 2);
    CHECK(heard[0].metadata["a2uiRendererDataModel"]["surfaces"]["s"] == json(R"({"age": 30})"));
    CHECK(heard[1].metadata["a2uiRendererDataModel"]["surfaces"]["s"]["pin"] == "zq");
}

}  // namespace ima2ui::test
