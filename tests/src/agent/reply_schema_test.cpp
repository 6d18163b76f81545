#include <ima2ui/openui_definition.hpp>
#include <ima2ui/tools_definition.hpp>

#include "tests/src/agent/gbnf.hpp"
#include "tests/src/agent/support.hpp"
#include "tests/support/json_schema.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

/// With no other document at hand, a reference to one fails the test.
Schemas only_reply_schema(const Processor& processor) {
    Schemas schemas("spec/v0_9");
    schemas.documents = {{"reply", processor.reply_schema()}};
    return schemas;
}

}  // namespace

TEST_CASE("the example of a prompt for one object fits the schema, and is read without tags") {
    CatalogConfig old = basic_definition();
    old.dialect = Dialect::v0_9;
    for (const GeneratorOptions& options :
         std::vector<GeneratorOptions>{{.catalogs = {old}},
                                       {.catalogs = {tools_definition()}, .format = Format::express},
                                       {.catalogs = {openui_definition()}, .format = Format::openui}}) {
        const Processor processor = processor_for(options);
        const std::string prompt = processor.prompt({.form = ReplyForm::object});
        CHECK_FALSE(has(prompt, "<a2ui"));
        CHECK_FALSE(has(prompt, "```"));
        CHECK(processor.reply_schema()["type"] == "object");
        Value reply = json(example_in(prompt));
        reply.set("text", "Here it is.");
        CHECK(only_reply_schema(processor).accepts("reply", reply));

        const Response response = processor.parse(reply.json(), {.wrapped = false});
        REQUIRE(response);
        CHECK(messages_in(response.parts) == reply["messages"]);
        CHECK(outline(response.parts).ends_with("]|Here it is."));
        const Parts streamed = stream_in_chunks(processor.open_stream({.wrapped = false}), reply.json(), {3});
        CHECK_EMPTY(rejections_in(streamed));
        CHECK(outline(streamed).ends_with("]|Here it is."));

        const Response words = processor.parse(R"({"messages": [], "text": "Only words."})", {.wrapped = false});
        CHECK(words);
        CHECK(outline(words.parts) == "Only words.");
    }
}

TEST_CASE("the schema takes what the JSON grammar admits") {
    for (const CatalogDefinition& catalog : {tools_definition(), catalog_with_tools()}) {
        const Processor processor = processor_for({.catalogs = {catalog}});
        const Schemas schemas = only_reply_schema(processor);
        const Gbnf grammar(processor.grammar());
        std::mt19937 random(7);
        for (int count = 0; count < 60;) {
            const std::string reply = grammar.sample(random);
            const std::size_t start = reply.find("<a2ui-json>\n");
            if (start == std::string::npos) continue;
            const std::size_t list = reply.find('[', start);
            const Value messages = json(reply.substr(list, reply.rfind("</a2ui-json>") - list));
            INFO(reply);
            CHECK(schemas.accepts("reply", Value::object({{"messages", messages}, {"text", ""}})));
            ++count;
        }
    }
}

TEST_CASE("the schema refuses what the catalog lacks") {
    const Schemas schemas = only_reply_schema(basic_processor());
    const auto accepts = [&](std::string_view component) {
        return schemas.accepts(
            "reply", json(R"({"text": "", "messages": [)" + components_start() + written(component) + "]}}]}"));
    };
    CHECK(accepts("{'id': 'root', 'component': 'Text', 'text': {'@path': '/a'}, 'variant': 'body'}"));
    CHECK_FALSE(accepts("{'id': 'root', 'component': 'Txt', 'text': 'a'}"));
    CHECK_FALSE(accepts("{'id': 'root', 'component': 'Text'}"));
    CHECK_FALSE(accepts("{'id': 'root', 'component': 'Text', 'text': 'a', 'variant': 'h1'}"));
    CHECK_FALSE(accepts("{'id': 'root', 'component': 'Text', 'text': 'a', 'size': 2}"));
    CHECK_FALSE(accepts("{'id': 'root', 'component': 'Slider', 'max': 1, 'value': 0, 'steps': 0}"));
}
