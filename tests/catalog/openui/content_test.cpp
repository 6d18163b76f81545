#include <ima2ui/watch.hpp>

#include <catch2/generators/catch_generators.hpp>
#include <ima2ui/icon.hpp>
#include <ima2ui/openui_definition.hpp>

#include <set>

#include "catalog/openui/views/icon_names.hpp"
#include "catalog/views/data/highlighter.hpp"
#include "src/app/allocations.hpp"
#include "tests/catalog/openui/library.hpp"

namespace ima2ui::test {
namespace {

void collect_types(const Value& node, std::set<std::string>& types) {
    types.insert(node["component"].text());
    for (const Value& child : node["children"].items()) collect_types(child, types);
}

}  // namespace

TEST_CASE("between them our samples have all 86 components, and nothing to report") {
    std::set<std::string> types;
    for (const std::string name :
         {"playtest-setup", "season-health", "shader-guide", "sky-packs", "stutter-answer", "weapon-balance"}) {
        Harness ui({.settings = {.height = 4000}, .catalogs = {openui_catalog()}});
        ui.frame();
        ui.send(read_file(project_path("samples/streams/" + name + ".jsonl")));
        ui.session.finish();
        collect_types(ui.dump()["surfaces"][0]["root"], types);
        for (const Diagnostic& problem : ui.session.problems) FAIL_CHECK(name + ": " + problem.message);
    }
    const Catalog catalog = openui_catalog();
    CHECK(catalog.components().size() == 86);
    for (const auto& component : catalog.components()) {
        INFO(component->name);
        CHECK(types.contains(component->name));
        CHECK(catalog.find_widget(component->name) != nullptr);
    }
}

TEST_CASE("Cards share a row equally, and a row wraps early only when it is asked to") {
    Library ui(R"(root = Stack([cards, texts])
        cards = Stack([a, b], "row", "none")
        a = Card([TextContent("A")])
        b = Card([TextContent("A longer text, which takes two lines in half of the width")])
        texts = Stack([c, d], "row", null, null, null, $wraps)
        c = TextContent("A text that takes more than half of the width")
        d = TextContent("And another that takes more than half of it"))");
    CHECK(ui.rect("a").width == 240);
    CHECK(ui.rect("b").x == 240);
    CHECK(ui.rect("a").height == ui.rect("b").height);
    CHECK(ui.rect("d").y == ui.rect("c").y);
    ui.write("/wraps", true);
    CHECK(ui.rect("d").y > ui.rect("c").y);
}

TEST_CASE("the open tab or section stays open as others arrive before it") {
    const std::string kind = GENERATE("Tabs", "Accordion");
    const std::string item = kind == "Tabs" ? "TabItem" : "AccordionItem";
    std::string items;
    for (const char* name : {"a", "b", "c"})
        items += "\n" + std::string(name) + " = " + item + "(\"" + name + "\", \"Title\", [in_" + name + "])\nin_" +
                 name + " = Button(\"Go\")";
    Library ui("root = " + kind + "([a, b])" + items);
    CHECK((ui.find("in_a") && !ui.find("in_b")));
    ui.click("root", "", 1);
    ui.patch("root = " + kind + "([c, a, b])");
    CHECK((ui.find("in_b") && !ui.find("in_a") && !ui.find("in_c")));
    ui.click("in_c");
    CHECK(ui.said() == "Go");
    CHECK(!ui.find("in_b"));
}

TEST_CASE("the keyboard folds an Accordion's last open section too") {
    Library ui(R"(root = Accordion([AccordionItem("a", "Why?", [answer])])
        answer = TextContent("Because."))");
    ui.keys({ImGuiKey_Tab, ImGuiKey_Enter});
    CHECK(!ui.find("answer"));
    ui.press(ImGuiKey_Enter);
    CHECK(ui.find("answer"));
}

TEST_CASE("a Carousel turns its slides, and keeps its height") {
    Library ui(R"(root = Carousel([[a], [b, under_b], [c]])
        a = TextContent("A")
        b = TextContent("B")
        under_b = TextContent("More")
        c = Button("C"))",
               {.width = 250});
    const float height = ui.rect("root").height;
    CHECK((ui.find("a") && !ui.find("b")));
    ui.keys({ImGuiKey_Tab, ImGuiKey_RightArrow, ImGuiKey_Enter});
    CHECK(!ui.find("a"));
    CHECK(ui.rect("under_b").y > ui.rect("b").y);
    CHECK(ui.rect("root").height == height);
    ui.click("c");
    CHECK(ui.said() == "C");
}

