#include <random>

#include "protocol/framing/partial_text.hpp"
#include "tests/src/agent/support.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

using Random = std::mt19937;

std::size_t below(Random& random, std::size_t bound) { return random() % bound; }

std::string pick(Random& random, std::initializer_list<const char*> choices) {
    return choices.begin()[below(random, choices.size())];
}

std::string prose(Random& random) {
    std::string text;
    for (std::size_t count = below(random, 8); count > 0; --count)
        text += pick(random,
                     {"Hi", " ", "\n", "é", "😀", "`", "`x`", "```", "```json\n", "<", "<a2", "<b>", "\r\n", "日本"});
    return text;
}

std::string string_literal(Random& random) {
    std::string text = "\"";
    for (std::size_t count = below(random, 6); count > 0; --count)
        text += pick(random, {"word ", "é", "😀", "\\n", "\\\"", "\\u00e9", "\\ud83d\\ude00", "</a2ui>", "http", "://",
                              "#", "`", ")"});
    return text + "\"";
}

std::string express_block(Random& random, const std::string& surface) {
    std::vector<std::string> lines{
        "root = Column([a, b, list, Text(" + string_literal(random) + ")])",
        "a = Text(" + string_literal(random) + pick(random, {")", ", \"caption\")", ", weight=heavy)"}),
        "b = Button(c, _, go) # a \"comment",
        "c = Text(\"\"" + string_literal(random) + "\"\") /* ) */",
        "go = Event(\"go\", {n: $/n})",
        "heavy = 2",
        "list = List(_template($/rows, row)" + pick(random, {")", ", id=\"other\")"}),
        "row = TextField(" + string_literal(random) + ", $name, [?required])",
        "$/n = " + pick(random, {"1.5", "null", "true", "r\"\\\""}),
        "$/note = " + string_literal(random),
        "$/rows = [{name: " + string_literal(random) + "},\n{name: \"b\"}]"};
    for (std::size_t i = lines.size(); i > 1; --i) std::swap(lines[i - 1], lines[below(random, i)]);
    std::string text = "<a2ui>" + pick(random, {"", "\n", "```express\n"}) + "surface(\"" + surface + "\")\n";
    for (const std::string& line : lines) text += line + pick(random, {"\n", "\r\n", ";\n"});
    return text + pick(random, {"", "```"}) + "</a2ui>";
}

std::string json_block(Random& random, const std::string& surface, Dialect dialect) {
    const std::string id = "'surfaceId':'" + surface + "',";
    const std::string value = "'value':{'title':" + string_literal(random) +
                              ",'rows':[{'text':" + string_literal(random) + ",'n':12.5},[],]}";
    const std::string data = below(random, 3) == 0   ? value
                             : below(random, 2) == 0 ? "'path':'/a'," + value
                                                     : value + ",'path':'/b'";
    return written(
        "<a2ui-json>" + pick(random, {"", "`", "```json\n"}) + "[{V,'createSurface':{" + id + "'catalogId':'" +
            basic_definition().id(dialect) + "'}},\n{V,'updateDataModel':{" + id + data + "}},\n" +
            "{V,'updateComponents':{" + id + "'components':[\n{'id':'root','component':'Row','children':['a','b']},\n" +
            "{'id':'a','component':'Text','text':" + string_literal(random) + ",'variant':'caption'},\n" +
            "{“id”:“b”,'component':'TextField','value':'','label':" + string_literal(random) + "},]}}]</a2ui-json>",
        dialect);
}

std::string response(Random& random, Dialect dialect) {
    std::string text = prose(random);
    for (std::size_t count = 1 + below(random, 2); count > 0; --count) {
        const std::string surface = "s" + std::to_string(count);
        text += (below(random, 2) == 0 ? express_block(random, surface) : json_block(random, surface, dialect)) +
                prose(random);
    }
    return text;
}

/// A slip somewhere: a byte lost, changed or added, or the end cut off.
std::string damaged(Random& random, std::string text) {
    const std::size_t at = below(random, text.size());
    const std::string noise = pick(random, {"", "", "x", "\"", "}", ")", ",", "<", "\n", "\\", "\xC3", "`"});
    return below(random, 8) == 0 ? text.substr(0, at) : text.replace(at, below(random, 2), noise);
}

