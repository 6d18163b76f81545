#include "tests/src/agent/support.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

Value compiled(const Processor& processor, std::string_view source, const std::optional<RendererState>& state = {}) {
    const Response response = processor.parse(source, {.state = state, .wrapped = false});
    if (!response) FAIL(response.rejection->message() << "\n" << source);
    return messages_in(response.parts);
}

Value components_of(std::string_view source) {
    return compiled(basic_processor(), source)[0]["createSurface"]["components"];
}

Value root_of(const std::string& expression) { return components_of("root = " + expression)[0]; }

Value data_of(const std::string& statements) {
    return compiled(basic_processor(), statements + "\nroot = Divider()")[0]["createSurface"]["dataModel"];
}

Value last_components(const Value& messages) {
    Value found;
    for (const Value& message : messages.items()) {
        for (const char* kind : {"createSurface", "updateComponents"}) {
            if (message[kind]["components"].is_defined()) found = message[kind]["components"];
        }
    }
    return found;
}

/// Without what upstream's comparison ignores.
Value normalised(const Value& value) {
    Value result = value.is_array() ? Value::array() : value.is_object() ? Value::object() : value;
    for (const Value& item : value.items()) result.push(normalised(item));
    for (const auto& [key, member] : value.members()) {
        if (key != "returnType" && (key != "context" || member != Value::object())) result.set(key, normalised(member));
    }
    return result;
}

/// One official example has components of its own.
CatalogDefinition catalog_of_the_examples() {
    CatalogDefinition catalog = basic_definition();
    for (const char* name : {"CustomGrid", "CustomSlider"}) catalog.define({.name = name, .is_open = true});
    return catalog;
}

/// Its Part has properties of its own that are named as the protocol's members are.
CatalogDefinition shop_catalog() {
    CatalogDefinition catalog("com.studio:shop");
    catalog.define(
        {.name = "Part",
         .properties = {string("title"), string("maker"), string("size"), string("catalogId"), string("metadata")}});
    return catalog;
}

/// The Express for a surface of the Basic catalog that has these members.
Result<std::string> express_for(const std::string& members,
                                const std::vector<CatalogDefinition>& catalogs = {basic_definition()}) {
    return to_express(json(written("[{V,'createSurface':{'surfaceId':'s','catalogId':'" + basic_definition().id() +
                                   "'," + members + "}}]")),
                      catalogs);
}

Value drawn(const Value& messages) {
    Host host({.catalogs = {catalog_of_the_examples()}});
    host.client.process(messages);
    return host.dump()["surfaces"];
}

}  // namespace

TEST_CASE("upstream's Express examples compile to their counterparts") {
    const Processor from_document =
        processor_for({.catalogs = {*CatalogConfig::from_path(shared_path("express/catalog/catalog.json"))}});
    const auto files = files_in(shared_path("express/examples"), ".a2ui.txt");
    CHECK(files.size() == 36);
    for (const Processor& processor : {from_document, basic_processor(Dialect::v1_0_candidate)}) {
        for (const auto& file : files) {
            const std::string name = file.stem().stem().string();
            INFO(name);
            // One of them updates a surface that is there already.
            const RendererState state = processor.create_state();
            const std::string source = read_file(file);
            if (!has(source, "root =")) compiled(processor, "root = Card(right_panel) right_panel = Divider()", state);

            const Value got = last_components(compiled(processor, source, state));
            const Value wanted =
                last_components(json(read_file(shared_path("express/expected/" + name + ".json")))["messages"]);
            CHECK(got.size() == wanted.size());
            Value by_id;
            for (const Value& component : got.items()) by_id.set(component["id"], normalised(component));
            for (const Value& component : wanted.items()) {
                for (const auto& [key, value] : component.members())
                    CHECK(by_id[component["id"].string()][key.string()] == normalised(value));
            }
        }
    }
}

