// What OpenUI's chat library adds: sections, follow-ups, and a Card's sources.

#include <catch2/generators/catch_generators.hpp>
#include <ima2ui/saved_state.hpp>

#include "src/app/allocations.hpp"
#include "tests/catalog/openui/library.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view three_sections = R"(
    a = SectionItem("a", "Maps", [in_a])
    b = SectionItem("b", "Modes", [in_b])
    c = SectionItem("b", "More modes", [in_c])
    in_a = Button("A")
    in_b = Button("B")
    in_c = Button("C")
)";

using Addresses = std::vector<std::string>;

void click_start_of(Library& ui, std::string_view id) { ui.click_at({ui.rect(id).x + 6, ui.rect(id).y + 6}); }

}  // namespace

TEST_CASE("sections arrive open, and one that the user folds stays folded") {
    Library ui(std::string(three_sections) + "root = SectionBlock([b])");
    CHECK(ui.find("in_b"));
    ui.keys({ImGuiKey_Tab, ImGuiKey_Enter});
    CHECK(!ui.find("in_b"));
    ui.patch("root = SectionBlock([a, b, c])");
    CHECK((ui.find("in_a") && !ui.find("in_b") && ui.find("in_c")));

    Library restored("");
    CHECK(!restore_state(restored.client(), save_state(ui.client().state())));
    restored.frame(2);
    CHECK((restored.find("in_a") && !restored.find("in_b")));
    restored.click("in_b");
    CHECK(restored.said() == "B");
    CHECK((restored.find("in_a") && restored.find("in_c")));
}

TEST_CASE("a script reaches into a restored block whose sections are all folded") {
    Library ui(std::string(three_sections) + "root = SectionBlock([a])");
    ui.click("root");
    Library restored("");
    CHECK(!restore_state(restored.client(), save_state(ui.client().state())));
    restored.frame(2);
    CHECK(!restored.find("in_a"));
    restored.click("in_a");
    CHECK(restored.said() == "A");
}

TEST_CASE("sections that are not foldable have plain headings") {
    Library ui(std::string(three_sections) + "root = SectionBlock([a, b], false)");
    ui.keys({ImGuiKey_Tab, ImGuiKey_Enter});
    CHECK(ui.said() == "A");
    ui.click("root", "", 1);
    CHECK(ui.find("in_b"));
}

TEST_CASE("a follow-up says its text to the assistant") {
    Library ui(R"(root = FollowUpBlock([first, "And on consoles?", FollowUpItem("Docs", @OpenUrl("https://a.example"))])
        first = FollowUpItem("Why **that**?"))");
    ui.keys({ImGuiKey_Tab, ImGuiKey_DownArrow, ImGuiKey_Enter});
    CHECK(ui.said() == "And on consoles?");
    ui.keys({ImGuiKey_DownArrow, ImGuiKey_Enter});
    CHECK(ui.session.opened_urls == Addresses{"https://a.example"});
    ui.click("first");
    CHECK(ui.said() == "Why **that**?");
    CHECK(ui.actions().size() == 2);
}

TEST_CASE("a citation leads to its Card's source, however that is given and whenever it arrives") {
    const std::string sources = GENERATE("[one, two]", "both", "\"sunk\", sources: both");
    Library ui("root = Card([Card([SectionBlock([SectionItem('s', 'S', [text])])])], " + sources + R"()
        text = TextContent("[2] says so."))");
    click_start_of(ui, "text");
    CHECK(ui.session.opened_urls.empty());
    ui.patch(R"(both = [one, two]
        one = {title: "One", sourceName: "A", url: "https://a.example"}
        two = {title: "Two", sourceName: "B", url: $address}
        $address = "https://b.example")");
    click_start_of(ui, "text");
    ui.send(R"({"version": "v1.0", "updateDataModel": {"surfaceId": "s", "value": {"address": "https://c.example"}}})");
    click_start_of(ui, "text");
    ui.patch(R"(two = {title: "Two", sourceName: "B", url: "https://d.example"})");
    click_start_of(ui, "text");
    CHECK(ui.session.opened_urls == Addresses{"https://b.example", "https://c.example", "https://d.example"});
    ui.session.finish();
    for (const Diagnostic& problem : ui.session.problems) FAIL_CHECK(problem.message);
}

TEST_CASE("a source that has not arrived keeps its number") {
    const std::string sources = GENERATE("[one, two]", "both", "sources: both", "$off ? [] : both");
    Library ui("root = Card([first, second], " + sources + R"()
        both = [one, two]
        first = TextContent("[1] says so.")
        second = TextContent("[2] agrees.")
        two = {title: "Two", sourceName: "B", url: "https://b.example"})");
    click_start_of(ui, "first");
    CHECK(ui.session.opened_urls.empty());
    click_start_of(ui, "second");
    CHECK(ui.session.opened_urls == Addresses{"https://b.example"});
    // It has no row, so the first row is that of the second source.
    ui.click("root", "", 0);
    CHECK(ui.session.opened_urls.size() == 2);
}

TEST_CASE("a source shows its address, and the keyboard reaches only those on the web") {
    Library ui(R"(root = Card([text], [{title: "Disk", sourceName: "Here", url: "file:///a"},
                                       {title: "Web", sourceName: "There", url: "https://b.example"}])
        text = TextContent("Both agree."))");
    CHECK(ui.dump()["surfaces"][0]["root"]["props"]["sources"].size() == 2);
    ui.press(ImGuiKey_Tab);
    ui.frame(60);
    CHECK(Library::floating() != 0);
    ui.press(ImGuiKey_Enter);
    ui.click("root", "", 0);
    CHECK(ui.session.opened_urls == Addresses{"https://b.example"});
    ui.click("root", "", 1);
    CHECK(ui.session.opened_urls.size() == 2);
    CHECK(ui.session.problems.empty());
}

TEST_CASE("the user types on while a Card's sources arrive") {
    Library ui("root = Card([field], cited)\nfield = Input('name')");
    ui.type("field", "Ad");
    ui.patch(R"(cited = [{title: "One", sourceName: "A", url: "https://a.example"}])");
    ui.type_more("a");
    CHECK(ui.data()["name"] == "Ada");
}

TEST_CASE("a chat answer allocates nothing on an idle frame") {
    Harness ui({.settings = {.height = 2000}, .catalogs = {openui_catalog()}});
    ui.frame();
    ui.send(read_file(project_path("samples/streams/stutter-answer.jsonl")));
    ui.frame(3);
    CHECK(ui.view().drawn > 10);
    CHECK(app::allocations_during([&] { ui.frame(); }) == 0);
}

}  // namespace ima2ui::test