std::string text_in(const Parts& parts) {
    std::string text;
    for (const Part& part : parts) {
        if (const auto* words = std::get_if<Text>(&part)) text += words->text;
    }
    return text;
}

struct Outcome {
    Parts parts;
    Value state;
};

Outcome streamed(const Processor& processor, const std::string& text, const std::vector<std::size_t>& sizes,
                 AfterRejectedBlock after) {
    const RendererState state = processor.create_state();
    Parts parts = stream_in_chunks(processor.open_stream({.state = state, .after_rejected_block = after}), text, sizes);
    return {std::move(parts), contents_of(state.state())};
}

std::vector<std::vector<std::size_t>> chunkings(Random& random) {
    return {{1}, {2}, {3}, {1 + below(random, 9), 1 + below(random, 40), 1}, {1 + below(random, 300)}};
}

constexpr std::array dialects{Dialect::v0_9, Dialect::v1_0};

}  // namespace

TEST_CASE("every chunking of a valid response ends as parsing it whole does") {
    for (const Dialect dialect : dialects) {
        const Processor processor = basic_processor(dialect);
        for (unsigned seed = 0; seed < 150; ++seed) {
            Random random(seed);
            const std::string text = response(random, dialect);
            INFO(text);
            const RendererState state = processor.create_state();
            const Response whole = processor.parse(text, {.state = state});
            if (!whole) FAIL(whole.rejection->message());
            for (const auto& sizes : chunkings(random)) {
                const Outcome outcome = streamed(processor, text, sizes, AfterRejectedBlock::stop);
                REQUIRE(rejections_in(outcome.parts).empty());
                REQUIRE(outcome.state == contents_of(state.state()));
                REQUIRE(text_in(outcome.parts) == text_in(whole.parts));
                for (const Part& part : outcome.parts) {
                    const auto* words = std::get_if<Text>(&part);
                    if (words != nullptr && detail::valid_utf8_length(words->text) < words->text.size())
                        FAIL("A character is cut.");
                }
            }
        }
    }
}

TEST_CASE("every chunking of a damaged response ends alike, and as a renderer that is sent its messages") {
    std::size_t rejected = 0;
    for (const Dialect dialect : dialects) {
        const Processor processor = basic_processor(dialect);
        for (unsigned seed = 0; seed < 400; ++seed) {
            Random random(seed);
            const std::string text = damaged(random, response(random, dialect));
            const AfterRejectedBlock after = seed % 2 == 0 ? AfterRejectedBlock::stop : AfterRejectedBlock::go_on;
            INFO("seed " << seed << "\n" << text);
            const Outcome at_once = streamed(processor, text, {text.size()}, after);
            rejected += rejections_in(at_once.parts).empty() ? 0 : 1;
            for (const auto& sizes : chunkings(random)) {
                const Outcome outcome = streamed(processor, text, sizes, after);
                REQUIRE(outcome.state == at_once.state);
                REQUIRE(text_in(outcome.parts) == text_in(at_once.parts));
                REQUIRE(rejections_in(outcome.parts) == rejections_in(at_once.parts));

                Host renderer({.strict = true});
                REQUIRE(renderer.client.process(messages_in(outcome.parts)).ok);
                REQUIRE(contents_of(renderer.client.state()) == outcome.state);
            }
        }
    }
    CHECK(rejected > 300);
}

TEST_CASE("a rejected whole response leaves the state untouched") {
    const Processor processor = basic_processor();
    std::size_t rejected = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        Random random(seed);
        Host live;
        for (const RendererState& state : {processor.create_state(), RendererState(live.client)}) {
            REQUIRE(processor.parse(express_block(random, "s1"), {.state = state}));
            const State before = state.state();
            const std::string text = R"(<a2ui>surface("s1") $/n = 7 deleteSurface("s1")</a2ui>)" +
                                     damaged(random, response(random, Dialect::v1_0));
            if (processor.parse(text, {.state = state})) continue;
            ++rejected;
            REQUIRE(state.state().revision == before.revision);
            REQUIRE(contents_of(state.state()) == contents_of(before));
        }
    }
    CHECK(rejected > 150);
}
