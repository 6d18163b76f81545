// What keeps a scene safe from its agent: who made a change, what is read-only, and what needs approval.

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/openui_definition.hpp>
#include <ima2ui/openui_lang.hpp>
#include <ima2ui/watch.hpp>

#include "tests/support/harness.hpp"
#include "tests/support/host.hpp"

namespace ima2ui::test {
namespace {

/// Notes each change as "author phase before>value".
Subscription note_changes(Client& client, std::string_view path, std::vector<std::string>& notes) {
    return watch(client, "s", path, [&notes](const Value& value, const DataChange& change) {
        constexpr std::array authors{"user ", "agent ", "host "};
        constexpr std::array phases{"whole ", "begins ", "continues ", "ends "};
        notes.push_back(std::string(authors.at(static_cast<std::size_t>(change.author))) +
                        phases.at(static_cast<std::size_t>(change.phase)) + change.before.text() + ">" + value.text());
    });
}

}  // namespace

TEST_CASE("a drag is one gesture of the user's, and the agent's and the host's writes are theirs") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Slider", "max": 100, "value": {"path": "/n"}}])", R"({"n": 0})");
    std::vector<std::string> notes;
    const Subscription watching = note_changes(ui.client(), "/n", notes);
    const Rect slider = ui.rect("root");
    ui.move_mouse({slider.x + slider.width * 0.2F, slider.max().y - 10});
    ui.hold_mouse(true);
    for (const float share : {0.4F, 0.6F}) ui.move_mouse({slider.x + slider.width * share, slider.max().y - 10});
    ui.frame(3);
    REQUIRE(notes.size() == 3);
    CHECK(notes[0].starts_with("user begins 0>"));
    CHECK(notes[2].starts_with("user continues "));
    ui.hold_mouse(false);
    ui.frame(2);
    const std::string dragged = ui.data()["n"].text();
    REQUIRE(notes.size() == 4);
    CHECK(notes[3] == "user ends 0>" + dragged);

    notes.clear();
    ui.send(R"({"version": "v1.0", "updateDataModel": {"surfaceId": "s", "path": "/n", "value": 7}})");
    ui.client().write("s", "/n", 8);
    CHECK(notes == std::vector<std::string>{"agent whole " + dragged + ">7", "host whole 7>8"});
}

TEST_CASE("the typing in a field is one gesture, and a tick is one step") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Column", "children": ["name", "on"]},
                {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"}},
                {"id": "on", "component": "CheckBox", "label": "On", "value": {"path": "/on"}}])",
            R"({"name": "", "on": false})");
    std::vector<std::string> notes;
    const std::array watching{note_changes(ui.client(), "/name", notes), note_changes(ui.client(), "/on", notes)};
    ui.click("name");
    ui.type_more("a");
    ui.type_more("b");
    ui.click("on");
    ui.frame(2);
    CHECK(notes ==
          std::vector<std::string>{"user begins >a", "user continues a>ab", "user ends >ab", "user whole false>true"});
}

TEST_CASE("an agent cannot change a read-only value by any way, and the user and the host can") {
    Host host;
    host.create(Dialect::v1_0);
    host.components(R"([{"id": "root", "component": "TextField", "label": "Name", "value": {"path": "/scene/name"}}])");
    Subscription lock = make_read_only(host.client, "s", "/scene/name");
    REQUIRE_FALSE(host.client.write("s", "/scene/name", "Harbour"));
    host.take_problems();

    host.data("/scene/name", R"("Mine")");
    CHECK_HAS(host.take_problems(), "'/scene/name' is read-only");
    host.data("/scene", R"({"name": "Mine", "size": 2})");
    CHECK(host.model() == json(R"({"scene": {"name": "Harbour", "size": 2}})"));
    for (const char* root : {"{}", R"({"scene": 5})", R"({"scene": ["x"]})"}) {
        host.data("/", root);
        CHECK(host.model()["scene"]["name"] == "Harbour");
    }
    host.type("root", "Docks");
    host.send("deleteSurface", "{}");
    host.create(Dialect::v1_0, R"({"dataModel": {"scene": {"name": "Mine"}}})");
    CHECK(host.model()["scene"]["name"] == "Docks");

    host.send("deleteSurface", "{}");
    host.play(R"({"dataModelUpdate": {"surfaceId": "s", "contents": [{"key": "size", "valueNumber": 1}]}})");
    CHECK(host.model()["scene"]["name"] == "Docks");

    host.send("deleteSurface", "{}");
    host.create(Dialect::v1_0);
    lock.reset();
    host.data("/scene/name", R"("Mine")");
    CHECK(host.model()["scene"]["name"] == "Mine");
}

TEST_CASE("in OpenUI Lang a read-only value that is only a default holds too") {
    Host host({.language = openui_lang(openui_definition())});
    const auto reply = [&](const std::string& statements) { host.play("```openui-lang\n" + statements + "\n```"); };
    reply("root = Stack([Tag(\"A\")])\n$level = 1\n$scene = {n: 1}");
    const std::string id = host.client.state().surfaces.at(0).id;
    const std::array locks{make_read_only(host.client, id, "/level"), make_read_only(host.client, id, "/scene/n")};
    host.play(R"({"version": "v1.0", "updateDataModel": {"surfaceId": ")" + id +
              R"(", "path": "/scene", "value": {"m": 2}}})");
    reply("$level = 99");
    CHECK(read(host.client.state(), id, "/level") == 1);
    CHECK(read(host.client.state(), id, "/scene") == json(R"({"m": 2, "n": 1})"));
}

TEST_CASE("a function that needs approval waits for it behind a button too, and never runs from a binding") {
    int runs = 0;
    CatalogDefinition catalog = basic_definition().extend("com.example:scene");
    catalog.function("wipe", "Deletes the scene.")
        .returns(Type::string)
        .needs_approval()
        .runs([&](const Args&) -> Result<Value> { return std::to_string(++runs); });
    Host host({.catalogs = {catalog}});
    host.create();
    host.components(
        R"([{"id": "root", "component": "Button", "child": "label", "action": {"functionCall": {"call": "wipe"}}},
                        {"id": "label", "component": "Text", "text": {"call": "wipe"}}])");
    CHECK_EMPTY(host.texts());
    CHECK(host.client.approvals().empty());
    host.click("root");
    host.click("root");
    const std::vector<Approval> waiting = host.client.approvals();
    REQUIRE(waiting.size() == 2);
    CHECK(runs == 0);
    CHECK(host.client.allow(waiting[0].id));
    CHECK(runs == 1);
    host.send("deleteSurface", "{}");
    CHECK_FALSE(host.client.allow(waiting[1].id));
    CHECK(runs == 1);
}

}  // namespace ima2ui::test
