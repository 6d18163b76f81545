#include <ima2ui/streamed_answer.hpp>

#include "protocol/client/client_access.hpp"
#include "protocol/client/observer.hpp"
#include "tests/src/agent/support.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

const std::string hello = R"(<a2ui>surface("s") root = Text("Hello")</a2ui>)";
const std::string update = R"(<a2ui>surface("s", update=true) $/a = 1</a2ui>)";
const std::string faulty = R"(<a2ui>surface("t") root = Txt("Hello")</a2ui>)";

std::string json_block(std::string_view components) {
    return "<a2ui-json>[" + create_message() + "," + components_start() + written(components) + "]}}]</a2ui-json>";
}

Value component(const RendererState& state, std::string_view id) {
    return contents_of(state.state())["s"]["components"][id];
}

}  // namespace

TEST_CASE("a response becomes text and messages, in order") {
    const Processor processor = basic_processor();
    const Response response =
        processor.parse("Look:\n" + json_block("{'id':'root','component':'Divider'}") + "\nMore.\n" + update);
    REQUIRE(response);
    CHECK(outline(response.parts) == "Look:|[createSurface updateComponents]|More.|[updateDataModel]");
    CHECK(outline(processor.parse("\xEF\xBB\xBF Just words: a < b. ").parts) == "Just words: a < b.");
    CHECK(outline(processor.parse("<a2ui>" + create_message() + "</a2ui>").parts) == "[createSurface]");
    CHECK(outline(processor.parse("```\nroot = Divider()\n```", {.wrapped = false}).parts) == "[createSurface]");
}

TEST_CASE("an integer in a JSON block is exact, or else there is a warning, as from a client") {
    const auto response_with = [](const std::string& id) {
        return basic_processor().parse(
            json_block("{'id':'t','component':'Divider'},"
                       "{'id':'root','component':'Button','child':'t','action':{'event':{'name':'go','context':{'id':" +
                       id + "}}}}"));
    };
    CHECK_HAS(messages_in(response_with("18446744073709551613").parts).json(), R"("id":18446744073709551613)");
    CHECK_HAS(describe(response_with("18446744073709551617").warnings), "too many digits");
}

TEST_CASE("a rejection keeps the parts before it, applies none, and tells the model what to mend") {
    const Processor processor = basic_processor();
    const RendererState state = processor.create_state();
    const Response response = processor.parse("One\n" + hello + "\nTwo\n" + faulty + "Three", {.state = state});
    REQUIRE_FALSE(response);
    CHECK(outline(response.parts) == "One|[createSurface]|Two");
    CHECK(response.rejection->cause == Rejection::Cause::invalid);
    CHECK(response.rejection->message() == "Line 4: The catalog has no component 'Txt'. Did you mean 'Text'?");
    CHECK(state.state().surfaces.empty());

    const std::string two_faults =
        processor
            .parse(json_block("{'id':'root','component':'Card','child':'a','hue':1},{'id':'a','component':'Text'}"))
            .rejection->message();
    CHECK_HAS(two_faults, "In 'root': Card has no property 'hue'");
    CHECK_HAS(two_faults, "'a' needs 'text'");
}

TEST_CASE("a tree is checked across the blocks of a whole response, but block by block in a stream") {
    const Processor processor = basic_processor();
    const std::string parent = R"(A<a2ui>surface("s") root = Card(body)</a2ui>B)";
    const std::string both = parent + R"(<a2ui>surface("s") body = Divider()</a2ui>)";
    CHECK(processor.parse(both));
    CHECK_HAS(rejections_in(processor.open_stream().feed(both)), "names the child 'body', which never arrived");

    const Response dangling = processor.parse(parent);
    CHECK_FALSE(dangling);
    CHECK(outline(dangling.parts) == "A|B");
    CHECK_HAS(processor.parse("<a2ui>root = Divider() lost = Divider()</a2ui>").rejection->message(),
              "No component names 'lost'");
}

