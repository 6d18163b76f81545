// Data that is missing, of the wrong type, empty or huge.

#include <catch2/generators/catch_generators.hpp>
#include <ima2ui/openui_definition.hpp>

#include <cmath>
#include <random>

#include "src/app/allocations.hpp"
#include "tests/catalog/openui/library.hpp"
#include "tests/support/layout_faults.hpp"

namespace ima2ui::test {
namespace {

/// Writes a sound call of any component, in which some arguments, at any depth, are the state `$v` instead.
class Writer {
public:
    Writer(unsigned seed, double share_of_state) : random_(seed), is_state_(share_of_state) {}

    std::string call(std::string_view name) {
        std::string arguments;
        for (const Property& property : library_.find_component(name)->properties) {
            if (property.type != Type::checks) arguments += (arguments.empty() ? "" : ", ") + argument(property);
        }
        return std::string(name) + "(" + arguments + ")";
    }

private:
    /// The description of a slot names what belongs there: "Icon | Image".
    std::string child(const Property& slot) {
        std::vector<std::string> kinds{""};
        for (const char letter : slot.description.empty() ? "Tag | TextContent" : slot.description) {
            if (letter == '|') kinds.emplace_back();
            if (letter != '|' && letter != ' ') kinds.back() += letter;
        }
        return call(kinds[random_() % kinds.size()]);
    }

    std::string argument(const Property& property) {
        if (property.type == Type::child) return child(property);
        if (property.type == Type::children)
            return "[" + child(property) + ", " + child(property) + ", " + child(property) + "]";
        if (property.type == Type::action) return "Action([@ToAssistant(\"Go\")])";
        if (property.name == "open") return "false";
        if (is_state_(random_)) return "$v";
        if (property.choices.size() > 0) return property.choices[random_() % property.choices.size()].json();
        if (property.type == Type::array)
            return "[" + argument(property.parts[0]) + ", " + argument(property.parts[0]) + "]";
        if (property.type == Type::number) return std::to_string(random_() % 40);
        if (property.type == Type::boolean) return random_() % 2 == 0 ? "true" : "false";
        if (property.type != Type::object)
            return random_() % 2 == 0 ? "\"Word\"" : "\"Some more words, enough to wrap\"";
        std::string members;
        for (const Property& part : property.parts)
            members += (members.empty() ? "" : ", ") + part.name + ": " + argument(part);
        return "{" + members + "}";
    }

    CatalogDefinition library_ = openui_definition();
    std::mt19937 random_;
    std::bernoulli_distribution is_state_;
};

bool is_drawn_in_numbers() {
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        const auto is_near = [](const ImDrawVert& vertex) {
            return std::abs(vertex.pos.x) + std::abs(vertex.pos.y) < 1e6F;
        };
        if (!std::ranges::all_of(list->VtxBuffer, is_near)) return false;
    }
    return true;
}

Value numbers(int count) {
    Value all = Value::array();
    for (int i = 0; i < count; ++i) all.push(i * 7919 % 1009);
    return all;
}

}  // namespace

TEST_CASE("no data, at any width, makes a component draw outside of numbers or of its place") {
    const Value odd = json(R"([null, true, -1e308, 1e308, 0, "", "%s ##x\n\u0000", [], [[]], [1e308, 1e308, -1e308],
        [0, 0], [1e-320, 5], [7], [null, "a", {}], {"@child": 9, "from": "0000-01-01", "to": "9999-12-31", "value": 1e308},
        [{"src": 1, "left": {}, "values": 3, "id": [], "type": "select", "options": 1, "width": -1e308, "@child": 0}]])");
    const auto [width, share] = GENERATE(table<float, double>({{250, 1}, {250, 0.3}, {24, 0.3}}));
    Library ui("", {.width = width, .height = 1200});
    Writer writer(static_cast<unsigned>(width), share);
    const CatalogDefinition library = openui_definition();
    for (const auto& component : library.components()) {
        const std::string statement = "root = Stack([" + writer.call(component->name) + "])";
        ui.patch(statement);
        for (const Value& value : odd.items()) {
            CAPTURE(width, statement, value);
            ui.write("/v", value);
            std::string faults;
            if (width > 100) find_faults(ui.dump(true)["surfaces"][0]["root"], faults);
            REQUIRE(faults == "");  // NOLINT(readability-container-size-empty): this prints them.
            ui.click_at(ui.point_in("root", 0.4F, 0.6F));
            REQUIRE(is_drawn_in_numbers());
            if (Library::floating() != 0) ui.press(ImGuiKey_Escape);
        }
    }
}

