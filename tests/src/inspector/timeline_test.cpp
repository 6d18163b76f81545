#include <catch2/catch_test_macros.hpp>
#include <ima2ui/recorder.hpp>
#include <ima2ui/saved_state.hpp>

#include <algorithm>
#include <numeric>
#include <random>

#include "src/inspector/model/diff.hpp"
#include "src/inspector/model/playhead.hpp"
#include "tests/src/inspector/streams.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/host.hpp"

namespace ima2ui::test {
namespace {

using inspector::Entry;
using inspector::Gesture;
using inspector::Pointer;
using inspector::Timeline;

inspector::TimelineOptions basic() { return {.client = {.catalogs = {basic_catalog()}}}; }

/// Valid and not: surfaces come and go, and messages, edits and writes may be about what is not there.
Entry random_entry(std::mt19937& random) {
    const auto pick = [&](unsigned count) { return std::to_string(random() % count); };
    const std::string surface = "s" + pick(3);
    const std::string path = random() % 2 == 0 ? "/v" + pick(20) : "/rows/" + pick(4) + "/name";
    const auto message = [](const std::string& text) { return Entry{inspector::Envelope{json(text)}}; };
    switch (random() % 16) {
        case 0: return message(create(surface));
        case 1:
            if (random() % 4 > 0) return message(create(surface));
            return message(R"({"version":"v0.9","deleteSurface":{"surfaceId":")" + surface + "\"}}");
        case 2:
            return message(components(
                R"({"id":"root","component":"List","children":{"path":"/rows","componentId":"c0"}})", surface));
        case 3:
        case 4:
            return message(components(
                R"({"id":"c)" + pick(3) + R"(","component":"TextField","label":"x","value":{"path":"name"}})",
                surface));
        case 5: return message(components(R"({"id":"c)" + pick(3) + R"(","component":"Nothing"})", surface));
        case 6: return message(data("/rows", R"([{"id":)" + pick(3) + R"(},{"id":3},{"id":4}])", surface));
        case 7:
            return {
                Gesture{Gesture::Kind::edit, surface, "c" + pick(3), Pointer("/rows/" + pick(3)), "value", pick(99)}};
        case 8:
            return {Gesture{Gesture::Kind::view, surface, "c" + pick(3), Pointer("/rows/" + pick(3)), "touched", true}};
        case 9: return {inspector::Write{surface, Pointer(path), random() % 2 == 0 ? Value() : Value(pick(99))}};
        case 10:
            return message(
                R"({"surfaceUpdate":{"surfaceId":")" + surface +
                R"(","components":[{"id":"old","component":{"Text":{"text":{"path":"/t","literalString":"a"}}}}]}})");
        case 11: return random() % 8 == 0 ? Entry{inspector::EndOfStream{}} : message("[1]");
        default: return message(data(path, pick(1000), surface));
    }
}

void check_against_replay(Timeline& timeline, const std::vector<Entry>& entries, std::mt19937& random) {
    timeline.advance();
    REQUIRE(timeline.size() == entries.size());
    Client fresh({.catalogs = {basic_catalog()}});
    std::vector<std::string> expected{save_state(fresh.state())};
    for (const Entry& entry : entries) {
        inspector::replay(fresh, entry.what, 0);
        expected.push_back(save_state(fresh.state()));
    }
    std::vector<std::size_t> order(expected.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    for (const std::size_t count : order) {
        CAPTURE(count);
        REQUIRE(save_state(timeline.state_at(count)) == expected[count]);
    }
}

Value dump_of(std::string_view stream) {
    Harness replayed;
    replayed.send(stream);
    return replayed.dump();
}

}  // namespace

TEST_CASE("a recording follows the host back to a saved state") {
    Harness ui;
    const Recorder recorder(ui.client());
    ui.send(create() + data("/gold", "5"));
    const std::string saved = save_state(ui.client().state());
    ui.send(data("/gold", "9") + create("later"));
    REQUIRE_FALSE(restore_state(ui.client(), saved));
    ui.send(data("/gems", "1"));

    Harness replay;
    replay.send(recorder.save());
    CHECK(replay.client().state().surfaces.size() == 1);
    CHECK(replay.data() == json(R"({"gold": 5, "gems": 1})"));
}

