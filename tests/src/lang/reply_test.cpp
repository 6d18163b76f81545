#include <ima2ui/agent.hpp>
#include <ima2ui/convert.hpp>
#include <ima2ui/openui_definition.hpp>

#include "tests/src/lang/programs.hpp"
#include "tests/src/lang/support.hpp"

namespace ima2ui::test {
namespace {

agent::Processor processor_for(agent::CatalogConfig catalog = openui_definition()) {
    catalog.dialect = Dialect::v1_0_candidate;
    return *agent::Generator({.catalogs = {catalog}, .format = agent::Format::openui}).create_processor();
}

struct Reading {
    std::string text;
    std::string rejections;
    std::size_t messages = 0;

    void take(const std::vector<agent::Part>& parts) {
        for (const agent::Part& part : parts) {
            if (const auto* words = std::get_if<agent::Text>(&part)) text += words->text;
            if (const auto* rejection = std::get_if<agent::Rejection>(&part)) rejections += rejection->message();
            if (const auto* list = std::get_if<agent::Messages>(&part)) messages += list->list.size();
        }
    }
};

Reading stream_into(Talk& talk, std::string_view reply, std::size_t chunk,
                    const agent::Processor& processor = processor_for()) {
    Reading reading;
    agent::ResponseStream stream = processor.open_stream({.state = talk.client});
    for (std::size_t at = 0; at < reply.size(); at += chunk) reading.take(stream.feed(reply.substr(at, chunk)));
    reading.take(stream.close());
    return reading;
}

TEST_CASE("the prompt has every component, and an example that its own reader takes") {
    const std::string prompt = processor_for().prompt();
    const CatalogDefinition library = openui_definition();
    for (const auto& component : library.components()) CHECK(has(prompt, "\n- " + component->name + "("));
    CHECK(has(prompt, "- Tabs(items: [TabItem])"));
    CHECK(has(prompt, "## Example"));
}

TEST_CASE("a model's statements are found fenced, tagged or bare, wherever its chunks end") {
    Talk whole;
    whole.patch({dashboard});
    const std::vector<std::pair<std::string, std::string>> wrappings{
        {"```openui-lang\n", "```\n"}, {"```\r\n", "```\r\n"}, {"<a2ui>\n", "</a2ui>\n"}, {"\n", "\n"}};
    const agent::Processor processor = processor_for();
    for (const auto& [before, after] : wrappings) {
        const std::string reply = ("Here's x = 5:\n" + before).append(dashboard).append(after) + "That's all.";
        for (const std::size_t chunk : {1, 7, 100'000}) {
            INFO(before << chunk);
            Talk talk;
            const Reading reading = stream_into(talk, reply, chunk, processor);
            CHECK(reading.rejections.empty());
            CHECK(reading.text == "Here's x = 5:That's all.");
            CHECK(talk.tree() == whole.tree());
            CHECK(talk.calls() == whole.calls());
            CHECK(talk.take_problems().empty());
        }
    }
}

TEST_CASE("an apostrophe in a comment or in a stray line does not swallow what follows") {
    for (const std::size_t chunk : {1, 1000}) {
        Talk talk;
        const Reading commented =
            stream_into(talk, "```openui-lang\n/* it's\n so */\nroot = Tag('a')\n```\nDone.", chunk);
        CHECK(commented.rejections.empty());
        CHECK(has(commented.text, "Done."));
        const Reading stray = stream_into(talk, "```openui-lang\nHere's one:\nroot = Tag(\"b\")\n```\n", chunk);
        CHECK(talk.tree() == "Tag(b)");
        CHECK(has(stray.rejections, "one:"));
    }
}

TEST_CASE("code of another language stays text") {
    Talk talk;
    const std::string reply = "Try:\n```python\nroot = Tk()\n```\nor\n```\nls -l\nx = f(1)\n```\nx = 5 is the answer.";
    const Reading reading = stream_into(talk, reply, 3);
    CHECK(reading.text == reply);
    CHECK(reading.messages == 0);
}

TEST_CASE("text shows while it is written, and an address only when it is whole") {
    Talk talk;
    agent::ResponseStream stream = processor_for().open_stream({.state = talk.client});
    stream.feed("root = Stack([TextContent(\"Almost th");
    CHECK(talk.tree() == "Stack[TextContent(Almost th)]");
    stream.feed("ere\"), ImageBlock(\"https://example.com/a.p");
    CHECK_FALSE(has(talk.tree(), "https"));
    stream.feed("ng\")])");
    CHECK(has(talk.tree(), "a.png"));
}

TEST_CASE("a statement stays on show until the one that replaces it is whole") {
    Talk talk;
    stream_into(talk, "root = Stack([a, b])\na = Tag('1')\nb = Tag('2')", 1000);
    agent::ResponseStream stream = processor_for().open_stream({.state = talk.client});
    for (const char c : std::string_view("root = Stack([b, a]")) {
        stream.feed({&c, 1});
        CHECK(talk.tree() == "Stack[Tag(1) Tag(2)]");
    }
    stream.feed(")");
    CHECK(talk.tree() == "Stack[Tag(2) Tag(1)]");
}

TEST_CASE("a later reply patches the surface that it names, and a mistake is rejected with its line") {
    const agent::Processor processor = processor_for();
    const agent::RendererState state = processor.create_state();
    REQUIRE(processor.parse("surface(\"a\")\nroot = Stack([x])\nx = Tag('1')\nsurface(\"b\")\nroot = Tag('2')",
                            {.state = state}));
    REQUIRE(processor.parse("surface(\"a\")\nx = Tag('3')", {.state = state}));
    CHECK(state.state().find("a")->source() == "root = Stack([x])\nx = Tag('3')");

    const auto rejection = [&](const char* reply) {
        return processor.parse(reply, {.state = state}).rejection.value().message();
    };
    CHECK(rejection("Sure.\n\nroot = Stack([x])\nx = Tagg('1')")
              .starts_with("Line 4: In 'x': The catalog has no component 'Tagg'"));
    CHECK(has(rejection("root = Stack([x])"), "'x' never arrived"));
    CHECK(has(rejection("root = Stack([Tag('cut"), "The text ends before"));
    CHECK(state.state().surfaces.size() == 2);
}

TEST_CASE("what was shown of a statement goes when the whole of it is rejected") {
    for (const std::size_t chunk : {1, 3, 1000}) {
        Talk talk;
        stream_into(talk, "root = Stack([x])\nx = Tag('old')", chunk);
        CHECK(has(stream_into(talk, "x = Tag('new') and so on", chunk).rejections, "'and'"));
        CHECK(has(stream_into(talk, "y = Tag('new') and so on", chunk).rejections, "'and'"));
        CHECK(talk.client.state().find("main")->source() == "root = Stack([x])\nx = Tag('old')");
    }
}

TEST_CASE("a draft that breaks off does not hide the end of the reasoning") {
    for (const std::string draft : {"root = Stack([a]) isn't right", "root = Stack([a, …\nWe don't need more",
                                    "root = Stack([Tag(\"Dra…\nNo, wait"}) {
        for (const std::size_t chunk : {1, 1000}) {
            INFO(draft << chunk);
            Talk talk;
            stream_into(talk, "Let me see.\n" + draft + "\n</think>\nroot = Tag(\"Final\")\n", chunk);
            CHECK(talk.tree() == "Tag(Final)");
        }
    }
    Talk talk;
    stream_into(talk, "root = Tag(\"End with\n</think>\nand answer\")", 1);
    CHECK(talk.tree() == "Tag(End with\n</think>\nand answer)");
}

TEST_CASE("convert reads a reply when it is given the language") {
    const CatalogDefinition library = openui_definition();
    const Conversion result =
        convert("root = Stack([hello])\nhello = Tag(\"Hello\")\n", Dialect::v1_0, {library}, openui_lang(library));
    CHECK(result.issues.empty());
    Talk talk;
    for (const Value& message : result.messages) talk.client.process(message);
    CHECK(talk.tree() == "Stack[Tag(Hello)]");
}

TEST_CASE("a model may use only the components that it was told of") {
    agent::CatalogConfig catalog = openui_definition();
    catalog.components = {"Stack", "Tag"};
    Talk talk;
    CHECK(has(stream_into(talk, "root = Stack([Separator()])", 100, processor_for(catalog)).rejections,
              "no component 'Separator'"));
    CHECK(stream_into(talk, "root = Stack([Tag('a')])", 100, processor_for(catalog)).rejections.empty());
}

}  // namespace
}  // namespace ima2ui::test
