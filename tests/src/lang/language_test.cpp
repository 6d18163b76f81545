#include <ima2ui/basic_definition.hpp>
#include <ima2ui/saved_state.hpp>

#include "protocol/compile/component.hpp"
#include "tests/src/lang/programs.hpp"
#include "tests/src/lang/support.hpp"

namespace ima2ui::test {
namespace {

std::string repeated(std::size_t count,
                     const std::function<std::string(const std::string&, const std::string&)>& line) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += line(std::to_string(i), std::to_string(i + 1));
    return text;
}

TEST_CASE("expressions give what the reference gives") {
    Talk talk(R"({"n": 7, "s": "5", "rows": [{"a": 2, "b": {"c": "x"}}, {"a": "10"}, null], "word": "né🚀"})");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"1 + 2 * 3 - 4 / 8", "6.5"},
        {"-$n % 4", "-3"},
        {"1 / 0 + 1 % 0", "0"},
        {"$s + 1", R"("51")"},
        {"$s - 1 + true", "5"},
        {R"(1 + 2 + "a" + 1 + 2 + null + [1, [2]])", R"("3a121,2")"},
        {R"([$s == 5, "" == 0, null == 0, null == $missing, true == "1", [] == [], "b" > "a"])",
         "[true,true,false,true,true,false,true]"},
        {R"([0 || "x", 1 && 0, !{valid: false}, !"", [] ? 1 : 2])", R"(["x",0,false,true,1])"},
        {"[$rows.a, $rows.b.c, $rows.length, $rows[1].a, $rows[9], $word.length]",
         R"([[2,"10",null],["x",null,null],3,"10",null,4])"},
        {"[@Sum($rows.a), @Avg($rows.a), @Min($rows.a), @Max([]), @Count($n), @First([]), @Last($rows.a)]",
         "[12,4,0,0,0,null,null]"},
        {"[@Round(2.5), @Round(-2.5), @Round([1.234, 5.678], 1), @Abs(-2), @Floor(-0.5), @Ceil(0.5)]",
         "[3,-2,[1.2,5.7],2,-1,1]"},
        {R"(@Sort(["b", "Éa", "A", "10", "9", "a", "z"]))", R"(["9","10","a","A","b","Éa","z"])"},
        {R"(@Filter($rows, "b.c", "contains", "x").a)", "[2]"},
        {R"(@Each([1, 2], "x", @Each([10], "y", x + y)))", "[[11],[12]]"},
        {R"(@Each([[1]], "x", @Each(x, "x", x)))", "[[1]]"},
        {R"(['it\'s', "\d+\u0041\n", {"a b": 1, 2: $n}])", R"(["it's","\\d+A\n",{"a b":1,"2":7}])"},
    };
    for (const auto& [expression, expected] : cases) {
        INFO(expression);
        CHECK(talk.value_of(expression) == json(expected));
    }
    CHECK(talk.take_problems().empty());
}

TEST_CASE("the surface in OpenUI's manual is created, greets by its data model and follows it") {
    Talk talk(R"({"user": {"name": "Alice"}})", {}, {}, "com.example:openui");
    CHECK(has(talk.take_problems(), "warning: The catalog 'com.example:openui' is not known"));
    CHECK(talk.patch({"root = Stack([greeting])", R"(greeting = TextContent("Hello, " + $user.name))"}).ok);
    CHECK(talk.tree() == "Stack[TextContent(Hello, Alice)]");
    talk.send("updateDataModel", json(R"({"path": "/user/name", "value": "Bob"})"));
    CHECK(talk.tree() == "Stack[TextContent(Hello, Bob)]");
    talk.end_turn();
    CHECK(talk.take_problems().empty());
}

TEST_CASE("patches add, replace in place and remove, and keep what is not reached") {
    Talk talk;
    talk.patch({R"(status = Badge("Saving"))", "root = Stack([status, oldHelpText])\noldHelpText = TextContent('Help')",
                R"(spare = TextContent("Later"))"});
    CHECK(talk.tree() == "Stack[Tag(Saving) TextContent(Help)]");
    talk.patch({R"(status = Badge("Almost"))", R"(status = Badge("Saved"))", "oldHelpText = null"});
    CHECK(talk.tree() == "Stack[Tag(Saved)]");
    CHECK(talk.surface().source() ==
          "status = Badge(\"Saved\")\nroot = Stack([status, oldHelpText])\nspare = TextContent(\"Later\")");
    talk.end_turn();
    CHECK(talk.take_problems().empty());
    talk.patch({"root = Stack([spare])"});
    CHECK(talk.tree() == "Stack[TextContent(Later)]");
}

