// One reply gives the same surfaces by every way in.

#include <ima2ui/openui_definition.hpp>
#include <ima2ui/openui_lang.hpp>
#include <ima2ui/saved_state.hpp>
#include <ima2ui/streamed_answer.hpp>
#include <ima2ui/tools_definition.hpp>

#include "tests/support/files.hpp"
#include "tests/support/host.hpp"

namespace ima2ui::test {
namespace {

using agent::Format;

ClientOptions all_notations() {
    static const ClientOptions options{.catalogs = {basic_definition(), tools_definition()},
                                       .language = openui_lang(openui_definition())};
    return options;
}

const agent::Processor& processor_for(Format format) {
    const auto make = [](agent::CatalogConfig catalog, Format of) {
        catalog.dialect = Dialect::v1_0_candidate;
        return *agent::Generator({.catalogs = {catalog}, .format = of}).create_processor();
    };
    static const agent::Processor express = make(basic_definition(), Format::express);
    static const agent::Processor openui = make(openui_definition(), Format::openui);
    return format == Format::openui ? openui : express;
}

/// The `text` of each component, in display order.
std::string shown_by(Host& host) {
    std::string texts;
    for (const Value& node : nodes_of(host.dump())) {
        if (node["props"]["text"].is_defined()) texts += (texts.empty() ? "" : "|") + node["props"]["text"].text();
    }
    return texts;
}

void in_chunks(std::string_view text, std::size_t size, const std::function<void(std::string_view)>& take) {
    for (std::size_t at = 0; at < text.size(); at += size) take(text.substr(at, size));
}

void post(Host& host, std::string_view text, std::size_t size) {
    in_chunks(text, size, [&](std::string_view chunk) {
        host.client.post(chunk);
        host.client.update(0, 60);
    });
    host.client.finish();
    host.client.update(0, 60);
}

std::string as_events(std::string_view reply) {
    std::string events;
    in_chunks(reply, 5, [&](std::string_view chunk) {
        events += R"(data: {"choices":[{"delta":{"content":)" + Value(chunk).json() + "}}]}\n\n";
    });
    return events + "data: [DONE]\n\n";
}

/// Gives the replies, as the turns of one conversation, to a client in each way that there is.
void check_every_way(Format format, const std::vector<std::string>& turns, const std::string& wanted,
                     std::string_view warning = {}) {
    const agent::Processor& processor = processor_for(format);
    const agent::RendererState record = processor.create_state();
    const std::vector<std::pair<const char*, std::function<void(Host&, const std::string&)>>> ways{
        {"post, whole", [](Host& host, const std::string& reply) { post(host, reply, reply.size()); }},
        {"post, by 7", [](Host& host, const std::string& reply) { post(host, reply, 7); }},
        {"post, by 1", [](Host& host, const std::string& reply) { post(host, reply, 1); }},
        {"events", [](Host& host, const std::string& reply) { post(host, as_events(reply), 64); }},
        {"process", [](Host& host, const std::string& reply) { host.client.process(reply); }},
        {"parse", [&](Host& host, const std::string& reply) { CHECK(processor.parse(reply, {.state = host.client})); }},
        {"streamed answer",
         [&](Host& host, const std::string& reply) {
             agent::StreamedAnswer answer(processor, host.client);
             in_chunks(reply, 3, [&](std::string_view chunk) { answer.feed(chunk); });
             answer.close();
             for (const auto& part : answer.parts()) CHECK_FALSE(std::holds_alternative<agent::Rejection>(part));
         }},
        {"a stream's messages, sent on",
         [&](Host& host, const std::string& reply) {
             agent::ResponseStream stream = processor.open_stream({.state = record});
             const auto send = [&](const std::vector<agent::Part>& parts) {
                 for (const agent::Part& part : parts) {
                     if (const auto* messages = std::get_if<agent::Messages>(&part))
                         host.client.process(messages->list);
                 }
             };
             in_chunks(reply, 3, [&](std::string_view chunk) { send(stream.feed(chunk)); });
             send(stream.close());
             host.diagnostics.insert(host.diagnostics.end(), stream.warnings().begin(), stream.warnings().end());
         }},
    };
    for (const auto& [name, give] : ways) {
        INFO(name << ":\n" << turns.back());
        Host host(all_notations());
        for (const std::string& reply : turns) give(host, reply);
        CHECK(shown_by(host) == wanted);
        const std::string problems = host.take_problems();
        INFO(problems);
        CHECK((warning.empty() ? problems.empty() : problems.starts_with("warning") && has(problems, warning)));
    }
}

const std::string hello_json = R"([{"version":"v1.0","createSurface":{"surfaceId":"s","catalogId":")" +
                               basic_definition().id(Dialect::v1_0_candidate) +
                               R"(","components":[{"id":"root","component":"Text","text":"Hello"}]}}])";

