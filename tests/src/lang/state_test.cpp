// States and their defaults, as a host and an agent see them.

#include <ima2ui/saved_state.hpp>
#include <ima2ui/watch.hpp>

#include "tests/src/lang/support.hpp"

namespace ima2ui::test {
namespace {

Value seen_at(const Talk& talk, std::string_view path) { return ima2ui::read(talk.client.state(), "main", path); }

TEST_CASE("a host watches a state from its default on, through patches, edits and a reset") {
    Talk talk;
    Value heard = Value::array();
    const Subscription watching = watch(talk.client, "main", "/level", [&](const Value& now) { heard.push(now); });
    talk.patch({"$level = 'easy'", "root = Stack([Input('level', value: $level), Button('Undo', @Reset($level))])"});
    talk.patch({"other = 1"});
    talk.patch({"$level = 'fair'"});
    talk.enter("root.Input", "mine");
    talk.patch({"$level = 'hard'"});
    talk.click("root.Button");
    talk.patch({"$level = null"});
    CHECK(heard == json(R"(["easy", "fair", "mine", "hard", null])"));
}

TEST_CASE("a host reads parts of defaults, computed ones, and all of them, also in a snapshot") {
    Talk talk(R"({"gold": 5, "seats": 9})");
    talk.patch({"$hero = {name: 'Mira', bag: [1, 2]}", "$seats = 2", "$slots = @Count(kinds) * 2", "kinds = [1, 2]"});
    CHECK(seen_at(talk, "/hero/bag/1") == 2);
    CHECK(!seen_at(talk, "/kinds").is_defined());
    CHECK(seen_at(talk, "/") ==
          json(R"({"gold": 5, "seats": 9, "hero": {"name": "Mira", "bag": [1, 2]}, "slots": 4})"));
    const State before = talk.client.state();
    talk.patch({"kinds = []"});
    CHECK(seen_at(talk, "/slots") == 0);
    CHECK(ima2ui::read(before, "main", "/slots") == 4);
}

TEST_CASE("a write to a part of a default keeps the rest, whoever makes it") {
    Talk talk;
    talk.patch({"$hero = {name: 'Mira', level: 1}", "$jobs = [{done: false}, {done: false}]"});
    CHECK_FALSE(talk.client.write("main", "/hero/level", 2));
    talk.send("updateDataModel", json(R"({"path": "/jobs/1/done", "value": true})"));
    CHECK(talk.value_of("[$hero, $jobs.done]") == json(R"([{"name": "Mira", "level": 2}, [false, true]])"));
}

TEST_CASE("a default that an agent's write takes over counts as its data") {
    Talk talk("{}", {}, {.limits = {.data_bytes = 1000}});
    talk.patch({"$log = {text: '" + std::string(2000, 'a') + "'}"});
    talk.send("updateDataModel", json(R"({"path": "/log/n", "value": 1})"));
    CHECK(has(talk.take_problems(), "data_bytes"));
    CHECK(talk.surface().data_model.size() == 0);
}

TEST_CASE("a computed default follows what it names until it is written") {
    Talk talk(R"({"user": "Ada"})");
    talk.patch({"$copy = shout", "$title = 'Map'", "shout = $title + '!'", "$by = $user", "$pick = @First(maps)",
                "maps = Query('maps', {}, [])"});
    talk.client.write("main", "/title", "Cave");
    talk.answer(R"(["Dunes"])");
    CHECK(talk.value_of("[shout, $copy, shout, $by, $pick]") == json(R"(["Cave!", "Cave!", "Cave!", "Ada", "Dunes"])"));
    CHECK(seen_at(talk, "/") ==
          json(R"({"user": "Ada", "title": "Cave", "copy": "Cave!", "by": "Ada", "pick": "Dunes"})"));
    talk.client.write("main", "/copy", "Mine");
    talk.client.write("main", "/title", "Reef");
    CHECK(talk.value_of("[shout, $copy]") == json(R"(["Reef!", "Mine"])"));
}

TEST_CASE("a refused write leaves a state with its default") {
    Talk talk;
    talk.patch({"$hero = {level: 1}"});
    talk.send("updateDataModel", json(R"({"path": "/hero/level/max", "value": 2})"));
    CHECK(has(talk.take_problems(), "Cannot write"));
    talk.patch({"$hero = {level: 5}"});
    CHECK(seen_at(talk, "/hero/level") == 5);
}

TEST_CASE("a default that was computed from a password goes only with an action, whoever has stored it") {
    const std::vector<std::function<void(Talk&)>> writers{
        [](Talk& talk) { talk.send("updateDataModel", json(R"({"path": "/req/note", "value": "a"})")); },
        [](Talk& talk) { talk.client.write("main", "/req/note", "a"); },
        [](Talk& talk) { talk.enter("note", "a"); },
        [](Talk& talk) { talk.click("set"); },
    };
    for (const auto& write_note : writers) {
        Talk talk;
        talk.patch({"root = Stack([pw, note, set, go])", "pw = Input('pin', null, 'password')",
                    "note = Input('note', value: $req.note)", "set = Button('Set', @Set($req.note, 'a'))",
                    "go = Button('Go')", "$req = {auth: 'p' + $pin, first: $pin[0], is4: $pin[0] == '4', note: ''}"});
        talk.enter("pw", "4711");
        write_note(talk);
        talk.send("updateDataModel", json(R"({"path": "/req/page", "value": 2})"));
        const Value shown = json(R"({"auth": "p", "first": null, "is4": false, "note": "a", "page": 2})");
        talk.patch({"q = Query('t', $req, {})"});
        CHECK(talk.calls().back() == "t " + shown.json());
        CHECK(json(save_state(talk.client.state()))["surfaces"][0]["dataModel"]["req"] == shown);
        talk.click("go");
        CHECK(talk.actions().back().context["formState"]["req"] ==
              json(R"({"auth": "p4711", "first": "4", "is4": true, "note": "a", "page": 2})"));

        Talk reloaded;
        REQUIRE_FALSE(restore_state(reloaded.client, save_state(talk.client.state(), ObscuredText::keep)));
        reloaded.client.update();
        CHECK(reloaded.calls().back() == "t " + shown.json());

        talk.send("updateDataModel", json(R"({"path": "/req", "value": {"page": 3}})"));
        CHECK(talk.calls().back() == R"(t {"page":3})");
    }
}

TEST_CASE("a part of a state that is reset to a password stays secret") {
    Talk talk(R"({"req": {"auth": ""}})");
    talk.patch({"root = Stack([Input('pin', null, 'password'), Button('Undo', @Reset($req.auth))])",
                "$req = {auth: 'p' + $pin}", "q = Query('t', $req, {})"});
    talk.enter("root.Input", "4711");
    talk.click("root.Button");
    CHECK(seen_at(talk, "/req/auth") == "p4711");
    CHECK_FALSE(has(talk.calls().back(), "4711"));
}

TEST_CASE("a statement that several defaults name is worked out once") {
    Talk talk;
    talk.patch({"$a = sorted", "$b = sorted", "sorted = @Sort([2, 1])"});
    const Value all = seen_at(talk, "/");
    CHECK(all["a"] == json("[1, 2]"));
    CHECK(all["a"].same(all["b"]));
}

TEST_CASE("a restored state that nobody had written to still follows its default") {
    Talk talk;
    talk.patch({"$a = 1", "$b = 1"});
    talk.client.write("main", "/b", 2);
    Talk later;
    REQUIRE_FALSE(restore_state(later.client, save_state(talk.client.state())));
    CHECK(seen_at(later, "/") == json(R"({"a": 1, "b": 2})"));
    later.patch({"$a = 3", "$b = 3"});
    CHECK(seen_at(later, "/") == json(R"({"a": 3, "b": 2})"));
}

TEST_CASE("an action has the states that start as null or undeclared, but not the agent's other data") {
    Talk talk(R"({"rows": [{"id": 4}]})");
    talk.patch({"$note = null", "root = Button('Go', Action([@Set($picked, $rows[0].id), @ToAssistant('Go')]))"});
    talk.click("root");
    CHECK(talk.actions().at(0).context["formState"] == json(R"({"note": null, "picked": 4})"));
}

TEST_CASE("sendDataModel has the defaults, and nothing of a password except with an action") {
    Talk talk;
    talk.send("deleteSurface", {});
    talk.send("createSurface", json(R"({"catalogId": "openui", "sendDataModel": true})"));
    talk.patch({"$zone = 'eu'", "$preset = 'opensesame'", "$typed = ''", "$first = $pin[0]",
                "root = Stack([Input('a', type: 'password', value: $preset), "
                "Input('b', type: 'password', value: $typed), Input('pin', type: 'password'), Button('Go')])"});
    talk.enter("root.Input.2", "hunter22");
    talk.enter("root.Input.3", "4711");
    const auto model_in = [](const Value& metadata) { return metadata["a2uiRendererDataModel"]["surfaces"]["main"]; };
    CHECK(model_in(talk.client.metadata(talk.surface().dialect)) == json(R"({"zone": "eu", "first": null})"));
    talk.click("root.Button");
    CHECK(model_in(talk.sent.back().metadata) ==
          json(R"({"zone": "eu", "preset": "opensesame", "typed": "hunter22", "pin": "4711", "first": "4"})"));
}

}  // namespace
}  // namespace ima2ui::test
