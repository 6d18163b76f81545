// Streams as people save them. Each is read whole, cut in two at every byte, and a byte at a time.

#include <ima2ui/json.hpp>

#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

const std::string create =
    R"({"version":"v0.9","createSurface":{"surfaceId":"s","catalogId":"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}})";
const std::string fill =
    R"({"version":"v0.9","updateComponents":{"surfaceId":"s","components":[{"id":"root","component":"Text","text":{"path":"/t"}}]}})";
const std::string awkward_text = "Épée } ] \" \\ ``` </a2ui-json> 剣";
const std::string write_text =
    R"({"version":"v0.9","updateDataModel":{"surfaceId":"s","path":"/t","value":)" + Value(awkward_text).json() + "}}";
const std::string as_array = "[" + create + "," + fill + "," + write_text + "]";
const std::string lines = create + "\n" + fill + "\n" + write_text + "\n";

struct Outcome {
    std::string texts;
    std::string prose;
    /// One a line: "<line> <severity> CODE path: message".
    std::string problems;

    bool operator==(const Outcome& other) const = default;
};

Outcome read_chunks(const std::vector<std::string_view>& chunks) {
    static const CatalogDefinition catalog = basic_definition();
    Host host({.catalogs = {catalog}});
    for (const std::string_view chunk : chunks) host.client.post(chunk);
    host.client.finish();
    host.client.update(0, 60);
    Outcome outcome{host.texts()};
    for (const std::string& run : host.prose) outcome.prose += "<" + run + ">";
    for (const Diagnostic& problem : host.diagnostics)
        outcome.problems += std::to_string(problem.line) + " " + test::describe({problem});
    return outcome;
}

Outcome read(std::string_view stream) {
    Outcome whole = read_chunks({stream});
    std::vector<std::string_view> bytes;
    for (std::size_t cut = 0; cut < stream.size(); ++cut) {
        bytes.push_back(stream.substr(cut, 1));
        if (read_chunks({stream.substr(0, cut), stream.substr(cut)}) != whole)
            FAIL("Cut at " << cut << " of " << stream);
    }
    CHECK(read_chunks(bytes) == whole);
    return whole;
}

void check_clean(const std::string& stream, std::string_view prose = {}) {
    INFO(stream);
    const Outcome outcome = read(stream);
    CHECK(outcome.texts == awkward_text);
    CHECK_EMPTY(outcome.problems);
    CHECK(outcome.prose == prose);
}

/// The stream's three good messages still count, and there is one problem, on that line.
void check_survives(const std::string& stream, int line, std::string_view cause) {
    const Outcome outcome = read(stream);
    INFO(stream << "\n" << outcome.problems);
    CHECK(outcome.texts == awkward_text);
    CHECK(outcome.problems.starts_with(std::to_string(line) + " "));
    CHECK(outcome.problems.find('\n') == outcome.problems.size() - 1);
    CHECK(test::has(outcome.problems, cause));
}

std::string with_line_ends(std::string_view text, std::string_view ending) {
    std::string result;
    for (const char c : text) result += c == '\n' ? std::string(ending) : std::string(1, c);
    return result;
}

std::string event(const std::string& payload) { return "data: " + payload + "\n\n"; }

std::string a2a_part(const std::string& payload) {
    return R"({"kind":"data","data":)" + payload + R"(,"metadata":{"mimeType":"application/a2ui+json"}})";
}

}  // namespace

TEST_CASE("plain JSON is read in every arrangement") {
    check_clean(lines);
    check_clean("\n\n" + create + "\n \n\t" + fill + "  \n\n" + write_text);
    check_clean("\xEF\xBB\xBF" + with_line_ends(lines, "\r\n"));
    check_clean(with_line_ends(lines, "\r"));
    check_clean(lines + "\xEF\xBB\xBF" + write_text);
    check_clean(create + "\xEF\xBB\xBF" + fill + write_text);
    check_clean(create + fill + write_text);
    check_clean(create + ",\n" + fill + ",\n" + write_text);
    check_clean("\x1E" + create + "\n\x1E" + fill + "\n\x1E" + write_text + "\n");
    check_clean(as_array);
    check_clean("[" + create + "]\n[]\n[" + fill + "," + write_text + "]\n");
    check_clean(json(as_array).json(2));
    check_clean(json(create).json(4) + "\n" + json(fill).json(4) + json(write_text).json(4));
    check_clean(R"({"name":"Demo","messages":)" + as_array + R"(,"description":"x"})");
    check_clean(json(R"({"payload":)" + as_array + "}").json(1));
}

TEST_CASE("a title, front matter and comments are not messages") {
    check_clean("My level editor\n\n" + lines, "<My level editor>");
    check_clean("---\nprompt: show {\"a\": 1}\n---\n" + lines, "<prompt: show {\"a\": 1}>");
    check_clean(create + "\n# the text\n// and more\n" + fill + "\n" + write_text);
}