TEST_CASE("JSON is found between tags, in a fence and bare") {
    for (const std::string& reply :
         {"Here: <a2ui-json>" + hello_json + "</a2ui-json> Done.", "<a2ui>" + hello_json + "</a2ui>",
          "Here:\n```json\n" + hello_json + "\n```\nDone.", "Here: " + hello_json + " Done.",
          "<a2ui-json>{\"messages\":" + hello_json + "}</a2ui-json>"}) {
        check_every_way(Format::json, {reply}, "Hello");
    }
    std::string slipped = hello_json;
    slipped.insert(slipped.find("}]"), ",");
    check_every_way(Format::json, {"<a2ui-json>" + slipped + "</a2ui-json>"}, "Hello", "has been mended");
}

TEST_CASE("Express is found between tags, in a fence and bare, and a later turn updates it") {
    const std::string code =
        "greeting = \"Hello\"\nroot = Column([a,\n  b])\na = Text(greeting)\nb = Text($/n)\n$/n = \"1\"\n";
    for (const std::string& reply : {"Here: <a2ui>" + code + "</a2ui>", "Here:\n```express\n" + code + "```\nDone.",
                                     "Here:\n```\n" + code + "```", code, "Here it is.\n" + code + "That's all."}) {
        check_every_way(Format::express, {reply}, "Hello|1");
    }
    check_every_way(Format::express, {code, "Now: <a2ui>a = Text(\"Bye\") $/n = \"2\"</a2ui>"}, "Bye|2");
}

TEST_CASE("statements before the root count, wherever the prose stands") {
    const std::string root = "root = Stack([TextContent(note + total)])";
    for (const std::string& reply : {
             "total = 5\nnote = \"Up \"\n" + root,
             "Here is the report.\ntotal = 2 + 3\n\n// In words:\nnote = 'Up '\n" + root +
                 "\nEnjoy, x = 5 is the answer.",
             "total = 5\nThen the words:\nnote = \"Up \"\nAnd the layout:\n" + root,
             root + "\nWith these:\nnote = \"Up \"\ntotal = 5",
             "<a2ui>total = 5\nnote = \"Up \"\n" + root + "</a2ui>",
             "```js\ntotal = 5\nnote = \"Up \"\n" + root + "\n```",
             "<content thesys=\"true\">total = 5\nnote = \"Up \"\n" + root + "</content>",
             "<content>Look:\n```openui-lang\ntotal = 5\nnote = \"Up \"\n" + root + "\n```</content>",
         }) {
        check_every_way(Format::openui, {reply}, "Up 5");
    }
    check_every_way(Format::openui, {"total = 5\nnote = \"Up \"\n" + root, "Done.\ntotal = 6"}, "Up 6");
}

TEST_CASE("statements may begin on the line of their fence") {
    for (const char* reply :
         {"Done: ```openui root = Tag(\"Up\")``` Anything else?", "```openui-lang $n = \"Up\"\nroot = Tag($n)\n```"})
        check_every_way(Format::openui, {reply}, "Up");
}

TEST_CASE("a stored reply comes back with its values") {
    const std::string code = "$who = \"nobody\"\nroot = TextContent(\"</content> \" + $who)";
    const std::string values = R"([{"$who": "\"]</context>"}])";
    const std::string marked = "]]>openui:content?v=2\n" + code + "\n]]>openui:context\n";
    for (const std::string& reply : {
             concat("<content>", code, "</content><context>", values, "</context>"),
             concat(code, "\n<context>", values, "</context>\n"),
             concat("<content>", code, "</content>\n<context>\n  ", values, "\n</context>"),
             marked + values,
             concat(marked, json(values).json(2), "\r\n]]>openui:end\r\n"),
             concat("]]>openui:content\nLook:\n```openui-lang\n", code, "\n```\nOk?\n]]>openui:context\n", values),
             concat("]]>openui:plan\nroot = Tag(\"Draft\")\nx = Nope()\n", marked, values),
             concat("]]>openui:content\nsurface(\"first\")\nroot = Tag(\"Draft\")\n", marked, values),
         }) {
        check_every_way(Format::openui, {reply}, "</content> \"]</context>");
    }
    for (const std::string& reply : {marked + "[{\"$who\": \"cut", marked + "words\nroot = Tag(\"No\")",
                                     "<content>" + code + "</content><context>[{</context>"})
        check_every_way(Format::openui, {reply}, "</content> nobody", "no form values");
}

