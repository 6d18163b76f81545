// What stands around a reply's blocks, and only looks like one.

#include <set>

#include "tests/support/host.hpp"

using namespace ima2ui;

namespace prose {
namespace {

const std::string messages = R"({"version":"v0.9","createSurface":{"surfaceId":"s","catalogId":")" +
                             basic_definition().id(Dialect::v0_9) + R"("}},
{"version":"v0.9","updateComponents":{"surfaceId":"s","components":[{"id":"root","component":"Text","text":"Hi"}]}})";
const std::string panel = "<a2ui-json>[" + messages + "]</a2ui-json>";
const std::string removal = R"({"version":"v0.9","deleteSurface":{"surfaceId":"s"}})";

/// Checks that the reply draws "Hi" with no problem wherever it is cut, and gives its prose.
std::string prose_of(const std::string& reply) {
    INFO(reply);
    std::set<std::string> results;
    for (const std::size_t chunk : {std::size_t{1}, std::size_t{7}, reply.size()}) {
        test::Host host;
        for (std::size_t at = 0; at < reply.size(); at += chunk) host.client.post(reply.substr(at, chunk));
        host.client.finish();
        host.client.update(0, 60);
        CHECK(host.texts() == "Hi");
        CHECK_EMPTY(host.take_problems());
        std::string words;
        for (const std::string& run : host.prose) words += run;
        results.insert(words);
    }
    CHECK(results.size() == 1);
    return *results.begin();
}

TEST_CASE("JSON and code that a model quotes reach the user as they were written") {
    for (const std::string& words : std::vector<std::string>{
             "Schema:\n```json\n{\"type\": \"object\"}\n```",
             "Package:\n```json\n{\"name\": \"x\", \"version\": \"1.0\"}\n```",
             "Quiz:\n```json\n{\"q\": \"x\", \"choices\": [\"a\", \"b\"]}\n```",
             R"(Either {"kind": "Pod"} or {"type": "USER_LEFT"} will do.)",
             "Template:\n{name} is replaced, and\n{{name}} is not.",
             "Details\nevent: Launch party\ndate: Friday",
             ":) Sure thing.\n\nHere it is.",
             "id: 5 is the asset.",
             "Large files:\n/*.png and art/*{a,b}.tga",
             "Try:\n```python\nroot = Tk()\nok = Button(root)\n```",
             "Mount it:\n<A2UI />",
             "Mount it:\n```jsx\n<A2UI />\n```",
             "Mount it:\n```jsx\n<A2UI onAction={(a) => go(a)} />\n```",
             "Mount it:\n```jsx\n<A2UI live>\n  {messages}\n</A2UI>\n```",
             "Try:\n```python\nreply = (\n<a2ui-json>[" + removal + "]</a2ui-json>)\n```",
             "Try:\n```c#\nSend(" + removal + ")\n```",
             "Try:\n```python title=remove.py\nsend(" + removal + ")\n```",
         }) {
        CHECK(prose_of(test::concat(words, "\n", panel)) == words);
        CHECK(prose_of(test::concat(panel, "\n", words)) == words);
    }
}

TEST_CASE("a block's tags may have attributes and white space") {
    const std::string statements = "surface(\"s\")\nroot = Text(\"Hi\")";
    for (const char* rest : {" version=\"v1.0\">", " title='Sales (May)' open>", " draft>", " >", "\tv=1>",
                             "\n  version=\"v1.0\"\n  lang=\"en\"\n>"}) {
        for (const char* lead : {"Look:\n", "Look: "}) {
            CHECK(prose_of(test::concat(lead, "<a2ui", rest, statements, "</a2ui >Bye.")) == "Look:Bye.");
            CHECK(prose_of(test::concat(lead, "<A2UI-JSON", rest, "[", messages, "]</a2ui-json\n>Bye.")) ==
                  "Look:Bye.");
        }
    }
    for (const char* words : {"Use <a2ui version=\"v1.0\"> for it.", "<a2ui-panel open>", "<a2ui\nis f(x) > 1?"})
        CHECK(prose_of(test::concat(words, "\n", panel)) == words);
}

TEST_CASE("a block and its tags may be wrapped in a fence of any language") {
    CHECK(prose_of("Look:\n```xml\n" + panel + "\n```") == "Look:");
    CHECK(prose_of("Look:\n```python\n<a2ui>\nsurface(\"s\")\nroot = Text(\"Hi\")\n</a2ui>\n```") == "Look:");
}

TEST_CASE("a message is not applied from a comment within a line, a list or a block of statements") {
    for (const std::string& comment : {"<!-- " + removal + " -->", "/* " + removal + " */", "// " + removal})
        CHECK(prose_of(test::concat(panel, "\nOnce: ", comment)) == "Once: " + comment);
    for (const std::string& comment : {"<!-- " + removal + " -->", "-- " + removal, "--" + removal}) {
        CHECK(prose_of(test::concat("[", messages, "\n", comment, "\n]")).empty());
        CHECK(prose_of(test::concat("[", messages, "]\n", comment, "\n")).empty());
    }
    const std::string statements = "surface(\"s\")\nroot = Text(\"Hi\")\n";
    CHECK(prose_of(statements + "# <a2ui-json>[" + removal + "]</a2ui-json>\n").empty());
    CHECK(prose_of("<a2ui>\n" + statements + "<!--\ndeleteSurface(\"s\")\n-->\n// No ``` here.</a2ui>").empty());
}

TEST_CASE("statements that came before the model's next sentence are part of its block") {
    prose_of("Sure.\nwords = Text(\"Hi\")\nAnd the root:\nroot = Column([words])\n");
    prose_of("The data:\n```\nwords = \"Hi\"\n```\nAnd the root:\n```\nroot = Text(words)\n```\n");
}

TEST_CASE("a table of Markdown does not continue the statement above it") {
    CHECK(prose_of("root = Text(\"Hi\")\n\n| a | b |\n|---|---|") == "| a | b |\n|---|---|");
}

TEST_CASE("the text of a stream of text-delta events is read") {
    std::string events;
    for (std::size_t at = 0; at < panel.size(); at += 5)
        events += "data: " + Value::object({{"type", "text-delta"}, {"delta", panel.substr(at, 5)}}).json() + "\n\n";
    CHECK(prose_of(events).empty());
}

TEST_CASE("events that are each a statement are not run together") {
    CHECK(prose_of(": open\n\ndata: words = \"Hi\"\n\ndata: size = 5\n\ndata: root = Text(words)\n\n").empty());
}

// Each takes minutes if its time grows with the square of its size.
TEST_CASE("comments that never end, and strings of many lines, are read in one pass") {
    std::string comments;
    std::string lines;
    for (int i = 0; i < 30'000; ++i) {
        comments += "x = 5 /*\n";
        lines += "a\n";
    }
    test::Host host;
    host.client.process("Hm.\n" + comments + panel +
                        R"(<a2ui-json>[{"version":"v0.9","updateDataModel":{"surfaceId":"s","value":)" +
                        std::string(200'000, ' ') + R"({"t":")" + lines + R"("}}}]</a2ui-json>)");
    CHECK(host.model()["t"] == lines);
}

}  // namespace
}  // namespace prose
