// What a model's server is sent, and what comes of each way in which it can fail.

#include <catch2/generators/catch_generators.hpp>

#include "tests/src/transport/model_chat.hpp"

using namespace ima2ui;
using test::ModelChat;

TEST_CASE("an answer that fails or is empty says so, and the next turn works") {
    const auto [answer, shown] = GENERATE(table<std::string, std::string>({
        {R"("")", "warning The model's answer is empty."},
        {R"({"error": {"code": 402, "message": "No credit"}})", "failure The model failed: No credit"},
        {R"({"status": 200, "body": {"error": "Unexpected endpoint or method."}})", "The URL usually ends in /v1."},
        {R"({"deltas": [{"refusal": "I cannot"}, {"refusal": " help."}]})",
         "words I cannot help.|warning The model has refused"},
        {R"({"finish": "content_filter"})", "warning The server's content filter"},
        {R"({"deltas": [{"reasoning": "Hm"}], "finish": "length"})",
         "reasoning Hm|warning The model has spent its limit"},
        {R"({"status": 429, "body": {"error": {"code": "insufficient_quota", "message": "Check your plan"}}})",
         "Check your plan"},
        {R"({"status": 400, "body": {"error": {"code": "context_length_exceeded", "message": "Too long"}}})",
         "Too long"},
    }));
    ModelChat chat("[" + answer + R"(, "Fine."])");
    chat.say("One");
    CHECK_HAS(chat.story(), shown);
    CHECK(chat.story().starts_with("user One|"));
    CHECK(chat.request_count() == 1);
    chat.say("Two");
    CHECK(chat.story().ends_with("user Two|words Fine."));
}

TEST_CASE("content as a list is read, and its reasoning is folded and not sent back") {
    const std::string answer = GENERATE(
        R"({"deltas": [{"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}]}, {"content": [{"type": "text", "text": "Yes."}]}]})",
        R"({"deltas": [{"reasoning_content": "Hm."}], "text": "Yes."})", R"("<think>Hm.</think>Yes.")");
    ModelChat chat("[" + answer + "]");
    chat.say("Well?");
    CHECK(chat.story() == "user Well?|reasoning Hm.|words Yes.");
    chat.say("Sure?");
    CHECK(chat.history() == "user: Well?|assistant: Yes.|user: Sure?");
}

TEST_CASE("a server that is overloaded is asked again, but not for ever") {
    const std::string busy =
        R"({"status": 529, "headers": {"retry-after-ms": "5"}, "body": {"error": {"type": "overloaded_error", "message": "Overloaded"}}})";
    ModelChat passing("[" + busy + "," + busy + R"(, "Here."])");
    passing.say("Hi");
    CHECK(passing.story().ends_with("words Here."));

    ModelChat lasting("[" + busy + "]");
    lasting.say("Hi");
    CHECK(lasting.request_count() == 4);
    CHECK(lasting.connection->transcript().entries().back().kind == ChatEntry::Kind::failure);
    CHECK(lasting.connection->status().can_retry);
}

TEST_CASE("the oldest turns are left out past the budget, or when the server finds them too long") {
    const std::string padding(300, '.');
    const std::string too_long =
        R"({"status": 400, "body": {"error": {"message": "the request exceeds the available context size"}}},)";
    const bool has_budget = GENERATE(true, false);
    ModelChat chat(R"(["A", "B", "C", )" + (has_budget ? "" : too_long) + R"("D"])",
                   {.history_tokens = has_budget ? 300U : 24'000U});
    for (const char* words : {"first", "second", "third", "fourth"}) chat.say(words + padding);
    CHECK(chat.story().ends_with("words D"));
    CHECK_FALSE(test::has(chat.history(), "first"));
    CHECK_HAS(chat.history(), "user: fourth");
    CHECK_HAS(chat.story(), "is left out");
}

TEST_CASE("a host sets the request's members, and adds its selection and a picture to a turn") {
    const transport::TurnContext context{"Selected: crate", {{"image/png", "PNG"}}};
    bool has_context = true;
    ModelChat chat(
        R"(["Yes."])",
        {.instructions = "Be brief.", .temperature = 0.25, .max_tokens = 99, .extra = test::json(R"({"seed": 7})")},
        {.context = [&] { return has_context ? context : transport::TurnContext(); }});
    chat.say("This one?");
    const Value request = chat.last_request();
    CHECK_EMPTY(test::first_difference(test::json(R"({"temperature": 0.25, "max_tokens": 99, "seed": 7})"), request));
    CHECK(request["messages"][0]["content"].string().starts_with("Be brief.\n"));
    CHECK(request["messages"][1]["content"][0]["image_url"]["url"] == "data:image/png;base64,UE5H");
    CHECK_HAS(request["messages"][1]["content"][1]["text"].text(), "Selected: crate");
    CHECK(chat.story() == "user This one?|words Yes.");
    has_context = false;
    chat.say("Thanks");
    CHECK_FALSE(test::has(chat.last_request().json(), "image_url"));
}

TEST_CASE("a constrained model gets a grammar or a schema, and calls in text") {
    ModelChat bound(R"(["<a2ui>\nmoveBy(2)\n</a2ui>", "Done."])", {.constraint = transport::Constraint::grammar});
    bound.say("Go");
    CHECK(bound.x == 2);
    CHECK_HAS(bound.last_request()["grammar"].text(), "moveBy(");

    const std::string reply =
        R"({"messages": [{"version": "1.0", "createSurface": {"surfaceId": "s", "catalogId": "com.example:scene",
        "components": [{"id": "root", "component": "Text", "text": "Hi"}]}}], "text": "There."})";
    ModelChat typed(Value::array({reply}).json(), {.constraint = transport::Constraint::json_schema});
    typed.say("Go");
    CHECK(typed.last_request()["response_format"]["json_schema"]["schema"]["properties"]["messages"].is_object());
    CHECK(typed.story() == "user Go|surface s|words There.");
}

