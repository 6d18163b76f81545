#include <ima2ui/chat_panel.hpp>
#include <ima2ui/connection.hpp>
#include <ima2ui/ima2ui.hpp>
#include <ima2ui/model_transport.hpp>
#include <ima2ui/watch.hpp>

#include <algorithm>
#include <iostream>
#include <numbers>

#include "window.hpp"

struct Lamp {
    bool is_on = false;
    double angle = 0;
};

struct Scene {
    Lamp lamp;
    std::vector<Lamp> undo_stack;
};

void draw_scene(const Lamp& lamp) {
    const ImVec2 bulb(220, 240);
    const auto aim = static_cast<float>(lamp.angle * std::numbers::pi / 180);
    ImDrawList* canvas = ImGui::GetBackgroundDrawList();
    canvas->PathLineTo(bulb);
    canvas->PathArcTo(bulb, 180, aim - 0.4F, aim + 0.4F);
    canvas->PathFillConvex(IM_COL32(255, 214, 110, lamp.is_on ? 170 : 12));
    canvas->AddCircleFilled(bulb, 14, IM_COL32_WHITE);
}

void add_angle(ima2ui::Catalog& catalog) {
    catalog.add(
        "Angle", {ima2ui::string("label"), ima2ui::number("value").required(), ima2ui::checks()},
        [](ima2ui::Node& node) {
            auto degrees = static_cast<int>(std::clamp(node.number("value"), 0.0, 360.0));
            if (ImGui::SliderInt("##angle", &degrees, 0, 360, "%d degrees")) node.write("value", degrees);
        },
        "An angle in degrees.");
}

void add_switch_lamp(ima2ui::Catalog& catalog, Scene& scene) {
    catalog.function("switchLamp", "Switches the lamp on or off, and returns its angle.")
        .args(ima2ui::boolean("on").required())
        .returns(ima2ui::Type::number)
        .callers(ima2ui::Callers::agent_only)
        .needs_approval()
        .runs([&scene](const ima2ui::Args& args) {
            scene.undo_stack.push_back(scene.lamp);
            scene.lamp.is_on = args["on"].boolean();
            return scene.lamp.angle;
        });
}

ima2ui::Subscription follow_angle(ima2ui::Client& client, Scene& scene) {
    using Phase = ima2ui::DataChange::Phase;
    const auto on_change = [&scene](const ima2ui::Value& now, const ima2ui::DataChange& change) {
        if (change.author != ima2ui::Author::user) return;
        if (change.phase == Phase::begins || change.phase == Phase::whole) scene.undo_stack.push_back(scene.lamp);
        scene.lamp.angle = now.number();
    };
    return ima2ui::watch(client, "lamp", "/angle", on_change);
}

void undo(ima2ui::Client& client, Scene& scene) {
    if (scene.undo_stack.empty()) return;
    scene.lamp = scene.undo_stack.back();
    scene.undo_stack.pop_back();
    client.write("lamp", "/angle", scene.lamp.angle);  // So that the slider follows.
}

std::unique_ptr<ima2ui::transport::Transport> find_agent(const ima2ui::Catalog& catalog, int argc, char** argv) {
    if (argc != 3) return ima2ui::transport::process({"python3", "agent.py"});
    const ima2ui::agent::Generator generator({.catalogs = {catalog}, .format = ima2ui::agent::Format::express});
    const char* instructions = "To let the user aim the lamp, show the surface lamp with an Angle on /angle.";
    return ima2ui::transport::model({.url = argv[1]}, *generator.create_processor(),
                                    {.name = argv[2], .instructions = instructions});
}

int main(int argc, char** argv) {
    Window window("Lamp editor");
    Scene scene;

    ima2ui::Catalog catalog = ima2ui::basic_catalog().extend("com.example:editor");
    add_angle(catalog);
    add_switch_lamp(catalog, scene);

    const auto log = [](const ima2ui::Diagnostic& problem) { std::cerr << problem.message << '\n'; };
    ima2ui::Client client({.catalogs = {catalog}, .on_diagnostic = log});
    const ima2ui::Subscription following = follow_angle(client, scene);
    ima2ui::transport::Connection agent(client, find_agent(catalog, argc, argv));
    ima2ui::agent::ChatPanel chat(agent);

    window.run([&] {
        client.update();
        draw_scene(scene.lamp);
        ImGui::SetNextWindowPos({450, 10}, ImGuiCond_Once);
        ImGui::SetNextWindowSize({340, 460}, ImGuiCond_Once);
        ImGui::Begin("Assistant");
        if (ImGui::Button("Undo")) undo(client, scene);
        chat.draw();
        ImGui::End();
    });
}
