// Select, AssetField, Properties, and what all inputs share.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/catalog/tools/support.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view select_field = R"([{"id":"root","component":"Select","value":{"path":"/picked"},
    "options":{"path":"/options"},"action":{"event":{"name":"set","context":{"to":{"path":"/picked"}}}}}])";

/// A host with two meshes and a sound.
AssetHooks library() {
    static const std::vector<AssetInfo> meshes{{"mesh/crate", "Crate"}, {"mesh/barrel", "Barrel"}};
    return {.search =
                [](std::string_view kind, std::string_view query) {
                    AssetMatches matches;
                    for (const AssetInfo& mesh : meshes) {
                        if (kind == "mesh" && mesh.id.text().find(query) != std::string::npos)
                            matches.assets.push_back(mesh);
                    }
                    return matches;
                },
            .from_payload = [](std::string_view /*kind*/, const ImGuiPayload& payload) -> std::optional<AssetInfo> {
                return payload.IsDataType("MESH") ? std::optional(meshes[1]) : std::nullopt;
            }};
}

constexpr std::string_view mesh_field =
    R"([{"id":"root","component":"AssetField","kind":"mesh","value":{"path":"/mesh"}}])";

}  // namespace

TEST_CASE("a Select gives the value of its option as it is, by mouse, keys and gamepad") {
    Tools ui;
    ui.show(select_field, R"({"picked":1,"options":[{"value":1,"label":"Box"},{"value":2,"label":"Ball"},"Mesh"]})");
    SECTION("mouse") {
        ui.click("root");
        ui.click("root", "", 1);
    }
    SECTION("buttons") {
        const Buttons keys = GENERATE(keyboard, gamepad);
        ui.start_with(keys);
        ui.press_all({keys.accept, keys.down, keys.accept});
    }
    ui.frame(2);
    REQUIRE(ui.actions().size() == 1);
    CHECK(ui.actions()[0].context["to"] == 2);
}

TEST_CASE("a long Select is searched in any case and script, and draws what is in view") {
    Tools ui;
    ui.show(select_field);
    Value options = Value::array({"Straße", "Дверь", "ΟΔΌΣ"});
    for (int i = 0; i < 20'000; ++i) options.push("Bone " + std::to_string(i));
    ui.write("/options", options);
    for (const auto& [typed, found] : {std::pair("STRASSE", "Straße"), {"дВЕР", "Дверь"}, {"οδός", "ΟΔΌΣ"}}) {
        ui.click("root");
        ui.frame(2);
        CHECK(ui.vertices() < 3000);
        ui.type_more(typed);
        ui.press(ImGuiKey_Enter);
        CHECK(ui.data()["picked"] == found);
    }
    ui.click("root");
    ui.frame(2);
    ui.press(ImGuiKey_Escape);
    CHECK_FALSE(ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup));
}

TEST_CASE("the host answers an AssetField's search, and the user can clear it") {
    Tools ui({}, library());
    ui.show(mesh_field, R"({"mesh":"mesh/crate"})");
    ui.click("root");
    ui.frame(2);
    ui.type_more("barr");
    ui.press(ImGuiKey_Enter);
    CHECK(ui.data()["mesh"] == "mesh/barrel");
    ui.click_at({ui.rect("root").max().x - 8, ui.rect("root").center().y});
    CHECK(ui.data()["mesh"] == "");
}

TEST_CASE("a gamepad picks one of the host's assets") {
    Tools ui({}, library());
    ui.show(mesh_field, R"({"mesh":"mesh/crate"})");
    ui.start_with(gamepad);
    ui.press_all({gamepad.accept, gamepad.down, gamepad.accept});
    CHECK(ui.data()["mesh"] == "mesh/barrel");
}