TEST_CASE("a Callout that is given a state goes after three seconds, and another stays") {
    Library ui(R"(root = Stack([passing, staying])
        passing = Callout("success", "Saved", "", $saved)
        staying = Callout("info", "Note", "", true)
        $saved = true)");
    ui.frame(170);
    CHECK(ui.rect("passing").height > 0);
    ui.frame(20);
    CHECK(ui.data()["saved"] == false);
    CHECK(ui.rect("staying").y == 0);
    CHECK(ui.rect("staying").height > 0);
    ui.write("/saved", true);
    ui.frame(100);
    CHECK(ui.rect("passing").height > 0);
}

TEST_CASE("a Callout's timer is not the user, and leaves a read-only state as it is") {
    Library ui(R"(root = Stack([Callout("info", "A", "", $locked), Callout("info", "B", "", $free)])
        $locked = true
        $free = true)");
    const std::string id = ui.client().state().surfaces.at(0).id;
    const Subscription lock = make_read_only(ui.client(), id, "/locked");
    std::vector<Author> authors;
    const Subscription watching =
        watch(ui.client(), id, "/", [&](const Value&, const DataChange& change) { authors.push_back(change.author); });
    ui.frame(200);
    CHECK(read(ui.client().state(), id, "/locked") == true);
    CHECK(authors == std::vector{Author::agent});
}