TEST_CASE("a model's reply gives its messages and its prose, without tags and fences") {
    check_clean("Here it is.\n<a2ui-json>\n" + as_array + "\n</a2ui-json>\nA size is {w,h} or [1].",
                "<Here it is.><A size is {w,h} or [1].>");
    check_clean("One:<a2ui-json>" + create + "</a2ui-json>Two:<a2ui-json>[" + fill + "," + write_text + "]</a2ui-json>",
                "<One:><Two:>");
    check_clean("Sure!\n```json\n" + json(as_array).json(2) + "\n```\nDone.", "<Sure!><Done.>");
    check_clean("<a2ui-json>\n```json\n" + as_array + "\n```\n</a2ui-json>");
    check_clean("```a2ui\n" + lines + "```\n");
    check_clean("Hello.\n---a2ui_JSON---\n" + as_array, "<Hello.>");
    check_clean("Run:\n```sh\nmake\n```\n<a2ui-json>" + as_array + "</a2ui-json>", "<Run:\n```sh\nmake\n```>");
    const std::string code = "```cpp\nvoid f()\n{\n}\n```\n```html\n<p>\n```";
    check_clean("```json\n" + as_array + "\n```\n" + code, "<" + code + ">");
}

TEST_CASE("server-sent events carry messages whole, over several lines, or as a model's tokens") {
    const std::string dump = ": ping\n\nevent: a2ui\nid: 1\n" + event(create) + "retry: 10\n" + event(fill) +
                             "data:" + write_text + "\n\n" + event("[DONE]");
    check_clean(dump);
    check_clean(with_line_ends(dump, "\r\n"));
    check_clean(with_line_ends(dump, "\r"));
    check_clean(event(with_line_ends(json(as_array).json(1), "\ndata: ")));
    check_clean(
        "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n" + event(create) + event(fill) + event(write_text),
        "<HTTP/1.1 200 OK\nContent-Type: text/event-stream>");

    std::string tokens;
    const std::string reply = "<a2ui-json>" + as_array + "</a2ui-json>";
    for (std::size_t at = 0; at < reply.size(); at += 7) tokens += event(reply.substr(at, 7));
    check_clean(tokens);

    const auto delta = [](const std::string& text) {
        return event(R"({"choices":[{"delta":{"content":)" + Value(text).json() + "}}]}");
    };
    check_clean(delta("Hi. ") + delta(reply.substr(0, 5)) + delta(reply.substr(5, 90)) + delta(reply.substr(95)),
                "<Hi.>");
}

TEST_CASE("a reply is read as Anthropic, OpenAI's Responses and Ollama stream it, and from a tool's arguments") {
    const std::string reply = "Hi. <a2ui-json>" + as_array + "</a2ui-json>";
    const auto in_parts = [&](const std::string& before, const std::string& after) {
        return before + Value(reply.substr(0, 9)).json() + after + before + Value(reply.substr(9)).json() + after;
    };
    check_clean(event(R"({"type":"message_start","message":{"content":[]}})") + event(R"({"type":"ping"})") +
                    in_parts(R"(data: {"type":"content_block_delta","delta":{"type":"text_delta","text":)", "}}\n\n") +
                    event(R"({"type":"message_stop"})"),
                "<Hi.>");
    check_clean(in_parts(R"(data: {"type":"response.output_text.delta","delta":)", "}\n\n") +
                    event(R"({"type":"response.output_text.done","text":)" + Value(reply).json() + "}"),
                "<Hi.>");
    check_clean(in_parts(R"({"model":"m","done":false,"message":{"content":)", "}}\n"), "<Hi.>");
    check_clean(in_parts(R"({"model":"m","done":false,"response":)", "}\n"), "<Hi.>");
    const Value arguments = Value::object({{"a2ui_json", as_array}}).json();
    check_clean(R"({"choices":[{"message":{"content":null,"tool_calls":[{"function":{"arguments":)" + arguments.json() +
                "}}]}}]}");
    check_survives(event(as_array) + event(R"({"type":"error","error":{"message":"Overloaded"}})"), 3, "Overloaded");
}

