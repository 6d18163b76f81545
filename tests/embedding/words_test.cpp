#include <catch2/catch_test_macros.hpp>
#include <ima2ui/headless.hpp>
#include <ima2ui/ima2ui.hpp>

#include "tests/support/host.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view date_and_name = R"({"version": "v1.0", "createSurface": {"surfaceId": "s", "components": [
    {"id": "root", "component": "Column", "children": ["day", "name"]},
    {"id": "day", "component": "DateTimeInput", "enableDate": true, "value": "2026-03-01"},
    {"id": "name", "component": "TextField", "label": "Name", "value": "",
     "checks": [{"condition": {"call": "length", "args": {"value": "a", "min": 3}}}]}]}})";

/// Each of the stock font's characters that is not a space is one quad.
int vertices_drawn(Headless& ui) {
    int count = 0;
    ui.frame();
    ui.frame([&] { count = ImGui::GetWindowDrawList()->VtxBuffer.Size; });
    return count;
}

}  // namespace

TEST_CASE("a pattern takes its parts in any order, and a part stays text") {
    CHECK(fill_in("{2}年{1}{0}日", {"1", "3月", "2026"}) == "2026年3月1日");
    CHECK(fill_in("{0} {1} {x} {", {"{1}"}) == "{1} {1} {x} {");
}

TEST_CASE("a host translates the words that no agent wrote") {
    Words german;
    german.months[2] = "Maerz";
    german.at_least_characters = "Mindestens {0} Zeichen.";
    Headless english({.client = {.catalogs = {basic_catalog()}}});
    Headless translated({.client = {.catalogs = {basic_catalog()}, .words = german}});
    english.load(date_and_name);
    translated.load(date_and_name);
    CHECK(vertices_drawn(translated) - vertices_drawn(english) == 2 * 4);
    CHECK_HAS(translated.dump().json(), "Mindestens 3 Zeichen.");
}

TEST_CASE("a theme's words change the language of a panel that is open") {
    Words other;
    other.months[2] = "Maerz";
    const Words* words = &Words::english();
    Headless ui({.client = {.catalogs = {basic_catalog()}},
                 .renderer = {.adjust_theme = [&](Theme& theme) { theme.words = words; }}});
    ui.load(date_and_name);
    const int before = vertices_drawn(ui);
    words = &other;
    CHECK(vertices_drawn(ui) - before == 2 * 4);
}

}  // namespace ima2ui::test