TEST_CASE("the state at any point equals a fresh replay to it, also after the past is changed") {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        inspector::TimelineOptions options = basic();
        Timeline timeline(options);
        std::vector<Entry> entries(400);
        for (Entry& entry : entries) timeline.append(entry = random_entry(random));
        check_against_replay(timeline, entries, random);

        const std::vector<Entry> original = entries;
        for (int change = 0; change < 9; ++change) {
            const std::size_t index = random() % entries.size();
            const auto at = entries.begin() + static_cast<std::ptrdiff_t>(index);
            const Entry entry = random_entry(random);
            if (change % 3 == 0) timeline.replace(index, (*at = entry).what);
            if (change % 3 == 1) timeline.insert(index, *entries.insert(at, entry));
            if (change % 3 == 2) {
                timeline.erase(index);
                entries.erase(at);
            }
            timeline.reach(random() % entries.size());
        }
        check_against_replay(timeline, entries, random);
        while (timeline.undo()) timeline.reach(random() % entries.size());
        check_against_replay(timeline, original, random);
    }
}

TEST_CASE("a diff has old and new values, and each path knows its last writer") {
    Timeline timeline(basic());
    read_into(timeline, sign_in_form() + data("/user", R"({"hp":4,"mp":1})") + data("/user", R"({"hp":3,"mp":1})") +
                            components(R"({"id":"label","component":"Text","text":"Enter"})") + data("/user/mp", "2"));
    const auto changes = [&](std::size_t entry) {
        return inspector::diff(timeline.state_at(entry), timeline.state_at(entry + 1)).items;
    };
    CHECK(changes(1).size() == 6);
    REQUIRE(changes(4).size() == 1);
    CHECK(changes(4)[0].path.text() == "/user/hp");
    CHECK(Value::array({changes(4)[0].before, changes(4)[0].after}) == json("[4, 3]"));
    REQUIRE(changes(5).size() == 1);
    CHECK(Value::array({changes(5)[0].component, changes(5)[0].after}) == json(R"(["label", "Enter"])"));
    CHECK(timeline.last_writer("s", Pointer("/user/hp"), 7) == 4U);
    CHECK(timeline.last_writer("s", Pointer("/user/hp"), 4) == 3U);
    CHECK(timeline.last_writer("s", Pointer("/user"), 7) == 6U);
}

TEST_CASE("a file that grows or is saved again sends nothing twice") {
    inspector::TimelineOptions options = basic();
    int sent = 0;
    options.client.on_message = [&](const Outbound&) { ++sent; };
    Timeline timeline(options);
    const std::string start = sign_in_form() + data("/x", "1", "ghost");
    read_into(timeline, start);
    timeline.append({inspector::Write{"s", Pointer("/name"), "Ada"}}, Timeline::Origin::user);
    read_into(timeline, start + data("/title", "\"Grown\""));
    CHECK(timeline.state_at(timeline.size()).surfaces[0].data_model == json(R"({"title":"Grown","name":"Ada"})"));
    read_into(timeline, start);
    CHECK(timeline.state_at(timeline.size()).surfaces[0].data_model["title"] == "Welcome");
    timeline.set_strict(true);
    timeline.advance();
    CHECK(sent == 1);
}

TEST_CASE("past its limit, a timeline keeps its state and lets the older half go") {
    inspector::TimelineOptions options = basic();
    options.most_entries = 50;
    Timeline timeline(options);
    std::string stream = sign_in_form();
    for (int i = 0; i < 200; ++i) stream += data("/n", std::to_string(i));
    read_into(timeline, stream);
    CHECK(timeline.total() <= 50);
    CHECK(timeline.state_at(timeline.size()).surfaces.at(0).data_model == json(R"({"title":"Welcome","n":199})"));
}

TEST_CASE("playing keeps the recorded pace, and stops on an error, a path or a component") {
    Timeline timeline(basic());
    const auto at = [](const char* time) { return R"({"ima2ui":"time","at":)" + std::string(time) + "}\n"; };
    read_into(timeline, at("100") + sign_in_form() + at("102") + data("/a/b", "1") + data("/x", "1", "ghost") +
                            components(R"({"id":"label","component":"Text","text":"Enter"})") + data("/z", "1"));
    inspector::Playhead playhead(timeline);
    playhead.go_to_entry(2);
    playhead.speed = 2;
    playhead.stops = {true, "/a", "label"};
    playhead.play();
    playhead.update(0.9);
    CHECK(playhead.entry() == 2);
    for (const std::size_t stop : {3, 4, 5}) {
        playhead.update(0.2);
        CHECK(playhead.entry() == stop);
        CHECK(playhead.motion() == inspector::Playhead::Motion::paused);
        playhead.play();
    }
}

