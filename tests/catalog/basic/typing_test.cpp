#include <catch2/catch_test_macros.hpp>
#include <ima2ui/locale.hpp>

#include "renderer/imgui/stand_ins.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

CatalogDefinition basic_in(std::string_view locale) {
    CatalogDefinition catalog = basic_catalog();
    REQUIRE_FALSE(localize(catalog, locale));
    return catalog;
}

/// One TextField, bound to /v.
struct OneField : Harness {
    OneField(const std::string& variant, const std::string& held, std::string_view locale = "en-US")
        : Harness({.catalogs = {basic_in(locale)}}) {
        show(R"([{"id": "root", "component": "TextField", "label": "n", "value": {"path": "/v"}, "variant": ")" +
                 variant + "\"}]",
             R"({"v": )" + held + "}");
    }

    std::string stored() { return data()["v"].json(); }
    std::size_t failed_checks() { return dump()["surfaces"][0]["root"]["failedChecks"].size(); }
};

}  // namespace

TEST_CASE("a number field reads numbers as the locale writes them") {
    const std::vector<std::pair<const char*, std::vector<std::pair<const char*, const char*>>>> locales{
        {"en-US",
         {{"1,000", "1000"},
          {"$1,200", "1200"},
          {"−5", "-5"},
          {"-$1,234,567.50", "-1234567.5"},
          {" +.5 ", "0.5"},
          {"2e3", "2000"},
          {"１２．５", "12.5"},
          {"9,007,199,254,740,993", "9007199254740993"},
          {"18446744073709551615", "18446744073709551615"}}},
        {"de", {{"1.000", "1000"}, {"1,5", "1.5"}, {"-1.234,50 €", "-1234.5"}}},
        {"fr", {{"1 000,5", "1000.5"}, {"2\u202F000", "2000"}}},
        {"de-CH", {{"1'000.5", "1000.5"}}},
        {"en-IN", {{"1,23,456", "123456"}}},
        {"ar-EG", {{"١٬٢٣٤٫٥", "1234.5"}, {"2.5", "2.5"}}}};
    for (const auto& [locale, cases] : locales) {
        OneField ui("number", "7", locale);
        for (const auto& [typed, number] : cases) {
            CAPTURE(locale, typed);
            ui.type("root", typed);
            CHECK(ui.stored() == number);
            CHECK(ui.failed_checks() == 0);
        }
    }
}

TEST_CASE("what is not one number fails the field's check, and is stored as no number") {
    OneField ui("number", "7");
    for (const char* typed : {"1,5", "1,0000", "0,500", "1,23,456", "1.000,5", "1.2.3", "1 2", "5k", "50%", "3-4",
                              "--5", "$5$", "0x10", "inf", "1e999", "e5", "18446744073709551617"}) {
        CAPTURE(typed);
        ui.type("root", typed);
        CHECK(ui.data()["v"] == typed);
        CHECK(ui.failed_checks() == 1);
    }
    SECTION("until the user mends it") { ui.type("root", "8"); }
    SECTION("until the agent writes") { ui.write("/v", 8); }
    CHECK(ui.data()["v"] == 8);
    CHECK(ui.failed_checks() == 0);
}

TEST_CASE("a number that is being typed shows its error only once the user leaves it") {
    OneField ui("number", "7");
    const float height = ui.rect("root").height;
    ui.type("root", "1");
    for (const char* key : {",", "0", "0"}) {
        ui.type_more(key);
        CHECK(ui.rect("root").height == height);
    }
    ui.press(ImGuiKey_Enter);
    CHECK(ui.rect("root").height > height);
}

TEST_CASE("a number is shown so that editing it keeps its meaning") {
    const auto after_a_digit = [](const char* held, const char* locale) {
        OneField ui("number", held, locale);
        ui.click("root");
        ui.press(ImGuiKey_End);
        ui.type_more("3");
        return ui.stored();
    };
    CHECK(after_a_digit("1.25", "de") == "1.253");
    CHECK(after_a_digit("\"1.25\"", "de") == "\"1.253\"");
    CHECK(after_a_digit("900719925474099313", "en") == "9007199254740993133");
}

TEST_CASE("a number field that holds text writes plain digits") {
    OneField ui("number", "\"\"", "de");
    ui.type("root", "1.000,50");
    CHECK(ui.data()["v"] == "1000.50");
}

TEST_CASE("an input whose value is computed is read-only, and says so") {
    Harness ui;
    ui.show(
        R"([{"id": "root", "component": "CheckBox", "label": "Off", "value": {"call": "not", "args": {"value": {"path": "/on"}}}}])",
        R"({"on": true})");
    ui.click("root");
    CHECK_FALSE(Node(ui.view(), *ui.view().root).boolean("value"));
    CHECK(ui.has_problem("read-only"));
}

TEST_CASE("typed emoji reach the data model") {
    OneField ui("shortText", "\"\"");
    ui.type("root", "a😀\uFFFD𠮷b");
    CHECK(ui.data()["v"] == "a😀\uFFFD𠮷b");
    ui.press(ImGuiKey_LeftArrow);
    ui.press(ImGuiKey_Backspace);
    // As the halves of a UTF-16 pair.
    ImGui::GetIO().AddInputCharacter(0xD83D);
    ImGui::GetIO().AddInputCharacter(0xDE80);
    ui.frame(2);
    CHECK(ui.data()["v"] == "a😀\uFFFD🚀b");
}

TEST_CASE("a field keeps its emoji and private characters through an edit, an agent's write, a copy and leaving it") {
    OneField ui("shortText", R"("🚀\uEC00😀")");
    ui.click("root");
    ui.press(ImGuiKey_Home);
    ui.press(ImGuiKey_Delete);
    CHECK(ui.data()["v"] == "\uEC00😀");
    ui.write("/v", "🎲😀");
    ui.type_more("!");
    ui.press(ImGuiMod_Ctrl | ImGuiKey_A);
    ui.press(ImGuiMod_Ctrl | ImGuiKey_C);
    CHECK(std::string(ImGui::GetClipboardText()) == "🎲😀!");
    ui.click_at({5, 700});
    CHECK(ui.data()["v"] == "🎲😀!");
}

TEST_CASE("pasted emoji take the place of the selection, as one step to undo") {
    OneField ui("longText", "\"old\"");
    ui.click("root");
    ImGui::SetClipboardText("👍🏽 one\r\ntwo 🚀");
    ui.press(ImGuiMod_Ctrl | ImGuiKey_A);
    ui.press(ImGuiMod_Ctrl | ImGuiKey_V);
    ui.type_more("!");
    CHECK(ui.data()["v"] == "👍🏽 one\ntwo 🚀!");
    ui.press(ImGuiMod_Ctrl | ImGuiKey_Z);
    ui.press(ImGuiMod_Ctrl | ImGuiKey_Z);
    // An ImGui that old makes two steps of any paste.
    if (detail::fields_need_stand_ins) ui.press(ImGuiMod_Ctrl | ImGuiKey_Z);
    CHECK(ui.data()["v"] == "old");
}

TEST_CASE("a long text that the user has left can be replaced, and wrapped anew") {
    OneField ui("longText", R"("")");
    ui.type("root", "A few words of the user's");
    ui.click_at({ui.rect("root").x + 5, ui.rect("root").max().y + 40});
    ui.write("/v", "The agent's words");
    ui.stage().display.x -= 100;
    ui.frame(3);
    CHECK(ui.data()["v"] == "The agent's words");
}

}  // namespace ima2ui::test