TEST_CASE("a model's real reply in Express draws what its counterpart in JSON does") {
    const Processor processor = basic_processor(Dialect::v1_0_candidate);
    const auto tree_of = [&](const char* file) {
        const Response response = processor.parse(read_file(shared_path(file)));
        REQUIRE(response);
        return drawn(messages_in(response.parts))[0]["root"];
    };
    const Value tree = tree_of("wild/a2ui-eval-0-express.txt");
    CHECK(tree["children"].size() == 2);
    CHECK(tree == tree_of("wild/a2ui-eval-0.txt"));
}

TEST_CASE("an official example draws the same after a round trip through Express") {
    for (const auto& file : files_in(shared_path("cases/official"), ".json")) {
        if (file.string().ends_with(".expected.json")) continue;
        INFO(file.string());
        const Value document = json(read_file(file));
        const Value& messages = document.is_array() ? document : document["messages"];
        const Result<std::string> source = to_express(messages, {catalog_of_the_examples()});
        REQUIRE(source);
        CatalogConfig catalog = catalog_of_the_examples();
        catalog.dialect = dialect_named(messages[0]["version"].string());
        const Processor processor = processor_for({.catalogs = {catalog}});
        const Value expected = drawn(messages);
        CHECK(expected[0]["root"].is_object());
        CHECK(drawn(compiled(processor, *source)) == expected);
        CHECK(drawn(messages_in(stream_in_chunks(processor.open_stream({.wrapped = false}), *source, {3}))) ==
              expected);
    }
}

TEST_CASE("awkward messages survive a round trip through Express") {
    const Value messages = json(written("[" + create_message() + "," + components_start() + R"(
        {'id':'root','component':'Column','children':['null','field','go'],'@accessibility':{'label':'All'},'weight':2},
        {'id':'null','component':'Text','text':{'@path':'/a b/c-d'},'@metadata':{'extensions':{'x':1}}},
        {'id':'field','component':'TextField','label':'\\d \'</a2ui>\n','value':{'@path':'/v'},'@checks':[
            {'condition':{'@call':'length','args':{'value':{'@path':'/v'},'max':3}},'message':'Long'},
            {'condition':{'@call':'regex','args':{'value':{'@path':'/w'},'pattern':'\\d'}},'message':'Digit'}]},
        {'id':'go','component':'Button','child':'null','@checks':[{'condition':{'@path':'/ok'}}],
         'action':{'event':{'name':'go','userMessage':'Go','context':{'@@at':{'path':'x'},'n':{'@call':'@index'}}}}}]}},
        {V,'updateDataModel':{'surfaceId':'s','value':{'a b':{'c-d':-1.5e-9},'true':null,'gone':1}}},
        {V,'updateDataModel':{'surfaceId':'s','path':'/gone','value':null}},
        {V,'createSurface':{'surfaceId':'t','sendDataModel':true}},{V,'deleteSurface':{'surfaceId':'t'}}])"));
    const Processor processor = basic_processor();
    const RendererState state = processor.create_state();
    compiled(processor, *to_express(messages, {basic_definition()}), state);
    Host host;
    host.client.process(messages);
    CHECK(contents_of(state.state()) == contents_of(host.client.state()));

    const Result<std::string> refused = to_express(json(written("[{V,'agentFunctionResponse':{}}]")), {});
    REQUIRE_FALSE(refused);
    CHECK_HAS(refused.error().message, "Message 1: Express has no form");
}

TEST_CASE("Express literals") {
    CHECK(data_of("$/n = [.5, -.25, 1e2, +3, 1., true, null,]")["n"] == json("[0.5, -0.25, 100, 3, 1, true, null]"));
    CHECK(data_of(R"($/s = ["a\n\u00e9\"", r"C:\temp", "\d", "", """x "y"; # z"""])")["s"] ==
          json(R"(["a\né\"", "C:\\temp", "\\d", "", "x \"y\"; # z"])"));
    CHECK(data_of("$/s = \"\nwrapped\r\nline\n\"")["s"] == "wrapped\nline");
    CHECK(data_of(R"(v = 1; $/m = {path: v, "a b": "v", größe: 2})")["m"] ==
          json(R"({"path": 1, "a b": "v", "größe": 2})"));
    CHECK(data_of("$/rows/0/a = 1 # one\n-- two\n// three\n/* </a2ui> */ $/rows/0/b = 2") ==
          json(R"({"rows": [{"a": 1, "b": 2}]})"));
}