TEST_CASE("messages are found inside A2A, AG-UI and MCP") {
    check_clean(R"({"jsonrpc":"2.0","id":1,"result":{"kind":"message","parts":[{"kind":"text","text":"Hi"},)" +
                    a2a_part(as_array) + "]}}",
                "<Hi>");
    check_clean(
        R"({"result":{"message":{"parts":[{"text":"Hi","mediaType":"text/plain"},{"data":)" + as_array + "}]}}}",
        "<Hi>");
    check_clean("[" + a2a_part(create) + "," + a2a_part(fill) + "," + a2a_part(write_text) + "]");
    check_clean("<a2a_datapart_json>" + a2a_part(as_array) + "</a2a_datapart_json>");

    const auto snapshot = [](const std::string& operations) {
        return event(R"({"type":"ACTIVITY_SNAPSHOT","activityType":"a2ui-surface","content":{"a2ui_operations":)" +
                     operations + "}}");
    };
    check_clean(event(R"({"type":"RUN_STARTED","runId":"r"})") + snapshot("[" + create + "," + fill + "]") +
                    event(R"({"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":"Hi"})") + snapshot(as_array) +
                    event(R"({"type":"RUN_FINISHED"})"),
                "<Hi>");
    const Value result = R"({"a2ui_operations":)" + as_array + "}";
    check_clean(event(R"({"type":"TOOL_CALL_RESULT","content":)" + result.json() + "}") + snapshot(as_array));
    check_clean(R"({"jsonrpc":"2.0","id":2,"result":{"content":[{"type":"resource","resource":{"uri":"a2ui://s",)"
                R"("mimeType":"application/a2ui+json","text":)" +
                Value(as_array).json() + "}}]}}");
}

TEST_CASE("an A2A task that repeats its messages in its history applies them once") {
    const std::string message = R"({"kind":"message","role":"agent","parts":[)" + a2a_part(as_array) + "]}";
    check_clean(R"({"kind":"task","history":[)" + message + R"(],"status":{"message":)" + message + "}}");
}

TEST_CASE("a broken line is reported with its cause, and the stream goes on") {
    const auto around = [](const std::string& broken) {
        return create + "\n" + broken + "\n" + fill + "\n" + write_text;
    };
    check_survives(around(fill.substr(0, 60)), 2, "cut short");
    check_survives(around(fill.substr(0, 68)), 2, "cut short");
    check_survives(around(R"({"version":"v0.9","updateDataModel":{"surfaceId":"s","value":)"), 2, "cut short");
    check_survives(around(R"({"version":"v0.9","updateDataModel":{"surfaceId":"s","value":[1,]}})"), 2, "/value/1");
    check_survives(around("{'version': 'v0.9'}"), 2, "double quotes");
    check_survives(around("{“version”: 1}"), 2, "double quotes");
    check_survives(around(R"({"version": None})"), 2, "lower case");
    check_survives(around(R"({"version": /* new */ 1})"), 2, "no comments");
    check_survives(around("{\xC2\xA0\"version\": 1}"), 2, "no-break space");
    check_survives(around("Traceback (most recent call last)"), 2, "not a JSON message");
    check_survives(around(R"({"version":"v0.9","updateDataModel":{"surfaceId":"s","value":"caf)"
                          "\xE9\"}}"),
                   2, "UTF-8");
    check_survives(around(R"({"version":"v0.9","updateDataModle":{"surfaceId":"s"}})"), 2, "'updateDataModel'?");
    check_survives(around(R"({"level":"info"})"), 2, "no A2UI message");
    check_survives(around(R"({"version":"v0.9","action":{"name":"x"}})"), 2, "to the agent");
    check_survives(around(R"({"click":"root"})"), 2, "step");
    check_survives(around(R"({"click":"root","option":2})"), 2, "step");
    check_survives(around(R"({"click":"root","day":14})"), 2, "step");
    check_survives(
        lines + R"({"version":"v0.9","updateDataModel":{"surfaceId":"s","path":"/n","value":18446744073709551617}})", 4,
        "too many digits");
    check_survives(
        lines + R"({"version":"v0.9","updateDataModel":{"surfaceId":"s","path":"/n","value":-9223372036854775809}})", 4,
        "too many digits");
}

TEST_CASE("a fault in one message of an array costs only that message") {
    check_survives("[\n" + create + ",\n{\"updateDataModel\": {\"value\": tru}},\n" + fill + ",\n" + write_text + "\n]",
                   3, "/value");
    check_survives("[" + create + ",\n42,\n" + fill + "," + write_text + "]", 1, "a number");
    check_survives("[" + create + "," + fill + "," + write_text + ",]", 1, "a comma stands");
    check_survives("[" + create + "," + fill + "," + write_text, 1, "cut short");
    check_survives(event(create) + event(fill.substr(0, 60)) + event(fill) + event(write_text), 3, "cut short");
    check_survives(event(as_array) + event(R"({"type":"RUN_ERROR","message":"out of tokens"})"), 3, "out of tokens");
}

