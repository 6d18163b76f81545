// The code in docs/embedding.md, run.

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/ima2ui.hpp>
#include <ima2ui/overlay.hpp>
#include <ima2ui/saved_state.hpp>
#include <ima2ui/tools_catalog.hpp>
#include <ima2ui/watch.hpp>

#include <algorithm>
#include <thread>

#include "tests/embedding/screen.hpp"

namespace {

using ima2ui::test::create_surface;
using ima2ui::test::rect_of;
using ima2ui::test::Screen;

std::function<void()> panel(ima2ui::Renderer& renderer) {
    return [&renderer] {
        ImGui::SetNextWindowSize({400, 400});
        ImGui::Begin("Assistant");
        renderer.draw();
        ImGui::End();
    };
}

std::string without_space(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

}  // namespace

TEST_CASE("guide: a panel shows what another thread posts, and sends the action back") {
    std::vector<std::string> sent;
    const auto send_to_agent = [&](std::string json) { sent.push_back(std::move(json)); };
    Screen screen;

    ima2ui::Client client({.catalogs = {ima2ui::basic_catalog()},
                           .on_message = [&](const ima2ui::Outbound& message) { send_to_agent(message.json()); }});
    ima2ui::Renderer renderer(client);

    screen.host = [&] {
        ImGui::SetNextWindowSize({250, 200});
        client.update();
        ImGui::Begin("Assistant");
        renderer.draw();
        ImGui::End();
    };
    std::thread([&] {
        const std::string_view stream = R"({"version":"v1.0","createSurface":{"surfaceId":"s","components":[
            {"id":"root","component":"Button","child":"word","action":{"event":{"name":"go"}}},
            {"id":"word","component":"Text","text":"Go"}]}})";
        for (std::size_t i = 0; i < stream.size(); i += 7) {
            const std::string_view bytes = stream.substr(i, 7);
            client.post(bytes);
        }
    }).join();
    screen.frame();
    screen.click(rect_of(renderer, "root").center());
    CHECK(ima2ui::test::json(sent.at(0))["action"]["name"] == "go");
}

TEST_CASE("guide: a host adds a component and a function, replaces a widget and draws the placeholders") {
    std::string selected;
    const auto select_entity = [&](std::string name) { selected = std::move(name); };
    Screen screen;

    ima2ui::Catalog catalog = ima2ui::tools_catalog().extend("com.studio:editor");
    catalog.add(
        "Angle", {ima2ui::number("value").required(), ima2ui::action("action")},
        [](ima2ui::Node& node) {
            auto degrees = static_cast<int>(std::clamp(node.number("value"), 0.0, 360.0));
            if (ImGui::SliderInt("##angle", &degrees, 0, 360)) node.write("value", degrees);
            if (ImGui::IsItemDeactivatedAfterEdit()) node.trigger();
        },
        "An angle in degrees. Its action runs when the user lets go.");

    catalog.function("selectEntity", "Selects an entity in the scene.")
        .args(ima2ui::string("name").required())
        .returns(ima2ui::Type::boolean)
        .callers(ima2ui::Callers::renderer_or_agent)
        .runs([&](const ima2ui::Args& args) -> ima2ui::Result<ima2ui::Value> {
            if (args.text("name").empty()) return ima2ui::Args::error("name", "must not be empty");
            select_entity(args.text("name"));
            return true;
        });

    catalog.bind("Divider", ima2ui::widget([](ima2ui::Node&) { ImGui::SeparatorText(""); }));

    ima2ui::Client client({.catalogs = {catalog}});
    const std::string schema = catalog.schema(ima2ui::Dialect::v0_9).json();
    const std::string capabilities = client.capabilities(ima2ui::Dialect::v0_9).json();
    CHECK(schema.find("An angle in degrees") != std::string::npos);
    CHECK(capabilities.find("com.studio:editor") != std::string::npos);

    std::string asked_for;
    struct Thumbnail {
        ImTextureID texture;
        ImVec2 size;
    } const crate{ImTextureID(1), {64, 64}};
    const auto find_thumbnail = [&](std::string_view url) { return asked_for = url, &crate; };

    ima2ui::RendererOptions options;
    options.media.picture = [&](std::string_view url) -> ima2ui::Picture {
        const Thumbnail* found = find_thumbnail(url);
        if (found == nullptr) return {.state = ima2ui::Picture::State::loading};
        return {.state = ima2ui::Picture::State::ready, .texture = found->texture, .size = found->size};
    };
    options.placeholder = ima2ui::widget([](ima2ui::Node&) { ImGui::TextDisabled("..."); });
    options.adjust_theme = [](ima2ui::Theme& theme) { theme.set_accent(IM_COL32(255, 140, 0, 255)); };
    ima2ui::Renderer renderer(client, options);

    screen.host = panel(renderer);
    create_surface(client, "s",
                   R"([{"id":"root","component":"Column","children":["turn","rule","late","crate"],"align":"start"},
        {"id":"turn","component":"Angle","value":{"path":"/turn"},
         "action":{"functionCall":{"call":"selectEntity","args":{"name":"crane"}}}},
        {"id":"rule","component":"Divider"},{"id":"crate","component":"Image","url":"asset://crate"}])",
                   "{}", "com.studio:editor");
    screen.frame(3);
    screen.click(rect_of(renderer, "turn").center());
    CHECK(std::abs(ima2ui::read(client.state(), "s", "/turn").number() - 180) < 5);
    CHECK(selected == "crane");
    CHECK(asked_for == "asset://crate");
    CHECK(rect_of(renderer, "late").width < 20);
    CHECK(rect_of(renderer, "rule").height > 5);
}