TEST_CASE("Express arguments") {
    CHECK(root_of(R"(TextField("Mail", "", _, "longText", weight=1))") ==
          json(written(
              "{'id':'root','component':'TextField','label':'Mail','value':'','variant':'longText','weight':1}")));
    CHECK(root_of(R"(Text("a", 2))")["weight"] == 2);
    CHECK(root_of("Text(\n  @index(1),\n)")["text"] == json(written("{'@call':'@index','args':{'offset':1}}")));
    CHECK(root_of("List(_template($/names, Text($)))")["children"] ==
          json(written("{'path':'/names','componentId':'root_children'}")));
    CHECK(root_of(R"(Button(Text("a"), action=openUrl("https://a.example")))")["action"]["functionCall"]["@call"] ==
          "openUrl");
    CHECK(root_of("Text($/user/\nname)")["text"]["@path"] == "/user/name");
    CHECK(root_of("Text(\n  $/user/\n  name\n)")["text"]["@path"] == "/user/name");
    CHECK(components_of("root = Card(my_\n\tline)\nmy_\nline = Divider()")[1]["id"] == "my_line");
    CHECK(components_of("  from_ = \"a\"\n  x = from_\n  root = Text(x)")[0]["text"] == "a");

    const Value nested =
        components_of(R"(root = Column(kids) kids = [Divider(), Tabs([{title: "A", child: Divider()}])])");
    CHECK(nested[0]["children"] == json(written("['root_children_0','root_children_1']")));
    CHECK(nested[3]["id"] == "root_children_1_tabs_0_child");
}

TEST_CASE("Express checks take the component's value and a last string as their message") {
    const Value checks = root_of(
        R"(TextField("Zip", $/zip, [?required, ?regex("^[0-9]+$"), ?length(2, 5, "Short"), ?email($/other, "Mail")]))")
        ["@checks"];
    CHECK(checks[0] ==
          json(written(
              "{'condition':{'@call':'required','args':{'value':{'@path':'/zip'}}},'message':'This is required.'}")));
    CHECK(checks[1]["condition"]["args"]["pattern"] == "^[0-9]+$");
    CHECK(checks[2]["condition"]["args"] == json(written("{'value':{'@path':'/zip'},'min':2,'max':5}")));
    CHECK(checks[2]["message"] == "Short");
    CHECK(checks[3]["condition"]["args"]["value"]["@path"] == "/other");
    CHECK(components_of(R"(root = CheckBox("a", $/a, rule) rule = ?required("No"))")[0]["@checks"][0]["message"] ==
          "No");
}

TEST_CASE("Express gives the protocol's members an '@' in 1.0 alone, and is written from either form") {
    CatalogDefinition extras("com.studio:extras");
    extras.define({.name = "Dial", .properties = {number("value"), checks()}});
    const std::string statement =
        R"(root = Dial($/n, accessibility={label: "Dial"}, ?required, catalogId="com.studio:extras", extensions={a: 1}))";
    for (const Dialect dialect : {Dialect::v1_0_candidate, Dialect::v1_0}) {
        CatalogConfig basic = basic_definition();
        basic.dialect = dialect;
        const Processor processor = processor_for({.catalogs = {basic, extras}});
        const Value messages = compiled(processor, statement);
        const Value& dial = messages[0]["createSurface"]["components"][0];
        CHECK(dial.size() == 7);
        for (const char* key : {"catalogId", "accessibility", "checks", "metadata"})
            CHECK(dial[concat(dialect == Dialect::v1_0 ? "@" : "", key)].is_defined());
        CHECK(compiled(processor, *to_express(messages, processor.catalogs())) == messages);
    }
    const auto field_with = [](const std::string& mark) {
        return *express_for(concat("'components':[{'id':'root','component':'CheckBox','label':'a','value':true,'", mark,
                                   "accessibility':{'label':'b'},'", mark, "metadata':{'extensions':{}},'", mark,
                                   "checks':[{'condition':{'@path':'/ok'}}]}]"));
    };
    CHECK_HAS(field_with("@"),
              R"(CheckBox("a", true, accessibility={label: "b"}, checks=[{condition: $/ok}], extensions={}))");
    CHECK(field_with("") == field_with("@"));
}

TEST_CASE("a component's own catalogId and metadata are ordinary properties in Express") {
    for (const Dialect dialect : {Dialect::v1_0_candidate, Dialect::v1_0}) {
        CatalogConfig basic = basic_definition();
        basic.dialect = dialect;
        const Processor processor = processor_for({.catalogs = {basic, shop_catalog()}});
        const auto part = [&](const std::string& arguments) {
            const Value messages = compiled(processor, "root = Part(" + arguments + ")");
            CHECK(compiled(processor, *to_express(messages, processor.catalogs())) == messages);
            return messages[0]["createSurface"]["components"][0];
        };
        const Value whole =
            json(written("{'id':'root','component':'Part','title':'Bolt','catalogId':'B-12','metadata':'zinc',"
                         "'@catalogId':'com.studio:shop','@metadata':{'extensions':{'a':1}}}"));
        CHECK(part(R"("Bolt", catalogId="B-12", metadata="zinc", extensions={a: 1})") == whole);
        CHECK(part(R"("Bolt", _, _, "B-12", "zinc", catalogId="com.studio:shop", extensions={a: 1})") == whole);
        CHECK(part(R"(catalogId="com.studio:shop")")["catalogId"] == "com.studio:shop");
        CHECK_FALSE(part(R"("Bolt")")["catalogId"].is_defined());
    }
    const Processor processor = processor_for({.catalogs = {basic_definition(), shop_catalog()}});
    CHECK_FALSE(processor.validate_payload(
        json(components_start() + written("{'id':'a','component':'Part','catalogId':'B-12'}]}}"))));
}

TEST_CASE("Express is written as a model should write it") {
    const std::string source = *express_for(
        R"('dataModel':{'hero':{'name':'Mira','bag':{'gold':3},'pets':{},'odd':{'a b':1}}},'components':[
        {'id':'root','component':'TextField','label':'C:\\saves\nor D:\\games','value':{'@path':'/v'},'@checks':[
            {'condition':{'@call':'required','args':{'value':{'@path':'/v'}}},'message':'This is required.'}]}])");
    CHECK(source == R"x(surface("s")
$/hero/name = "Mira"
$/hero/bag/gold = 3
$/hero/pets = {}
$/hero/odd = {"a b": 1}
root = TextField(r"""C:\saves
or D:\games""", $/v, ?required)
)x");
    CHECK(*to_express(compiled(basic_processor(), source), {basic_definition()}) == source);

    CatalogDefinition sounds("com.studio:sounds");
    sounds.function("beep").callers(Callers::agent_only);
    const Value call = compiled(processor_for({.catalogs = {sounds}}), "beep()");
    CHECK(*to_express(call, {sounds}) == "beep()\n");
    CHECK(*to_express(call, {basic_definition(), sounds}) == "beep(catalogId=\"com.studio:sounds\")\n");
}