TEST_CASE("what is commented out is not applied") {
    const std::string removal = R"({"version":"v0.9","deleteSurface":{"surfaceId":"s"}})";
    for (const std::string& comment : {"# " + removal, "  //" + removal, "-- " + removal, "/*\n" + removal + "\n*/",
                                       "<!-- " + removal + " -->", std::string(R"(# {"click":"root"})")}) {
        check_clean(lines + comment + "\n");
        check_clean(test::concat("```json\n", lines, comment, "\n```\n"));
        check_clean(test::concat("<a2ui-json>\n", lines, comment, "\n</a2ui-json>"));
    }
    check_clean(create + " // " + removal + "\n" + fill + "\n" + write_text + " # " + removal);
    check_clean("[\n" + create + ",\n  // " + removal + ",\n" + fill + ", /* " + removal + ", */\n" + write_text + "]");
    check_clean(event(as_array) + "# " + event(removal) + event("// " + removal));
    const std::string block = "# <a2ui-json>" + removal + "</a2ui-json>";
    check_clean("<a2ui-json>" + as_array + "</a2ui-json>\n" + block, "<" + block + ">");
    check_survives(lines + "/* " + removal, 4, "never closed");
}

TEST_CASE("a model's slips are mended between tags and in fences, with a warning") {
    const auto with_data = [](const std::string& body) {
        return create + "," + fill + ",\n" + write_text + R"(,{"version":"v0.9","updateDataModel":{"surfaceId":"s",)" +
               body + "}}";
    };
    const std::vector<std::pair<std::string, std::string>> slips{
        {"[" + with_data(R"("path":"/a","value":[1,])") + "]", "a comma stood"},
        {"[" + with_data(R"(“path”:“/a”,"value":1)") + "]", "curly quotes"},
        {"[" + with_data("\"path\":\"/a\",\"value\":\"x\n```\ny\"") + "]", "raw line break"},
        {"[" + with_data("\"path\":\"/a\",\"value\":\"x\ty\"") + "]", "raw tab"},
        {"[" + with_data(R"("path":"/a","value":"it\'s")") + "]", "apostrophe"},
        {"[" + with_data("\"path\":\"/a\", // it's {here\n\"value\":1") + "]", "comment"},
        {"[" + create + "," + fill + "\n" + write_text + "]", "comma was missing"},
        {"[" + create + "," + fill + ",\n" + write_text, "lacked its ']'"},
    };
    for (const auto& [text, slip] : slips) {
        check_survives("<a2ui-json>" + text + "</a2ui-json>", 2, slip);
        check_survives("```json " + text + "```", 2, "warning");
        CHECK_HAS(read(text).problems, "error");
    }
    check_survives(
        "<a2ui-json>" + create + "\n" + fill.substr(0, 68) + "\n" + fill + "\n" + write_text + "</a2ui-json>", 2,
        "cut short");
}

TEST_CASE("JSON that a reply only talks about stays in its prose") {
    const std::string block = "<a2ui-json>" + as_array + "</a2ui-json>";
    for (const std::string words :
         {R"(Use {"a": 1, ...} or [{"b": 2}, {"c": 3}].)", "Like so:\n```json\n{\"hp\": 5,}\n```",
          "Put it in <a2ui> tags.",
          "Run:\n```python\nsend({\"version\": \"v0.9\", \"deleteSurface\": {\"surfaceId\": \"s\"}})\n```"}) {
        check_clean(test::concat(words, "\n", block), test::concat("<", words, ">"));
        check_clean(test::concat(block, "\n", words), test::concat("<", words, ">"));
    }
}

TEST_CASE("UTF-16 is named, and so is JSON that was encoded twice") {
    CHECK_HAS(read(Value(as_array).json()).problems, "only once");
    const Outcome outcome = read(std::string("\xFF\xFE{\0\"\0", 6));
    CHECK_HAS(outcome.problems, "UTF-16");
    CHECK_HAS(read(std::string("{\0\"\0a\0", 6)).problems, "UTF-16");
}

TEST_CASE("half an emoji, or a byte that is not UTF-8, costs one character and not the message") {
    CHECK(json(R"(["a\ud83d", "\ude00\ud83d\ud83d\ude00 \\ud83d"])") == Value::array({"a�", "��😀 \\ud83d"}));
    CHECK_FALSE(parse_json(R"(["\ud83d",])"));
    CHECK(json(Value("caf\xE9 é😀\xF0\x9F").json()) == "caf� é😀�");
    for (const char* bytes : {"\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82("})
        CHECK(parse_json(Value(bytes).json()));
}

TEST_CASE("a message is applied as soon as it closes, and another stream may follow") {
    Host host;
    host.client.post("[" + create + "," + fill + "," + write_text);
    host.client.update(0, 60);
    CHECK(host.texts() == awkward_text);
    host.client.post("]");
    host.client.finish();
    host.client.post(event(R"({"version":"v0.9","deleteSurface":{"surfaceId":"s"}})"));
    host.client.update(0, 60);
    CHECK(host.client.state().surfaces.empty());
    CHECK_EMPTY(host.take_problems());
}
