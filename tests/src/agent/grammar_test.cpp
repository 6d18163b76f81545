#include <ima2ui/openui_definition.hpp>
#include <ima2ui/openui_lang.hpp>
#include <ima2ui/tools_definition.hpp>

#include "tests/src/agent/gbnf.hpp"
#include "tests/src/agent/support.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

Processor speaking(Format format, std::vector<CatalogConfig> catalogs, Dialect dialect = Dialect::v1_0) {
    for (CatalogConfig& catalog : catalogs) catalog.dialect = dialect;
    return processor_for({.catalogs = std::move(catalogs), .format = format});
}

Property matching(std::string name, std::string pattern) {
    Property property = string(std::move(name)).literal();
    property.pattern = std::move(pattern);
    return property;
}

/// Has each kind of constraint.
CatalogDefinition instruments() {
    CatalogDefinition catalog("com.studio:instruments");
    catalog.define(
        {"Dial",
         "A dial.",
         {number("level").range(-0.35, 12.5).required(), integer("ticks").range(7, 1203), string("code").range(2, 3),
          matching("serial", R"(^(AB|c\d){2}-[x-z.]+$)"), matching("mirror", R"(^(a)\1$)")}});
    catalog.define({.name = "Rack",
                    .properties = {children("children").required()},
                    .allowed_children = std::vector<std::string>{"Dial", "Slot"}});
    catalog.define({.name = "Slot", .allowed_parents = std::vector<std::string>{"Rack"}});
    return catalog;
}

/// An id that is missing, unused or there twice, or that names an ancestor or a type that may not stand there.
bool is_fault_of_ids(const Diagnostic& issue) {
    return issue.code == Code::integrity_error || issue.code == Code::unallowed_parent ||
           issue.code == Code::unallowed_child || has(issue.message, "contains itself");
}

/// Gives the types in the trees that a renderer makes of the messages.
void add_drawn_types(const Processor& processor, Format format, const Value& messages, std::set<std::string>& types) {
    Host host({.catalogs = processor.catalogs(),
               .language = format == Format::openui ? openui_lang(processor.catalogs()[0]) : nullptr});
    host.client.process(messages);
    host.client.finish();
    const Value dump = host.dump();
    for (const Value& surface : dump["surfaces"].items()) {
        if (!surface["root"].is_object()) FAIL("Nothing is drawn.");
    }
    for (const Value& node : nodes_of(dump)) types.insert(node["component"].text());
}

/// Each sample is accepted and has a tree to draw, and together they have every component.
void check_samples(const Processor& processor, Format format, int count) {
    const Gbnf grammar(processor.grammar());
    std::mt19937 random(19);
    std::set<std::string> types;
    int words_only = 0;
    for (int i = 0; i < count; ++i) {
        const std::string reply = grammar.sample(random, "surface-name");
        INFO(reply);
        const Response response = processor.parse(reply);
        if (!response && (format != Format::json || !std::ranges::all_of(response.rejection->issues, is_fault_of_ids)))
            FAIL(response.rejection->message());
        if (!response.warnings.empty()) FAIL(describe(response.warnings));
        const Value messages = messages_in(response.parts);
        const bool has_block = has(reply, "<a2ui") || has(reply, "```");
        if (response && has_block != (messages.size() > 0)) FAIL("Prose and blocks were confused.");
        words_only += has_block ? 0 : 1;
        if (format != Format::json) add_drawn_types(processor, format, messages, types);
        // There a tree is seldom whole.
        for (const CatalogDefinition& catalog : processor.catalogs()) {
            for (const auto& component : catalog.components()) {
                if (format == Format::json && has(reply, '"' + component->name + '"')) types.insert(component->name);
            }
        }
    }
    CHECK(words_only > 0);
    std::string missing;
    for (const CatalogDefinition& catalog : processor.catalogs()) {
        for (const auto& component : catalog.components()) {
            if (!types.contains(component->name)) missing += component->name + " ";
        }
    }
    CHECK_EMPTY(missing);
}

std::string with_root(std::string_view root) {
    return "<a2ui>\nsurface(\"s\")\nroot = " + std::string(root) + "\n</a2ui>";
}

}  // namespace

TEST_CASE("what the Express grammar admits is accepted") {
    check_samples(speaking(Format::express, {basic_definition()}), Format::express, 1000);
    check_samples(speaking(Format::express, {tools_definition()}), Format::express, 1000);
}

TEST_CASE("what the OpenUI Lang grammar admits is accepted") {
    check_samples(speaking(Format::openui, {openui_definition()}, Dialect::v1_0_candidate), Format::openui, 1000);
    check_samples(speaking(Format::openui, {tools_definition()}), Format::openui, 300);
}

TEST_CASE("what the JSON grammar admits has no faults but those of its ids") {
    check_samples(speaking(Format::json, {basic_definition()}), Format::json, 1000);
    check_samples(speaking(Format::json, {tools_definition()}), Format::json, 1000);
}

TEST_CASE("grammars hold for older versions, for calls and for several catalogs") {
    for (const Format format : {Format::json, Format::express}) {
        for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate})
            check_samples(speaking(format, {tools_definition()}, dialect), format, 800);
        check_samples(speaking(format, {instruments(), catalog_with_tools()}), format, 500);
    }
}

