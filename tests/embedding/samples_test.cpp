#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <ima2ui/watch.hpp>

#include <algorithm>

#include "samples/editor/editor.hpp"
#include "samples/overlay/playtest.hpp"
#include "src/agent/chat/chat_view.hpp"
#include "tests/embedding/screen.hpp"
#include "tests/src/transport/server.hpp"

namespace ima2ui::test {

TEST_CASE("editor: the agent audits the level, and the user picks an asset, reloads, fixes and undoes") {
    Screen screen;
    std::vector<std::string> thumbnails;
    const auto thumbnail = [&](const sample::Asset& asset) {
        thumbnails.push_back(asset.name);
        return Picture{.state = Picture::State::ready, .texture = ImTextureID{1}, .size = {80, 80}};
    };
    sample::Editor editor({[](auto&&...) { return ImTextureRef(ImTextureID{2}); }, thumbnail});
    screen.host = [&] { editor.frame(); };
    const auto data = [&](std::string_view path) { return read(editor.assistant().client().state(), "audit", path); };
    const auto place = [&](std::string_view id, std::string_view scope = "") {
        return rect_of(editor.assistant().audit_renderer(), id, scope);
    };
    const std::vector<sample::Prop> before = editor.level().props();
    REQUIRE(before.size() > 4000);
    const auto scan = [&] {
        screen.frame(3);
        for (int i = 0; i < 2000 && data("/scanned") != before.size(); ++i) screen.frame();
        screen.frame(5);
        REQUIRE(data("/scanned") == before.size());
    };

    // The second tab has the audit. The note is typed while findings arrive.
    screen.frame(2);
    screen.click({screen.io().DisplaySize.x - 16 * ImGui::GetFontSize(), 3 * ImGui::GetFrameHeight()});
    screen.click({place("note").center().x, place("note").max().y - 10});
    screen.type("Tidy");
    CHECK(data("/scanned") != before.size());
    scan();
    screen.type(" up");
    CHECK(data("/note") == "Tidy up");
    const std::size_t found = data("/findings").size();
    CHECK(found > 150);

    const auto first = static_cast<std::size_t>(data("/findings/0/id").number());
    if (data("/findings/0/selected") != true) screen.click(place("pick", "/findings/0").center());
    CHECK(std::ranges::count(editor.marked(), first) == 1);
    screen.click(place("show", "/findings/0").center());
    CHECK(editor.selected() == first);

    // The combo's entries are a line apart, below it.
    REQUIRE(data("/findings/0/asset") != "boulder");
    const Rect picker = place("asset", "/findings/0");
    screen.click(picker.center());
    screen.click({picker.center().x, picker.max().y + 14 + 4 * 25 + 8});
    CHECK(data("/findings/0/asset") == "boulder");

    const Value model = data("/");
    screen.press(ImGuiKey_F5);
    CHECK(data("/") == model);
    CHECK_FALSE(data("/").same(model));

    const std::size_t ticked = editor.marked().size();
    screen.click(place("fix").center());
    screen.frame(3);
    CHECK(editor.level().props()[first].asset == "boulder");
    CHECK(editor.level().props()[first].placement.position.y == 0);
    CHECK(data("/findings").size() == found - ticked);

    screen.hold(ImGuiMod_Ctrl, true);
    screen.press(ImGuiKey_Z);
    screen.hold(ImGuiMod_Ctrl, false);
    CHECK(editor.level().props() == before);
    scan();
    CHECK(data("/findings").size() == found);
}

TEST_CASE("editor: the user asks, allows one change and denies another, drags, undoes, reloads and goes on") {
    const sample::Level original;
    const auto floating = std::ranges::find_if(
        original.props(), [](const sample::Prop& prop) { return prop.placement.position.y > 0.5F; });
    const auto index = static_cast<std::size_t>(floating - original.props().begin());
    const std::string id = std::to_string(index);
    const std::string panel = "<a2ui>surface(\"prop\") $/id = " + id +
                              " $/height = 0 root = Column([Slider(\"Height\", 0, 8, $/height)])</a2ui>";
    const Server server("model_puppet");
    const std::string script = R"([{"calls": [["listProps", {"from": 0, "count": 10}]]},
        {"calls": [["changeProps", {"changes": [{"id": )" +
                               id + R"(, "height": 0}]}], ["changeProps", {"changes": [{"id": 0, "scale": 9}]}]]}, )" +
                               Value(panel).json() +
                               R"(, {"calls": [["changeProps", {"changes": [{"id": 1, "height": 3}]}]]}, "Done."])";
    const bool has_model = GENERATE(true, false);
    CAPTURE(has_model);

    Screen screen;
    sample::Editor editor({[](auto&&...) { return ImTextureRef(ImTextureID{2}); },
                           [](const sample::Asset&) { return Picture{.texture = ImTextureID{1}}; }},
                          has_model ? std::optional(sample::ModelAccess{server.at("/v1").url, script}) : std::nullopt);
    screen.host = [&] { editor.frame(); };
    const auto view = [&]() -> const auto& { return agent::ChatPanelAccess::view_of(editor.assistant().chat()); };
    const auto wait_for = [&](const std::function<bool()>& condition) {
        REQUIRE(eventually([&] {
            screen.frame();
            return condition();
        }));
        screen.frame(25);
    };
    const auto wait_for_approval = [&] {
        wait_for([&] { return !editor.assistant().connection().approvals().empty(); });
    };
    const auto ask = [&] {
        screen.frame(3);
        screen.click(view().input.center());
        screen.type("Ground what floats");
        screen.press(ImGuiKey_Enter);
        wait_for_approval();
    };
    const auto height = [&] { return editor.level().props()[index].placement.position.y; };
    const auto undo = [&] {
        screen.hold(ImGuiMod_Ctrl, true);
        screen.press(ImGuiKey_Z);
        screen.hold(ImGuiMod_Ctrl, false);
    };

    ask();
    CHECK(editor.level().props() == original.props());
    // The second click of two falls on the next card, and must not allow that.
    screen.click(view().approval.allow.rect().center());
    CHECK(height() == 0);
    screen.click(view().approval.allow.rect().center());
    wait_for_approval();
    screen.click(view().approval.deny.rect().center());
    wait_for([&] { return !editor.assistant().connection().is_busy(); });

    const Rect slider = rect_of(editor.assistant().chat().renderer(), "root");
    const float y = has_model ? slider.max().y - 10 : slider.center().y + 4;
    screen.move_mouse({slider.x + slider.width * 0.3F, y});
    screen.hold_mouse(true);
    for (const float share : {0.4F, 0.5F, 0.6F}) screen.move_mouse({slider.x + slider.width * share, y});
    screen.hold_mouse(false);
    CHECK(height() > 4);
    undo();
    CHECK(height() == 0);
    CHECK(read(editor.assistant().client().state(), "prop", "/height") == 0);
    undo();
    CHECK(editor.level().props() == original.props());

    const std::size_t entries = editor.assistant().connection().transcript().entries().size();
    screen.press(ImGuiKey_F5);
    CHECK(editor.assistant().connection().transcript().entries().size() == entries);
    ask();
    screen.click(view().approval.allow.rect().center());
    CHECK(editor.level().props() != original.props());
    if (!has_model) return;
    const Value messages = server.requests().at(3)["body"]["messages"];
    CHECK(messages.size() == 9);
    CHECK(messages[8]["content"].string().find("has selected this prop: {\"id\":" + id) != std::string::npos);
}

TEST_CASE("overlay: the player flies under a passive HUD, and answers the survey by gamepad") {
    Screen screen;
    sample::Playtest playtest(project_path("samples/skins"));
    bool has_captured = false;
    screen.host = [&] {
        playtest.frame();
        // In 1.92.0 ImGui's own implicit window has the keyboard for its first frame.
        has_captured |= ImGui::GetFrameCount() > 2 && screen.captures_input();
    };
    const auto data = [&](const char* surface, const char* path) {
        return read(playtest.client().state(), surface, path);
    };
    screen.frame(20);
    screen.click({1150, 100});
    CHECK(data("Jade", "/metres") == 13);

    screen.hold(ImGuiKey_W, true);
    for (int i = 0; i < 600 && !playtest.survey_status().rect; ++i) screen.frame();
    CHECK(data("hud", "/live/speeds/179").number() > 7);
    CHECK(data("hud", "/splits").size() == 2);
    screen.move_mouse(playtest.survey_status().rect.value().center());
    screen.frame(20);
    CHECK_FALSE(has_captured);

    // While the survey holds the keys, the drone comes to rest.
    screen.press(ImGuiKey_GamepadStart);
    screen.frame(90);
    CHECK(length(playtest.game().velocity) < 0.1F);
    screen.hold(ImGuiKey_W, false);
    screen.press(ImGuiKey_GamepadFaceRight);
    CHECK_FALSE(playtest.survey_status().holds_gamepad);
    CHECK_FALSE(screen.captures_input());

    constexpr ImGuiKey a = ImGuiKey_GamepadFaceDown;
    constexpr ImGuiKey down = ImGuiKey_GamepadDpadDown;
    constexpr ImGuiKey right = ImGuiKey_GamepadDpadRight;
    for (const ImGuiKey key : {ImGuiKey_GamepadStart, right, a, down, a, right, a, down, a, down, a}) screen.press(key);
    CHECK(playtest.agent().answers() == json(R"({"handling":["right"],"fun":4,"again":true})"));
    screen.frame(3);
    CHECK_FALSE(playtest.survey_status().rect);
    CHECK_FALSE(screen.captures_input());
}

}  // namespace ima2ui::test
