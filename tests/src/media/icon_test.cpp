#include <catch2/catch_test_macros.hpp>
#include <ima2ui/icon.hpp>

#include "tests/support/harness.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <set>

using namespace ima2ui;
using namespace ima2ui::test;

namespace {

/// The alpha of each pixel, row by row, as the draw list has it.
std::vector<int> pixels_of(Harness& ui, IconShape icon, int size = 24) {
    std::vector<int> pixels(static_cast<std::size_t>(size) * size);
    ui.stage().frame([&] {
        const ImVector<ImDrawVert>& vertices = ImGui::GetWindowDrawList()->VtxBuffer;
        int index = vertices.Size;
        for (icon.draw({0, 0}, static_cast<float>(size), IM_COL32_WHITE); index < vertices.Size; index += 4) {
            const ImVec2 min = vertices[index].pos, max = vertices[index + 2].pos;
            for (int y = static_cast<int>(min.y); y < static_cast<int>(max.y); ++y) {
                for (int x = static_cast<int>(min.x); x < static_cast<int>(max.x); ++x) {
                    pixels.at(y * size + x) += static_cast<int>(vertices[index].col >> IM_COL32_A_SHIFT);
                }
            }
        }
    });
    return pixels;
}

IconShape path(std::string_view text) {
    IconShape icon;
    CHECK(icon.set_path(text));
    return icon;
}

double area(const std::vector<int>& pixels) { return std::accumulate(pixels.begin(), pixels.end(), 0) / 255.0; }

}  // namespace

TEST_CASE("each name in the catalog has a drawing of its own, at every size") {
    Harness ui;
    const Catalog catalog = basic_catalog();
    const auto& properties = catalog.find_component("Icon")->properties;
    const Value names = std::ranges::find(properties, "name", &Property::name)->parts[0].choices;
    REQUIRE(names.size() == 59);
    for (const int size : {13, 20, 48}) {
        std::set<std::vector<int>> drawings{pixels_of(ui, {}, size),
                                            std::vector<int>(static_cast<std::size_t>(size) * size)};
        for (const Value& name : names.items()) {
            CAPTURE(name.string(), size);
            CHECK(drawings.insert(pixels_of(ui, IconShape(name.string()), size)).second);
        }
    }
}

TEST_CASE("an icon's name may be spelled in other cases, and an unknown one gets the fallback") {
    Harness ui;
    for (const char* name : {"arrow_back", "arrow-back", "ARROW_BACK"}) {
        CHECK(pixels_of(ui, IconShape(name)) == pixels_of(ui, IconShape("arrowBack")));
    }
    IconShape icon("add");
    CHECK(!icon.set_name("arrow"));
    CHECK(pixels_of(ui, icon) == pixels_of(ui, {}));
    CHECK(area(pixels_of(ui, icon)) > 50);
}

TEST_CASE("level strokes lie on whole pixels") {
    Harness ui;
    for (const int size : {13, 14, 15, 16, 17, 23, 24, 25, 30, 32, 40, 48}) {
        const std::vector<int> pixels = pixels_of(ui, IconShape("menu"), size);
        std::set<int> shades;
        for (int y = 0; y < size; ++y) shades.insert(pixels[y * size + size / 2]);
        CAPTURE(size);
        CHECK(shades == std::set{0, 255});
    }
}

TEST_CASE("an SVG path is filled by the nonzero rule, with every command") {
    Harness ui;
    const auto covers = [&](std::string_view text, double expected) {
        CAPTURE(text);
        CHECK(std::abs(area(pixels_of(ui, path(text))) - expected) < 2.5);
    };
    covers("M2 2H22V22H2z M7 7V17H17V7z", 300);
    covers("M2 2H22V22H2z M7 7H17V17H7z", 400);
    covers("m2,2 2e1,0 0+20-20.0.0", 400);
    covers("M2 2L22 2 22 12zl0 10 10 0z", 150);
    covers("M2 12a10 10 0 1020 0 10 10 0 10-20 0", 314.2);
    covers("M2 12A1 1 0 0 1 22 12", 157.1);
    covers("M12 12V2A10 10 0 1 0 22 12z", 235.6);
    covers("M12 2a10 5 90 0 1 0 20", 78.5);
    // A parabola takes two thirds of its box, and this cubic three fifths of its control points' box.
    covers("M0 12Q6 0 12 12T24 12", 96);
    covers("M0 12q6-12 12 0t12 0", 96);
    covers("M0 12C0 2 12 2 12 12S24 22 24 12", 144);
    covers("M0 12c0-10 12-10 12 0s12 10 12 0", 144);
    CHECK(pixels_of(ui, path("M2 12A1 1 0 0 1 22 12"))[6 * 24 + 12] == 255);
}

TEST_CASE("a faulty or endless SVG path is reported, and still draws something of icon size") {
    Harness ui;
    std::string endless = "M0 0";
    for (int index = 0; index < 100'000; ++index) endless += "a9 9 0 1 1 1 1";
    for (const std::string& text :
         std::vector<std::string>{"", "star", "M1", "M0 0L1e999 5", "M2 2H22V22z 5", endless}) {
        IconShape icon;
        CHECK(!icon.set_path(text));
        CHECK(area(pixels_of(ui, icon)) > 0);
    }
    std::mt19937 random(3);
    constexpr std::array words{"M", "a", "C", "t", "s", "z", "0 ", "1 ", "1 ", "0 ", "-9 ", "1e6 ", "1e-30 ", "24 "};
    for (int round = 0; round < 200; ++round) {
        std::string text;
        while (text.size() < 200) {
            text += words[random() % 5];
            for (int count = 0; count < 42; ++count) text += words[6 + random() % 8];
        }
        IconShape icon;
        icon.set_path(text);
        CHECK(std::ranges::max(pixels_of(ui, icon)) <= 255);
    }

    ui.show(R"([{"id": "root", "component": "Icon", "name": {"svgPath": "star"}}])");
    CHECK(ui.has_problem("must be SVG path data"));
}
