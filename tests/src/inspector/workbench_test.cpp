#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <cmath>

#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>

#include "tests/src/inspector/screen.hpp"
#include "tests/support/host.hpp"

namespace ima2ui::test {

TEST_CASE("the cause of each reported fault is on the screen as soon as its stream is open") {
    const std::map<std::string, std::vector<std::string>> causes{
        {"dangling-child", {"'never', which never arrived"}},
        {"icon-names", {"plasmaRifle"}},
        {"old-catalog-id", {"earlier name of the catalog"}},
        {"root-never-arrives", {"'panel' has no parent"}},
        {"surface-lifecycle-slips", {"exists already", "no surface 'ghost'"}},
        {"template-absolute-path", {"Write 'hp'"}},
        {"unknown-component", {"no component 'HeatMap'"}},
        {"unknown-property", {"no property 'tint'", "Strict rejects it"}},
    };
    for (const auto& file : files_in(shared_path("cases/reports"), ".jsonl")) {
        CAPTURE(file);
        Screen screen(read_file(file));
        const auto known = causes.find(file.stem().string());
        CHECK(screen.shows("No problems") == (known == causes.end()));
        if (known == causes.end()) continue;
        for (const std::string& cause : known->second) CHECK(screen.shows(cause));
    }
}

TEST_CASE("a blank has its reason, and a problem leads to its message and its element") {
    Screen screen(create() + components(R"({"id":"root","component":"Column","children":["who","list"]},
        {"id":"who","component":"Text","text":{"path":"/user/nmae"}},
        {"id":"list","component":"List","children":{"path":"/items","componentId":"who"}},
        {"id":"lost","component":"Divider"})") +
                  data("/", R"({"user":{"name":"Ada"},"items":[]})"));
    CHECK(screen.shows("No component names 'lost'"));
    CHECK(screen.shows("'/user/nmae'. Did you mean 'name'?"));
    CHECK(screen.shows("'list' has no rows. '/items' is empty."));
    screen.press(ImGuiKey_F8);
    CHECK(screen.shared().playhead.entry() == 1);
    screen.click("Inspect who");
    CHECK(screen.shows("has no parent"));
    CHECK(screen.shows("nothing"));
}

TEST_CASE("a picked element leads to the message that wrote its value") {
    Screen screen(sign_in_form() + data("/title", "\"Hello\"") + data("/other", "1"));
    screen.click("Pick");
    screen.click_element("title");
    REQUIRE(screen.shared().element);
    CHECK(screen.shared().element->component == "title");
    CHECK(screen.shows("\"Hello\""));
    screen.click("line 4");
    CHECK(screen.shared().playhead.entry() == 3);
    CHECK(screen.shows("What it did"));
    CHECK(screen.rect("\"Welcome\"").x > 800);

    screen.click("Pick");
    screen.click_element("go");
    CHECK(screen.sent.empty());
}

TEST_CASE("scrubbing and stepping go both ways, and send nothing again") {
    Screen screen(sign_in_form() +
                  R"({"type":"name","text":"Ada"})"
                  "\n"
                  R"({"click":"go"})"
                  "\n" +
                  data("/title", "\"Bye\""));
    REQUIRE(screen.sent.size() == 1);
    const Rect scrubber = screen.rect("Scrubber");
    screen.move({scrubber.max().x - 4, scrubber.center().y});
    screen.hold(true);
    screen.move({scrubber.x + scrubber.width / 3, scrubber.center().y});
    CHECK(screen.model() == json(R"({"title":"Welcome"})"));
    screen.move(scrubber.min());
    screen.hold(false);
    CHECK(screen.shows("is blank"));
    for (int i = 0; i < 3; ++i) screen.press(ImGuiKey_RightArrow);
    CHECK(screen.model()["name"] == "Ada");
    screen.click("Step back");
    CHECK(!screen.model()["name"].is_defined());
    screen.press(ImGuiKey_Space);
    screen.frame(200);
    CHECK(screen.model()["title"] == "Bye");
    CHECK(screen.sent.size() == 1);
    CHECK(!screen.is_busy);
}

TEST_CASE("a search narrows the timeline, and steps keep to what it finds") {
    Screen screen(sign_in_form() + data("/a", "\"Needle\"") + data("/b", "2") + data("/c", "\"needle\""));
    screen.press(ImGuiMod_Ctrl | ImGuiKey_F);
    screen.type("NEEDLE");
    CHECK(screen.shows("2 of 6 shown"));
    screen.click("Step back");
    CHECK(screen.shared().playhead.entry() == 3);
}

TEST_CASE("a broken line is mended in place, and the change can be undone") {
    Screen screen(sign_in_form() +
                  R"({"version":"v0.9","updateDataModel":{"surfaceId":"s","path":"/title","value":Oops}})"
                  "\n");
    screen.click("Broken line");
    CHECK(screen.shows(R"(It breaks at the end of: …path":"/title","value":O)"));
    screen.click("Edit this message");
    screen.retype("{\"é\":\n  [1 2]}");
    CHECK(screen.shows("Line 2: A comma"));
    screen.retype("[123456789012345678901234567]");
    CHECK(screen.shows("too many digits"));
    std::string mended = data("/title", "\"Mended\"");
    mended.pop_back();
    screen.retype(mended);
    CHECK(screen.model()["title"] == "Mended");
    CHECK(screen.shows("No problems"));
    screen.click("Done");
    screen.click("Undo");
    CHECK(screen.model()["title"] == "Welcome");
    CHECK(screen.shows("1 error"));
    CHECK(screen.sent.size() == 1);
}

TEST_CASE("while a binding is mended, the preview has the data that comes later") {
    const auto label = [](const std::string& path) {
        return components(R"({"id":"root","component":"Text","text":{"path":")" + path + "\"}}");
    };
    Screen screen(create() + label("/nmae") + data("/name", "\"Ada\""));
    screen.press(ImGuiKey_F8);
    REQUIRE(screen.model().size() == 0);
    screen.press(ImGuiMod_Ctrl | ImGuiKey_E);
    std::string mended = label("/name");
    mended.pop_back();
    screen.retype(mended);
    CHECK(screen.shows("No problems"));
    CHECK(screen.shows("Editing line 2"));
    CHECK(screen.model()["name"] == "Ada");
}

TEST_CASE("an open menu takes the keys that it lists, and Escape closes it") {
    Screen screen(sign_in_form());
    screen.click("Open, save and export");
    screen.press(ImGuiMod_Ctrl | ImGuiKey_S);
    CHECK(screen.shows("Saved to recording.jsonl"));
    CHECK(!screen.shows("Save a recording"));
    screen.click("Where to stop");
    screen.click("Stop on a component's id");
    screen.type("go");
    REQUIRE(screen.shows("Stop on an error"));
    screen.press(ImGuiKey_Escape);
    CHECK(!screen.shows("Stop on an error"));
}

TEST_CASE("an inserted message fills a hole, and strict mode shows what it would drop") {
    Screen screen(create() + components(R"({"id":"root","component":"Card","child":"new","tint":1})"));
    screen.click("Insert a message after this");
    screen.click("Done");
    CHECK(!screen.shows("never arrived"));
    CHECK(inspector::box_of(screen.shared(), {"s", "root"}));
    screen.click("Strict");
    CHECK(screen.shows("is blank"));
}

TEST_CASE("the data model says who reads a path, and takes a new value") {
    Screen screen(sign_in_form() + data("/name", "\"Ada\""));
    screen.click("Data");
    screen.click("name");
    CHECK(screen.shows("TextField"));
    CHECK(screen.shows("Button"));
    screen.click("A value, as JSON");
    screen.retype("123456789012345678901234567");
    screen.press(ImGuiKey_Enter);
    CHECK(screen.shows("too many digits"));
    CHECK(screen.model()["name"] == "Ada");
    screen.click("A value, as JSON");
    screen.retype("\"Grace\"");
    screen.press(ImGuiKey_Enter);
    CHECK(screen.model()["name"] == "Grace");
}

TEST_CASE("a waiting call is answered by hand, and is waiting again in the past") {
    Screen screen(
        R"({"version":"v1.0","createSurface":{"surfaceId":"s","catalogId":"https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json","components":[{"id":"root","component":"Text","text":{"call":"weather","args":{"city":"Oslo"}}}]}})");
    screen.click("Calls");
    screen.click("Answer by hand");
    screen.type("\"Sleet\"");
    screen.press(ImGuiKey_Enter);
    CHECK(!screen.shows("Waits for an answer"));
    screen.click("Pick");
    screen.click_element("root");
    CHECK(screen.rect("\"Sleet\"").x > 800);
    screen.click("Go to the start");
    CHECK(screen.rect("null").x > 800);
}

TEST_CASE("an answer by hand is refused if its integer would be rounded") {
    Screen screen(
        R"({"version":"v1.0","createSurface":{"surfaceId":"s","components":[{"id":"root","component":"Text","text":{"call":"count"}}]}})");
    screen.click("Calls");
    screen.click("Answer by hand");
    screen.type("123456789012345678901234567");
    screen.press(ImGuiKey_Enter);
    CHECK(screen.shows("too many digits"));
    CHECK(screen.shows("Waits for an answer"));
}

TEST_CASE("what the user does in the preview is exported as steps that dump replays") {
    Screen screen(sign_in_form());
    screen.click_element("name");
    screen.type("A");
    screen.type("da");
    screen.click_element("secret");
    screen.type("hunter2");
    screen.click_element("go");
    REQUIRE(screen.sent.size() == 1);
    screen.click("Open, save and export");
    screen.click("Export a test, up to here");
    CHECK(screen.shows("Saved to test.jsonl"));
    CHECK_HAS(screen.saved, R"({"type":"name","text":"Ada"}
{"type":"secret","text":"********"}
{"click":"go"}
{"expectAction":"go","context":{"who":"Ada")");
    CHECK_HAS(screen.saved, R"({"expect":"title","surface":"s","scope":"/","props":{"text":"Welcome"}})");
    Harness replayed;
    replayed.send(screen.saved);
    CHECK(replayed.actions().at(0).context == json(R"({"who":"Ada","with":"********"})"));
}

TEST_CASE("a test from a running host expects the user's actions, and has no write that changed nothing") {
    Client host({.catalogs = {basic_catalog()}});
    host.process(sign_in_form());
    Screen screen(host);
    screen.before_frame = [&] { host.write("s", "/score", 12); };
    screen.click_element("go");
    REQUIRE_FALSE(host.dispatch("s", {.name = "collected"}));
    screen.frame();
    const std::string test = screen.shared().timeline.test_stream(screen.shared().timeline.size());
    CHECK_HAS(test, R"({"expectAction":"go")");
    CHECK(!has(test, "collected"));
    REQUIRE(has(test, "/score"));
    CHECK(test.find("/score") == test.rfind("/score"));
}

TEST_CASE("a suggestion is applied with its button, and can be undone") {
    const std::string wrong = GENERATE(R"({"id":"root","component":"Text","text":{"path":"/user/nmae"}})",
                                       R"({"id":"root","component":"Txet","text":{"path":"/user/name"}})",
                                       R"({"id":"root","component":"Text","text":"Hi","varient":"h1"})");
    CAPTURE(wrong);
    Screen screen(create() + components(wrong) + data("/user", R"({"name":"Ada"})"));
    screen.click(has(wrong, "nmae") ? "Use 'name'" : has(wrong, "Txet") ? "Use 'Text'" : "Use 'variant'");
    CHECK(screen.shows("No problems"));
    screen.click("Undo");
    CHECK(screen.shows("Did you mean"));
}

TEST_CASE("after a suggestion is applied, the last message still shows what it did") {
    Screen screen(create() + components(R"({"id":"root","component":"Text","text":{"path":"/nmae"}})") +
                  data("/name", R"("Ada")"));
    screen.press(ImGuiKey_LeftArrow);
    screen.press(ImGuiKey_RightArrow);
    screen.click("Use 'name'");
    CHECK(screen.shows("What it did"));
    CHECK_FALSE(screen.shows("It changed no surface"));
}

TEST_CASE("a key that is misspelt in one row is mended there, and not in the good rows") {
    Screen screen(create() +
                  components(R"({"id":"root","component":"List","children":{"path":"/items","componentId":"row"}},
        {"id":"row","component":"Text","text":{"path":"name"}})") +
                  data("/items", R"([{"name":"a"},{"nam":"b"}])"));
    screen.click("Use 'name'");
    CHECK(screen.model()["items"] == json(R"([{"name":"a"},{"name":"b"}])"));
}

TEST_CASE("a problem and a part of a message can be copied, and a problem opens its line") {
    Screen screen(sign_in_form() + data("/title", "null"));
    std::size_t opened = 0;
    screen.shared().open_line = [&](std::size_t line) { opened = line; };
    screen.frame();
    screen.click("Open line 4");
    CHECK(opened == 4);
    screen.click("Copy");
    CHECK_HAS(ImGui::GetClipboardText(), "Line 4: 'title' has no data");
    screen.press(ImGuiKey_F8);
    screen.click("\"/title\"");
    screen.press(ImGuiMod_Ctrl | ImGuiKey_C);
    CHECK(ImGui::GetClipboardText() == std::string("\"/title\""));
}

TEST_CASE("the smallest test has only the messages that its problem needs") {
    std::string noise;
    for (int i = 0; i < 20; ++i) noise += data("/n", std::to_string(i));
    Screen screen(sign_in_form() + noise + data("/", R"({"other":1})") + noise);
    screen.click("Smallest test");
    INFO(screen.saved);
    CHECK(std::ranges::count(screen.saved, '\n') == 5);
    CHECK(has(screen.saved, "expectProblem"));
    CHECK(Screen(screen.saved).shows("This message removed '/title'"));
}

TEST_CASE("a word that is typed in the preview is one row") {
    Screen screen(sign_in_form());
    screen.click_element("name");
    const std::size_t before = screen.shared().timeline.rows().size();
    for (const char* letter : {"A", "d", "a"}) screen.type(letter);
    CHECK(screen.model()["name"] == "Ada");
    CHECK(screen.shared().timeline.rows().size() == before + 1);
}

TEST_CASE("at 500 pixels every tab is on the screen, and works") {
    Screen screen(sign_in_form());
    screen.display = {500, 700};
    screen.frame();
    for (const char* tab : {"Timeline", "Message", "Elements", "Calls", "Data"}) {
        CAPTURE(tab);
        CHECK(screen.rect(tab).max().x <= 500);
        screen.click(tab);
    }
    CHECK(screen.shows("\"Welcome\""));
}

TEST_CASE("in a host it mirrors the client, and acts on it only at the end of the timeline") {
    int actions = 0;
    Client host({.catalogs = {basic_catalog()}, .on_message = [&](const Outbound&) { ++actions; }});
    host.process(sign_in_form());
    Screen screen(host);
    host.process(data("/title", "\"Live\""));
    screen.frame();
    screen.click_element("go");
    CHECK(actions == 1);
    CHECK(screen.count("Click") == 1);

    screen.before_frame = [&] { host.write("s", "/frame", ImGui::GetFrameCount()); };
    screen.click_element("go");
    screen.before_frame = nullptr;
    screen.frame();
    CHECK(actions == 2);

    screen.click("Play or pause");
    host.write("s", "/title", "Later");
    screen.frame();
    CHECK(screen.model()["title"] == "Live");
    screen.click_element("go");
    CHECK(actions == 2);
    screen.click("Go to the end, and follow");
    CHECK(screen.model()["title"] == "Later");
}

TEST_CASE("panes are resized by dragging, shortcuts are listed, and any size of window will do") {
    Screen screen(sign_in_form());
    const Rect grip = screen.rect("Resize the timeline");
    screen.move(grip.center());
    screen.hold(true);
    screen.move({grip.center().x + 100, grip.center().y});
    screen.hold(false);
    CHECK(std::abs(screen.rect("Resize the timeline").x - grip.x - 100) <= 1);
    screen.press(ImGuiKey_F1);
    CHECK(screen.shows("Ctrl+E"));
    screen.shared().select_element({"s", "name"});
    screen.shared().select_place({"s", inspector::Pointer("/title")});
    for (const float side : {700.0F, 300.0F, 150.0F, 40.0F}) {
        screen.display = {side, side};
        for (int tab = 0; tab < 4; ++tab) {
            screen.shared().tab = static_cast<inspector::Tab>(tab);
            screen.frame();
        }
    }
    screen.display = {1280, 800};
    screen.frame();
    CHECK(screen.shows("No function calls"));
}

TEST_CASE("a surface of statements that has no root yet says so") {
    Client host({.language = openui_lang(openui_catalog())});
    Screen screen(host);
    host.process(json(R"j([{"version": "v1.0", "createSurface": {"surfaceId": "s"}},
        {"version": "v1.0", "updateComponents": {"surfaceId": "s", "components": ["title = TextContent('Hi')"]}}])j"));
    screen.frame();
    CHECK(screen.shows("no statement 'root' yet"));
    host.process(json(R"({"version": "v1.0", "updateComponents": {"surfaceId": "s", "components": ["root = 5"]}})"));
    screen.frame();
    CHECK(screen.shows("gives no component"));
}

TEST_CASE("it plots what the host's update and each surface cost") {
    Client host({.catalogs = {basic_catalog()}});
    host.process(sign_in_form());
    Screen screen(host);
    CHECK_FALSE(screen.shows("Cost in the host"));
    screen.press(ImGuiMod_Ctrl | ImGuiKey_5);
    CHECK(screen.shows("Cost in the host"));
    CHECK(screen.count("up to ") == 2);
}

}  // namespace ima2ui::test
