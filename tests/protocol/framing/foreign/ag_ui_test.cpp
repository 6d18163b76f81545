#include "tests/protocol/framing/foreign/capture.hpp"

using namespace ima2ui;
using test::as_string;
using test::Capture;
using test::surface_showing;

namespace {

const std::string run_started = R"({"type": "RUN_STARTED"})";
const std::string run_finished = R"({"type": "RUN_FINISHED"})";

/// With the type last, as servers that sort their keys write it.
std::string activity(const std::string& id, const std::string& content) {
    return R"({"activityType": "a2ui-surface", "content": )" + content + R"(, "messageId": ")" + id +
           R"(", "type": "ACTIVITY_SNAPSHOT"})";
}

std::string operations(const std::string& data, const std::string& surface = "s") {
    return R"({"a2ui_operations": )" + surface_showing(data, surface) + "}";
}

std::string call_chunk(const std::string& id, const std::string& name, const std::string& arguments) {
    return R"({"type": "TOOL_CALL_CHUNK", "toolCallId": ")" + id + R"(", "toolCallName": ")" + name +
           R"(", "delta": )" + as_string(arguments) + "}";
}

std::string call_result(const std::string& id, const std::string& content) {
    return R"({"type": "TOOL_CALL_RESULT", "toolCallId": ")" + id + R"(", "content": )" + as_string(content) + "}";
}

std::string render_arguments(const std::string& surface, const std::string& line) {
    return R"({"surfaceId": ")" + surface +
           R"(", "components": [{"id": "root", "component": "Text", "text": {"path": "/line"}}], "data": {"line": ")" +
           line + "\"}}";
}

}  // namespace

TEST_CASE("the arguments of render_a2ui are drawn as they stream, with whole components and whole items only") {
    const std::string arguments = R"({"surfaceId": "s", "components": [
        {"id": "root", "component": "Column", "children": ["title", "list"]},
        {"id": "title", "component": "Text", "text": "Loot ]}"},
        {"id": "list", "component": "List", "children": {"componentId": "row", "path": "/items"}},
        {"id": "row", "component": "Text", "text": {"path": "name"}}],
        "data": {"items": [{"tags": [], "name": "Rope"}, {"tags": [], "name": "Lamp"}]}})";
    Capture capture;
    capture.post({run_started});
    std::vector<std::string> shown;
    for (const char c : arguments) {
        capture.post({call_chunk("c", "render_a2ui", {c})});
        if (shown.empty() || shown.back() != capture.texts()) shown.push_back(capture.texts());
    }
    capture.post({run_finished});
    capture.finish();
    CHECK(shown == std::vector<std::string>{"", "Loot ]}", "Loot ]}|Rope", "Loot ]}|Rope|Lamp"});
    CHECK(capture.client.state().surfaces.at(0).created == 1);
    CHECK_EMPTY(capture.take_problems());
}

TEST_CASE("render_a2ui takes its arguments in any order and in strings, and a fault in them is told once") {
    Capture capture;
    const std::string components = as_string(R"([{"id": "root", "component": "Text", "text": {"path": "/line"}}])");
    capture.post(
        {run_started,
         call_chunk("c", "render_a2ui",
                    R"({"components": )" + components + R"(, "data": "{\"line\": \"Late\"}", "surfaceId": "s"})"),
         run_finished});
    CHECK(capture.texts() == "Late");
    capture.post(
        {run_started,
         call_chunk("d", "render_a2ui", R"({"surfaceId": "t", "components": [{"id": "root", "component": "Txet"})"),
         call_chunk("d", "render_a2ui", R"(, {"id": "other", "component": "Divider"}]})"), run_finished});
    CHECK(capture.diagnostics.size() == 1);
    CHECK_HAS(capture.take_problems(), "'Txet'");
    capture.post({run_started, call_chunk("e", "render_a2ui", "{}"), run_finished});
    CHECK_HAS(capture.take_problems(), "need a 'surfaceId'");
}

