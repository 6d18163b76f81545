#include "tests/protocol/framing/foreign/capture.hpp"

using namespace ima2ui;
using test::as_string;
using test::Capture;
using test::surface_showing;

namespace {

using Runs = std::vector<std::string>;

/// With the result first, as Python's SDK writes it.
std::string rpc_result(const std::string& result) {
    return R"({"result": )" + result + R"(, "id": 1, "jsonrpc": "2.0"})";
}

std::string text_part(const std::string& text) { return R"({"text": )" + as_string(text) + "}"; }

std::string ui_part(const std::string& data) { return R"({"data": )" + surface_showing(data) + "}"; }

std::string status_update(const std::string& state, const std::string& parts = "", const std::string& task = "t") {
    static int messages = 0;
    const std::string message = R"(, "message": {"role": "agent", "messageId": "m)" + std::to_string(++messages) +
                                R"(", "parts": [)" + parts + "]}";
    return rpc_result(R"({"status": {"state": ")" + state + "\"" + (parts.empty() ? "" : message) +
                      R"(}, "taskId": ")" + task + "\"}");
}

std::string artifact_update(const std::string& parts, const std::string& more = "") {
    return rpc_result(R"({"artifactUpdate": {"artifact": {"parts": [)" + parts +
                      R"(], "artifactId": "a"}, "taskId": "t")" + more + "}}");
}

std::string ended_task(const std::string& id, const std::string& parts) {
    return rpc_result(R"({"artifacts": [{"artifactId": "a", "parts": [)" + parts + R"(]}], "id": ")" + id +
                      R"(", "status": {"state": "completed"}})");
}

Runs prose_of_tokens(std::initializer_list<const char*> tokens) {
    Capture capture;
    for (const char* token : tokens) capture.post({status_update("working", text_part(token))});
    capture.post({status_update("completed")});
    return capture.prose;
}

}  // namespace

TEST_CASE("an A2A answer that repeats createSurface is one surface, and the next answer replaces it") {
    Capture capture;
    capture.post({status_update("working", ui_part(R"({"line": "Draft"})"))});
    const std::uint64_t created = capture.client.state().surfaces.at(0).created;
    capture.post({status_update("completed", ui_part(R"({"line": "Final", "old": 1})"))});
    CHECK(capture.texts() == "Final");
    CHECK(capture.client.state().surfaces.at(0).created == created);

    capture.post({status_update(
        "completed", text_part("<a2ui-json>" + surface_showing(R"({"line": "Next"})") + "</a2ui-json>"), "u")});
    CHECK(capture.texts() == "Next");
    CHECK(capture.client.state().surfaces.at(0).created != created);
    capture.finish();
    CHECK(capture.sent.empty());
    CHECK_EMPTY(capture.take_problems());

    Capture strict({.strict = true});
    strict.post({status_update("working", ui_part("{}")), status_update("working", ui_part("{}"))});
    CHECK_HAS(strict.take_problems(), "exists already");
}

TEST_CASE("two A2A tasks may each have an artifact of one id") {
    Capture capture;
    capture.post({ended_task("t", ui_part(R"({"line": "One"})")), ended_task("u", ui_part(R"({"line": "Two"})"))});
    CHECK(capture.texts() == "Two");
    capture.post({ended_task("t", ui_part(R"({"line": "One"})"))});
    CHECK(capture.texts() == "Two");
}

TEST_CASE("A2A tokens keep their spaces, and reports of progress stay apart") {
    CHECK(prose_of_tokens({"Hello", ",", " Mr", ".", " ", "Mc", "Coy", " ha", " ha", "@"}) ==
          Runs{"Hello, Mr. McCoy ha ha@"});
    CHECK(prose_of_tokens({"**", "Note", "** it", "**Note** it"}) == Runs{"**Note** it"});
    CHECK(prose_of_tokens({"1", "2", "12"}) == Runs{"1212"});
    CHECK(prose_of_tokens({"searching flights", "3 results", "✅ Found it"}).size() == 3);
    CHECK(prose_of_tokens({"Here ", "Is ", "one"}) == Runs{"Here Is one"});
    CHECK(prose_of_tokens({"你好", "世界"}) == Runs{"你好世界"});
    CHECK(prose_of_tokens({"Searching", "Found 3 assets.", "Sorting"}) ==
          Runs{"Searching", "Found 3 assets.", "Sorting"});

    Capture capture;
    capture.post({artifact_update(text_part("One")), status_update("working"),
                  artifact_update(text_part(" "), R"(, "append": true)"),
                  artifact_update(text_part("Two"), R"(, "append": true, "lastChunk": true)")});
    CHECK(capture.prose == Runs{"One Two"});
}