TEST_CASE("a CodeBlock copies its code as it was written") {
    Library ui(R"(root = CodeBlock("lua", "if a then\n\tb() -- ##c %s\nend"))");
    ui.click("root");
    CHECK(std::string(ImGui::GetClipboardText()) == "if a then\n\tb() -- ##c %s\nend");
}

TEST_CASE("code is coloured by its language's comments, and nothing of it is lost") {
    const auto marked = [](std::string_view code, std::string_view language) {
        std::string text;
        for (const views::Token& token : views::highlight(code, language)) {
            const char kind = "_kfsnc"[static_cast<int>(token.syntax)];
            text += kind == '_' ? std::string(token.text) : kind + ("<" + std::string(token.text) + ">");
        }
        return text;
    };
    CHECK(marked(R"(return f("a\"//", 1.5e3) // x)", "cpp") == R"(k<return> f<f>(s<"a\"//">, n<1.5e3>) c<// x>)");
    CHECK(marked("a // b # c\nif2", "Python") == "a // b c<# c\n>if2");
    CHECK(marked("'open\nx /* y", "js") == "s<'open\n>x c</* y>");
    CHECK(marked("if 1", "text") == "if 1");
}

TEST_CASE("a Lucide name finds our drawing by itself, by one of its words, or by its category") {
    CHECK(openui::drawing_for("circle-check") == "checkCircle");
    CHECK(openui::drawing_for("TrendingUp") == "trendingUp");
    CHECK(openui::drawing_for("bar-chart-3") == "barChart");
    CHECK(openui::drawing_for("circle-plus") == "add");
    CHECK(openui::drawing_for("user-round-cog") == "person");
    CHECK(openui::drawing_for("kayak", "sports") == "trophy");
    const Library ui(R"(root = Icon("kayak"))");
    CHECK(ui.has_problem("There is no icon 'kayak'"));
}

TEST_CASE("a click on a thumbnail shows that picture large") {
    std::vector<std::string> asked;
    RendererOptions options;
    options.media.picture = [&](std::string_view url) { return asked.emplace_back(url), Picture(); };
    Harness ui({.catalogs = {openui_catalog()}, .renderer = options});
    ui.show(R"([{"id": "root", "component": "ImageGallery", "images": [{"src": "a"}, {"src": "b"}]}])");
    ui.click("root", "", 1);
    asked.clear();
    ui.frame();
    CHECK(asked == std::vector<std::string>{"b", "a", "b"});
}

TEST_CASE("only a ListItem with an action answers, to the mouse and to keys") {
    Library ui(R"(root = ListBlock([plain, live])
        plain = ListItem("Reef")
        live = ListItem("Harbour", null, null, "Open", Action([@ToAssistant("Open the harbour")])))");
    ui.click("plain");
    CHECK(ui.actions().empty());
    ui.keys({ImGuiKey_Tab, ImGuiKey_Enter});
    ui.click("live");
    CHECK(ui.actions().size() == 2);
    CHECK(ui.said() == "Open the harbour");
}

TEST_CASE("a click on a card says which it was, and a Button on it speaks for itself") {
    Library ui(
        R"(root = CompositeCardBlock([CompositeCardItem("a", Text("text", "Dawn")), night], "grid", true, Action([@ToAssistant("Show")]))
        night = CompositeCardItem("b", Text("text", "Night", "Dark"), [], {price: BoldText("number", "$12"), button: buy})
        buy = Button("Buy"))");
    ui.click("night");
    REQUIRE(ui.actions().size() == 1);
    CHECK(ui.actions()[0].context == json(R"({"itemIndex": 1, "itemId": "b", "itemHeaderTitle": "Night",
        "itemHeaderSubtitle": "Dark", "itemFooterPrice": "$12", "itemFooterButtonLabel": "Buy", "itemBodyCount": 0})"));
    ui.click("buy");
    CHECK(ui.actions().size() == 2);
    CHECK(ui.said() == "Buy");
}

TEST_CASE("cards stand in even rows, and in fewer columns where they are responsive") {
    Library ui(R"(root = ContextCardBlock([a, b, c, d], "grid", $responsive, null, "0px")
        a = ContextCardItem("a", "A")
        b = ContextCardItem("b", "B")
        c = ContextCardItem("c", "C")
        d = ContextCardItem("d", "D")
        $responsive = true)",
               {.width = 300});
    CHECK(ui.rect("b").width == 300);
    ui.write("/responsive", false);
    CHECK(ui.rect("b") == Rect{150, 0, 150, ui.rect("a").height});
    CHECK(ui.rect("c").y == ui.rect("a").max().y);
}

TEST_CASE("a Table sorts amounts by their size, and the Buttons in its cells go with their rows") {
    Library ui(
        R"(root = Table([Col("Cost", $rows.cost, "number"), Col("", @Each($rows, "row", Button(row.name)), "action")])
        $rows = [{name: "Ship", cost: "$1,200"}, {name: "Rope", cost: "$9.50"}, {name: "Cannon", cost: "$900"}])");
    const auto order = [&] {
        std::string names;
        for (const float down : {0.375F, 0.625F, 0.875F}) {
            ui.click_at(ui.point_in("root", 0.94F, down));
            names += ui.said()[0];
        }
        ui.click_at(ui.point_in("root", 0.2F, 0.12F));
        return names;
    };
    CHECK(order() == "SRC");
    CHECK(order() == "RCS");
    CHECK(order() == "SCR");
    CHECK(order() == "SRC");
}

TEST_CASE("a script reaches a Button far down a Table that is out of view") {
    Library ui(
        R"(root = Stack([LineChart(["a"], [], null, null, null, 1200), Table([Col("N", $rows), Col("", @Each($rows, "n", n == 700 ? far : Tag("no")))])])
        far = Button("Far"))");
    Value rows = Value::array();
    for (int i = 0; i < 1000; ++i) rows.push(i);
    ui.write("/rows", rows);
    ui.click("far");
    CHECK(ui.said() == "Far");
    ui.frame(3);
    CHECK(app::allocations_during([&] { ui.frame(); }) == 0);
}

TEST_CASE("a chart shows the values under the mouse, and no others") {
    const auto [chart, across, down] = GENERATE(table<std::string, float, float>({
        {R"(BarChart(labels, [Series("S", [$a, 5, $c])]))", 0.2F, 0.5F},
        {R"(BarChart(["Day", "S"], [["a", $a], ["b", 5], ["c", $c]], "stacked"))", 0.2F, 0.5F},
        {R"(LineChart(labels, [Series("S", [$a, 5, $c])], "step"))", 0.1F, 0.5F},
        {R"(AreaChart(labels, [Series("S", [$a, 5, $c])]))", 0.1F, 0.5F},
        {R"(HorizontalBarChart(labels, [Series("S", [$a, 5, $c])]))", 0.5F, 0.1F},
        {R"(RadarChart(labels, [Series("S", [$a, 5, $c])]))", 0.5F, 0.2F},
        {R"(RadialChart(labels, [$a, 5, $c]))", 0.32F, 0.06F},
        {R"(ScatterChart([ScatterSeries("S", [Point(0, $a), Point(10, $c), Point(5, 0)])]))", 0.05F, 0.22F},
    }));
    CAPTURE(chart);
    Library ui("labels = [\"a\", \"b\", \"c\"]\n$a = 4.01\n$c = 4.51\nroot = " + chart);
    CHECK(Library::floating() == 0);
    ui.move_mouse(ui.point_in("root", across, down));
    ui.frame(2);
    const std::size_t first = Library::floating();
    CHECK(first != 0);
    CHECK(app::allocations_during([&] { ui.frame(); }) == 0);
    ui.write("/c", 4.52);
    CHECK(Library::floating() == first);
    ui.write("/a", 4.02);
    CHECK(Library::floating() != first);
}

TEST_CASE("a slice is found by its angle or its place along the bar") {
    const auto [chart, across, down] = GENERATE(table<std::string, float, float>({
        {R"(PieChart([$a, $b], [1, 3]))", 0.6F, 0.2F},
        {R"(PieChart([Slice($a, 1), Slice($b, 3)], [], "donut", "semiCircular"))", 0.08F, 0.55F},
        {R"(SingleStackedBarChart([$a, $b], [1, 3]))", 0.2F, 0.1F},
    }));
    CAPTURE(chart);
    Library ui("$a = \"A\"\n$b = \"B\"\nroot = " + chart, {.width = 200});
    ui.move_mouse(ui.point_in("root", across, down));
    ui.frame(2);
    const std::size_t first = Library::floating();
    CHECK(first != 0);
    ui.write("/b", "Other");
    CHECK(Library::floating() == first);
    ui.write("/a", "Another");
    CHECK(Library::floating() != first);
}

TEST_CASE("keys go into a chart and from one value to the next") {
    const std::string chart =
        GENERATE(R"(LineChart(["a", "b"], [Series("S", [1, 2])]))", R"(PieChart(["a", "b"], [1, 2]))");
    Library ui("root = " + chart);
    ui.keys({ImGuiKey_Tab, ImGuiKey_Space});
    const std::size_t first = Library::picture();
    ui.press(ImGuiKey_RightArrow);
    CHECK(Library::picture() != first);
    ui.press(ImGuiKey_LeftArrow);
    CHECK(Library::picture() == first);
}

TEST_CASE("a part outside its parent says where it belongs") {
    const Library ui(R"(root = Stack([Series("S", [1])]))");
    CHECK(ui.has_problem("Series shows nothing by itself"));
}

}  // namespace ima2ui::test