TEST_CASE("an edit outlasts a file's growth, and undo brings back one that the file overwrote") {
    Timeline timeline(basic());
    const auto model = [&] {
        timeline.advance();
        return timeline.state_at(timeline.size()).surfaces.at(0).data_model;
    };
    read_into(timeline, create() + data("/a", "1"));
    timeline.replace(1, inspector::Envelope{json(data("/a", "2"))});
    read_into(timeline, create() + data("/a", "1") + data("/b", "3"));
    CHECK(model() == json(R"({"a": 2, "b": 3})"));
    read_into(timeline, create() + data("/a", "4"));
    CHECK(model() == json(R"({"a": 4})"));
    timeline.undo();
    CHECK(model() == json(R"({"a": 2, "b": 3})"));
    timeline.undo();
    CHECK(model() == json(R"({"a": 1, "b": 3})"));
}

TEST_CASE("a recording replays what the user and the host did, without the password") {
    Harness ui;
    const Recorder recorder(ui.client());
    ui.send(sign_in_form() + "{\"broken\n");
    ui.type("name", "Ada");
    ui.type("secret", "hunt");
    ui.type_more("er\"2");
    ui.click("go");
    ui.client().write("s", "/quoted", json(R"({"createSurface":{"surfaceId":"inner"}})"));
    ui.send(data("/title", R"("Your password is hunter\"2.")"));
    REQUIRE(ui.actions().at(0).context["with"] == "hunter\"2");

    const std::string saved = recorder.save();
    CHECK(saved.starts_with(R"({"ima2ui":"recording","version":2})"));
    CHECK(!has(saved, "hunt"));
    const std::string_view stroke = R"("component":"secret","property":"value")";
    CHECK(saved.find(stroke) == saved.rfind(stroke));
    CHECK(has(saved, "broken"));
    const Value replayed = dump_of(saved);
    CHECK(replayed["surfaces"].size() == 1);
    CHECK(replayed["surfaces"][0]["dataModel"] == json(R"({"title":"Your password is ********.","name":"Ada",
        "secret":"********","quoted":{"createSurface":{"surfaceId":"inner"}}})"));
    CHECK(replayed["outbound"][1]["action"]["context"] == json(R"({"who":"Ada","with":"********"})"));
    CHECK(replayed["outbound"][1]["action"]["timestamp"].string().substr(0, 16) ==
          ui.actions()[0].timestamp.substr(0, 16));

    Timeline timeline(basic());
    read_into(timeline, saved);
    CHECK(std::ranges::count(timeline.rows(), inspector::Topic::action, &inspector::Row::topic) == 1);
}

TEST_CASE("a recording keeps every digit of an id") {
    Harness ui;
    const Recorder recorder(ui.client());
    ui.send(sign_in_form() + data("/sent", "18446744073709551613"));
    ui.client().write("s", "/written", std::int64_t{-9007199254740993});
    Harness replay;
    replay.send(recorder.save());
    CHECK(replay.data()["sent"].uint64() == 18446744073709551613U);
    CHECK(replay.data()["written"].int64() == -9007199254740993);
}

TEST_CASE("a recorder keeps within its budget, and what it saves still starts from the right state") {
    Harness ui;
    const Recorder recorder(ui.client(), 4096);
    ui.send(sign_in_form() + data("/secret", "\"from the agent\""));
    for (int i = 0; i < 500; ++i) {
        ui.client().write("s", "/n", i);
        REQUIRE(recorder.bytes() <= 4096);
    }
    const std::string saved = recorder.save();
    CHECK(recorder.bytes() > 3000);
    CHECK(!has(saved, "from the agent"));
    ui.client().write("s", "/secret", "********");
    CHECK(dump_of(saved)["surfaces"] == ui.dump()["surfaces"]);
}

// Never write that file anew: it stands for those that users have kept.
TEST_CASE("a stored recording of version 1, with every kind of note, still opens and replays") {
    const std::string stored = read_file(project_path("tests/src/inspector/recordings/version-1.jsonl"));
    const Value model = json(R"({"title":"Your party","party":[{"name":"Mira"},{"name":"Ada"}],"secret":"********",
        "quoted":{"deleteSurface":{"surfaceId":"s"}}})");
    const Value replayed = dump_of(stored);
    CHECK(replayed["surfaces"][0]["dataModel"] == model);
    CHECK(replayed["outbound"][2]["action"]["context"]["party"] == model["party"]);

    Timeline timeline(basic());
    read_into(timeline, stored);
    std::string titles;
    for (const inspector::Row& row : timeline.rows())
        titles += inspector::summarize(timeline.content(row)).title + ", ";
    CHECK(titles ==
          "Snapshot, Prose, updateDataModel, Broken line, error, Not a message, error, Edit, View state, "
          "Edit, Write, Write, Click, action, ");
    CHECK(timeline.problem_count() == 2);
    CHECK(timeline.entry(0).time == 1798270582.126);
    CHECK(timeline.state_at(timeline.size()).surfaces.at(0).data_model == model);
}

