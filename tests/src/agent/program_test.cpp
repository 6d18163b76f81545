// A model's saved replies, and the commands about them.

#include <catch2/catch_test_macros.hpp>

#include "protocol/framing/stream_reader.hpp"
#include "tests/src/agent/support.hpp"
#include "tests/support/process.hpp"

using namespace ima2ui;
using namespace ima2ui::test;

namespace {

/// The kind and the line of each item, after checking that they are the same byte by byte.
std::string items_of(const std::string& text) {
    std::array<std::string, 2> lists;
    for (std::string& list : lists) {
        detail::StreamReader reader({.setup = detail::ReplySetup::unagreed({basic_definition()}, {})},
                                    [&](const detail::StreamItem& item) {
                                        constexpr std::array kinds{"message", "step", "prose", "problem"};
                                        list += std::string(list.empty() ? "" : " ") + kinds.at(item.what.index()) +
                                                "@" + std::to_string(item.line);
                                    });
        const std::size_t size = &list == lists.data() ? text.size() : 1;
        for (std::size_t at = 0; at < text.size(); at += size) reader.feed(std::string_view(text).substr(at, size));
        reader.finish();
    }
    CHECK(lists[0] == lists[1]);
    return lists[0];
}

Value dump_of(const std::string& source) { return json(run_program({"dump", "-"}, source).out); }

}  // namespace

TEST_CASE("a saved reply is told by its content") {
    CHECK(items_of("Hi\n<a2ui>\nroot = Card(a)\na = Divider()\n</a2ui>\n{\"click\": \"a\"}\n") ==
          "prose@1 message@3 message@4 step@6");
    CHECK(items_of("\xEF\xBB\xBF# A card\r\n$/a = 1\r\nroot = Divider()") == "prose@1 message@3");
    CHECK(items_of("# A card\r$/a = 1\rroot = Divider()") == "prose@1 message@3");
    CHECK(items_of("Try:\n```\nroot = Divider()\n```\nDone.") == "prose@1 message@3 prose@5");
    CHECK(items_of("<think>\n{\"a\": 1} in <a2ui>\n</think>\nroot = Divider()") == "message@4");
    CHECK(items_of("<thi") == "prose@1");
    CHECK(items_of("Call\nx = f(1)\n" + create_message()) == "prose@1 message@3");
    CHECK(items_of(create_message() + "\n" + components_start() +
                   written("{'id':'root','component':'Text','text':'<a2ui>'}]}}")) == "message@1 message@2");
}

TEST_CASE("a fault in a saved reply costs only its own statement or message") {
    CHECK(items_of("<a2ui>\nroot = Row([a, b])\na = Text(\"x\"))\nb = Divider()\n</a2ui>") ==
          "message@2 message@3 problem@3 message@4");
    const std::string data = written("{V,'updateDataModel':{'surfaceId':'s','value':{'a':1,},},}");
    CHECK(items_of("<a2ui-json>[\n" + data + ",\n{\"version\": oops},\n" + create_message() + "\n]</a2ui-json>") ==
          "message@2 problem@2 problem@3 message@4");

    const Outcome checked =
        run_program({"check", "-"}, "Here:\n<a2ui>\nroot = Row([a, b])\na = Text(\"x\", \"huge\")\nb = Txt()\n</a2ui>");
    CHECK(checked.status == 1);
    CHECK_HAS(checked.out, "<stdin>:4: warning: ");
    CHECK_HAS(checked.out, "<stdin>:5: error: The catalog has no component 'Txt'");
}

TEST_CASE("a model's real reply in Express opens in the program") {
    const std::string file = shared_path("wild/a2ui-eval-0-express.txt").string();
    const Outcome checked = run_program({"check", file, "--strict"});
    CHECK((checked.status == 0 && checked.out.empty()));
    CHECK_HAS(run_program({"dump", file, "--layout"}).out, "Famous Dog Breeds");
    CHECK_HAS(run_program({"convert", file, "--to", "1.0"}).out, R"({"@path":"/gen/legs"})");
}

TEST_CASE("a stream converted to Express dumps the same, steps included") {
    for (const char* name :
         {"v0_9/09_login-form.json", "v0_9/00_incremental.json", "v1_0/32_advanced-form-validator.json"}) {
        const std::string stream = read_file(shared_path(std::string("cases/official/") + name));
        const Outcome converted = run_program({"convert", "-", "--to", "express"}, stream);
        CHECK(converted.out.starts_with("<a2ui>\nsurface("));
        CHECK(dump_of(converted.out)["surfaces"] == dump_of(stream)["surfaces"]);
    }
    const std::string typed =
        "<a2ui>root = TextField(\"Name\", $/name)</a2ui>\n{\"type\": \"root\", \"text\": \"Ada\"}\n<a2ui>$/n = "
        "1</a2ui>";
    CHECK(dump_of(run_program({"convert", "-", "--to", "express"}, typed).out)["surfaces"][0]["dataModel"] ==
          json(R"({"name": "Ada", "n": 1})"));
}

