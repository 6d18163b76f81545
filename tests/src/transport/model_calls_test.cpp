// A model's calls of the host's functions.

#include <catch2/generators/catch_generators.hpp>

#include "tests/src/transport/model_chat.hpp"

using namespace ima2ui;
using test::ModelChat;

TEST_CASE("a model gets the host's functions as tools, and its three calls are answered in one request") {
    ModelChat chat(
        R"([{"text": "Moving.", "calls": [["moveBy", {"by": 2}], ["moveBy", {"by": 3}], ["where", {}]]}, "It is at 5."])");
    chat.say("Move it");
    CHECK(chat.x == 5);
    CHECK(chat.request_count() == 2);
    CHECK(chat.history() == "user: Move it|assistant: Moving.|tool: 2|tool: 5|tool: 5");
    CHECK(chat.story() == "user Move it|words Moving.|call moveBy|call moveBy|call where|words It is at 5.");
    const Value tools = chat.last_request()["tools"];
    CHECK(tools.size() == 4);
    CHECK(tools[1]["function"] == test::json(R"({"name": "moveBy", "description": "Moves the crate.",
        "parameters": {"type": "object", "properties": {"by": {"type": "number"}}, "required": ["by"]}})"));
    CHECK_EMPTY(chat.host->take_problems());
}

TEST_CASE("calls with no index keep apart, and their server gets its own members back") {
    ModelChat chat(R"([{"deltas": [
        {"tool_calls": [{"id": "a", "function": {"name": "moveBy", "arguments": "{\"by\":1}"}, "extra_content": {"signature": "s"}}]},
        {"tool_calls": [{"id": "b", "function": {"name": "moveBy", "arguments": "{\"by\":2}"}}]}]}, "Done."])");
    chat.say("Move it");
    CHECK(chat.x == 3);
    CHECK(chat.last_request()["messages"][2]["tool_calls"][0]["extra_content"]["signature"] == "s");
}

TEST_CASE("a model is told what is wrong with each of its calls") {
    ModelChat chat(R"([{"calls": [["moveby", {}], ["moveBy", {"by": "far"}]],
                        "deltas": [{"tool_calls": [{"index": 9, "id": "x", "function": {"name": "moveBy", "arguments": "{\"by\":"}}]}]}, "Sorry."])");
    chat.say("Move it");
    CHECK(chat.x == 0);
    CHECK_HAS(chat.history(), "The arguments cannot be read");
    CHECK_HAS(chat.history(), "Did you mean 'moveBy'?");
    CHECK_HAS(chat.story(), "call moveBy failed|words Sorry.");
}

TEST_CASE("a call runs once though its answer is rejected and sent again") {
    const std::string mended = R"("<a2ui>\nmoveBy(-3)\nroot = Text(\"Moved\")\n</a2ui>", "Done."])";
    const std::string faulty =
        GENERATE(R"(["<a2ui>\nmoveBy(-3)\nroot = Txet(\"Moved\")\n</a2ui>", )",
                 R"([{"text": "<a2ui>root = Txet(\"Moved\")</a2ui>", "calls": [["moveBy", {"by": -3}]]}, )");
    ModelChat chat(faulty + mended);
    chat.say("Move it");
    CHECK(chat.x == -3);
    CHECK(chat.host->texts() == "Moved");
    CHECK(chat.request_count() == 3);
    CHECK_HAS(chat.history(), R"(moveBy {"by":-3}: -3)");
}

TEST_CASE("a server that refuses tools gets calls as text, which are answered together") {
    ModelChat chat(R"([{"status": 400, "body": {"error": {"message": "gemma does not support tools"}}},
                       "<a2ui>\nmoveBy(1)\nmoveBy(2)\nwhere()\n</a2ui>", "At 3."])");
    chat.say("Move it");
    CHECK(chat.x == 3);
    CHECK(chat.request_count() == 3);
    CHECK_FALSE(chat.last_request()["tools"].is_defined());
    CHECK_HAS(chat.last_request()["messages"][0]["content"].text(), "moveBy(");
}

TEST_CASE("a call waits for as long as the user does, and is made only if it is allowed") {
    ModelChat chat(R"([{"calls": [["pushBy", {"by": 2}], ["pushBy", {"by": 40}]]}, "One of two."])");
    chat.host->client.update(0);
    chat.connection->say("Push it");
    const Approval first = chat.approval();
    CHECK(first.name == "pushBy");
    CHECK(first.arguments == test::json(R"({"by": 2})"));
    chat.host->client.update(3600);
    CHECK(chat.x == 0);
    CHECK(chat.host->client.allow(first.id));
    CHECK_FALSE(chat.host->client.allow(first.id));
    CHECK(chat.host->client.deny(chat.approval().id));
    chat.settle();
    CHECK(chat.x == 2);
    CHECK(chat.request_count() == 2);
    CHECK_HAS(chat.history(), "tool: 2|tool: {\"error\":\"The user has denied");
    CHECK(chat.story() == "user Push it|call pushBy|call pushBy denied|words One of two.");
    CHECK_EMPTY(chat.host->take_problems());
}