TEST_CASE("an AssetField takes the host's own drag, if that is of its kind") {
    Tools ui({}, library());
    const char* type = "SOUND";
    ImVec2 source;
    ui.host_ui = [&] {
        ImGui::Button("Browser");
        source = {ImGui::GetItemRectMin().x + 5, ImGui::GetItemRectMin().y + 5};
        if (!ImGui::BeginDragDropSource()) return;
        ImGui::SetDragDropPayload(type, "", 1);
        ImGui::EndDragDropSource();
    };
    ui.show(mesh_field, R"({"mesh":""})");
    const auto drop = [&] { ui.drag(source, {100, ui.rect("root").center().y - source.y}); };
    drop();
    CHECK(ui.data()["mesh"] == "");
    type = "MESH";
    drop();
    CHECK(ui.data()["mesh"] == "mesh/barrel");
}

TEST_CASE("a property grid is no taller than the same by hand, and its controls line up") {
    Tools ui({.look = {GENERATE(standalone::ThemeName::imgui, standalone::ThemeName::dark)}});
    float by_hand = 0;
    ui.host_ui = [&] {
        std::array<float, 3> numbers{};
        std::array<char, 8> text{};
        bool is_on = false;
        ImGui::BeginGroup();
        ImGui::InputText("Name", text.data(), text.size());
        ImGui::DragFloat3("Position", numbers.data());
        ImGui::SliderFloat("Mass", numbers.data(), 0, 1);
        ImGui::Checkbox("Static", &is_on);
        ImGui::ColorEdit3("Tint", numbers.data());
        ImGui::EndGroup();
        by_hand = ImGui::GetItemRectSize().y;
    };
    ui.show(R"([{"id":"root","component":"Properties","children":["a","b","c","d","e"]},
        {"id":"a","component":"TextField","label":"Name","value":"Crate"},
        {"id":"b","component":"VectorField","label":"Position","value":[0,0,0]},
        {"id":"c","component":"Slider","label":"Mass","value":0,"max":1},
        {"id":"d","component":"CheckBox","label":"Static","value":true},
        {"id":"e","component":"ColorEdit","label":"Tint","value":"#102030"}])");
    CHECK(ui.rect("root").height <= by_hand);
    CHECK(ui.rect("root").height > 0.8F * by_hand);
}

TEST_CASE("a field's action runs once, when its edit has ended with a change") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Column","children":["name","mass"]},
        {"id":"name","component":"TextField","value":{"path":"/name"},
         "action":{"event":{"name":"rename","context":{"to":{"path":"/name"}}}}},
        {"id":"mass","component":"Slider","value":{"path":"/mass"},"max":10,"action":{"event":{"name":"weigh"}}}])",
            R"({"name":"","mass":0})");
    ui.click("name");
    for (const char* letter : {"A", "x", "e"}) ui.type_more(letter);
    CHECK(ui.actions().empty());
    ui.press(ImGuiKey_Enter);
    REQUIRE(ui.actions().size() == 1);
    CHECK(ui.actions()[0].context["to"] == "Axe");
    ui.click("name");
    ui.move_mouse(ui.rect("mass").center());
    ui.hold_mouse(true);
    ui.move_mouse({100, ui.rect("mass").center().y});
    CHECK(ui.actions().size() == 1);
    ui.hold_mouse(false);
    ui.write("/mass", 7);
    ui.frame();
    REQUIRE(ui.actions().size() == 2);
    CHECK(ui.actions()[1].name == "weigh");
}

TEST_CASE("a field's action runs once though its dialog closes on it, and after a 'set' step") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Modal","trigger":"open","content":"name"},
        {"id":"open","component":"Text","text":"Rename"},
        {"id":"name","component":"TextField","value":{"path":"/name"},"disabled":{"path":"/locked"},
         "action":{"event":{"name":"rename"}}}])");
    ui.type("name", "Axe");
    ui.click_at({3, ui.rect("name").y});
    REQUIRE_FALSE(ui.find("name"));
    CHECK(ui.actions().size() == 1);
    ui.send(R"({"set":"name","value":"Bow"})");
    ui.frame(3);
    CHECK(ui.actions().size() == 2);
    ui.write("/locked", true);
    ui.send(R"({"set":"name","value":"Key"})");
    CHECK(ui.data()["name"] == "Bow");
    CHECK(ui.has_problem("is disabled"));
}

