#include "tests/src/lang/programs.hpp"
#include "tests/src/lang/support.hpp"

namespace ima2ui::test {
namespace {

using Calls = std::vector<std::string>;

TEST_CASE("the button in OpenUI's manual speaks to the agent, as the host maps it") {
    const auto program = {Value("root = Stack([title, save])"), Value(R"(title = TextContent("Account settings"))"),
                          Value(R"(save = Button("Save", onClick: @ToAssistant("Save these settings")))")};
    Talk talk;
    talk.patch(program);
    talk.click("save");
    Value action = talk.sent.at(0).envelope()["action"];
    action.set("timestamp", Value());
    CHECK(action == json(R"({"name": "continue_conversation", "surfaceId": "main", "sourceComponentId": "root",
                             "context": {}, "userMessage": "Save these settings"})"));
    CHECK(talk.take_problems().empty());

    Talk mapped("{}", {.map_action = [](Action& mine, const ActionOrigin& origin) {
                    if (mine.name == "continue_conversation") mine.name = "submit";
                    mine.source_component_id = origin.component_id;
                    mine.context.set("origin", "settings");
                }});
    mapped.patch(program);
    mapped.click("save");
    CHECK(mapped.actions().at(0).name == "submit");
    CHECK(mapped.actions().at(0).source_component_id == "save");
    CHECK(mapped.actions().at(0).context == json(R"({"origin": "settings"})"));
}

TEST_CASE("steps run in order, and a link opens here without a word to the agent") {
    Talk talk(R"({"private": 1})");
    talk.patch({"$n = 1", "$user = {name: 'Ann', age: 3}", "root = Buttons([more, reset, Button('Plain')])",
                "more = Button('More', Action([@Set($n, $n + 1), @Set($user.age, $n * 10), "
                "@OpenUrl('https://example.com/' + $n), "
                "@OpenUrl('file:///notes.txt'), @ToAssistant('Now ' + $n, 'why')]))",
                "reset = Button('Reset', Action([@Reset($n, $user.age)]))"});
    talk.click("more");
    CHECK(talk.opened == Calls{"https://example.com/2"});
    CHECK(has(talk.take_problems(), "Only http and https"));
    REQUIRE(talk.actions().size() == 1);
    CHECK(talk.actions()[0].user_message == "Now 2");
    CHECK(talk.actions()[0].context ==
          json(R"({"context": "why", "formState": {"n": 2, "user": {"name": "Ann", "age": 20}}})"));
    talk.click("reset");
    talk.click("root.Button");
    CHECK(talk.actions().at(1).user_message == "Plain");
    CHECK(talk.actions().at(1).context["formState"] == json(R"({"n": 1, "user": {"name": "Ann", "age": 3}})"));
}

TEST_CASE("a row's action and its field know their row") {
    Talk talk(R"({"todos": [{"id": "a", "title": "Milk"}, {"id": "b", "title": "Tea"}]})");
    talk.patch(
        {"root = Stack(@Each($todos, 't', Card([Input('title', value: t.title), Button('Pick', @Set($picked, "
         "t.title))])))"});
    talk.enter("root.Input", "Green tea", "/todos/1");
    talk.click("root.Button", "/todos/1");
    CHECK(talk.surface().data_model["picked"] == "Green tea");
    CHECK(talk.surface().data_model["todos"][0]["title"] == "Milk");
}

TEST_CASE("a form submits only while its rules hold, and with its defaults") {
    Talk talk;
    talk.patch(
        {"root = Form('join', Buttons([send, Button('Cancel', variant: 'secondary')]), @Each(fields, 'f', "
         "FormControl('', f)))",
         "send = Button('Send')", "fields = [mail, age, code, size, terms]",
         "mail = Input('mail', rules: {required: true, email: true})",
         "age = Input('age', rules: {numeric: true, min: 18})",
         R"(code = Input('code', rules: {pattern: "^\d+$", maxLength: 3}))",
         "size = RadioGroup('size', [RadioItem('S', '', 's')], 's')",
         "terms = CheckBoxGroup('terms', [CheckBoxItem('Yes', '', 'yes', true), CheckBoxItem('Ads', '', 'ads')], "
         "{required: true})"});
    talk.click("root.Button");
    CHECK(talk.actions().size() == 1);
    talk.click("send");
    CHECK(talk.actions().size() == 1);
    talk.enter("mail", "ada@example.com");
    const std::vector<std::tuple<const char*, Value, Value>> trials{{"mail", "ada@example", "ada@example.com"},
                                                                    {"age", "old", "18"},
                                                                    {"age", "17", "18"},
                                                                    {"code", "1a", "12"},
                                                                    {"code", "1234", "12"}};
    for (const auto& [id, wrong, right] : trials) {
        talk.enter(id, wrong);
        talk.click("send");
        CHECK(talk.actions().size() == 1);
        talk.enter(id, right);
    }
    talk.click("send");
    const Value state = json(
        R"({"join": {"mail": "ada@example.com", "age": "18", "code": "12", "size": "s", "terms": {"yes": true, "ads": false}}})");
    CHECK(talk.actions().at(1).context["formState"] == state);
    CHECK(talk.surface().data_model == state);
    talk.enter("terms", json(R"({"yes": false, "ads": false})"));
    talk.click("send");
    CHECK(talk.actions().size() == 2);
    CHECK(talk.take_problems().empty());
}

TEST_CASE("an address needs a scheme and a host") {
    Talk talk;
    talk.patch({"root = Form('f', Buttons([Button('Go')]), [FormControl('', Input('site', rules: {url: true}))])"});
    for (const char* wrong : {"localhost:8080", "example.com", "file:///a", "ftp://", "https://"}) {
        talk.enter("root.Input", wrong);
        talk.click("root.Button");
    }
    CHECK(talk.actions().empty());
    for (const char* right : {"https://example.com/a", "ssh://build-7"}) {
        talk.enter("root.Input", right);
        talk.click("root.Button");
    }
    CHECK(talk.actions().size() == 2);
}

TEST_CASE("a mutation has all three members before it has run") {
    Talk talk;
    talk.patch({"save = Mutation('save')"});
    CHECK(talk.value_of("save") == json(R"({"status": "idle", "data": null, "error": null})"));
}

TEST_CASE("a query shows its defaults, follows its state, and ignores an answer that comes too late") {
    Talk talk;
    talk.patch({dashboard});
    CHECK(talk.sent.at(0).envelope() == json(R"({"version": "v1.0", "callAgentFunction": {"surfaceId": "main",
        "functionCallId": "call-1", "callFunction": {"call": "get_sales", "args": {"region": "north"}}}})"));
    CHECK(has(talk.tree(), "Nothing yet"));
    talk.enter("item", "Lamp");
    talk.patch({dashboard});
    CHECK(talk.calls().size() == 1);
    talk.enter("region", "south");
    talk.answer(R"({"rows": [{"item": "Palm", "units": 3}]})");
    talk.answer(R"({"rows": [{"item": "Pine", "units": 4}]})", 1);
    CHECK(talk.property("total.TextContent", "text") == "Total: 3");

