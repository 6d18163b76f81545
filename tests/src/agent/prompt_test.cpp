#include <ima2ui/openui_definition.hpp>
#include <ima2ui/tools_definition.hpp>

#include "tests/src/agent/support.hpp"
#include "tests/support/json_schema.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

TEST_CASE("the example in a prompt for 1.0 fits the published schemas") {
    const Schemas schemas("spec/web_core-0.18.0/v1_0");
    for (const Format format : {Format::json, Format::express}) {
        const Processor processor = basic_processor(Dialect::v1_0, format);
        const std::string& prompt = processor.prompt();
        const Value messages = messages_in(processor.parse(prompt.substr(prompt.rfind("You:\n"))).parts);
        CHECK_HAS(messages.json(), R"("@checks":[{)");
        for (const Value& message : messages.items()) {
            INFO(message.json());
            CHECK(schemas.accepts("agent_to_renderer.json", message));
        }
    }
}

TEST_CASE("a prompt names a component's keys as its version writes them") {
    for (const auto& [dialect, mark] : {std::pair(Dialect::v1_0_candidate, ""), std::pair(Dialect::v1_0, "@")}) {
        CatalogConfig basic = basic_definition();
        basic.dialect = dialect;
        const std::string prompt = processor_for({.catalogs = {basic, CatalogDefinition("more")}}).prompt();
        CHECK_HAS(prompt, concat("\n- ", mark, "checks: a list"));
        CHECK_HAS(prompt, concat(", ", mark, "checks?}"));
        CHECK_HAS(prompt, concat("needs its own \"", mark, "catalogId\", and"));
    }
}

TEST_CASE("a skill is the prompt under front matter, whose text stays text") {
    const Processor processor = basic_processor();
    const Result<std::string> skill =
        processor.skill({.name = "level-editor", .description = "Panels: \"all\"\n--- of them"});
    REQUIRE(skill);
    CHECK(*skill == "---\nname: \"level-editor\"\ndescription: \"Panels: \\\"all\\\"\\n--- of them\"\n---\n\n" +
                        processor.prompt());
    for (const char* name : {"", "Editor", "a--b", "-a", "a/b"}) CHECK_FALSE(processor.skill({.name = name}));
    CHECK_FALSE(processor.skill({.description = std::string(1025, 'a')}));
}

TEST_CASE("the Express prompt for Basic stays within 1,500 tokens") {
    // By o200k_base it has 3.49 bytes to a token. Count again before raising this.
    constexpr std::size_t most_bytes = 5200;
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0})
        CHECK(basic_processor(dialect, Format::express).prompt().size() <= most_bytes);
}

TEST_CASE("a prompt tells how the panel draws") {
    for (const Format format : {Format::json, Format::express}) {
        const std::string prompt =
            processor_for({.catalogs = {tools_definition()}, .format = format, .width = 320}).prompt();
        for (const char* fact : {"320 px wide", "Markdown", "then the Row itself", "avatar 40", "Without fit"})
            CHECK_HAS(prompt, fact);
        CHECK_FALSE(has(prompt, R"(= "fill")"));
        CHECK_FALSE(has(prompt, R"(fit="fill")"));
        CHECK_HAS(example_in(prompt), "Table");
    }
    const std::string prompt = processor_for({.catalogs = {openui_definition()}, .format = Format::openui}).prompt();
    for (const char* fact : {"480 px wide", "take Markdown", "then the row itself"}) CHECK_HAS(prompt, fact);
}

TEST_CASE("a host's own words about a component of Basic stay in the prompt") {
    CatalogDefinition catalog = basic_definition();
    catalog.define({"Text", "One line, in capitals.", {string("text").required().describe("Keep it short.")}});
    const std::string prompt = processor_for({.catalogs = {catalog}, .format = Format::express}).prompt();
    CHECK_HAS(prompt, "- Text(text) — One line, in capitals.\n    text: Keep it short.\n");
}

TEST_CASE("functions that are the model's tools are not offered as text") {
    for (const Format format : {Format::json, Format::express}) {
        const Processor processor = processor_for({.catalogs = {catalog_with_tools()}, .format = format});
        CHECK(processor.prompt({}) == processor.prompt());
        CHECK_HAS(processor.prompt(), "runs a function that says you may call it directly");
        CHECK_HAS(processor.prompt(), "- select");

        const std::string with_tools = processor.prompt({.calls = DirectCalls::as_tools});
        CHECK_FALSE(has(with_tools, "directly"));
        CHECK_FALSE(has(with_tools, "- select"));
        // A Button may still run it.
        CHECK_HAS(with_tools, "- moveBy");
    }
}

TEST_CASE("a pruned catalog keeps what the chosen components need") {
    using Names = std::vector<std::string>;
    CatalogConfig library = openui_definition();
    CHECK(library.keep({"Form", "Select"}).components ==
          Names{"Form", "Select", "Stack", "TextContent", "Buttons", "FormControl", "SelectItem", "Button"});
    const std::string prompt = processor_for({.catalogs = {library}, .format = Format::openui}).prompt();
    CHECK_HAS(example_in(prompt), "Form(");
    CHECK_FALSE(has(prompt, "Chart"));

    CatalogConfig basic = basic_definition();
    CHECK(basic.keep({"Button"}).components == Names{"Button", "Column", "Text"});
    CHECK(basic.keep({}).components == Names{});
}