TEST_CASE("a prompt's example is admitted by its grammar") {
    CatalogConfig few = basic_definition();
    few.keep({"Button"});
    std::vector<Processor> processors{speaking(Format::openui, {openui_definition()}),
                                      speaking(Format::openui, {tools_definition()})};
    for (const Format format : {Format::json, Format::express}) {
        processors.push_back(speaking(format, {instruments(), basic_definition()}));
        for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate, Dialect::v1_0}) {
            for (const CatalogConfig& catalog :
                 std::vector<CatalogConfig>{basic_definition(), tools_definition(), instruments(), few})
                processors.push_back(speaking(format, {catalog}, dialect));
        }
    }
    for (const Processor& processor : processors) {
        const std::string example = example_in(processor.prompt());
        INFO(example);
        CHECK(Gbnf(processor.grammar()).admits(example));
    }
}

TEST_CASE("the Express grammar admits what models write, and refuses their slips") {
    const Gbnf grammar(speaking(Format::express, {basic_definition()}).grammar());
    for (const char* root : {R"(Button(Text("Go"), Event("go")))", R"(Slider(max=10, value=$/a))",
                             R"(Slider("Volume", _, 1, 0.5, weight=2))", R"(Card(Column([Text("a"), Divider()])))",
                             R"(TextField("Name", $/name, [?required("Name it."), ?length(min=3, "Too short.")]))",
                             "Row([part1])\npart1 = Text($/a/0/path)"}) {
        INFO(root);
        CHECK(grammar.admits("Here:\n" + with_root(root) + "\nAnything else?"));
    }
    for (const char* root :
         {"Text()", R"(Txt("a"))", R"(Text("a", "h1"))", R"(Text("a", text="b"))", "Card(body)",
          "Row([part1, part2])\npart1 = Divider()", "Text($/constructor)", "Tabs([])",
          R"(Text(formatString("${a + b}")))", R"(Slider("a", 0, 1, 0, 0))", "Text(openUrl($/a))",
          R"(DateTimeInput("", min="2031-02-30"))", R"(TextField("a", "b", ?numeric(min=1, "c")))"}) {
        INFO(root);
        CHECK_FALSE(grammar.admits(with_root(root)));
    }
}

TEST_CASE("prose may stand alone, and opens nothing") {
    for (const Format format : {Format::json, Format::express, Format::openui}) {
        const Gbnf grammar(speaking(format, {basic_definition()}).grammar());
        CHECK(grammar.admits("## Frame 4,812\n\n- It took **41 ms** (shadows).\n日本語もあります。"));
        for (const char* text : {"", "Well <think>", "A [THINK]", "So:\n```", R"(See {"version": 1})", "Total = \"5\"",
                                 "surface(\"s\")", "/* a"}) {
            INFO(text);
            CHECK_FALSE(grammar.admits(text));
        }
    }
}

TEST_CASE("a grammar admits exactly the numbers of a range, and keeps to lengths and patterns") {
    const Gbnf grammar(speaking(Format::express, {instruments()}).grammar());
    const auto admits = [&](const std::string& arguments) {
        return grammar.admits(with_root("Dial(" + arguments + ")"));
    };
    for (int ticks = -2; ticks < 1300; ++ticks) {
        if (admits("0, " + std::to_string(ticks)) != (ticks >= 7 && ticks <= 1203)) FAIL(ticks);
    }
    for (int hundredths = -60; hundredths < 1300; ++hundredths) {
        if (admits(Value(hundredths / 100.0).json()) != (hundredths >= -35 && hundredths <= 1250)) FAIL(hundredths);
    }
    CHECK_FALSE(admits("0, 7.5"));
    CHECK(admits(R"(0, code="abc", serial="c7AB-x.")"));
    for (const char* text : {R"(code="a")", R"(code="abcd")", R"(serial="AB-x")", R"(mirror="aa")"})
        CHECK_FALSE(admits("0, " + std::string(text)));
}

TEST_CASE("a grammar admits the calls that the agent may make") {
    const Processor processor = speaking(Format::express, {catalog_with_tools()});
    const Gbnf grammar(processor.grammar());
    const std::string calls = "<a2ui>\nselect(\"crate\", zoom=0.5)\nmoveBy(-3)\n</a2ui>";
    CHECK(grammar.admits(calls));
    const Value messages = messages_in(processor.parse(calls).parts);
    CHECK(messages.size() == 2);
    CHECK_FALSE(grammar.admits("<a2ui>\nformatNumber(3)\n</a2ui>"));
    CHECK_FALSE(grammar.admits(with_root(R"(Text(select("crate")))")));

    Value first = messages[0];
    first.edit("callRendererFunction").set("functionCallId", "c1");
    CHECK(Gbnf(speaking(Format::json, {catalog_with_tools()}).grammar())
              .admits("<a2ui-json>\n[" + first.json() + "]\n</a2ui-json>"));
}

TEST_CASE("the grammar for a conversation knows which surfaces there are") {
    const Processor processor = speaking(Format::express, {basic_definition()});
    const RendererState state = processor.create_state();
    const std::string update = "<a2ui>\nsurface(\"s\", update=true)\n$/a = 1\n</a2ui>";
    CHECK_FALSE(Gbnf(processor.grammar({state})).admits(update));
    REQUIRE(processor.parse(with_root("Card(Text($/a))"), {.state = state}));

    const Gbnf second_turn(processor.grammar({state}));
    CHECK(second_turn.admits(update));
    CHECK(second_turn.admits("<a2ui>\ndeleteSurface(\"s\")\n</a2ui>"));
    CHECK(second_turn.admits("<a2ui>\nsurface(\"s2\")\nroot = Divider()\n</a2ui>"));
    CHECK_FALSE(second_turn.admits(with_root("Divider()")));

    std::mt19937 random(4);
    for (int turn = 0; turn < 12; ++turn) {
        const std::string reply = Gbnf(processor.grammar({state})).sample(random);
        INFO(reply);
        CHECK(processor.parse(reply, {.state = state}));
    }
}