TEST_CASE("a chat forgets its surfaces between turns, and a canvas keeps them") {
    const Generator generator({.catalogs = {basic_definition()}});
    const Processor chat = *generator.create_processor();
    CHECK(chat.parse(hello));
    CHECK_HAS(chat.parse(update).rejection->message(), "There is no surface 's'");

    const RendererState state = chat.create_state();
    CHECK(chat.parse(hello, {.state = state}));
    CHECK(chat.parse(update, {.state = state}));

    const Processor canvas = *generator.create_processor({}, state);
    CHECK(outline(canvas.parse(R"(<a2ui>surface("s") root = Text("Again")</a2ui>)").parts) == "[updateComponents]");
    CHECK(outline(canvas.open_stream().feed(update)) == "[updateDataModel]");
    CHECK(component(state, "root")["text"] == "Again");
    CHECK_FALSE(canvas.parse(update, {.state = chat.create_state()}));
}

TEST_CASE("the version is never mended") {
    const Processor processor = basic_processor();
    for (const std::string_view version : {"", "'version':'v0.9',", "'version':'v1.0',"}) {
        const Response response = processor.parse(
            written("{" + std::string(version) + "'deleteSurface':{'surfaceId':'s'}}"), {.wrapped = false});
        REQUIRE_FALSE(response);
        CHECK_HAS(response.rejection->message(), R"(needs "version": "1.0")");
    }
}

TEST_CASE("the usual slips in JSON are mended") {
    const Processor processor = basic_processor();
    const auto root_of = [&](const std::string& components) {
        const Response response = processor.parse(json_block(components));
        if (!response) FAIL(response.rejection->message());
        return messages_in(response.parts)[1]["updateComponents"]["components"][0];
    };
    CHECK(root_of("{'id':'root','component':'Text','text':'a,]',},")["text"] == "a,]");
    CHECK(root_of("{“id”:“root”,'component':'Text','text':'„Café“ ’'}")["text"] == "„Café“ ’");
    const std::string catalog_id = basic_definition().id();
    CHECK(root_of("{'id':'root','component':'Divider','@catalogId':'\n" + catalog_id + "'}")["@catalogId"] ==
          catalog_id);
    CHECK(root_of("{'id':'ro\not','compo\r\nnent':'Text','text':'a\nb'}")["text"] == "a\nb");
    CHECK(root_of(R"({'id':'root','component':'Text','text':'\u00e9\ud83d\ude00\ud83d\n</a2ui-json>'})")["text"] ==
          "é😀\xEF\xBF\xBD\n</a2ui-json>");
    const std::string data = written("{V,'updateDataModel':{'surfaceId':'s','value':{'id':'a\nb'}}}");
    CHECK(messages_in(processor.parse("`" + create_message() + "\n" + data + "`", {.wrapped = false})
                          .parts)[1]["updateDataModel"]["value"]["id"] == "a\nb");
}

TEST_CASE("a model's reasoning is left out, with its drafts, however it is cut") {
    const Processor processor = basic_processor();
    const std::string reasoning = "\n<think>\nIt goes in <a2ui> tags. Draft: " + faulty + " <</think>\n";
    const std::string response = reasoning + "Look:" + hello;
    CHECK(outline(processor.parse(response).parts) == "Look:|[createSurface]");
    CHECK(processor.parse(reasoning + "root = Divider()", {.wrapped = false}));
    CHECK(processor.parse(reasoning + faulty).rejection->issues.at(0).line == 4);
    for (const std::size_t size : {1, 3, 1000}) {
        const auto streamed = [&](std::string_view text) {
            return stream_in_chunks(processor.open_stream(), text, {size});
        };
        CHECK_EMPTY(rejections_in(streamed(response)));
        CHECK(outline(streamed("<thinking>a</think>b</thinking>c")) == "c");
        CHECK(outline(streamed("<thin")) == "<thin");
        CHECK_HAS(rejections_in(streamed("<think>Let me see")), "ends inside its reasoning");
    }
    CHECK(outline(processor.parse("Write <think>a</think>").parts) == "Write <think>a</think>");
}

