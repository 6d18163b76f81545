// A host's own widgets, data and reloads.

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/saved_state.hpp>
#include <ima2ui/tools_catalog.hpp>
#include <ima2ui/watch.hpp>

#include "tests/embedding/screen.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

/// With the component "Own", drawn by a lambda.
HarnessOptions with_own(std::function<void(Node&)> draw, float width = 480) {
    Catalog catalog = tools_catalog().extend("com.example:test");
    catalog.add("Own", {any("value"), child("child"), action("action")}, std::move(draw));
    return {.settings = {.width = width}, .catalogs = {catalog}};
}

constexpr std::string_view between_texts = R"([{"id":"root","component":"Row","children":["before","own","after"]},
    {"id":"before","component":"Text","text":"Before"},{"id":"after","component":"Text","text":"After"},
    {"id":"own","component":"Own","value":{"path":"/value"}}])";

/// Fails the test unless the layout has come to rest by the third frame.
Rect settled(Harness& ui, std::string_view id) {
    ui.frame(2);
    const Rect then = ui.rect(id);
    for (int i = 0; i < 5; ++i) {
        ui.frame();
        REQUIRE(ui.rect(id) == then);
    }
    return then;
}

Value saved_with(const Client& client, std::string_view key, const Value& value) {
    Value saved = json(save_state(client.state()));
    saved.set(key, value);
    return saved;
}

}  // namespace

TEST_CASE("a lambda takes in a Row the room that its items need") {
    const auto width_of = [](std::function<void(Node&)> draw) {
        Harness ui(with_own(std::move(draw)));
        ui.show(between_texts);
        const Rect own = settled(ui, "own");
        CHECK(ui.rect("after").x >= own.max().x);
        CHECK(ui.rect("after").max().x <= 480);
        return own.width;
    };
    CHECK(width_of([](Node&) { ImGui::Button("##fixed", {70, 50}); }) == 70);
    CHECK(width_of([](Node&) {}) == 0);
    CHECK(width_of([](Node&) { ImGui::Selectable("Pick"); }) < 50);
    CHECK(width_of([](Node&) { ImGui::ProgressBar(0.5F); }) > 350);
    CHECK(width_of([](Node&) { ImGui::BeginChild("view", {0, 60}), ImGui::EndChild(); }) > 350);
}

TEST_CASE("a lambda's wrapped text gets the room that is left, also when it was short at first") {
    Harness ui(with_own([](Node& node) { ImGui::TextWrapped("%s", node.value("value").text().c_str()); }));
    ui.show(between_texts, R"({"value":"Short"})");
    CHECK(settled(ui, "own").width < 60);
    std::string words;
    while (words.size() < 300) words += "several words ";
    ui.write("/value", words);
    CHECK(settled(ui, "own").width > 350);
}

TEST_CASE("in a narrow panel a lambda's field gives way to its label") {
    float right_edge = 0;
    const auto draw = [&](Node&) {
        float speed = 0;
        ImGui::DragFloat("Top speed of the drone", &speed);
        right_edge = ImGui::GetItemRectMax().x;
    };
    Harness ui(with_own(draw, 250));
    ui.show(R"([{"id":"root","component":"Column","children":["own"]},{"id":"own","component":"Own"}])");
    settled(ui, "own");
    CHECK(right_edge <= 250);
}

TEST_CASE("lambdas in a long list write to their own rows, keep their state and draw their children") {
    Harness ui(with_own([](Node& node) {
        if (ImGui::Button("More", {-1, 40})) {
            node.write("value", node.number("value") + 1);
            node.set_state("open", true);
            node.trigger();
        }
        if (node.state("open").boolean()) node.children("child").draw_at_cursor();
    }));
    ui.show(R"([{"id":"root","component":"List","children":{"componentId":"own","path":"/rows"}},
        {"id":"own","component":"Own","value":{"path":"n"},"child":"done",
         "action":{"event":{"name":"more","context":{"n":{"path":"n"}}}}},
        {"id":"done","component":"CheckBox","label":"Done","value":{"path":"done"}}])");
    Value rows = Value::array();
    for (int i = 0; i < 5000; ++i) rows.push(Value::object({{"id", i}, {"n", i}}));
    ui.write("/rows", rows);
    ui.click("own", "/rows/3000");
    CHECK(ui.actions().at(0).context["n"] == 3001);
    ui.click("done", "/rows/3000");
    CHECK(ui.data()["rows"][3000]["done"] == true);
    CHECK(ui.rect("own", "/rows/3001").y >= ui.rect("done", "/rows/3000").max().y);
    CHECK(ui.rect("own", "/rows/2999").height == 40);

    ui.click("own", "/rows/0");
    ui.click("done", "/rows/3000");
    CHECK(ui.data()["rows"][3000]["done"] == false);
}

TEST_CASE("a lambda may write to the client while it is drawn") {
    Client* client = nullptr;
    Harness ui(with_own([&](Node& node) { client->write("s", "/value", node.number("value") + 1); }));
    client = &ui.client();
    ui.show(between_texts);
    ui.frame(9);
    CHECK(ui.data()["value"] == 10);
}

