#include <catch2/catch_test_macros.hpp>

#include <cmath>
#include <random>

#include "renderer/layout/extents.hpp"
#include "src/app/allocations.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/layout_faults.hpp"
#include "tests/support/whole_tools.hpp"

namespace ima2ui::test {
namespace {

std::vector<float> drawn_points() {
    std::vector<float> points;
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        for (const ImDrawVert& vertex : list->VtxBuffer) points.insert(points.end(), {vertex.pos.x, vertex.pos.y});
    }
    return points;
}

void check_stream(const std::filesystem::path& file) {
    for (const float width : {250.0F, 480.0F, 1200.0F}) {
        INFO(file.filename().string() << " at " << width);
        Harness ui({.settings = {.width = width}, .catalogs = {whole_tools_catalog()}});
        // ImGui shows no window on its first frame.
        ui.frame();
        ui.send(read_file(file));
        const std::vector<float> first = drawn_points();
        ui.frame();
        CHECK((first == drawn_points()));
        ui.frame(3);
        CHECK(app::allocations_during([&] { ui.frame(); }) == 0);

        const Value dump = ui.dump(true);
        for (const Value& surface : dump["surfaces"].items()) {
            if (surface["root"].is_null()) continue;
            std::string faults;
            find_faults(surface["root"], faults);
            CHECK(faults == "");  // NOLINT(readability-container-size-empty): this prints them.
            CHECK(rect_of(surface["root"]).max().x == width);
        }
    }
}

/// Three texts in a container.
Value three(const std::string& container, const std::string& weights = "") {
    Value components = json(R"([{"id": "root", "children": ["a", "b", "c"], )" + container + "}]");
    for (std::size_t i = 0; i < 3; ++i) {
        const Value weight = i < weights.size() ? Value(weights[i] - '0') : Value();
        components.push(Value::object(
            {{"id", std::string(1, "abc"[i])}, {"component", "Text"}, {"text", "Word"}, {"weight", weight}}));
    }
    return components;
}

class RandomTree {
public:
    explicit RandomTree(unsigned seed) : random_(seed) { add("root", 0); }

    Value components = Value::array();

    Value pick(std::initializer_list<Value> choices) { return choices.begin()[random_() % choices.size()]; }
    Value words() {
        return pick({"", "Go", "Two words", "A sentence that is long enough to wrap in a narrow panel", 1234.5});
    }
    std::string path() { return "/" + pick({"a", "b", "c", "d"}).text(); }

private:
    std::string add_child(int depth) { return add("c" + std::to_string(++count_), depth + 1); }

    std::string add(const std::string& id, int depth) {
        const Value type =
            depth < 4 && random_() % 5 > 0 + static_cast<unsigned>(depth) / 2
                ? pick({"Row", "Row", "Column", "Column", "List", "Card", "Button", "Tabs"})
                : pick({"Text", "Text", "TextField", "CheckBox", "Slider", "Divider", "Icon", "DateTimeInput"});
        const Value text = Value::object({{"path", path()}});
        Value component = Value::object(
            {{"id", id},
             {"component", type},
             {"weight", pick({{}, {}, 1, 3})},
             {"text", text},
             {"label", text},
             {"justify", pick({"start", "center", "end", "spaceBetween", "spaceAround", "spaceEvenly", "stretch"})},
             {"align", pick({"start", "center", "end", "stretch"})},
             {"direction", pick({"vertical", "horizontal"})},
             {"axis", pick({"vertical", "horizontal"})}});
        if (type == "Card" || type == "Button") component.set("child", add_child(depth));
        if (type == "Tabs")
            component.set("tabs", Value::array({Value::object({{"title", text}, {"child", add_child(depth)}})}));
        if (type == "Row" || type == "Column" || type == "List") {
            Value children = Value::array();
            for (auto left = 1 + random_() % 4; left > 0; --left) children.push(add_child(depth));
            component.set("children", children);
        }
        components.push(component);
        return id;
    }

    std::mt19937 random_;
    int count_ = 0;
};

}  // namespace