TEST_CASE("a Select's option may stand for null") {
    Tools ui;
    ui.show(select_field, R"({"picked":1,"options":[{"value":null,"label":"None"},{"value":1,"label":"Box"}]})");
    ui.click("root");
    ui.click("root", "", 0);
    CHECK(ui.data()["picked"].is_nothing());
}

TEST_CASE("no input can be changed while it is disabled") {
    const auto [component, value] = GENERATE(table<std::string, std::string>(
        {{R"("TextField")", R"("a")"},
         {R"("CheckBox","label":"A label that reaches across")", "false"},
         {R"("Slider","max":9)", "9"},
         {R"("ChoicePicker","options":[{"label":"A label that reaches across","value":"a"}])", "[]"},
         {R"("Select","options":["a","b","c"])", R"("c")"},
         {R"("AssetField","options":["a","b"])", R"("c")"},
         {R"("ColorEdit")", R"("#102030")"},
         {R"("VectorField")", "5"}}));
    CAPTURE(component);
    Tools ui;
    const auto is_changed = [&, &component = component, &value = value](const std::string& disabled) {
        ui.show(R"([{"id":"root","value":{"path":"/v"},"disabled":)" + disabled + R"(,"component":)" + component + "}]",
                R"({"v":)" + value + "}");
        const ImVec2 point(ui.rect("root").x + 100, ui.rect("root").center().y);
        ui.click_at(point);
        if (component.starts_with("\"Select")) ui.click_at({point.x, point.y + 40});
        ui.press(ImGuiMod_Ctrl | ImGuiKey_A);
        ui.type_more(component.starts_with("\"Color") ? "#f00" : component.starts_with("\"Asset") ? "b" : "7");
        if (component.starts_with("\"Asset")) ui.press(ImGuiKey_Enter);
        if (component.starts_with("\"Vector")) ui.drag(point, {50, 0});
        return ui.data()["v"] != json(value);
    };
    CHECK_FALSE(is_changed("true"));
    CHECK(is_changed("false"));
}

TEST_CASE("text that comes with a fault shows it at once, and an empty field waits") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"TextField","value":{"path":"/de"},"checks":[{"message":"Too long.",
        "condition":{"call":"length","args":{"value":{"path":"/de"},"min":1,"max":5}}}]}])",
            R"({"de":""})");
    CHECK_FALSE(drawn_in(ui.view().theme.error));
    ui.write("/de", "Fortsetzen");
    CHECK(drawn_in(ui.view().theme.error));
}

TEST_CASE("an HDR colour keeps its intensity when its hue is typed") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"ColorEdit","hdr":true,"value":{"path":"/glow"}}])", R"({"glow":[4,2,0]})");
    ui.type("root", "#0000FF");
    CHECK(ui.data()["glow"] == json("[0,0,4]"));
}

TEST_CASE("a bar of a plot is pressed by mouse or keys, and the action says which") {
    Tools ui;
    ui.show(R"([{"id":"root","component":"Plot","variant":")" + std::string(GENERATE("bar", "horizontalBar")) +
            R"(","series":[{"values":[3,9,4]}],"labels":["AI","Physics","Audio"],"thresholds":[{"value":5}],
            "action":{"event":{"name":"open"}}}])");
    SECTION("mouse") { ui.click("root", "", 1); }
    SECTION("buttons") {
        const Buttons keys = GENERATE(keyboard, gamepad);
        ui.start_with(keys);
        ui.press_all({keys.accept, ui.part(1).x > ui.part(0).x ? keys.right : keys.down, keys.accept});
    }
    REQUIRE_FALSE(ui.actions().empty());
    CHECK(ui.actions().back().context == json(R"({"index":1,"label":"Physics"})"));
}

}  // namespace ima2ui::test