    talk.enter("region", "west");
    talk.refuse("No such region.");
    CHECK(has(talk.take_problems(), "The tool 'get_sales' failed. No such region."));
    CHECK(has(talk.tree(), "Palm"));
    CHECK(talk.calls().size() == 3);
}

TEST_CASE("a query is asked again on the host's clock, until it is removed") {
    Talk talk;
    talk.client.update(1000);
    talk.patch({"root = TextContent(load)", "load = Query('load', {}, 0, 5)"});
    talk.client.update(1010);
    talk.answer("1");
    talk.client.update(1014);
    CHECK(talk.calls().size() == 1);
    talk.client.update(1015);
    CHECK(talk.calls().size() == 2);
    talk.patch({"load = null"});
    talk.answer("2");
    talk.client.update(2000);
    CHECK(talk.calls().size() == 2);
}

TEST_CASE("a query waits for the statements and the queries that it needs, and never for itself") {
    Talk talk;
    talk.patch({"root = TextContent(orders)", "orders = Query('orders', {user: me.id, of: year}, '')",
                "me = Query('me', {}, {id: 0})", "a = Query('a', {x: b})", "b = Query('b', {x: a})"});
    talk.answer(R"({"id": 7})");
    CHECK(talk.calls() == Calls{"me {}"});
    talk.patch({"year = 2026"});
    CHECK(talk.calls() == Calls{"me {}", R"(orders {"user":7,"of":2026})"});
    CHECK(has(talk.take_problems(), "In 'a': Its arguments depend on its own result"));
}

TEST_CASE("a failed mutation halts its action, and a second click does not repeat one that is under way") {
    Talk talk;
    talk.patch({dashboard, "total = TextContent(save.status + ' ' + save.error + save.data.id)"});
    talk.answer(R"({"rows": []})");
    CHECK(talk.property("total", "text") == "idle ");
    talk.enter("item", "Lamp");
    talk.click("submit");
    talk.click("submit");
    CHECK(talk.property("total", "text") == "loading ");
    talk.refuse("Sold out.");
    CHECK(talk.property("total", "text") == "error Sold out.");
    CHECK(talk.calls() == Calls{R"(get_sales {"region":"north"})", R"(add_sale {"region":"north","item":"Lamp"})"});
    CHECK(talk.actions().empty());

    talk.click("submit");
    talk.answer(R"({"id": 9})");
    CHECK(talk.property("total", "text") == "success 9");
    CHECK(talk.calls().back() == R"(get_sales {"region":"north"})");
    CHECK(talk.actions().at(0).user_message == "Added Lamp");
    CHECK_FALSE(talk.property("item", "value").is_defined());
}

TEST_CASE("a host's tools answer in the agent's place, at once or after the surface is gone") {
    Reply late;
    Talk talk("{}", {.call_tool = [&](std::string_view tool, const Args& args, Reply reply) {
                  if (tool == "get_sales")
                      return reply(json(R"({"rows": [{"units": 2, "item": )" + args["region"].json() + "}]}"));
                  late = std::move(reply);
              }});
    talk.patch({dashboard});
    CHECK(talk.property("table.Col", "data") == json(R"(["north"])"));
    talk.enter("item", "Lamp");
    talk.click("submit");
    talk.send("deleteSurface", {});
    late(Value(true));
    talk.client.update();
    CHECK(talk.sent.empty());
    CHECK(talk.take_problems().empty());
}

TEST_CASE("steps in brackets may be whole Actions, or come from a loop") {
    Talk talk;
    talk.patch({"root = Button('Go', [Action([@Set($a, 1), @Set($b, 2)]), @Each([3, 4], 'n', @Set($b, $b + n))])"});
    talk.click("root");
    CHECK(talk.surface().data_model == json(R"({"a": 1, "b": 9})"));
}

TEST_CASE("a query whose arguments pass a limit does not hold up the others") {
    Talk talk("{}", {}, {.limits = {.expression_bytes = 8}});
    talk.patch({"root = Stack([])", "big = '123456'", "q = Query('a', {x: big + big})", "r = Query('b')"});
    CHECK(talk.calls() == std::vector<std::string>{"b {}"});
    CHECK(has(talk.take_problems(), "expression_bytes"));
}

}  // namespace
}  // namespace ima2ui::test