TEST_CASE("an attempt within generate_a2ui replaces the one before, and calls side by side do not") {
    Capture capture;
    capture.post({run_started, call_chunk("g", "generate_a2ui", "{}"),
                  call_chunk("1", "render_a2ui", render_arguments("first", "Failed")), R"({"type": "TOOL_CALL_END"})",
                  call_chunk("2", "render_a2ui", render_arguments("second", "Mended")),
                  R"({"type": "TOOL_CALL_END"})"});
    capture.client.write("second", "/typed", 1);
    SECTION("the result repeats the last") {
        capture.post({call_result("g", operations(R"({"line": "Mended"})", "second")), run_finished});
        CHECK(capture.surface_ids() == "second");
        CHECK(capture.model()["typed"] == 1);
        CHECK_EMPTY(capture.take_problems());
    }
    SECTION("the last fails too") {
        capture.post({call_result("g", R"({"code": "a2ui_recovery_exhausted", "error": "No root"})"),
                      activity("a2ui-surface-g", R"({"status": "failed", "error": "No root"})"), run_finished});
        CHECK_EMPTY(capture.surface_ids());
        CHECK(capture.diagnostics.size() == 1);
        CHECK_HAS(capture.take_problems(), "could not make its surface: No root");
    }
    SECTION("side by side") {
        capture.post({run_finished, run_started, call_chunk("w", "weather", "{}"),
                      call_chunk("3", "render_a2ui", render_arguments("a", "A")),
                      call_chunk("4", "render_a2ui", render_arguments("b", "B")), call_result("w", "Rain"),
                      run_finished});
        CHECK(capture.surface_ids() == "second a b");
    }
}

TEST_CASE("behind the middleware, a call and its snapshots draw once, and what it holds back is not drawn") {
    Capture capture;
    capture.post({run_started, activity("a2ui-surface-c", R"({"status": "building"})"),
                  call_chunk("c", "render_a2ui", render_arguments("s", "Early"))});
    CHECK_EMPTY(capture.surface_ids());
    capture.post({activity("a2ui-surface-c", operations(R"({"line": "Drawn"})")), run_finished});
    CHECK(capture.texts() == "Drawn");
    CHECK(capture.client.counters().messages == 3);
}

TEST_CASE("a snapshot that grows keeps what the user typed, and a reused surface id keeps no old data") {
    Capture capture;
    capture.post({run_started, activity("m", operations(R"({"line": "Old"})"))});
    capture.client.write("s", "/typed", 1);
    const auto patch = [&](const std::string& operation) {
        capture.post({R"({"type": "ACTIVITY_DELTA", "messageId": "m", "activityType": "a2ui-surface", "patch": [)" +
                      operation + "]}"});
    };
    patch(
        R"({"op": "add", "path": "/a2ui_operations/-", "value": {"version": "v0.9", "updateDataModel": {"surfaceId": "s", "path": "/line", "value": "New"}}})");
    CHECK(capture.model() == test::json(R"({"line": "New", "typed": 1})"));
    patch(R"({"op": "add", "path": "/a2ui_operations/2/updateDataModel/value/progress", "value": 5})");
    CHECK(capture.model() == test::json(R"({"line": "New", "typed": 1, "progress": 5})"));
    patch(R"({"op": "remove", "path": "/a2ui_operations/3"})");
    CHECK(capture.texts() == "Old");
    patch(R"({"op": "remove", "path": "/a2ui_operations/9"})");
    CHECK_HAS(capture.take_problems(), "names what is not there");

    const Value messages = test::json(surface_showing("{}"));
    capture.post({run_finished, run_started,
                  activity("n", R"({"a2ui_operations": )" + Value::array({messages[0], messages[1]}).json() + "}"),
                  run_finished});
    CHECK(capture.model() == Value::object());
    CHECK_EMPTY(capture.take_problems());
}

