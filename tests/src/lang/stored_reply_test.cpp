// The values that OpenUI stores beside a reply.

#include <ima2ui/saved_state.hpp>

#include "tests/src/lang/support.hpp"

namespace ima2ui::test {
namespace {

void open_stored(Talk& talk, const std::string& code, const std::string& context) {
    talk.client.process("]]>openui:content\n" + code + "\n]]>openui:context\n" + context);
}

TEST_CASE("stored values fill fields, tables and states, and are sent with the form") {
    Talk talk;
    talk.send("deleteSurface", {});
    open_stored(
        talk,
        "$tab = 'a'\n$picked = 'first'\nroot = Stack([form, Input('note'), single, sheet, Tag($tab + $picked)])\n"
        "form = Form('trip', Buttons([Button('Go')]), [FormControl('', Input('city', value: 'Rome')), "
        "FormControl('', Chips('with', 'multiple', ['cat', 'dog'])), FormControl('', Input('left'))])\n"
        "single = Form('single', Buttons([]), [FormControl('', Input('value'))])\n"
        "sheet = EditableTable('costs')",
        R"([{"$tab": "b", "$picked": null, "note": {"value": "Soon"}, "single": {"value": {"value": "v"}},
                     "trip": {"city": {"value": "Oslo"}, "with": {"value": ["dog"], "componentType": "Chips"}, "left": {}},
                     "costs": {"costs": {"value": [{"id": "1", "values": [3]}], "componentType": "EditableTable"}}}])");
    CHECK(talk.property("root.Input", "value") == "Soon");
    CHECK(talk.property("single.Input", "value") == "v");
    CHECK(talk.property("sheet", "value") == json(R"([{"id": "1", "values": [3]}])"));
    CHECK(talk.property("root.Tag", "text") == "b");
    talk.click("form.Button");
    CHECK(talk.actions().at(0).context["formState"] == json(R"({"trip": {"city": "Oslo", "with": ["dog"]}})"));
    CHECK(talk.take_problems().empty());
}

TEST_CASE("stored values leave the other data of a surface that was there before") {
    Talk talk(R"({"gold": 5})");
    open_stored(talk, "root = Input('a/b')", R"({"a/b": {"value": "x"}})");
    CHECK(talk.surface().data_model == json(R"({"gold": 5, "a/b": "x"})"));
    CHECK(talk.property("root", "value") == "x");
}

TEST_CASE("stored values leave what the same reply has written") {
    for (const std::string cleared : {"", R"(, "$tab": null)"}) {
        for (
            const char* earlier :
            {R"({"version": "v1.0", "updateDataModel": {"surfaceId": "main", "value": {"gold": 5, "trip": {"id": 7}}}})",
             "]]>openui:context\n"
             R"([{"$gold": 5, "trip": {"id": {"value": 7}}}])"
             "\n]]>openui:end"}) {
            Talk talk;
            talk.send("deleteSurface", {});
            open_stored(talk, std::string("```openui\n$tab = 'a'\nroot = Tag('x')\n```\n") + earlier,
                        R"([{"trip": {"city": {"value": "Oslo"}})" + cleared + "}]");
            CHECK(talk.surface().data_model == json(R"({"gold": 5, "trip": {"id": 7, "city": "Oslo"}})"));
            CHECK(talk.value_of("'' + $tab") == (cleared.empty() ? "a" : ""));
            CHECK(talk.take_problems().empty());
        }
    }
}

TEST_CASE("a stored day is the one that the user picked, wherever that was") {
    Talk talk;
    open_stored(talk, "root = Stack([DatePicker('day'), DatePicker('stay', 'range', null, $stay), Input('at')])",
                R"([{"day": {"value": "2026-12-31T23:00:00.000Z"}, "at": {"value": "2026-12-31T23:00:00.000Z"},
                     "$stay": {"from": "2026-03-01T08:00:00.000Z", "to": "2026-03-03T18:30:00.000Z"}}])");
    CHECK(talk.surface().data_model == json(R"({"day": "2027-01-01", "at": "2026-12-31T23:00:00.000Z",
                                                "stay": {"from": "2026-03-01", "to": "2026-03-04"}})"));
}

TEST_CASE("a stored password is as secret as a typed one") {
    Talk talk;
    open_stored(talk, "root = Input('key', null, 'password')", R"([{"key": {"value": "hunter22"}}])");
    CHECK(talk.property("root", "value") == "hunter22");
    CHECK_FALSE(has(save_state(talk.client.state()), "hunter22"));
    open_stored(talk, "x = Tag('a')", R"([{"key": hunter23}])");
    const std::string problems = talk.take_problems();
    CHECK(has(problems, "no form values"));
    CHECK_FALSE(has(problems, "hunter"));
}

}  // namespace
}  // namespace ima2ui::test