TEST_CASE("a component that lacks every property draws") {
    Harness ui({.catalogs = {openui_catalog()}});
    const CatalogDefinition library = openui_definition();
    for (const auto& component : library.components()) {
        INFO(component->name);
        ui.show(R"([{"id": "root", "component": ")" + component->name + "\"}]");
        ui.click_at(ui.rect("root").center());
        ui.press(ImGuiKey_Escape);
        CHECK(is_drawn_in_numbers());
    }
}

TEST_CASE("a frame's work does not grow with the data, and what is left out is reported") {
    const auto [call, count, is_cut] = GENERATE(table<std::string, int, bool>({
        {R"(Table([Col("A", $v), Col("B", $v)]))", 100'000, false},
        {R"(Table([Col("A", @Each($v, "n", Tag(n)))]))", 10'000, false},
        {R"(EditableTable("t", [{type: "number", key: "n"}], @Each($v, "n", {id: n, values: [n]})))", 10'000, false},
        {R"(BarChart($v, [Series("A", $v), Series("B", $v)], "stacked"))", 100'000, false},
        {R"(AreaChart($v, [Series("A", $v), Series("B", $v)]))", 100'000, false},
        {R"(LineChart(["a"], @Each($v, "n", Series(n, [n]))))", 2000, true},
        {R"(HorizontalBarChart($v, [Series("A", $v)]))", 100'000, true},
        {R"(RadarChart($v, [Series("A", $v)]))", 100'000, true},
        {R"(PieChart($v, $v))", 100'000, false},
        {R"(RadialChart($v, $v))", 100'000, false},
        {R"(ScatterChart([ScatterSeries("A", @Each($v, "n", Point(n, n * n % 997)))]))", 10'000, false},
        {R"(CodeBlock("json", $v))", 100'000, false},
        {R"(TagBlock($v))", 100'000, true},
        {R"(EntityList($v))", 100'000, true},
        {R"(ImageGallery($v))", 100'000, true},
        {R"(Steps(@Each($v, "n", StepsItem(n, n))))", 2000, true},
        {R"(ListBlock(@Each($v, "n", ListItem(n))))", 2000, true},
        {R"(Accordion(@Each($v, "n", AccordionItem(n, n, []))))", 2000, true},
        {R"(SectionBlock(@Each($v, "n", SectionItem(n, n, [TextContent(n)]))))", 2000, true},
        {R"(FollowUpBlock(@Each($v, "n", FollowUpItem(n))))", 10'000, false},
        {R"(Card([TextContent("See [1].")], $v))", 100'000, true},
        {R"(Chips("c", "multiple", @Each($v, "n", ChipItem(n, n))))", 2000, true},
        {R"(Carousel(@Each($v, "n", [TextContent(n)])))", 10'000, false},
        {R"(ContextCardBlock(@Each($v, "n", ContextCardItem(n, n))))", 2000, true},
    }));
    CAPTURE(call);
    Library ui("root = " + call);
    ui.write("/v", numbers(count));
    ui.frame(3);
    CHECK(ImGui::GetDrawData()->TotalVtxCount > 100);
    CHECK(ImGui::GetDrawData()->TotalVtxCount < 50'000);
    CHECK(ui.view().drawn < 100);
    CHECK(app::allocations_during([&] { ui.frame(); }) == 0);
    CHECK(ui.has_problem("leaves the rest out") == is_cut);
}

}  // namespace ima2ui::test
