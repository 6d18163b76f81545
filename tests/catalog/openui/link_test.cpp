#include "tests/catalog/openui/library.hpp"

namespace ima2ui::test {
namespace {

/// The tooltip that shows once the user has rested on the first item, by mouse or by keyboard. 0 for none.
std::size_t tooltip_by_mouse(Harness& ui) {
    ui.move_mouse({ui.rect("root").x + 12, ui.rect("root").y + 10});
    ui.frame(60);
    return static_cast<std::size_t>(Library::floating() != 0 ? ImGui::GetDrawData()->CmdLists.back()->VtxBuffer.Size
                                                             : 0);
}

bool has_tooltip_by_keyboard(Harness& ui) {
    ui.press(ImGuiKey_Tab);
    ui.frame(60);
    return Library::floating() != 0;
}

constexpr std::string_view link_button = R"([{"id": "label", "component": "Text", "text": "Docs"},
    {"id": "root", "component": "Button", "child": "label",
     "action": {"functionCall": {"call": "openUrl", "args": {"url": {"path": "/url"}}}}}])";

}  // namespace

TEST_CASE("a Basic button shows the address that it opens now") {
    Harness ui;
    ui.show(link_button, R"({"url": "https://a.example/"})");
    ui.frame();
    SECTION("to the mouse") { CHECK(tooltip_by_mouse(ui) > 0); }
    SECTION("to the keyboard") { CHECK(has_tooltip_by_keyboard(ui)); }
    CHECK(ui.view().root->destination == "https://a.example/");
    ui.write("/url", "https://b.example/");
    CHECK(ui.view().root->destination == "https://b.example/");
    CHECK(ui.session.opened_urls.empty());
}

TEST_CASE("whatever runs @OpenUrl shows its address") {
    for (const std::string root : {"Button('Docs', open)", "ListBlock([ListItem('Docs', action: open)])",
                                   "SnippetCardBlock([card, card], action: open)",
                                   "Button('Docs', {type: 'open_url', url: 'https://a.example'})"}) {
        CAPTURE(root);
        const std::string program =
            "open = @OpenUrl('https://a.example')\ncard = SnippetCardItem('a', IconText(Icon('star'), title: "
            "'A'))\nroot = " +
            root;
        {
            Library ui(program);
            CHECK(tooltip_by_mouse(ui) > 0);
        }
        Library ui(program);
        CHECK(has_tooltip_by_keyboard(ui));
    }
    Library ui("root = Button('Send')");
    CHECK(tooltip_by_mouse(ui) == 0);
}

TEST_CASE("the address that shows is the one that earlier steps will have set") {
    Library ui(
        "$to = 'https://a.example'\nroot = Button('Docs', Action([@Set($to, 'https://b.example'), @OpenUrl($to)]))");
    tooltip_by_mouse(ui);
    CHECK(ui.view().root->destination == "https://b.example");
    CHECK(ui.data().size() == 0);
    ui.patch(
        "save = Mutation('save')\nroot = IconButton('Docs', Icon('star'), Action([@Run(save), @OpenUrl(save.data)]))");
    tooltip_by_mouse(ui);
    CHECK(ui.view().root->destination == "Opens an address that is not known yet");
}

}  // namespace ima2ui::test