TEST_CASE("Express may use the tools catalog, and the prompt has it on request") {
    const std::string stream = read_file(project_path("samples/streams/light-rig.jsonl"));
    const Value surfaces = dump_of(run_program({"convert", "-", "--to", "express"}, stream).out)["surfaces"];
    CHECK(surfaces[0]["root"] == dump_of(stream)["surfaces"][0]["root"]);
    CHECK(run_program({"check", "-", "--strict"}, "root = Card(ProgressBar(value=0.5))").status == 0);
    CHECK(run_program({"check", "-", "--strict", "--catalog", "ima2ui:tools"}, "root = Badge(\"a\")").status == 0);
    CHECK_FALSE(has(run_program({"prompt"}).out, "- Table "));
    const std::string prompt = run_program({"prompt", "--catalog", "ima2ui:tools"}).out;
    CHECK_HAS(prompt, "- Table ");
    CHECK_HAS(prompt, R"("catalogId":"ima2ui:tools")");
}

TEST_CASE("the grammar command prints what the SDK gives, for the same flags as the prompt's") {
    const agent::Processor processor = basic_processor(Dialect::v1_0, agent::Format::express);
    CHECK(run_program({"grammar", "--format", "express"}).out == processor.grammar());
    CHECK(json(run_program({"grammar", "--schema"}).out) == processor.reply_schema());
    CHECK(run_program({"prompt", "--schema"}).out == processor.prompt({.form = agent::ReplyForm::object}));
    CHECK_HAS(run_program({"prompt", "--width", "320"}).out, "320 px wide");

    const std::string pruned = run_program({"grammar", "--format", "openui", "--components", "BarChart"}).out;
    CHECK_HAS(pruned, R"("Series(")");
    CHECK_FALSE(has(pruned, "LineChart"));
}

TEST_CASE("the prompt command writes a skill") {
    const std::string prompt = run_program({"prompt", "--format", "express"}).out;
    const std::string skill = run_program({"prompt", "--format", "express", "--skill", "--name", "panels"}).out;
    CHECK(skill.starts_with("---\nname: \"panels\"\ndescription: "));
    CHECK(skill.ends_with("\n---\n\n" + prompt));
    CHECK_HAS(run_program({"prompt", "--skill", "--name", "My Panels"}).err, "lower-case");
}

TEST_CASE("the prompt command describes the catalogs, and a reply to it opens with them") {
    const ScratchFolder folder;
    CatalogDefinition gauges("com.studio:gauges");
    gauges.define({"Gauge", "A dial.", {number("value").required()}});
    const std::string catalog = folder.write("gauges.json", gauges.schema(Dialect::v1_0).json());

    const Outcome prompt =
        run_program({"prompt", "--format", "express", "--catalog", catalog, "--components", "Gauge,Card"});
    CHECK_HAS(prompt.out, "- Gauge(value: ~number)");
    CHECK_HAS(prompt.out, "- Card(");
    CHECK_FALSE(has(prompt.out, "- Slider("));
    const Outcome checked = run_program({"check", "-", "--strict", "--catalog", catalog}, "root = Card(Gauge(0.5))");
    INFO(checked.out);
    CHECK(checked.status == 0);

    CHECK_HAS(run_program({"prompt", "--to", "v0.9"}).out, R"("version": "v0.9")");
    const Outcome unknown = run_program({"prompt", "--components", "Slidr"});
    CHECK(unknown.status == 2);
    CHECK_HAS(unknown.err, "Did you mean 'Slider'?");
}

TEST_CASE("a step with a member that is unknown, misspelt or not its own is an error") {
    const std::string reply = "Here:\n<a2ui>root = TextField(\"Name\", $/name)</a2ui>\n";
    CHECK(run_program({"check", "-"}, reply + R"({"type": "root", "text": "Ada"})").status == 0);
    const std::vector<std::pair<std::string, std::string>> steps{
        {R"({"click": "root", "scoep": "/"})", "Did you mean 'scope'?"},
        {R"({"type": "root", "text": "Ada", "note": "x"})", "'note'"},
        {R"({"type": "root", "txet": "Ada"})", "Did you mean 'text'?"},
        {R"({"clik": "root"})", "Did you mean 'click'?"},
        {R"({"click": "root", "text": "Ada"})", "'text'"},
        {R"({"click": "root", "set": "root"})", "'set'"},
        {R"({"click": "root",})", "a comma stands"},
    };
    for (const auto& [step, cause] : steps) {
        const Outcome checked = run_program({"check", "-"}, reply + step);
        CHECK(checked.status == 1);
        CHECK_HAS(checked.out, "<stdin>:3: error: ");
        CHECK_HAS(checked.out, cause);
    }
}

TEST_CASE("the faults of a draft are not the reply's") {
    const std::string reply = "Try <a2ui>root = Txt()</a2ui>\n</think>\n<a2ui>root = Divider()</a2ui>";
    CHECK(items_of(reply) == "message@3");
    CHECK(run_program({"check", "-"}, reply).status == 0);
}
