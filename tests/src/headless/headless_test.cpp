#include <catch2/catch_test_macros.hpp>
#include <ima2ui/headless.hpp>
#include <ima2ui/ima2ui.hpp>
#include <ima2ui/recorder.hpp>

#include "tests/support/files.hpp"

namespace {

constexpr const char* form = R"({"version": "v1.0", "createSurface": {"surfaceId": "s",
    "catalogId": "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json", "components": [
    {"id": "root", "component": "Column", "children": ["name", "save"]},
    {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"}},
    {"id": "save", "component": "Button", "child": "word", "action": {"event": {"name": "save"}}},
    {"id": "word", "component": "Text", "text": "Save"}]}}
)";

ima2ui::HeadlessOptions with_basic() { return {.client = {.catalogs = {ima2ui::basic_catalog()}}}; }

ima2ui::Value name_in(ima2ui::Headless& ui) { return ui.dump()["surfaces"][0]["dataModel"]["name"]; }

}  // namespace

TEST_CASE("a recorded answer finds its call, though an earlier release numbered the calls otherwise") {
    const auto asked = [](const char* id, const char* call) {
        return ima2ui::test::concat(
            R"({"ima2ui": "sent", "message": {"version": "1.0", "callAgentFunction": {"surfaceId": "s", "functionCallId": ")",
            id, R"(", "callFunction": )", call, "}}}\n");
    };
    const auto answered = [](const char* id, const char* text) {
        return ima2ui::test::concat(R"({"version": "1.0", "agentFunctionResponse": {"functionCallId": ")", id,
                                    R"(", "value": ")", text, "\"}}\n");
    };
    ima2ui::Headless ui(with_basic());
    ui.load(ima2ui::test::concat(R"({"ima2ui": "recording", "version": 1}
{"version": "1.0", "createSurface": {"surfaceId": "s", "catalogId": "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json",
    "components": [{"id": "root", "component": "Text", "text": {"@call": "greet", "args": {"who": {"@call": "user"}}}}]}}
)",
                                 asked("call-1", R"({"@call": "user", "args": {}})"),
                                 asked("call-2", R"({"@call": "greet", "args": {"who": null}})"),
                                 answered("call-1", "Ada"),
                                 asked("call-3", R"({"@call": "greet", "args": {"who": "Ada"}})"),
                                 answered("call-2", "Hello, nobody"), answered("call-3", "Hello, Ada")));
    CHECK(ui.dump()["surfaces"][0]["root"]["props"]["text"] == "Hello, Ada");
}

TEST_CASE("a host tests a component of its own") {
    ima2ui::Catalog catalog = ima2ui::basic_catalog().extend("com.studio:editor");
    catalog.add("Stepper", {ima2ui::number("value"), ima2ui::action("action")}, [](ima2ui::Node& node) {
        if (!ImGui::Button("More", {-1, 0})) return;
        node.write("value", node.number("value") + 1);
        node.trigger();
    });

    ima2ui::Headless ui({.client = {.catalogs = {catalog}}});
    ui.load(R"({"version": "v1.0", "createSurface": {"surfaceId": "s", "catalogId": "com.studio:editor",
        "dataModel": {"lights": 2},
        "components": [{"id": "root", "component": "Stepper", "value": {"path": "/lights"},
                        "action": {"event": {"name": "changed"}}}]}})");
    ui.step(R"({"click": "root"})");

    CHECK(ui.problems().empty());
    CHECK(ui.dump()["surfaces"][0]["dataModel"]["lights"] == 3);
    CHECK(ui.outbound().at(0).action()->name == "changed");
}

TEST_CASE("the manual's example is the one above") {
    const auto text_of = [](const char* path) {
        std::string text = ima2ui::test::read_file(ima2ui::test::project_path(path));
        std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
        return text;
    };
    const std::string page = text_of("docs/testing.md");
    const std::size_t start = page.find("```cpp");
    REQUIRE(start != std::string::npos);
    const std::string example = page.substr(start + 6, page.find("```", start + 6) - start - 6);
    CHECK(text_of("tests/src/headless/headless_test.cpp").find(example) != std::string::npos);
}

TEST_CASE("a stream's steps are played, and the host's callbacks hear of them too") {
    int heard = 0;
    ima2ui::HeadlessOptions options = with_basic();
    options.client.on_message = [&](const ima2ui::Outbound&) { ++heard; };
    ima2ui::Headless ui(options);
    ui.load(std::string(form) + R"({"type": "name", "text": "Zoë"})" + "\n" + R"({"click": "save"})");
    CHECK(name_in(ui) == "Zoë");
    CHECK(ui.outbound().size() == 1);
    CHECK(heard == 1);
    CHECK(ui.problems().empty());
}

TEST_CASE("what cannot be loaded or played is among the problems") {
    ima2ui::Headless ui(with_basic());
    ui.load(form);
    std::size_t count = 0;
    for (const char* step : {R"({"click": "nothing"})", R"({"clik": "save"})", "{", "[]"}) {
        CHECK_FALSE(ui.step(step));
        CHECK(ui.problems().size() == ++count);
    }
    ui.load(R"({"version": "v1.0", "updateComponents": {"surfaceId": "s", "components": [
        {"id": "root", "component": "Card", "child": "absent"}]}})");
    CHECK(ui.problems().back().message.find("'absent'") != std::string::npos);
}

TEST_CASE("a host gives the style and the size, presses keys, and keeps its own ImGui context") {
    ImGuiContext* own = ImGui::CreateContext();
    {
        ima2ui::HeadlessOptions options = with_basic();
        options.width = 300;
        ima2ui::Headless stock(options);
        options.set_up_imgui = [] {
            ImFontConfig font;
            font.SizePixels = 26;
            ImGui::GetIO().Fonts->AddFontDefault(&font);
            return ima2ui::Fonts();
        };
        ima2ui::Headless large(options);
        const auto rect_in = [](ima2ui::Headless& ui) {
            ui.load(form);
            return ui.dump({.layout = true})["surfaces"][0]["root"]["rect"];
        };
        const ima2ui::Value rect = rect_in(stock);
        CHECK(rect[2] == 300);
        CHECK(rect_in(large)[3].number() > rect[3].number());

        CHECK(stock.step(ima2ui::Value::object({{"type", "name"}, {"text", "Ada"}})));
        stock.frame([] { ImGui::GetIO().AddKeyEvent(ImGuiKey_Backspace, true); });
        stock.frame();
        CHECK(name_in(stock) == "Ad");
        CHECK(ImGui::GetCurrentContext() == own);
    }
    CHECK(ImGui::GetCurrentContext() == own);
    ImGui::DestroyContext(own);
}

TEST_CASE("a recording plays again, with what the user did") {
    std::string recording;
    {
        ima2ui::Headless live(with_basic());
        const ima2ui::Recorder recorder(live.client());
        live.load(form);
        live.step(R"({"type": "name", "text": "Ada"})");
        recording = recorder.save();
    }
    ima2ui::Headless again(with_basic());
    again.load(recording);
    CHECK(name_in(again) == "Ada");
    CHECK(again.problems().empty());
}