TEST_CASE("a snapshot of the history draws what was never streamed, and nothing twice") {
    Capture capture;
    const std::string streamed = operations(R"({"line": "Streamed"})", "a");
    capture.post({run_started, R"({"type": "TEXT_MESSAGE_CHUNK", "messageId": "run-1", "delta": "Here."})",
                  call_result("1", as_string(streamed))});
    capture.client.write("a", "/line", "Typed");
    const std::string history = R"({"type": "MESSAGES_SNAPSHOT", "messages": [
        {"id": "u", "role": "user", "content": "Hello"}, {"id": "stored-1", "role": "assistant", "content": "Here."},
        {"id": "t1", "role": "tool", "toolCallId": "1", "content": )" +
                                as_string(streamed) + R"(},
        {"id": "m", "role": "assistant", "content": "And more.", "toolCalls": [{"id": "2", "function": {"name": "render_a2ui", "arguments": )" +
                                as_string(render_arguments("b", "Call")) + R"(}}]},
        {"id": "t3", "role": "tool", "toolCallId": "3", "content": )" +
                                as_string(operations(R"({"line": "Result"})", "c")) + R"(},
        {"id": "x", "role": "activity", "activityType": "a2ui-surface", "content": )" +
                                operations(R"({"line": "Activity"})", "d") + "}]}";
    const std::string copies =
        R"({"type": "STATE_SNAPSHOT", "snapshot": )" + as_string(streamed) + R"(, "rawEvent": )" + streamed + "}";
    capture.post({history, copies, run_finished});
    capture.finish();
    CHECK_EMPTY(capture.take_problems());
    const std::uint64_t revision = capture.client.state().revision;
    capture.post({run_started, history, run_finished});
    CHECK(capture.texts() == "Typed|Call|Result|Activity");
    CHECK(capture.client.state().revision == revision);
    CHECK(capture.prose == std::vector<std::string>{"Here.", "And more."});
    CHECK_HAS(capture.take_problems(), "answer is empty");
}

TEST_CASE("an unknown AG-UI event is named once, and a run that never ends is named too") {
    Capture capture;
    capture.post(
        {run_started, R"({"type": "VOICE_CHUNK"})", R"({"type": "STEP_STARTED"})", R"({"type": "VOICE_CHUNK"})"});
    capture.finish();
    REQUIRE(capture.diagnostics.size() == 2);
    CHECK_HAS(capture.diagnostics[0].message, "'VOICE_CHUNK' is not understood");
    CHECK_HAS(capture.diagnostics[1].message, "ends before the agent's run does");
}

TEST_CASE("LangGraph's own kind of interrupt is shown as the protocol's is, and its words stay text") {
    Capture capture;
    capture.post({run_started, R"x({"type": "CUSTOM", "name": "on_interrupt", "value": "Delete *all* [logs](x)?"})x",
                  run_finished});
    CHECK(capture.texts() == R"x(Delete \*all\* \[logs\]\(x\)\?|Send|Cancel)x");
    CHECK(capture.take_problems() ==
          "info CONNECTION_FAILED : The agent waits for an answer: Delete *all* [logs](x)?\n");
    capture.post({run_started});
    CHECK_EMPTY(capture.surface_ids());
}

TEST_CASE("events are read the same within a log's wrapper") {
    Capture capture;
    capture.client.post(R"({"log": [{"at": 1, "data": )" + activity("m", operations(R"({"line": "Failed"})", "first")) +
                        R"(}, {"at": 2, "data": )" + activity("m", operations(R"({"line": "Mended"})", "second")) +
                        "}]}");
    capture.finish();
    CHECK(capture.texts() == "Mended");
    CHECK_EMPTY(capture.take_problems());
}

TEST_CASE("a call's id that comes again in a later run is another call") {
    Capture capture;
    for (const char* surface : {"a", "b"})
        capture.post({run_started, call_chunk("call_0", "render_a2ui", render_arguments(surface, "Hi")), run_finished});
    CHECK(capture.surface_ids() == "a b");
}

TEST_CASE("a call that the agent refuses is taken back, and named unless another takes its place") {
    Capture capture;
    capture.post({run_started, call_chunk("1", "render_a2ui", render_arguments("a", "Fine")),
                  call_result("1", R"({"error": false})"), call_chunk("2", "render_a2ui", render_arguments("b", "Bad")),
                  call_result("2", R"({"error": "No such asset"})")});
    CHECK(capture.surface_ids() == "a");
    SECTION("another") {
        capture.post({call_chunk("3", "render_a2ui", render_arguments("c", "Good")), run_finished});
        CHECK_EMPTY(capture.take_problems());
    }
    SECTION("none") {
        capture.post({run_finished});
        CHECK_HAS(capture.take_problems(), "could not make its surface: No such asset");
    }
}

TEST_CASE("an update or a text that an agent really sends twice counts twice") {
    Capture capture;
    const std::string busy =
        R"({"a2ui_operations": [{"version": "v0.9", "updateDataModel": {"surfaceId": "s", "path": "/line", "value": "Busy"}}]})";
    capture.post({run_started, call_result("0", operations("{}")), call_result("1", busy)});
    capture.client.write("s", "/line", "Idle");
    capture.post({call_result("2", busy)});
    CHECK(capture.texts() == "Busy");
    const std::string done = R"({"id": "a", "role": "assistant", "content": "Done."})";
    capture.post({R"({"type": "MESSAGES_SNAPSHOT", "messages": [)" + done + "]}",
                  R"({"type": "MESSAGES_SNAPSHOT", "messages": [)" + done +
                      R"(, {"id": "b", "role": "assistant", "content": "Done."}]})"});
    CHECK(capture.prose.size() == 2);
}

TEST_CASE("two texts of an AG-UI agent may take turns, and its state may hold a surface") {
    Capture capture;
    const auto words = [](const std::string& id, const std::string& delta) {
        return R"({"type": "TEXT_MESSAGE_CONTENT", "messageId": ")" + id + R"(", "delta": )" + as_string(delta) + "}";
    };
    const std::string state =
        R"({"type": "STATE_SNAPSHOT", "snapshot": {"ui": )" + surface_showing(R"({"line": "State"})") + "}}";
    capture.post({run_started, words("a", "<a2ui>root = Te"), words("b", "Meanwhile"),
                  words("a", "xt(\"Block\")</a2ui>"), state, state, run_finished});
    CHECK(capture.texts() == "Block|State");
    CHECK_EMPTY(capture.take_problems());
}