TEST_CASE("a patch compiles only the statements whose text has changed") {
    Talk talk;
    talk.patch({dashboard});
    const Surface before = talk.surface();
    talk.patch({std::string(dashboard) + R"(chart = TextContent("Gone"))"});
    const auto is_kept = [&](const char* id) {
        return detail::Component::find(before.components, id) == detail::Component::find(talk.surface().components, id);
    };
    CHECK((is_kept("root") && is_kept("table.Col.2") && !is_kept("chart")));
    CHECK_FALSE(talk.surface().components.source("chart.Series").is_defined());
    CHECK(has(before.source(), "BarChart"));
}

TEST_CASE("a component waits for the arguments that it needs, and takes the defaults of the others") {
    Talk talk;
    talk.patch({"root = Stack([form, EntityList([{left: 'a', right: $b}])])", "form = Form('f', buttons)"});
    const std::string list = R"(EntityList([{"left":"a","rightVariant":"text"}], default))";
    CHECK(talk.tree() == "Stack[" + list + "]");
    talk.patch({"buttons = Buttons([Button(label)])"});
    CHECK(talk.tree() == "Stack[Form(f)[Buttons] " + list + "]");
    talk.patch({"label = 'Go'"});
    CHECK(talk.tree() == "Stack[Form(f)[Buttons[Button(Go)]] " + list + "]");
}

TEST_CASE("the root may be a condition, or be missing") {
    Talk talk;
    talk.patch({"root = $in ? home : TextContent('Sign in')", "home = Stack([])"});
    CHECK(talk.tree() == "TextContent(Sign in)");
    talk.client.write("main", "/in", true);
    CHECK(talk.tree() == "Stack");
    talk.patch({"root = null"});
    CHECK(talk.tree().empty());
    talk.end_turn();
    CHECK(talk.tree() == "Stack");
    CHECK(has(talk.take_problems(), "warning: Surface 'main' has no statement 'root', so 'home' takes its place."));
}

TEST_CASE("a Card stands in for a missing root, unless there is a Stack") {
    Talk talk;
    talk.patch({"inner = Card([])", "answer = Card([inner, Tag('a')])"});
    talk.end_turn();
    CHECK(talk.tree() == "Card[Card Tag(a)]");
    talk.patch({"page = Stack([])"});
    talk.end_turn();
    CHECK(talk.tree() == "Stack");
}

TEST_CASE("a condition that leaves the surface blank is named when the turn ends") {
    Talk talk;
    talk.patch({"root = $in ? Tag('Welcome') : null"});
    CHECK(talk.take_problems().empty());
    talk.end_turn();
    CHECK(has(talk.take_problems(), "warning: In 'root': It gives no component"));
}

TEST_CASE("a mistake costs no more than its own part, and says how to mend it") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x = TextContnet('a')",
         "error: In 'x': The catalog has no component 'TextContnet', so it is left out. Did you mean 'TextContent'?"},
        {"x = Callout('info', 'a')", "needs 'description'"},
        {"x = TextContent(['a'])", "'text' must be a string, not an array"},
        {"x = Stack([Separator()\nnext = 1", "It lacks ']' before 'next'"},
        {"x = TextContent('a'b)", "stands where ',' or ')' should"},
        {"x = TextContent(@Summ([1]))", "Did you mean 'Sum'?"},
        {"x = TextContent('a', 'huge')", "warning: In 'x': 'size' cannot be 'huge'"},
        {"x = TextContent('a', sise: 'small')", "Did you mean 'size'?"},
        {"x = Stack([Query('t')])", "Query needs a statement of its own"},
        {"x = Stack([{some: 'data'}])", "takes components"},
        {"x = Button('a', @Set(other, 1))", "@Set takes a state"},
        {"Here's the rest:", "is no whole statement"},
        {"x = Stack([las])", "'las' never arrived. Send it, or remove the name. Did you mean 'last'?"},
    };
    for (const auto& [line, words] : cases) {
        Talk talk;
        talk.patch({"root = Stack([x, last])\n" + line + "\nlast = TextContent('fine')"});
        talk.end_turn();
        const std::string tree = talk.tree();
        const std::string problems = talk.take_problems();
        INFO(line << "\n" << problems);
        CHECK(has(problems, words));
        CHECK(tree.ends_with("TextContent(fine)]"));
    }
}

TEST_CASE("a strict client takes a patch whole or not at all") {
    Talk talk("{}", {}, {.strict = true});
    talk.patch({"root = TextContent('a')"});
    CHECK_FALSE(talk.patch({"root = TextContent('b')", "x = TextContent('c', 'huge')"}).ok);
    CHECK(talk.surface().source() == "root = TextContent('a')");
    CHECK(talk.tree() == "TextContent(a)");
}

