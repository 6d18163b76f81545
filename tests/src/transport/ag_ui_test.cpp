#include "tests/src/transport/panel.hpp"

using namespace ima2ui;
using namespace ima2ui::transport;
using test::json;
using test::Panel;
using test::Server;

namespace {

/// An agent whose runs are given by the test: the words are a JSON array of runs, each an array of events. A click or
/// other words start the next.
struct Puppet {
    Server server{"ag_ui_puppet"};
    Panel panel{ag_ui(server.at("/"))};

    Value input() const { return server.requests().back()["body"]; }
    /// The last input's history after the script, as in "assistant:look tool".
    std::string history() const {
        const Value messages = input()["messages"];
        std::string outline;
        for (std::size_t i = 1; i < messages.size(); ++i) {
            outline += (i > 1 ? " " : "") + messages[i]["role"].text();
            for (const Value& call : messages[i]["toolCalls"].items()) outline += ":" + call["function"]["name"].text();
        }
        return outline;
    }
};

const std::string render_form =
    R"({"type": "TOOL_CALL_CHUNK", "toolCallId": "r", "toolCallName": "render_a2ui", "delta": "FORM"})";
const std::string says_done = R"({"type": "TEXT_MESSAGE_CHUNK", "delta": "Done."})";
const std::string asks_approval =
    R"([{"type": "TOOL_CALL_CHUNK", "toolCallId": "w", "toolCallName": "wipe", "delta": "{}"},
    {"type": "RUN_FINISHED", "outcome": {"type": "interrupt", "interrupts": [
        {"id": "i", "reason": "tool_call", "message": "Wipe it?", "toolCallId": "w"}]}}])";

}  // namespace

TEST_CASE("an AG-UI agent behind the A2UI middleware hears of each click once") {
    const Server server("ag_ui");
    Panel panel(ag_ui(server.at("/")));
    panel.connection->say("A form, please");
    panel.round_trip(" user assistant show tool log_a2ui_event tool");
    panel.save("Bo");
    panel.expect("save Bo user assistant show tool log_a2ui_event tool assistant show tool log_a2ui_event tool");
    // Each answer has made the surface anew.
    CHECK_FALSE(panel.model()["name"].is_defined());
    CHECK(panel.prose.at(0) == "Here.");
}

TEST_CASE("an AG-UI thread goes on after a hot reload, and gets the host's context") {
    Puppet agent;
    agent.panel.say("[[" + render_form + "], [" + says_done + "]]");
    const Value thread = agent.input()["threadId"];
    const ConnectionOptions options{.context = [] { return TurnContext{"Selected: crate", {{"image/png", "PNG"}}}; },
                                    .saved = agent.panel.connection->save()};
    agent.panel.connection.emplace(agent.panel.client, ag_ui(agent.server.at("/")), options);
    agent.panel.say("And this?");
    CHECK(agent.input()["threadId"] == thread);
    CHECK(agent.history() == "assistant:render_a2ui tool user");
    CHECK_HAS(agent.input()["context"].json(), "Selected: crate");
    CHECK(agent.input()["messages"][3]["content"][1]["source"]["value"] == "UE5H");
    CHECK_EMPTY(agent.panel.take_problems());
}

TEST_CASE("a bare AG-UI agent is offered the tool and the catalog, and gets its calls and the clicks back") {
    Puppet agent;
    agent.panel.say(R"([[{"type": "TOOL_CALL_START", "toolCallId": "l", "toolCallName": "look", "parentMessageId": "m"},
        {"type": "TOOL_CALL_ARGS", "toolCallId": "l", "delta": "{\"at\": 1}"}, {"type": "TOOL_CALL_END", "toolCallId": "l"},
        {"type": "REASONING_ENCRYPTED_VALUE", "subtype": "tool-call", "entityId": "l", "encryptedValue": "signed"},
        {"type": "TOOL_CALL_RESULT", "messageId": "t", "toolCallId": "l", "content": "A crate"},
        {"type": "STATE_SNAPSHOT", "snapshot": {"seen": [1]}},
        {"type": "STATE_DELTA", "delta": [{"op": "add", "path": "/seen/-", "value": 2}]},)" +
                    render_form + "], [" + says_done + "], [" + says_done + "]]");
    const Value first = agent.input();
    CHECK(first["forwardedProps"]["injectA2UITool"] == true);
    CHECK(first["tools"][0]["name"] == "render_a2ui");
    CHECK_HAS(first["tools"][0]["parameters"]["properties"]["components"]["description"].text(),
              "\nButton: {checks, child*, variant: default|primary|borderless, action*");
    const Value catalog = json(first["context"][0]["value"].string());
    CHECK(catalog["catalogId"] == basic_definition().id(Dialect::v0_9));
    CHECK_HAS(catalog["components"]["Button"]["required"].json(), R"("child","action")");

    agent.panel.save("Zoë");
    agent.panel.settle();
    agent.panel.say("And now?");
    CHECK(agent.history() ==
          "assistant:look tool assistant:render_a2ui tool assistant:log_a2ui_event tool assistant user");
    const Value last = agent.input();
    CHECK(last["messages"][1]["toolCalls"][0]["function"]["arguments"] == R"({"at": 1})");
    CHECK(last["messages"][1]["toolCalls"][0]["encryptedValue"] == "signed");
    CHECK(last["messages"][4]["content"] == R"({"status":"rendered"})");
    CHECK_HAS(last["messages"][6]["content"].text(),
              R"(action "save" on surface "form" (component: save). Context: {"name":"Zoë"})");
    CHECK(last["state"] == json(R"({"seen": [1, 2]})"));
    CHECK_EMPTY(agent.panel.take_problems());
}