TEST_CASE("two clients in one window, and one catalog in two contexts, do not disturb each other") {
    const Catalog catalog = tools_catalog();
    Client one({.catalogs = {catalog}});
    Client two({.catalogs = {catalog}});
    for (Client* client : {&one, &two}) {
        create_surface(*client, "s", R"([{"id":"root","component":"TextField","label":"","value":{"path":"/name"}}])");
    }
    Screen main;
    Screen other({.theme = standalone::ThemeName::imgui, .scale = 2});
    Renderer first(one);
    Renderer second(two);
    Renderer mirror(two);
    const auto in_window = [](const std::vector<Renderer*>& renderers) {
        return [renderers] {
            ImGui::SetNextWindowSize({400, 300});
            ImGui::Begin("Panel");
            for (Renderer* renderer : renderers) renderer->draw();
            ImGui::End();
        };
    };
    main.host = in_window({&first, &second});
    other.host = in_window({&mirror});
    main.frame();
    other.frame();
    main.click(rect_of(first, "root").center());
    other.click(rect_of(mirror, "root").center());
    for (int i = 0; i < 2; ++i) {
        main.type("a");
        other.type("b");
    }
    CHECK(read(one.state(), "s", "/name") == "aa");
    CHECK(read(two.state(), "s", "/name") == "bb");
}

TEST_CASE("a watch hears of each change to its path, whoever makes it, and of no other") {
    Harness ui;
    Value heard = Value::array();
    Subscription subscription =
        watch(ui.client(), "s", "/form/agrees", [&](const Value& now) { heard.push(now.text()); });
    ui.show(R"([{"id":"root","component":"CheckBox","label":"Agree","value":{"path":"/form/agrees"}}])");
    ui.click("root");
    ui.client().write("s", "/form/other", 1);
    ui.write("/form", json(R"({"agrees":true})"));
    ui.client().write("s", "/form/agrees", false);
    ui.send(R"({"version":"v0.9","deleteSurface":{"surfaceId":"s"}})");
    CHECK(heard == json(R"(["true","false",""])"));
    subscription.reset();
    ui.show("[]", R"({"form":{"agrees":true}})");
    CHECK(heard.size() == 3);
}

TEST_CASE("a state that is saved and restored has the user's input and view, and goes on working") {
    Harness before;
    before.show(R"([{"id":"root","component":"Tabs","tabs":[{"title":"A","child":"name"},{"title":"B","child":"form"}]},
        {"id":"form","component":"Column","children":["unbound","send"]},
        {"id":"name","component":"TextField","label":"Name","value":{"path":"/name"}},
        {"id":"unbound","component":"CheckBox","label":"Unbound","value":false},
        {"id":"word","component":"Text","text":"Send"},
        {"id":"send","component":"Button","child":"word","action":{"event":{"name":"send","context":{"name":{"path":"/name"}}}}}])");
    before.type("name", "Ada");
    before.click("unbound");
    const std::string saved = save_state(before.client().state());

    Harness after;
    after.show(R"([{"id":"root","component":"Text","text":"Replaced"}])");
    REQUIRE_FALSE(restore_state(after.client(), saved));
    after.frame();
    CHECK(save_state(after.client().state()) == saved);
    after.click_at(after.rect("send").center());
    CHECK(after.actions().at(0).context["name"] == "Ada");
    CHECK(after.session.problems.empty());
}

TEST_CASE("version 1 of the saved state is read as it was written") {
    Harness ui;
    REQUIRE_FALSE(restore_state(ui.client(), R"({"format":"ima2ui-state","version":1,"surfaces":[{"id":"s",
        "dialect":"v0.9","catalogId":"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json","root":"root",
        "components":[{"dialect":"v0.9","sources":[
            {"id":"root","component":"List","children":{"componentId":"tabs","path":"/rows"}},
            {"id":"tabs","component":"Tabs","tabs":[{"title":"A","child":"a"},{"title":"B","child":"b"}]},
            {"id":"a","component":"Text","text":"A"},{"id":"b","component":"TextField","label":"B","value":"x"}]}],
        "dataModel":{"rows":[1,2]},
        "viewState":{"/rows":{"/1":{"":{"tabs":{"tab":1},"b":{"@edits":{"value":{"over":"x","value":"typed"}}}}}}}}]})"));
    ui.frame();
    CHECK(ui.find("a", "/rows/0"));
    ui.click("b", "/rows/1");
    ui.type_more("!");
    CHECK(save_state(ui.client().state()).find("typed!") != std::string::npos);
}

TEST_CASE("the shared streams, of every dialect, dump the same after a save and a restore") {
    for (const auto& path : files_in(shared_path("cases"), ".jsonl")) {
        CAPTURE(path);
        Harness before;
        before.client().process(read_file(path));
        const Value dumped = before.dump()["surfaces"];
        Harness after;
        REQUIRE_FALSE(restore_state(after.client(), save_state(before.client().state(), ObscuredText::keep)));
        CHECK(after.dump()["surfaces"] == dumped);
    }
}

TEST_CASE("a saved state that cannot be used changes nothing, and a lost component is named to the host alone") {
    Harness ui(with_own([](Node&) {}));
    ui.show(between_texts);
    const std::string saved = save_state(ui.client().state());
    const auto refusal = [&](const std::string& text) { return restore_state(ui.client(), text).value().message; };
    CHECK(refusal(saved.substr(0, 60)).starts_with("The saved state cannot be read"));
    CHECK(refusal("[]") == "This is not a saved state.");
    CHECK(refusal(saved_with(ui.client(), "version", 99).json()).find("version 99") != std::string::npos);
    CHECK(refusal(saved_with(ui.client(), "surfaces", json("[{}]")).json()).find("damaged") != std::string::npos);
    CHECK(save_state(ui.client().state()) == saved);

    Harness plain;
    REQUIRE_FALSE(restore_state(plain.client(), saved));
    plain.frame();
    CHECK(plain.has_problem("no component 'Own'"));
    CHECK(plain.session.outbound.empty());
    CHECK(plain.find("after"));
}

}  // namespace ima2ui::test