TEST_CASE("guide: a host feeds an overlay, watches a path and reloads") {
    Screen screen;
    ima2ui::Client client({.catalogs = {ima2ui::tools_catalog()}});
    ima2ui::Renderer renderer(client);
    create_surface(client, "hud", R"([{"id":"root","component":"Column","children":["health","volume"]},
        {"id":"health","component":"ProgressBar","value":{"path":"/player/health"}},
        {"id":"volume","component":"Slider","max":1,"value":{"path":"/volume"}}])");
    double volume = 0;
    const float health = 0.5F;
    const int ammo = 12;
    bool is_open = true;
    int steered_frames = 0;
    const auto steer_player = [&] { ++steered_frames; };

    const ima2ui::Subscription watching =
        ima2ui::watch(client, "hud", "/volume", [&](const ima2ui::Value& now) { volume = now.number(); });
    ima2ui::Overlay overlay(renderer, "hud");
    screen.host = [&] {
        client.write("hud", "/player", ima2ui::Value::object({{"health", health}, {"ammo", ammo}}));
        const ima2ui::OverlayStatus status =
            overlay.draw({.anchor = ima2ui::Anchor::top_right, .max_size = {320, 480}, .is_interactive = is_open});
        if (status.wants_to_close) is_open = false;
        if (!status.holds_gamepad) steer_player();
    };
    screen.frame(2);
    for (const ImGuiKey key : {ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadFaceDown})
        screen.press(key);
    CHECK(volume > 0);
    CHECK(steered_frames == 0);
    screen.press(ImGuiKey_GamepadFaceRight);
    CHECK(steered_frames > 0);

    const auto report = [](const std::string& message) { FAIL(message); };
    ima2ui::Client new_client({.catalogs = {ima2ui::tools_catalog()}});
    const std::string saved = ima2ui::save_state(client.state(), ima2ui::ObscuredText::keep);
    if (const auto problem = ima2ui::restore_state(new_client, saved)) report(problem->message);
    CHECK(ima2ui::read(new_client.state(), "hud", "/player/ammo") == 12);
}

TEST_CASE("guide: each block of C++ in it is code from these tests") {
    using ima2ui::test::project_path;
    using ima2ui::test::read_file;
    const std::string guide = read_file(project_path("docs/embedding.md"));
    const std::string code = without_space(read_file(project_path("tests/embedding/guide_test.cpp")) +
                                           read_file(project_path("tests/embedding/kit_test.cpp")));
    int blocks = 0;
    for (std::size_t at = guide.find("```cpp"); at != std::string::npos; at = guide.find("```cpp", at), ++blocks) {
        at = guide.find('\n', at);
        const std::string block = guide.substr(at, guide.find("```", at) - at);
        CAPTURE(block);
        CHECK(code.find(without_space(block)) != std::string::npos);
    }
    CHECK(blocks >= 10);
}