TEST_CASE("our samples are laid out soundly, are right on their first frame, and then allocate nothing") {
    for (const auto& file : files_in(project_path("samples/streams"), ".jsonl")) check_stream(file);
}

TEST_CASE("so are the official examples") {
    for (const auto& file : files_in(shared_path("cases/official"), ".json")) {
        if (!file.string().ends_with(".expected.json")) check_stream(file);
    }
}

TEST_CASE("the count of allocations sees both ours and ImGui's") {
    CHECK(app::allocations_during([] { CHECK(Value(std::string(100, 'x')).is_string()); }) > 0);
    CHECK(app::allocations_during([] { ImGui::MemFree(ImGui::MemAlloc(8)); }) == 1);
}

TEST_CASE("weights share a Row's width") {
    Harness ui;
    ui.show(three(R"("component": "Row")", "31").json());
    CHECK(std::abs(ui.rect("a").width - 3 * ui.rect("b").width) <= 3);
    CHECK(ui.rect("c").max().x == 480);
    CHECK(ui.rect("c").width < 50);
}

TEST_CASE("equal weights give equal slots that line up with their heading, though one cell holds a long word") {
    Harness ui({.settings = {.width = 300}});
    ui.show(R"([{"id": "root", "component": "Card", "child": "table"},
      {"id": "table", "component": "Column", "children": ["heading", "list"]},
      {"id": "heading", "component": "Row", "children": ["a", "b"]},
      {"id": "a", "component": "Text", "text": "Name", "weight": 1}, {"id": "b", "component": "Text", "text": "Size", "weight": 1},
      {"id": "list", "component": "List", "children": {"componentId": "row", "path": "/rows"}},
      {"id": "row", "component": "Row", "children": ["name", "size"]},
      {"id": "name", "component": "Text", "text": {"path": ""}, "weight": 1}, {"id": "size", "component": "Text", "text": "1", "weight": 1}])",
            R"({"rows": ["Short", "Short"]})");
    const float even = ui.rect("b").x;
    ui.write("/rows/1", "HarbourDistrictCliffAlbedoTexture");
    CHECK(ui.rect("b").x == even);
    CHECK(ui.rect("b").x == ui.rect("size", "/rows/0").x);
    CHECK(ui.rect("b").x == ui.rect("size", "/rows/1").x);
    CHECK(ui.rect("name", "/rows/1").height > ui.rect("name", "/rows/0").height);
}

TEST_CASE("weights share a Column's height, where it has one") {
    Harness ui({.settings = {.height = 400.0F}});
    ui.show(three(R"("component": "Column")", "121").json());
    CHECK(std::abs(ui.rect("b").height - 2 * ui.rect("a").height) <= 2);
    CHECK(ui.rect("c").max().y == 400);
}

TEST_CASE("justify spreads a Row's children") {
    Harness ui;
    // The room before the first child, between the first two beyond the gap, and after the last.
    const auto rooms = [&](const std::string& justify) {
        ui.show(three(R"("component": "Row", "justify": ")" + justify + "\"").json());
        return std::array{ui.rect("a").x, ui.rect("b").x - ui.rect("a").max().x - ui.view().theme.gap,
                          480 - ui.rect("c").max().x};
    };
    const float spare = rooms("start")[2];
    REQUIRE(spare > 300);
    const std::vector<std::pair<std::string, std::array<float, 3>>> shares{
        {"start", {0, 0, 1}},
        {"end", {1, 0, 0}},
        {"center", {0.5F, 0, 0.5F}},
        {"spaceBetween", {0, 0.5F, 0}},
        {"spaceEvenly", {0.25F, 0.25F, 0.25F}},
        {"spaceAround", {1 / 6.0F, 1 / 3.0F, 1 / 6.0F}},
        {"stretch", {0, 0, 0}}};
    for (const auto& [justify, share] : shares) {
        INFO(justify);
        for (std::size_t i = 0; i < 3; ++i) CHECK(std::abs(rooms(justify)[i] - share[i] * spare) <= 1);
    }
}