TEST_CASE("a host's catalog serves with its components, functions and checks") {
    CatalogDefinition catalog = basic_definition().extend("com.studio:editor");
    std::vector<std::string> selected;
    catalog.function("select").args(string("name")).returns(Type::nothing).runs([&](const Args& args) -> Result<Value> {
        selected.push_back(args.text("name"));
        return Value();
    });
    Talk talk(R"({"cost": 1234.5})", {}, {.catalogs = {catalog}}, "com.studio:editor");
    talk.patch(
        {"root = Tabs([{title: 'One', child: Text(@formatNumber($cost))}, {title: 'Two', child: Row([name, go])}])",
         "name = TextField('Name', $name)",
         "go = Button(Text('Go'), action: @select($name), checks: [{condition: @required($name), message: 'Who?'}])"});
    CHECK(talk.property("root.Text", "text") == "1,234.5");
    talk.click("go");
    talk.enter("name", "Ada");
    talk.click("go");
    CHECK(selected == std::vector<std::string>{"Ada"});
    CHECK(talk.take_problems().empty());
}

TEST_CASE("recursion and blow-ups stop at named limits, and the rest is drawn") {
    const auto doubling = [](const char* before, const char* between, const char* after) {
        return "x = a0\n" + repeated(60, [&](const auto& own, const auto& next) {
                   return "a" + own + " = " + before + "a" + next + between + "a" + next + after + "\n";
               });
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"x = Card([y])\ny = Stack(@Each([1, 2], 'i', Card([x])))\n", "contains itself"},
        {"x = TextContent(a)\na = b + 1\nb = a + 1\n", "refers to itself"},
        {"x = FormControl('a', y)\ny = FormControl('b', x)\n", "refers to itself"},
        {"x = " + std::string(100'000, '[') + "\n", "json_depth"},
        {"x = " + std::string(100'000, '!') + "1\n", "json_depth"},
        {"x = TextContent(a0)\n" +
             repeated(2000, [](const auto& own, const auto& next) { return "a" + own + " = a" + next + "\n"; }),
         "256 terms deep"},
        {"x = Stack(a190)\na0 = [1]\n" + repeated(190,
                                                  [](const auto& own, const auto& next) {
                                                      return "a" + next + " = @Each(a" + own + ", 'i', " +
                                                             std::string(100, '[') + "i" + std::string(100, ']') +
                                                             ")\n";
                                                  }),
         "256 terms deep"},
        {"s = '" + std::string(9000, 'a') + "'\n" +
             "x = TextContent(@Count(@Filter([s, s, s, s, s, s], '', 'contains', s + 'b')))\n",
         "statement_steps"},
        {"x = a0\n" +
             repeated(200, [](const auto& own, const auto& next) { return "a" + own + " = Card([a" + next + "])\n"; }),
         "tree_depth"},
        {doubling("Stack([", ", ", "])") + "a60 = Separator()", "walk_instances"},
        {doubling("[", ", ", "]") + "a60 = 1\nx = Table([Col('a', a0)])", "statement_steps"},
        {doubling("", " + ", "") + "a60 = 'ab'\nx = TextContent(a0)", "expression_bytes"},
        {"t = [1,2,3,4,5,6,7,8,9,10]\nx = TextContent(@Count(" +
             repeated(12, [](const auto&, const auto&) { return std::string("@Each(t, 'i', "); }) + "1" +
             std::string(14, ')'),
         "statement_steps"},
    };
    for (const auto& [program, limit] : cases) {
        Talk talk("{}", {},
                  {.limits = {.walk_instances = 5000, .expression_bytes = 10'000, .statement_steps = 100'000}});
        talk.patch({"root = Stack([TextContent('fine'), Card([x])])", program});
        const std::string tree = talk.tree();
        const std::string problems = talk.take_problems();
        INFO(program.substr(0, 80) << "\n" << problems.substr(0, 400));
        CHECK(has(problems, limit));
        CHECK(tree.starts_with("Stack[TextContent(fine)"));
    }
}

TEST_CASE("a cycle of names costs only its own place in a list") {
    Talk talk;
    talk.patch({"root = Stack([TextContent('hi'), a])\na = b\nb = a\n"});
    CHECK(talk.tree() == "Stack[TextContent(hi)]");
    CHECK(has(talk.take_problems(), "refers to itself"));
}

TEST_CASE("a patch's last line that never becomes a statement is named when the turn ends") {
    Talk talk;
    for (const char* patch : {"root = Stack([a])", "a: Tag('x')", "a", "a =", "a = Tag('y')"}) talk.patch({patch});
    CHECK(talk.take_problems().empty());
    talk.end_turn();
    REQUIRE(talk.problems.size() == 1);
    CHECK(has(talk.problems[0].message, "a: Tag("));
}

TEST_CASE("a stray last line is named even if the next patch quotes it") {
    Talk talk;
    for (const char* patch :
         {"root = Stack([a, b]); b", "root = Stack([a, b]); b = Tag('x')", "Done", "a = Tag('Done')"})
        talk.patch({patch});
    talk.end_turn();
    REQUIRE(talk.problems.size() == 1);
    CHECK(has(talk.problems[0].message, "'Done'"));
}

TEST_CASE("a restored surface knows that a name was removed, and that its turn has ended") {
    Talk talk;
    talk.patch({"root = Stack([])", "q = Query('t', {f: gone})", "r = Query('u', {f: lost})", "gone = null"});
    talk.end_turn();
    Talk later;
    REQUIRE_FALSE(restore_state(later.client, save_state(talk.client.state())));
    CHECK(later.calls().size() == 2);
    CHECK(statement_problems(later.surface()).size() == 1);
}

TEST_CASE("a long sum is no deep tree, and what many rows name is worked out once") {
    Talk talk("{}", {}, {.limits = {.walk_instances = 20'000}});
    CHECK(talk.value_of("0" + repeated(20'000, [](const auto&, const auto&) { return std::string(" + 1"); })) ==
          20'000);
    talk.patch({"root = Stack(@Each(rows, 'row', TextContent(row / total)))", "total = @Sum(rows)",
                "rows = [" + repeated(5000, [](const auto&, const auto&) { return std::string("1, "); }) + "]"});
    CHECK(talk.tree().size() > 5000 * std::string_view("TextContent(0.0002)").size());
    CHECK(talk.take_problems().empty());
}

TEST_CASE("version 2 of the saved state is read as it was written") {
    Talk talk;
    REQUIRE_FALSE(restore_state(talk.client, R"json({"format":"ima2ui-state","version":2,"surfaces":[{"id":"main",
        "dialect":"v1.0","catalogId":"openui","catalog":"openui","root":"root","components":[],
        "statements":["$who = \"nobody\"","page = Stack([TextContent($who + \" has \" + stock.units)])",
                      "stock = Query(\"get_stock\", {}, {units: 0})"],
        "program":{"root":"page","results":{"stock":{"units":12}}},"dataModel":{"who":"Ada"}}]})json"));
    CHECK(has(talk.tree(), "Ada has 12"));
}

TEST_CASE("a saved surface comes back with its source, state and results, and asks its queries again") {
    Talk talk;
    talk.patch({dashboard});
    talk.enter("region", "south");
    talk.answer(R"({"rows": [{"item": "Lamp", "units": 12}]})");
    const std::string saved = save_state(talk.client.state());

    Talk later;
    REQUIRE_FALSE(restore_state(later.client, saved));
    CHECK(later.tree() == talk.tree());
    CHECK(has(later.tree(), "Lamp"));
    CHECK(later.surface().source() == talk.surface().source());
    CHECK(later.calls() == std::vector<std::string>{R"(get_sales {"region":"south"})"});
    CHECK(save_state(later.client.state()) == saved);

    Client plain({.catalogs = {basic_definition()}});
    CHECK(has(restore_state(plain, saved).value().message, "no 'language'"));
}

TEST_CASE("a Card's second argument is its sources if it gives a list, and is checked as that") {
    Talk talk;
    talk.patch({"root = Card([], second)", "second = 'sunk'"});
    CHECK(talk.property("root", "variant") == "sunk");
    CHECK_FALSE(talk.property("root", "sources").is_defined());
    talk.patch({"second = [{title: 'Atlas'}]"});
    talk.end_turn();
    CHECK(talk.property("root", "sources") == json(R"([{"title": "Atlas"}])"));
    CHECK_FALSE(talk.property("root", "variant").is_defined());
    CHECK(has(talk.take_problems(), "needs 'sourceName'"));
}

TEST_CASE("only a Card's sources keep a place for what has not arrived, and none takes another's number") {
    Talk talk;
    talk.patch({"root = Card([], found.sources)", "found = {sources: [one, two]}", "two = {title: 'Two'}"});
    CHECK(talk.property("root", "sources").size() == 0);
    CHECK(talk.value_of("@Count(found.sources)") == 1);
    talk.patch({"root = Card([], found.sources)", "one = {title: 'One'}"});
    CHECK(talk.property("root", "sources")[1]["title"] == "Two");
}

}  // namespace
}  // namespace ima2ui::test
