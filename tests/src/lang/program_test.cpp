#include <catch2/catch_test_macros.hpp>

#include "tests/src/lang/programs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ima2ui::test {
namespace {

Value root_of(const std::string& file) {
    const Outcome outcome = run_program({"dump", "-"}, file);
    CHECK(outcome.status == 0);
    CHECK(outcome.err.empty());
    return json(outcome.out)["surfaces"][0]["root"];
}

TEST_CASE("a file of statements opens however it was saved") {
    const std::string clean(dashboard);
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : clean) windows += c == '\n' ? "\r\n" : std::string(1, c);
    const Value root = root_of(clean);
    CHECK(root["children"].size() == 4);
    CHECK(root_of(windows) == root);
    std::erase(windows, '\n');
    CHECK(root_of(windows) == root);
    CHECK(root_of("// Sales.\n\n" + clean.substr(0, clean.size() - 1)) == root);
    CHECK(root_of("Here it is:\n\n```\n" + clean + "```\nEnjoy.\n") == root);
}

TEST_CASE("code that was copied from a web page has no-break spaces, and only a string keeps them") {
    const auto pasted = [](std::string_view code) {
        std::string result;
        for (const char c : code) result += c == ' ' ? "\u00A0" : std::string(1, c);
        return result;
    };
    for (const char* code : {"root = Card([a, b])\na = TextContent(\"x\u00A0y\")\nb = TextContent($n + 1)\n$n = 2\n",
                             "root = Column([a, b])\n$/n = 2\na = Text(\"x\u00A0y\")\n  b = Text(text = $/n )\n"}) {
        const Value clean = root_of(code);
        CHECK(clean["children"][0]["props"]["text"] == "x\u00A0y");
        CHECK(root_of(pasted(code)) == clean);
    }
}

TEST_CASE("statements are told from Express by what they hold") {
    const auto type_of_text = [](const std::string& file) { return root_of(file)["children"][0]["component"]; };
    CHECK(type_of_text("words = \"Hi\"\nroot = Card(text)\ntext = TextContent(words)") == "TextContent");
    CHECK(root_of("root = Card([Text(\"text\", \"Hi\")])")["children"][0]["props"]["value"] == "Hi");
    CHECK(root_of("root = Card(text)\ntext = Text(\"Stack(1)\")")["children"][0]["props"]["text"] == "Stack(1)");
    CHECK(type_of_text("root = Column([text])\ntext = Text(\"Hi\")") == "Text");
}

TEST_CASE("a file of statements may hold steps, and its problems have their lines") {
    const Outcome played =
        run_program({"dump", "-"}, "root = Buttons([go])\ngo = Button(\"Go\")\n{\"click\": \"go\"}\n");
    CHECK(json(played.out)["outbound"][0]["action"]["userMessage"] == "Go");

    const Outcome checked = run_program({"check", "-"}, "# A list.\nroot = Stack([\n  a\n])\n\na = Tagg(\"x\")\n");
    CHECK(checked.status == 1);
    CHECK(checked.out.find("<stdin>:6: error: In 'a': The catalog has no component 'Tagg'") != std::string::npos);
}

TEST_CASE("a stored reply opens with its form filled, and may go on with steps") {
    const Outcome played = run_program({"dump", "-"}, R"(]]>openui:content
root = Form("trip", Buttons([Button("Book")]), [FormControl("City", Input("city", null, null, {required: true}))])
]]>openui:context
[{"trip": {"city": {"value": "Oslo"}}}]
{"click": "root.Button"}
)");
    CHECK(played.err.empty());
    CHECK(json(played.out)["outbound"][0]["action"]["context"]["formState"]["trip"]["city"] == "Oslo");
}

TEST_CASE("the program prints the prompt of the library, or of a part of it") {
    CHECK(run_program({"prompt", "--format", "openui"}).out.find("\n- BarChart(labels: [string], series: [Series]") !=
          std::string::npos);
    const Outcome pruned = run_program({"prompt", "--format", "openui", "--components", "Stack,Tag"});
    CHECK(pruned.status == 0);
    CHECK(pruned.out.find("BarChart") == std::string::npos);
}

}  // namespace
}  // namespace ima2ui::test