TEST_CASE("a centred Column centres its text, and its divider still spans it") {
    Harness ui;
    ui.show(three(R"("component": "Column", "align": "center")").json());
    ui.show(R"([{"id": "b", "component": "Divider"}])");
    CHECK(std::abs(ui.rect("a").center().x - 240) <= 1);
    CHECK(ui.rect("b").width == 480);
}

TEST_CASE("a Row lines a button up with the field beside it, and wraps when they no longer fit") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Row", "children": ["field", "go"]},
      {"id": "field", "component": "TextField", "label": "Search"},
      {"id": "go", "component": "Button", "child": "t", "action": {"event": {"name": "go"}}},
      {"id": "t", "component": "Text", "text": "Search everywhere"}])");
    CHECK(ui.rect("go").max().y == ui.rect("field").max().y);
    CHECK(ui.rect("go").max().x == 480);
    ui.stage().display.x = 180;
    ui.frame();
    CHECK(ui.rect("go").y > ui.rect("field").max().y);
}

TEST_CASE("random trees are sound, and after changes are laid out as a fresh renderer would") {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        INFO("seed " << seed);
        RandomTree tree(seed);
        Harness ui;
        ui.show(RandomTree(seed + 1000).components.json());
        // A few at a time, which takes the way of refreshing only what they affect.
        for (std::size_t i = 0; i < tree.components.size(); i += 2) {
            ui.show(Value::array({tree.components[i], tree.components[(i + 1) % tree.components.size()]}).json());
        }
        Harness whole;
        whole.show(tree.components.json());
        CHECK((whole.dump(true)["surfaces"] == ui.dump(true)["surfaces"]));
        for (int change = 0; change < 8; ++change) {
            ui.stage().display.x = static_cast<float>(tree.pick({250, 480, 900}).number());
            ui.write(tree.path(), tree.words());
            ui.write(tree.path(), tree.words());
        }
        const Value changed = ui.dump(true)["surfaces"][0]["root"];
        std::string faults;
        find_faults(changed, faults);
        CHECK(faults == "");  // NOLINT(readability-container-size-empty)

        Harness fresh({.settings = {.width = ui.stage().display.x}});
        fresh.show(tree.components.json(), ui.data().json());
        CHECK((fresh.dump(true)["surfaces"][0]["root"] == changed));
    }
}

TEST_CASE("a wide tree that arrives piece by piece, and is then changed, ends up whole") {
    Harness ui;
    const auto send = [&](int index, const Value& text) {
        Value children = Value::array();
        for (int child = 8 * index + 1; child < std::min(8 * index + 9, 400); ++child)
            children.push("c" + std::to_string(child));
        Value component = children.size() > 0 ? Value::object({{"component", "Column"}, {"children", children}})
                                              : Value::object({{"component", "Text"}, {"text", text}});
        component.set("id", index == 0 ? "root" : "c" + std::to_string(index));
        ui.show(Value::array({component}).json());
    };
    for (int i = 0; i < 400; ++i) send(i, "A line");
    const float one_line = ui.rect("c399").height;
    for (int i = 50; i < 400; i += 37) send(i, "Two\n\nparagraphs");
    for (int i = 50; i < 400; ++i) {
        const Rect box = ui.rect("c" + std::to_string(i));
        REQUIRE((box.height > one_line) == ((i - 50) % 37 == 0));
    }
    CHECK(ui.view().instance_count == 400);
}

TEST_CASE("extents agree with plain sums") {
    std::mt19937 random(7);
    std::vector<float> plain(300, 20);
    detail::Extents extents;
    extents.reset(20);
    for (std::size_t round = 1; round <= plain.size(); round += 3) {
        const std::size_t changed = random() % round;
        extents.set(changed, plain[changed] = static_cast<float>(1 + random() % 90));
        double start = 0;
        bool agrees = true;
        for (std::size_t row = 0; row < plain.size(); start += plain[row++]) {
            agrees = agrees && extents.start_of(row) == start && extents.row_at(start, plain.size()) == row &&
                     extents.row_at(start + plain[row] - 0.5, plain.size()) == row;
        }
        REQUIRE(agrees);
    }
}

}  // namespace ima2ui::test