TEST_CASE("a call that is broken, or of a tool that nobody has, leaves a history that the agent can go on with") {
    Puppet agent;
    agent.panel.say(
        R"([[{"type": "TOOL_CALL_CHUNK", "toolCallId": "r", "toolCallName": "render_a2ui", "delta": "{\"surf"},
        {"type": "TOOL_CALL_CHUNK", "toolCallId": "x", "toolCallName": "fly"}], []])");
    const std::string problems = agent.panel.take_problems();
    CHECK_HAS(problems, "arguments of render_a2ui are broken");
    CHECK_HAS(problems, "'fly' to this client");
    agent.panel.say("Again");
    CHECK(agent.history() == "assistant:render_a2ui tool assistant:fly tool user");
    CHECK(agent.input()["messages"][1]["toolCalls"][0]["function"]["arguments"] == "{}");
    CHECK_HAS(agent.input()["messages"][2]["content"].text(), "not valid JSON");
    CHECK_HAS(agent.input()["context"][2]["value"].text(), "are broken");
    CHECK_HAS(agent.panel.take_problems(), "answer is empty");
}

TEST_CASE("an interrupt is answered by a click or by yes or no, and other words cancel it first") {
    Puppet agent;
    agent.panel.say("[" + asks_approval + ", [" + says_done + "], [" + says_done + "]]");
    CHECK(agent.panel.texts() == R"(Wipe it\?|wipe \{\}|Approve|Deny)");
    std::string entry;
    SECTION("a click") {
        agent.panel.click("approve");
        agent.panel.settle();
        entry = R"("status": "resolved", "payload": {"approved": true})";
    }
    SECTION("a word") {
        agent.panel.say("No");
        entry = R"("status": "resolved", "payload": {"approved": false})";
    }
    SECTION("other words") {
        agent.panel.say("Not that one");
        entry = R"("status": "cancelled")";
        CHECK(agent.input()["messages"][agent.input()["messages"].size() - 1]["content"] == "Not that one");
        CHECK_FALSE(agent.input()["resume"].is_defined());
    }
    const Value resuming = agent.server.requests().at(1)["body"];
    CHECK(resuming["resume"] == json(R"([{"interruptId": "i", )" + entry + "}]"));
    // The agent gives the result of the call that it has asked about.
    CHECK(resuming["messages"].size() == 2);
    CHECK(agent.panel.client.state().surfaces.empty());
}

TEST_CASE("interrupts that ask for values are one form, whose answers have the types of their schemas") {
    Puppet agent;
    agent.panel.say(R"([[{"type": "RUN_FINISHED", "outcome": {"type": "interrupt", "interrupts": [
        {"id": "a", "reason": "Which level?"},
        {"id": "b", "reason": "How many?", "responseSchema": {"type": "object", "required": ["count"], "properties": {
            "count": {"type": "integer"}, "note": {"type": "string"}, "tier": {"enum": [1, 2], "default": 2}}}}]}}],
        [{"type": "RUN_ERROR", "message": "Too many"}], [], []])");
    agent.panel.type("answer_0_0", "42");
    agent.panel.click("send");
    CHECK(agent.panel.sent.empty());
    agent.panel.type("answer_1_0", "7");
    agent.panel.click("send");
    agent.panel.settle();
    CHECK(agent.input()["resume"] == json(R"([{"interruptId": "a", "status": "resolved", "payload": "42"},
        {"interruptId": "b", "status": "resolved", "payload": {"count": 7, "tier": 2}}])"));
    CHECK_HAS(agent.panel.take_problems(), "The agent failed: Too many");
    // The agent may still wait, and would refuse all else.
    agent.panel.say("Forget it");
    CHECK(agent.server.requests().at(2)["body"]["resume"][1]["status"] == "cancelled");
}

TEST_CASE("an agent's failure does not show what the user typed into an obscured field") {
    Puppet agent;
    agent.panel.say(R"([[{"type": "TOOL_CALL_CHUNK", "toolCallId": "r", "toolCallName": "render_a2ui", "delta":
        "{\"surfaceId\": \"s\", \"components\": [{\"id\": \"root\", \"component\": \"TextField\", \"label\": \"Key\", \"variant\": \"obscured\", \"value\": {\"path\": \"/key\"}}]}"}],
        [{"type": "RUN_ERROR", "message": "input_value='hunter22' is wrong"}]])");
    agent.panel.type("root", "hunter22");
    agent.panel.say("Log in");
    CHECK_HAS(agent.panel.take_problems(), "input_value='********' is wrong");
}

TEST_CASE("calls of one id in two runs both stay in the history, and no event is taken for a step") {
    Puppet agent;
    const auto run = [](const std::string& name) {
        return R"([{"type": "TOOL_CALL_CHUNK", "toolCallId": "call_0", "toolCallName": ")" + name +
               R"(", "delta": "{}"},
            {"type": "newThing"}, {"type": "TOOL_CALL_RESULT", "messageId": "t", "toolCallId": "call_0", "content": "ok"},)" +
               says_done + "]";
    };
    agent.panel.say("[" + run("weather") + "," + run("time") + ", [" + says_done + "]]");
    agent.panel.say("And the time?");
    agent.panel.say("Thanks");
    CHECK(agent.history() == "assistant:weather tool assistant user assistant:time tool assistant user");
    CHECK(agent.panel.diagnostics.size() == 1);
    CHECK_HAS(agent.panel.take_problems(), "'newThing' is not understood");
}