TEST_CASE("a second try takes the place of the first, wherever that was cut") {
    const std::string second = "root = Stack([a, c])\nc = Tag(\"]]>openui:content?a=1\")\na = null\n]]>openui:end\n";
    const std::string first =
        "Hm <think>so</think>\n```openui\nsurface(\"old\")\nroot = Stack([Tag(\"A\\\"\"), b]) // c\n"
        "/* d */\n```\n]]>openui:context\n[{\"$a\": \"b\"}";
    for (std::size_t cut = 0; cut <= first.size(); ++cut) {
        const std::string reply = "]]>openui:content\n" + first.substr(0, cut) + "]]>openui:content" +
                                  (cut % 2 == 0 ? "\n" : "?try=2\r\n") + second;
        INFO(reply);
        for (const std::size_t size : {std::size_t{1}, reply.size()}) {
            Host host(all_notations());
            post(host, reply, size);
            CHECK(host.client.state().surfaces.size() == 1);
            CHECK(shown_by(host) == "]]>openui:content?a=1");
        }
    }
    check_every_way(Format::openui, {"]]>openui:content\nroot = Tag(\"cut o]]>openui:content\nroot = Tag(\"Two\")"},
                    "Two");
}

TEST_CASE("code that names a block's tag does not take in the block after it") {
    for (const std::string sample : {"<OpenUI library={lib} response={text} />", "<OpenUI>\n  {text}\n</OpenUI>"})
        check_every_way(Format::openui, {"```jsx\n" + sample + "\n```\nSo:\n```openui\nroot = Tag(\"Up\")\n```"}, "Up");
}

TEST_CASE("a reply's drafts leave no trace, whether or not their reasoning was opened") {
    for (const std::string opener : {"<think>", ""}) {
        check_every_way(
            Format::express,
            {"<a2ui>surface(\"a\") root = Column([x]) x = Text($/t) $/t = \"Kept\"</a2ui><a2ui>surface(\"b\") root = "
             "Text(\"B\")</a2ui>",
             opener + "I use <a2ui> tags. Try <a2ui>surface(\"a\") x = Text(\"Draft\") $/t = \"Draft\" $/u = 1 "
                      "deleteSurface(\"b\") surface(\"c\") root = Text(\"Draft\")</a2ui>\nNo.</think>\n"
                      "<a2ui>surface(\"c\") root = Text(\"Final\")</a2ui>"},
            "Kept|B|Final");
        check_every_way(
            Format::openui,
            {"root = Stack([a])\na = TextContent(\"Kept\")",
             opener + "Let's try\na = TextContent(\"Draft\")\nb = Tag(\"Draft\")\nNo, it's fine.\n</think>\n"
                      "root = Stack([a, TextContent(\"Final\")])"},
            "Kept|Final");
    }
}

TEST_CASE("a draft that is rejected does not stop the answer after it") {
    agent::ResponseStream stream = processor_for(Format::express).open_stream();
    stream.feed("Try <a2ui>root = Txt()</a2ui> Hm.");
    CHECK(stream.has_ended());
    const std::vector<agent::Part> parts = stream.feed("</think>Here: <a2ui>root = Divider()</a2ui>");
    REQUIRE(parts.size() == 3);
    CHECK(std::get<agent::Messages>(parts[0]).retracts_earlier_parts);
    CHECK(std::get<agent::Text>(parts[1]).text == "Here:");
    CHECK(std::get<agent::Messages>(parts[2]).list[0]["createSurface"].is_object());
}

TEST_CASE("a posted reply knows of the surfaces that the host has restored or deleted") {
    Host earlier(all_notations());
    post(earlier, "root = Stack([a])\na = TextContent(\"One\")", 7);
    Host host(all_notations());
    REQUIRE_FALSE(restore_state(host.client, save_state(earlier.client.state())));
    post(host, "a = TextContent(\"Two\")", 7);
    CHECK(shown_by(host) == "Two");
    host.client.process(json(R"({"version":"v1.0","deleteSurface":{"surfaceId":"main"}})"));
    post(host, "root = TextContent(\"Three\")", 7);
    CHECK(shown_by(host) == "Three");
    CHECK_EMPTY(host.take_problems());
}

TEST_CASE("the shared replies give their expected surfaces when a host posts them seven bytes at a time") {
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(shared_path("cases/faults"))) {
        std::filesystem::path path = entry.path();
        const std::string text = read_file(path);
        if (has(path.filename().string(), ".expected.") || path.extension() == ".jsonl" || has(text, "\n{\"type\""))
            continue;
        INFO(path);
        Host host(all_notations());
        post(host, text, 7);
        const Value wanted = json(read_file(path.replace_extension(".expected.json")));
        CHECK_EMPTY(first_difference(wanted["surfaces"], host.dump()["surfaces"]));
        ++count;
    }
    CHECK(count >= 9);
}

}  // namespace
}  // namespace ima2ui::test