TEST_CASE("a call to an '@' function that would not compile is not written as Express") {
    const auto text_of = [](const std::string& call) {
        return express_for("'components':[{'id':'root','component':'Text','text':" + call + "}]");
    };
    CHECK(text_of("{'@call':'@index'}"));
    CHECK_FALSE(text_of("{'@call':'@row'}"));
    CHECK_FALSE(text_of("{'@call':'@index','catalogId':'x'}"));
}

TEST_CASE("Express surfaces") {
    const Processor processor = basic_processor();
    const Value two = compiled(processor, R"(root = Divider() surface("b", extensions=e) e = {x: 1} root = Divider())");
    CHECK(two[0]["createSurface"]["surfaceId"] == "default_surface");
    CHECK(two[1]["createSurface"]["metadata"] == json(R"({"extensions": {"x": 1}})"));
    const Response again = processor.parse(
        R"(<a2ui>surface("a") root = Divider() deleteSurface("a") root = Divider() surface("a") $/x = 1 $/y/0 = 2</a2ui>)");
    CHECK(outline(again.parts) == "[createSurface deleteSurface createSurface updateDataModel updateDataModel]");
    CHECK(outline(basic_processor(Dialect::v0_9).parse("<a2ui>$/a = 1 root = Divider()</a2ui>").parts) ==
          "[createSurface updateComponents updateDataModel]");
}