TEST_CASE("Stop ends the call that waits, and no turn comes of it") {
    const std::string call = GENERATE(R"(["pushBy", {"by": 2}])", R"(["bake", {}])");
    ModelChat chat(R"([{"calls": [)" + call + R"(, ["moveBy", {"by": 1}]]}, "Hello."])");
    chat.host->client.update(0);
    chat.connection->say("Go");
    chat.wait_for([&] { return chat.baking || !chat.connection->approvals().empty(); });
    const std::vector<Approval> waiting = chat.connection->approvals();
    chat.connection->stop_turn();
    for (const Approval& late : waiting) CHECK_FALSE(chat.host->client.allow(late.id));
    chat.settle();
    if (chat.baking) {
        CHECK(chat.cancellations == std::vector{Code::cancelled});
        chat.baking(Value("Late"));
    }
    chat.host->client.update(3600);
    chat.settle();
    CHECK(chat.request_count() == 1);
    CHECK(chat.x == 0);
    CHECK(chat.story().ends_with(" cancelled"));

    chat.say("Hi");
    CHECK(chat.story().ends_with("user Hi|words Hello."));
    CHECK_HAS(chat.history(), "This call was not made.");
}

TEST_CASE("the host hears of a call that has timed out, as the model does") {
    ModelChat chat(R"([{"calls": [["bake", {}]]}, "It took too long."])");
    chat.host->client.update(0);
    chat.connection->say("Bake");
    chat.wait_for([&] { return chat.baking != nullptr; });
    chat.host->client.update(31);
    chat.settle();
    CHECK(chat.cancellations == std::vector{Code::timeout});
    CHECK_HAS(chat.story(), "call bake failed|words It took too long.");
}

TEST_CASE("a model that keeps calling is stopped, and the next turn works") {
    ModelChat chat(R"([{"calls": [["moveBy", {"by": 1}]]}])", {.requests = 4});
    chat.say("Go");
    CHECK(chat.request_count() == 4);
    CHECK(chat.x == 3);
    CHECK_HAS(chat.story(), "failure The model keeps calling");
    chat.say("Go on");
    CHECK(chat.x == 6);
}

TEST_CASE("Retry asks for another answer, and makes no call again") {
    ModelChat chat(R"([{"calls": [["moveBy", {"by": 1}]]}, "Poor.", "Better."])");
    chat.say("Go");
    chat.connection->retry();
    chat.settle();
    CHECK(chat.x == 1);
    CHECK(chat.history() == "user: Go|assistant: |tool: 1");
    CHECK(chat.story() == "user Go|call moveBy|words Better.");
}

TEST_CASE("Stop also drops the words that wait for their turn") {
    ModelChat chat(R"([{"calls": [["pushBy", {"by": 1}]]}, {"calls": [["moveBy", {"by": 5}]]}, "Done."])");
    chat.connection->say("First");
    chat.approval();
    chat.connection->say("Second");
    chat.connection->stop_turn();
    chat.settle();
    chat.connection->say("Third");
    chat.connection->stop_turn();
    chat.settle();
    CHECK(chat.x == 0);
    CHECK_HAS(chat.story(), "Your text was not delivered. The turn was stopped.");
}

TEST_CASE("no call is made of an answer that is cut off, filtered or broken") {
    const std::string ending =
        GENERATE(R"("finish": "length")", R"("finish": "content_filter")", R"("error": {"message": "Lost"})");
    ModelChat chat(R"([{"text": "<a2ui>moveBy(1)</a2ui>", "calls": [["moveBy", {"by": 2}]], )" + ending +
                   R"(}, "Hello."])");
    chat.say("Go");
    chat.say("Hi");
    CHECK(chat.x == 0);
    CHECK_HAS(chat.history(), R"(moveBy {"by":1}: {"error":"This call was not made."})");
    CHECK(chat.story().ends_with("words Hello."));
}

TEST_CASE("after a hot reload the model knows which of its calls in text were made") {
    ModelChat chat(R"(["<a2ui>\nmoveBy(1)\npushBy(2)\nmoveBy(3)\n</a2ui>", "Hello."])");
    chat.connection->say("Go");
    chat.approval();
    chat.load({}, chat.connection->save());
    chat.say("Go on");
    CHECK_HAS(chat.history(), R"(moveBy {"by":1}: 1)");
    CHECK_HAS(chat.history(), R"(moveBy {"by":3}: {"error":"This call was not made."})");
}