TEST_CASE("what an A2A agent sends as tokens, then whole, and then as an artifact is said and called once") {
    Capture capture;
    const std::string call =
        R"({"data": {"version": "1.0", "callRendererFunction": {"functionCallId": "c", "callFunction": {"@call": "x"}}}})";
    const std::string whole = text_part("All done") + "," + call;
    capture.post({status_update("working", text_part("All")), status_update("working", text_part(" done")),
                  status_update("working", whole), artifact_update(whole, R"(, "lastChunk": true)"),
                  status_update("completed")});
    CHECK(capture.prose == Runs{"All done"});
    CHECK(capture.sent.size() == 1);
}

TEST_CASE("an A2A task that fails, is empty or never ends says so to the host alone") {
    Capture capture;
    capture.post({status_update("TASK_STATE_FAILED", text_part("Out of quota"))});
    CHECK(capture.take_problems() == "error CONNECTION_FAILED : The agent's task ended as 'failed': Out of quota\n");
    capture.post({status_update("canceled", "", "u")});
    CHECK_HAS(capture.take_problems(), "ended as 'canceled'");
    capture.post({status_update("working", "", "v"), status_update("completed", "", "v")});
    CHECK_HAS(capture.take_problems(), "answer is empty");
    const std::string picture = R"({"url": "https://example.com/a.png"})";
    capture.post({status_update("working", picture + "," + picture, "w")});
    capture.finish();
    CHECK(capture.diagnostics.size() == 2);
    CHECK_HAS(capture.take_problems(), "ends while the task is still working");
    CHECK(capture.sent.empty());
}

TEST_CASE("a message within a saved A2A task has its own line, and a broken one costs only itself") {
    Capture capture;
    const Value messages = test::json(surface_showing(R"({"line": "Kept"})"));
    capture.client.post(R"({"result": {"kind": "task", "artifacts": [{"parts": [{"data": [)"
                        "\n" +
                        messages[0].json() + ",\n" +
                        R"({"version": "v0.9", "updateDataModel": {"surfaceId": "s", "value": tru}},)"
                        "\n" +
                        R"({"version": "v0.9", "updateDataModel": {"surfaceId": "nowhere"}},)"
                        "\n" +
                        messages[1].json() + "," + messages[2].json() + "]}]}]}}");
    capture.finish();
    CHECK(capture.texts() == "Kept");
    REQUIRE(capture.diagnostics.size() == 2);
    CHECK(capture.diagnostics[0].line == 3);
    CHECK(capture.diagnostics[1].line == 4);
}

TEST_CASE("a report between the chunks of an A2A artifact does not break its block") {
    const std::string block = "<a2ui-json>" + surface_showing(R"({"line": "Whole"})") + "</a2ui-json>";
    Capture capture;
    capture.post({artifact_update(text_part(block.substr(0, 40))), status_update("working", text_part("Still at it.")),
                  artifact_update(text_part(block.substr(40)), R"(, "append": true)"), status_update("completed")});
    CHECK(capture.texts() == "Whole");
    CHECK(capture.prose == Runs{"Still at it."});
    CHECK_EMPTY(capture.take_problems());
}

TEST_CASE("an A2A artifact that is sent again in a later answer counts again, and so does the task after a cut one") {
    Capture capture;
    const std::string form = artifact_update(ui_part(R"({"line": "Blank"})"));
    capture.post({form, status_update("input-required")});
    capture.client.write("s", "/line", "Typed");
    capture.post({status_update("working"), form});
    CHECK(capture.texts() == "Blank");
    const std::uint64_t created = capture.client.state().surfaces.at(0).created;
    capture.post({status_update("completed", ui_part("{}"), "u")});
    CHECK(capture.client.state().surfaces.at(0).created != created);
    CHECK_HAS(capture.take_problems(), "still working");
}

TEST_CASE("a wrapper that only looks like an A2A task is a wrapper") {
    Capture capture;
    capture.post(
        {R"({"result": {"status": {"state": "ok"}, "messages": )" + surface_showing(R"({"line": "Hi"})") + "}}"});
    CHECK(capture.texts() == "Hi");
    CHECK_EMPTY(capture.take_problems());
}
