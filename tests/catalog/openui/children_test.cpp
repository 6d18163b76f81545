#include "tests/catalog/openui/library.hpp"

namespace ima2ui::test {
namespace {

std::size_t picture_of_program(std::string_view statements) {
    Library ui(statements);
    ui.client().finish();
    ui.client().update(std::nullopt, 60);
    ui.frame(2);
    CHECK(ui.session.problems.empty());
    return Library::picture();
}

}  // namespace

TEST_CASE("a bare text among children shows as if it were written out") {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"root = Card(['Hi **you**', Separator(), 3])",
         "root = Card([TextContent('Hi **you**'), Separator(), TextContent('3')])"},
        {"root = Stack([title, '', @Each(['a', 'b'], 'x', x + '!')])\ntitle = 'T'",
         "root = Stack([TextContent('T'), TextContent('a!'), TextContent('b!')])"},
        {"root = Tabs([TabItem('a', 'A', ['Page'])])", "root = Tabs([TabItem('a', 'A', [TextContent('Page')])])"},
        {"root = Carousel([['a', 'b'], ['c']])",
         "root = Carousel([[TextContent('a'), TextContent('b')], [TextContent('c')]])"},
        {"root = ListBlock(['a', 'b'])", "root = ListBlock([ListItem('a'), ListItem('b')])"}};
    for (const auto& [bare, written_out] : cases) {
        CAPTURE(bare);
        CHECK(picture_of_program(bare) == picture_of_program(written_out));
    }
}

TEST_CASE("a bare text follows its state, and can be chosen as an option") {
    Library ui(
        "$size = 'S'\nroot = Stack([pick, 'Size ' + $size])\npick = RadioGroup('size', ['S', 'M'], value: $size)");
    ui.click("pick", "", 1);
    CHECK(Node(ui.view(), *ui.view().root).children("children").node(1).text("text") == "Size M");
    CHECK(ui.dump()["surfaces"][0]["root"]["children"][1]["shown"] == "Size M");
}

TEST_CASE("a bare text that cannot stand for an item is reported") {
    Library ui("root = Tabs(['One'])");
    ui.client().finish();
    ui.client().update(std::nullopt, 60);
    ui.frame();
    CHECK(ui.has_problem("takes components"));
}

TEST_CASE("a Table shows rows as it does columns") {
    const std::size_t by_columns =
        picture_of_program("root = Table([Col('Name', ['Ada', Tag('Bo')]), Col('Age', [36, 7], 'number')])");
    for (const char* program :
         {"root = Table(cols, rows)\ncols = [Col('Name'), Col('Age', 'number')]\nrows = [['Ada', 36], [Tag('Bo'), 7]]",
          "root = Table(['Name', 'Age'], [{age: 36, name: 'Ada'}, {name: Tag('Bo'), age: 7}])"}) {
        CAPTURE(program);
        CHECK(picture_of_program(program) == by_columns);
    }
    Library ui("root = Table([Col('Name')], [['Ada', Button('Hire')]])");
    ui.click("root.Button");
    CHECK(ui.said() == "Hire");
}

}  // namespace ima2ui::test