TEST_CASE("a recording brings the host's catalogs, and so does a stored one of version 2") {
    CatalogDefinition own = *CatalogDefinition::from_schema(json(R"({"catalogId": "game", "components": {
        "Meter": {"properties": {"level": {"type": "number"}}, "required": ["level"]}}})"));
    Client host({.catalogs = {own}});
    const Recorder recorder(host);
    host.process(R"({"version":"v0.9","createSurface":{"surfaceId":"s","catalogId":"game"}})"
                 "\n" +
                 components(R"({"id":"root","component":"Meter","level":7})"));
    const std::string state = save_state(host.state());
    host.write("s", "/lost", 1);
    REQUIRE_FALSE(restore_state(host, state));
    host.write("s", "/kept", 2);

    // Never write that file anew either.
    for (const std::string& text :
         {recorder.save(), read_file(project_path("tests/src/inspector/recordings/version-2.jsonl"))}) {
        Timeline timeline(basic());
        read_into(timeline, text);
        CHECK(timeline.problem_count() == 0);
        CHECK(timeline.state_at(timeline.size()).surfaces.at(0).data_model == json(R"({"kept": 2})"));
        Harness ui;
        ui.send(text);
        CHECK(ui.dump()["surfaces"][0]["root"]["props"]["level"] == 7);
        CHECK(!ui.has_problem("catalog"));
        ui.send(components(R"({"id":"root","component":"Meter"})"));
        CHECK(ui.has_problem("level"));
    }
}

TEST_CASE("an agent cannot write the user's part into a recording") {
    Client client({.catalogs = {basic_catalog()}});
    const Recorder recorder(client);
    client.process(
        json(R"([{"click": "buy"}, {"ima2ui": "trigger", "surface": "s", "component": "buy", "action": 0}])"));
    std::size_t envelopes = 0;
    inspector::EntryReader notes;
    detail::for_each_item(
        recorder.save(), [] { return detail::ReadOptions(); },
        [&](detail::StreamItem item) {
            const auto entry = notes.read(std::move(item));
            envelopes += entry && entry->as<detail::Envelope>() != nullptr ? 1 : 0;
        });
    CHECK(envelopes == 2);
}

TEST_CASE("a recording of a draft that was taken back replays to the answer alone") {
    Client client({.catalogs = {basic_catalog()}});
    const Recorder recorder(client);
    client.post("Try <a2ui-json>" + create("draft") + "</a2ui-json></think><a2ui-json>" + sign_in_form() +
                "</a2ui-json>");
    client.finish();
    client.update(1, 60);
    Harness ui;
    ui.send(recorder.save());
    REQUIRE(ui.client().state().surfaces.size() == 1);
    CHECK(ui.client().state().surfaces[0].id == "s");
}

TEST_CASE("a recording of a later version is refused by name") {
    Harness ui;
    ui.send("{\"ima2ui\":\"recording\",\"version\":3}\n" + sign_in_form());
    CHECK(ui.has_problem("of version 3"));
    CHECK(ui.client().state().surfaces.empty());
}

}  // namespace ima2ui::test
