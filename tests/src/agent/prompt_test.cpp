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