TEST_CASE("a conversation goes on after a hot reload, with its surfaces") {
    ModelChat chat(R"([{"calls": [["where", {}]]}, "<a2ui>surface(\"s\")\n$/n = \"one\"\nroot = Text($/n)</a2ui>",
                       "<a2ui>surface(\"s\", update=true)\n$/n = \"two\"</a2ui>"])");
    chat.say("Show it");
    const std::string story = chat.story();
    chat.load(save_state(chat.host->client.state()), chat.connection->save());
    CHECK(chat.story() == story);
    chat.say("Change it");
    CHECK(chat.host->texts() == "two");
    CHECK(chat.history().starts_with("user: Show it|assistant: |tool: 0|assistant: <a2ui>"));
    CHECK_EMPTY(chat.host->take_problems());
}

TEST_CASE("a call that waits at a hot reload is not made, and the conversation goes on") {
    ModelChat chat(R"([{"calls": [["pushBy", {"by": 1}]]}, "Hello."])");
    chat.connection->say("Push");
    chat.approval();
    chat.load({}, chat.connection->save());
    chat.say("Hi");
    CHECK(chat.story() == "user Push|call pushBy cancelled|user Hi|words Hello.");
    CHECK(chat.x == 0);
}

TEST_CASE("a saved chat of version 1 opens, and one that is damaged or newer says why") {
    const std::string saved =
        R"({"format":"ima2ui-chat","version":1,"entries":[{"kind":"user","text":"Where?"},)"
        R"({"kind":"call","text":"where","arguments":{},"outcome":"0","state":"done"},{"kind":"words","text":"At 0."}],)"
        R"("memory":{"turns":[[{"role":"user","content":"Where?"},{"role":"assistant","content":"At 0."}]],"settled":1,"hasLostTurns":false}})";
    ModelChat chat(R"(["Yes."])");
    chat.load({}, saved);
    chat.say("Sure?");
    CHECK(chat.story() == "user Where?|call where|words At 0.|user Sure?|words Yes.");
    CHECK(chat.history() == "user: Where?|assistant: At 0.|user: Sure?");

    chat.load({}, R"({"format":"ima2ui-chat","version":2})");
    CHECK(chat.connection->restore_error());
    chat.settle();
    CHECK_HAS(chat.host->take_problems(), "of version 2");
    chat.load({}, saved.substr(0, 80));
    chat.settle();
    CHECK_HAS(chat.host->take_problems(), "cannot be read");
}

TEST_CASE("a saved chat holds no password that the model was sent, and still works") {
    const std::string password = GENERATE("hunter2-secret", "737", "assistant");
    const std::string form = R"(<a2ui>root = Column([TextField("Password", $/p, variant="obscured", id="p"),
        Button(Text("Go"), _, Event("go", {p: $/p}), id="go")])</a2ui>)";
    ModelChat chat(Value::array({form, "It is " + password + "."}).json());
    chat.say("Sign in");
    chat.host->type("p", password);
    chat.host->click("go");
    chat.settle();
    chat.load(save_state(chat.host->client.state(), ObscuredText::keep), chat.connection->save(ObscuredText::keep));
    CHECK_HAS(chat.story(), password);
    chat.load({}, chat.connection->save());
    CHECK_FALSE(test::has(chat.story(), password));
    chat.say("Thanks");
    CHECK(chat.history().ends_with("|assistant: It is ********.|user: Thanks"));
    CHECK_HAS(chat.history(), R"({"p":"********"})");
}

TEST_CASE("an answer that replaces a surface leaves the old one in its place, and a new chat forgets all") {
    ModelChat chat(
        R"(["<a2ui>root = Text(\"One\")</a2ui>", "<a2ui>root = Text(\"Two\")</a2ui>", {"text": "Thinking", "hangs": true}, "New."])");
    chat.say("First");
    chat.say("Second");
    CHECK(chat.story() == "user First|earlier|user Second|surface default_surface");
    CHECK(chat.connection->earlier_surfaces()->state().surfaces.at(0).components.source("root")["text"] == "One");
    chat.connection->say("Third");
    chat.wait_for([&] { return test::has(chat.story(), "Think"); });
    chat.connection->start_over();
    chat.say("Again");
    CHECK(chat.story() == "user Again|words New.");
    CHECK(chat.history() == "user: Again");
    CHECK(chat.host->client.state().surfaces.empty());
}

TEST_CASE("a request that is too long by itself costs none of the history") {
    const std::string refusal = R"({"status": 413, "body": {}}, )";
    ModelChat chat(R"(["A", )" + refusal + refusal + R"("<a2ui>root = Text(\"a </think> b\")</a2ui>"])");
    for (const char* words : {"I am Bob", "Look at this", "Who am I?", "Sure?"}) chat.say(words);
    CHECK(
        chat.history() ==
        R"(user: I am Bob|assistant: A|user: Who am I?|assistant: <a2ui>root = Text("a </think> b")</a2ui>|user: Sure?)");
}

TEST_CASE("on Retry the model is told that its changes to an older surface stay") {
    ModelChat chat(
        R"(["<a2ui>surface(\"s\") root = Text($/n)</a2ui>", "<a2ui>surface(\"s\", update=true) $/n = 2</a2ui>", "Fine."])");
    chat.say("Show");
    chat.say("Change");
    chat.connection->retry();
    chat.settle();
    CHECK_HAS(chat.history(), "its changes to older surfaces stay");
}
