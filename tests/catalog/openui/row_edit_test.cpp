#include "tests/catalog/openui/library.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view line_state =
    "$lines = [{n: 2, text: 'b', tags: ['x', 'y']}, {n: 3, text: 'c'}, {n: 1, text: 'a'}]\n";

std::string texts_of_lines(Library& ui) {
    std::string all;
    for (const Value& line : ui.data()["lines"].items()) all += line["text"].text();
    return all;
}

}  // namespace

TEST_CASE("an edit goes back to the row that it came from") {
    const std::vector<std::pair<std::string, const char*>> cases{
        {"@Each(@Filter($lines, 'n', '>', 2), 'l', Input('t', value: l.text))", "b!a"},
        {"@Each(@Sort($lines, 'n'), 'l', Input('t', value: l.text))", "bc!"},
        {"@Each(@Sort(@Filter($lines, 'n', '<', 3), 'n', 'desc'), 'l', Input('t', value: l.text))", "!ca"},
        {"@Each(sorted, 'l', Input('t', value: l.text || ''))", "bc!"},
        {"@Each(@Sort($lines.text, '', 'desc'), 't', Input('t', value: t))", "b!a"},
        {"@Each($all ? $lines : sorted, 'l', Input('t', value: l.text))", "bc!"},
        {"@Each(@Each(sorted, 'l', {words: l.text}), 'o', Input('t', value: o.words))", "bc!"},
        {"@Each([$lines[1]], 'l', Input('t', value: l.text))", "b!a"},
        {"[Input('t', value: @Last(sorted).text)]", "b!a"},
        {"[Input('t', value: @First(@Filter($lines, 'n', '==', 1)).text)]", "bc!"},
        {"[Input('t', value: sorted[1].text)]", "!ca"}};
    for (const auto& [children, texts] : cases) {
        CAPTURE(children);
        Library ui(std::string(line_state) + "$all = false\nsorted = @Sort($lines, 'n')\nroot = Stack(" + children +
                   ")");
        ui.type("root.Input", "!");
        CHECK(texts_of_lines(ui) == texts);
        CHECK(ui.session.problems.empty());
    }
}

TEST_CASE("edits and @Set reach rows within filtered rows") {
    Library ui(std::string(line_state) + R"(root = Stack(@Each(@Filter($lines, 'n', '==', 2), 'l', Stack([
        @Each(@Sort(l.tags, '', 'desc'), 'tag', Input('t', value: tag)), Button('Done', @Set(l.text, '!'))]))))");
    ui.type("root.Input", "z");
    ui.click("root.Button");
    CHECK(ui.data()["lines"][0] == json(R"({"n": 2, "text": "!", "tags": ["x", "z"]})"));
}

TEST_CASE("typing goes on in a row that the edit sorts to another place") {
    Library ui(std::string(line_state) + "root = Stack(@Each(@Sort($lines, 'text'), 'l', Input('t', value: l.text)))");
    ui.type("root.Input", "z");
    ui.type_more("z");
    CHECK(texts_of_lines(ui) == "bczz");
}

TEST_CASE("a field of rows that are no state is read-only, and is reported once the turn has ended") {
    Library ui("rows = [{text: 'a'}, {text: 'b'}]\nroot = Stack(@Each(rows, 'l', Input('t', value: l.text)))");
    ui.type("root.Input", "!");
    CHECK(ui.data().size() == 0);
    CHECK(ui.session.problems.empty());
    ui.client().finish();
    ui.client().update(std::nullopt, 60);
    ui.frame();
    CHECK(ui.has_problem("read-only"));
}

TEST_CASE("a form is not sent while its number field holds no number") {
    Library ui(
        "root = Form('f', Buttons([go]), [FormControl('Gold', gold)])\ngo = Button('Go')\ngold = Input('gold', null, "
        "'number')");
    ui.type("gold", "1,5");
    ui.click("go");
    CHECK(ui.actions().empty());
    ui.type("gold", "1,500");
    ui.click("go");
    CHECK(ui.actions().at(0).context["formState"]["f"]["gold"] == "1500");
}

TEST_CASE("a table's number cell is saved only as a number, and in its own row") {
    Library ui(
        "$rows = [{values: ['sky', 1]}, {values: ['rock', 2]}]\n"
        "root = EditableTable('t', [{type: 'text'}, {type: 'number'}], $rows)");
    const auto retype = [&](const std::string& text) {
        ui.click("root", "", 3);
        ui.frame(4);
        ui.type_more(text);
        ui.press(ImGuiKey_Enter);
    };
    retype("1,5");
    ui.click("root", "", 5);
    CHECK(ui.actions().empty());
    retype("$1,200");
    ui.client().write("s", "/rows", json(R"([{"values": ["rock", 2]}, {"values": ["oak", 3]}])"));
    ui.frame(2);
    ui.click("root", "", 5);
    CHECK(ui.data()["t"] == json(R"([{"values": ["rock", 1200]}, {"values": ["oak", 3]}])"));
}

}  // namespace ima2ui::test