TEST_CASE("an event may follow a button's label at once") {
    const Processor processor = basic_processor();
    const RendererState state = processor.create_state();
    REQUIRE(processor.parse(R"(<a2ui>surface("s") root = Button(Text("Go"), Event("go"))</a2ui>)", {.state = state}));
    CHECK(component(state, "root")["action"]["event"]["name"] == "go");
}

TEST_CASE("a block that cannot be read says where and why") {
    const Processor processor = basic_processor();
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<a2ui-json> </a2ui-json>", "empty"},
        {"<a2ui-json>[]</a2ui-json>", "no messages"},
        {"<a2ui-json>here it is</a2ui-json>", "expected a message"},
        {"<a2ui-json>[\n{\"a\" 1}]</a2ui-json>",
         "Line 2: This is not valid JSON: unexpected number literal; expected ':'"},
        {R"(<a2ui-json>[{"a": 1 "b": 2}]</a2ui-json>)", "expected ',' or '}'"},
        {R"(<a2ui-json>[{"a": [1 2]}]</a2ui-json>)", "expected ',' or ']'"},
        {"<a2ui-json>[{\"a\": [1</a2ui-json>", "The '[' of line 1 is never closed"},
        {"<a2ui-json>[{\"a\": True}]</a2ui-json>", "lower case"},
        {"<a2ui-json>[{\"a\": \"\\d\"}]</a2ui-json>", "no escape"},
        {"<a2ui-json>[{\"a\": \"caf\xE9\"}]</a2ui-json>", "UTF-8"},
        {"<a2ui-json>{\"a\":" + std::string(100'000, '[') + "</a2ui-json>", "json_depth"},
        {"<a2ui>a = " + std::string(100'000, '[') + "</a2ui>", "json_depth"},
        {"<a2ui>root = List(_template($/rows))</a2ui>", "Write a template as"},
        {"<a2ui># nothing\n</a2ui>", "does nothing"},
        {"<a2ui>root = Divider()", "ends inside this block"},
    };
    for (const auto& [text, reason] : cases) {
        const Response response = processor.parse(text);
        REQUIRE_FALSE(response);
        CHECK(response.rejection->cause == Rejection::Cause::unreadable);
        CHECK_HAS(response.rejection->message(), reason);
    }
}

TEST_CASE("a missing opening tag is made up for") {
    const Processor processor = basic_processor();
    const std::string express = "Here:\n```\nroot = Divider()\n</a2ui>\n```\nDone.";
    CHECK(outline(processor.parse(express).parts) == "Here:|[createSurface]|Done.");
    CHECK(outline(processor.parse("Here: [" + create_message() + "]</a2ui-json>").parts) == "Here:|[createSurface]");
    CHECK(outline(processor.open_stream().feed(express)) == "Here:|[createSurface]|Done.");
    CHECK(outline(processor.parse("Blocks end with </a2ui>.").parts) == "Blocks end with </a2ui>.");
}

TEST_CASE("a tag with attributes opens its block wherever the response is cut, and its lines count") {
    const Processor processor = basic_processor();
    const std::string response = "A\n<a2ui\n  version=\"v1.0\">\nroot = Divider()\n</a2ui\n>B\n" + faulty;
    for (std::size_t cut = 1; cut < response.size(); ++cut) {
        const Parts parts = stream_in_chunks(processor.open_stream(), response, {cut, response.size()});
        CHECK(outline(parts) == "A|[createSurface]|B|!");
        CHECK_HAS(rejections_in(parts), "Line 7: ");
    }
}

TEST_CASE("a tool call's argument is checked with no record of earlier ones") {
    const Processor processor = basic_processor();
    const auto fault = [&](const std::string& payload) {
        const std::optional<Rejection> rejection = processor.validate_payload(json(written(payload)));
        return rejection ? rejection->message() : "";
    };
    const std::string card = components_start() + "{'id':'a','component':'Card','child':'b'}]}}";
    CHECK(fault(card).empty());
    CHECK_HAS(fault("[" + create_message() + "," + card + "]"), "no component 'root'");
    CHECK_HAS(fault("[{V,'deleteSurface':{'surfaceId':'s'}}," + card + "]"), "Message 2: There is no surface 's'");
    CHECK_HAS(fault(components_start() + "{'id':'a','component':'Text'}]}}"), "needs 'text'");
    CHECK_HAS(fault("[]"), "empty");
    CHECK_HAS(fault("7"), "a number");
}

TEST_CASE("text streams at once, but for what could lead up to a tag") {
    ResponseStream stream = basic_processor().open_stream();
    CHECK(outline(stream.feed("Here is ")) == "Here is");
    CHECK(outline(stream.feed("`<a")).empty());
    CHECK(outline(stream.feed(">` caf\xC3")) == " `<a>` caf");
    CHECK(outline(stream.feed("\xA9 <a2")) == "é");
    CHECK_FALSE(stream.is_in_block());
    CHECK(stream.feed("ui>").empty());
    CHECK(stream.is_in_block());
    CHECK(outline(stream.feed("root = Divider()</a2")) == "[createSurface]");
    CHECK(outline(stream.feed("ui>\nRun <a2u")) == "Run");
    CHECK_FALSE(stream.is_in_block());
    CHECK(outline(stream.close()) == " <a2u");
    CHECK(stream.has_ended());
}

TEST_CASE("fences and backticks go from around and inside the tags, and stay in prose") {
    const Processor processor = basic_processor();
    const std::vector<std::pair<std::string, std::string>> cases{
        {"A\n```html\n<a2ui>root = Divider()</a2ui>\n```\nB", "A|[createSurface]|B"},
        {"A\n<a2ui>\n```express\nroot = Divider()\n```\n</a2ui>\nB", "A|[createSurface]|B"},
        {"A\n<a2ui>```\nroot = Divider()</a2ui>\n```\nB", "A|[createSurface]|B"},
        {"A `<a2ui>`root = Divider()`</a2ui>` B", "A|[createSurface]|B"},
        {"Use `x`\n<a2ui>root = Divider()</a2ui> `y`", "Use `x`|[createSurface]|`y`"},
        {"```c\nx;\n```\n<a2ui>root = Divider()</a2ui>\n```c\ny;\n```", "```c\nx;\n```|[createSurface]|```c\ny;\n```"},
    };
    for (const auto& [text, expected] : cases) {
        CHECK(outline(processor.parse(text).parts) == expected);
        CHECK(outline(processor.open_stream().feed(text + " ")) == expected);
    }
}

TEST_CASE("JSON components appear while their message is open, each once") {
    const Processor processor = basic_processor();
    const RendererState state = processor.create_state();
    ResponseStream stream = processor.open_stream({.state = state});
    const std::string create = create_message();
    CHECK(stream.feed("<a2ui-json>[" + create.substr(0, create.size() - 1)).empty());
    CHECK(outline(stream.feed("},")) == "[createSurface]");
    CHECK(outline(stream.feed(
              components_start() +
              written("{'id':'root','component':'Card','child':'a'},{'id':'a','component':'Text','text':'Hel"))) ==
          "[updateComponents]");
    CHECK(component(state, "root").is_defined());
    CHECK_FALSE(component(state, "a").is_defined());
    CHECK(messages_in(stream.feed("lo\"}"))[0]["updateComponents"]["components"] ==
          json(written("[{'id':'a','component':'Text','text':'Hello'}]")));
    CHECK(stream.feed("]}}]</a2ui-json>").empty());
}

TEST_CASE("a string shows while it is written, unless it is a URL or its key is not progressive") {
    const Dialect old = Dialect::v0_9;
    const Processor processor = basic_processor(old);
    const RendererState state = processor.create_state();
    const auto data = [&] { return state.state().surfaces.at(0).data_model; };
    ResponseStream stream = processor.open_stream({.state = state});
    stream.feed("<a2ui-json>[" + create_message(old) + "," + components_start(old) +
                written("{'id':'root','component':'Text','text':'Hel"));
    CHECK(component(state, "root")["text"] == "Hel");
    stream.feed(written("lo'}]}},{V,'updateDataModel':{'surfaceId':'s','path':'/a','value':[{'title':'On", old));
    CHECK(data() == json(written("{'a':[{'title':'On'}]}")));
    stream.feed(written("e','key':'k1"));
    CHECK(data() == json(written("{'a':[{'title':'One'}]}")));
    stream.feed(written("'},{'title':'https://example.or"));
    CHECK(data() == json(written("{'a':[{'title':'One','key':'k1'},{}]}")));

    ResponseStream patient = processor.open_stream({.progressive_keys = {}});
    CHECK(patient.feed("<a2ui>root = Text(\"Hel").empty());
}

TEST_CASE("Express appears as soon as its meaning is known") {
    const Processor processor = basic_processor();
    const RendererState state = processor.create_state();
    ResponseStream stream = processor.open_stream({.state = state});
    CHECK(stream.feed("<a2ui>surface(\"s\")\n$/n = 1\nlabel = Text(\"Go\")\n").empty());
    CHECK(outline(stream.feed("root = Column([story, go, named])")) == "[createSurface]");
    stream.feed("\nstory = Text(\"Once up");
    CHECK(component(state, "story")["text"] == "Once up");
    stream.feed("on\", \"caption\")\n");
    CHECK(stream.feed("go = Button(label, _, start)\n").empty());
    stream.feed("start = Event(\"start\")\n");
    CHECK(component(state, "go")["action"]["event"]["name"] == "start");
    stream.feed("named = Divider(id=\"line\")\n");
    CHECK(component(state, "root")["children"][2] == "line");
    CHECK(outline(stream.feed("$/n = 2\n</a2ui>")) == "[updateDataModel]");
}

TEST_CASE("a rejected block ends a stream, unless it is told to go on") {
    const Processor processor = basic_processor();
    const std::string response = "A<a2ui>surface(\"s\") root = Card(x) x = Text() y = Divider()</a2ui>B" + update;
    const RendererState state = processor.create_state();
    ResponseStream stream = processor.open_stream({.state = state});
    CHECK(outline(stream.feed(response)) == "A|[createSurface updateComponents]|!");
    CHECK(stream.has_ended());
    CHECK(stream.feed("more").empty());
    CHECK(contents_of(state.state())["s"]["components"].keys() == Value::array({"root"}));

    ResponseStream patient = processor.open_stream({.after_rejected_block = AfterRejectedBlock::go_on});
    CHECK(outline(patient.feed(response)) == "A|[createSurface updateComponents]|!|B|[updateDataModel]");
    CHECK(patient.feed("<a2ui>a = ").empty());
    CHECK_HAS(rejections_in(patient.close()), "ends inside this block");
}

TEST_CASE("a stream without tags has its tree checked when it closes") {
    ResponseStream stream = basic_processor().open_stream({.wrapped = false});
    CHECK(stream.is_in_block());
    CHECK(outline(stream.feed("root = Card(gone)\n")) == "[createSurface]");
    CHECK_HAS(rejections_in(stream.close()), "never arrived");
}

TEST_CASE("a live client gets each message once, and hears nothing of rejected ones") {
    CatalogDefinition catalog = basic_definition().extend("com.studio:editor");
    int beeps = 0;
    catalog.function("beep").callers(Callers::agent_only).runs([&](const Args&) { return Value(++beeps); });
    const Processor processor = processor_for({.catalogs = {catalog}});
    Host host({.catalogs = {catalog}});
    int changes = 0;
    const Subscription subscription = host.client.subscribe([&](const State&) { ++changes; });

    CHECK_FALSE(processor.parse(hello + "<a2ui>beep()</a2ui>" + faulty, {.state = host.client}));
    CHECK(processor.parse("<a2ui>beep()</a2ui>", {.state = processor.create_state()}));
    CHECK((beeps == 0 && changes == 0 && host.client.state().surfaces.empty()));

    CHECK(processor.parse(hello + "<a2ui>beep()</a2ui>", {.state = host.client}));
    CHECK((beeps == 1 && changes == 1));
    ResponseStream stream = processor.open_stream({.state = host.client});
    CHECK(outline(stream.feed(R"(<a2ui>surface("s") beep() root = Text("Hi") a = Text("x", hue=1))")) ==
          "[updateComponents]|!");
    CHECK(stream.close().empty());
    CHECK((beeps == 1 && changes == 2));

    stream = processor.open_stream({.state = host.client, .after_rejected_block = AfterRejectedBlock::go_on});
    CHECK(outline(stream.feed("<a2ui>beep()</a2ui><a2ui>beep() Txt()</a2ui>")) == "!");
    CHECK(beeps == 1);
    CHECK(outline(stream.close()) == "[callRendererFunction]");
    CHECK(beeps == 2);
    CHECK(host.texts() == "Hi");
    CHECK(host.take_problems().empty());
    CHECK_HAS(processor.parse(R"(<a2ui>formatString("x")</a2ui>)").rejection->message(), "may not call 'formatString'");
}

TEST_CASE("a recorder on a live client hears the messages that are taken, and no others") {
    struct Recorder : detail::ClientObserver {
        Value heard = Value::array();
        void on_arrival(const detail::Arrival& arrival) override { heard.push(arrival.source); }
        void on_interaction(const Surface& /*surface*/, const detail::Interaction& /*interaction*/) override {}
        void on_write(const Surface& /*surface*/, const detail::Pointer& /*path*/, const Value& /*value*/) override {}
        void on_send(const Outbound& /*message*/) override {}
    } recorder;
    Host host;
    detail::ClientAccess(host.client).add_observer(recorder);
    const Parts parts =
        basic_processor().open_stream({.state = host.client}).feed(hello + update + "<a2ui>root = Text()</a2ui>");
    CHECK(outline(parts) == "[createSurface]|[updateDataModel]|[createSurface]|!");
    CHECK(recorder.heard == messages_in(parts));
    CHECK(host.texts() == "Hello");
    CHECK(host.take_problems().empty());
}

TEST_CASE("a streamed answer keeps text, surfaces and errors in the model's order") {
    Host host;
    StreamedAnswer answer(basic_processor(), host.client);
    const std::string response = "Here you are." + hello + "Next:" + faulty + "Then" + update + "Bye.";
    for (const char c : response) answer.feed({&c, 1});
    CHECK(host.texts() == "Hello");
    answer.close();
    CHECK(answer.has_ended());
    std::string parts;
    for (const StreamedAnswer::Part& part : answer.parts()) {
        const auto* text = std::get_if<Text>(&part);
        const auto* surface = std::get_if<SurfacePart>(&part);
        parts += (text != nullptr ? text->text : surface != nullptr ? "<" + surface->id + ">" : "!") + "|";
    }
    CHECK(parts == "Here you are.|<s>|Next:|!|Then|Bye.|");
}

TEST_CASE("the keys that a model writes as before 1.0 are sent on with their '@'") {
    const std::string field = "{'id':'root','component':'CheckBox','label':'Bake','value':true,";
    const auto sent = [&](const std::string& keys) {
        const Response response = basic_processor().parse("<a2ui-json>[" + create_message() + "," + components_start() +
                                                          written(field + keys + "}]}}]</a2ui-json>"));
        REQUIRE(response);
        return messages_in(response.parts)[1]["updateComponents"]["components"][0];
    };
    const std::string current =
        "'@checks':[{'condition':{'@path':'/ok'},'message':'No'}],'@accessibility':{'label':'B'}";
    CHECK(sent("'checks':[{'condition':{'@path':'/ok'},'message':'No'}],'accessibility':{'label':'B'}") ==
          json(written(field + current + "}")));
}

TEST_CASE("the wrappers that a model writes are not sent on") {
    const Response response = basic_processor().parse("<a2ui-json>[" + create_message() + "," + components_start() +
                                                      written("{'id':'root','component':'Card','child':{'@child':'a'}},"
                                                              "{'id':'a','component':'Divider'}]}}]</a2ui-json>"));
    REQUIRE(response);
    CHECK(messages_in(response.parts)[1]["updateComponents"]["components"][0]["child"] == "a");
}