TEST_CASE("a fault in Express is named, with its line") {
    std::string doubling = "v0 = [1, 1]\n";
    for (int i = 1; i < 60; ++i)
        doubling += "v" + std::to_string(i) + " = [v" + std::to_string(i - 1) + ", v" + std::to_string(i - 1) + "]\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"root = Card(a)\na = Text(\"x\"\nb = Divider()", "Line 3: Expected ',' or ')', but found 'b = Divider()'."},
        {"root = Card(a)\n\na = Text(\"x\", \"huge\")", "Line 3: In 'a': "},
        {"root = Text('x')", "straight double quotes"},
        {"root = Text(“x”)", "straight double quotes"},
        {"root = Text(,)", "Expected a value"},
        {"root = Text(\"a\" + b)", "Expected ',' or ')'"},
        {"root = Text(\"a)", "never closed"},
        {"root = Text(1e999)", "out of range"},
        {"Here is your surface", "Expected an assignment"},
        {"title = \"a\" root = Text(titel)",
         "'titel' is never assigned. Assign it, or put it in quotes if it is text. Did you mean 'title'?"},
        {"root = Text(\"a\", text=\"b\")", "given 'text' twice"},
        {"root = Card(a, 1, 2)", "Card(child, weight) has too many arguments"},
        {"root = Text(\"a\", [?required($/a)])", "checks', so it is ignored"},
        {"root = Button(Divider(), _, Event(\"a\"), ?required)", "no value for ?required"},
        {"root = Button(Divider(), _, Event(\"a\", colour=1))", "no argument 'colour'"},
        {"root = Text(shout(\"a\"))", "no function 'shout'"},
        {"root = Divider()\nunused = shout(\"a\")", "Line 2: The catalog has no function 'shout'"},
        {"root = Divider() unused = @index(catalogId=\"x\")", "belongs to no catalog"},
        {"root = Text(a) a = Divider()", "'a' is a component, but a value is needed"},
        {"root = Column(_template($/a))", "_template($/path, component)"},
        {"root = Column([_])", "'_' stands only"},
        {"root = Card(Divider()) root_child = Divider()", "Two components have the id 'root_child'"},
        {"root = Divider() root = Divider()", "assigned twice"},
        {"root = 5", "must be a component"},
        {"a = Divider()", "has no 'root'"},
        {"a = [b] b = a $/x = a", "by way of itself"},
        {"$/a = $/b", "cannot hold a path"},
        {"$/ = 5", "is a map"},
        {"Text(\"a\")", "cannot stand alone"},
        {"surface(\"s\", \"nowhere\") root = Divider()", "No catalog has the id 'nowhere'"},
        {doubling + "$/x = v59", "expand to too much"},
    };
    const Processor processor = basic_processor();
    for (const auto& [source, reason] : cases) {
        INFO(source);
        const Response response = processor.parse(source, {.wrapped = false});
        REQUIRE_FALSE(response);
        CHECK_HAS(response.rejection->message(), reason);
    }
}

TEST_CASE("literals keep long integers and escaped emoji") {
    CHECK(data_of(R"($/a = [18446744073709551613, -9007199254740993, "\uD83C\uDFB2"])").json() ==
          R"({"a":[18446744073709551613,-9007199254740993,"🎲"]})");
    const Response refused =
        basic_processor().parse("$/a = 18446744073709551617\nroot = Divider()", {.wrapped = false});
    REQUIRE_FALSE(refused);
    CHECK_HAS(refused.rejection->message(), "too many digits");
}
