#include <ima2ui/media_library.hpp>
#include <ima2ui/overlay.hpp>
#include <ima2ui/skin_file.hpp>
#include <ima2ui/tools_catalog.hpp>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "window.hpp"

struct Player {
    float x = 400;
    float stamina = 1;
};

void steer(Player& player) {
    const float seconds = ImGui::GetIO().DeltaTime;
    float speed = 0;
    if (ImGui::IsKeyDown(ImGuiKey_LeftArrow)) speed -= 400;
    if (ImGui::IsKeyDown(ImGuiKey_RightArrow)) speed += 400;
    player.x = std::clamp(player.x + speed * player.stamina * seconds, 20.0F, 780.0F);
    player.stamina = std::clamp(player.stamina + (speed == 0 ? 0.1F : -0.4F) * seconds, 0.0F, 1.0F);
}

void draw_game(const Player& player) {
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 420}, {800, 480}, IM_COL32(60, 100, 60, 255));
    ImGui::GetBackgroundDrawList()->AddCircleFilled({player.x, 400}, 20, IM_COL32(255, 170, 60, 255));
}

int main() {
    Window window("Runner");
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    Player player;
    bool is_asking = false;

    const auto send_to_agent = [&](const ima2ui::Outbound& message) {
        std::cout << message.json() << '\n' << std::flush;
        if (message.action() != nullptr) is_asking = false;
    };
    const auto log = [](const ima2ui::Diagnostic& problem) { std::cerr << problem.message << '\n'; };
    ima2ui::Client client({.catalogs = {ima2ui::tools_catalog()}, .on_message = send_to_agent, .on_diagnostic = log});
    std::ifstream from_agent("coach.jsonl");
    if (!from_agent) std::cerr << "Cannot read coach.jsonl.\n";
    for (std::string line; std::getline(from_agent, line);) client.post(line + '\n');
    client.finish();  // The agent's turn is over, so whatever is missing is reported.

    ima2ui::SkinFile skin("skin.json");
    const auto load_skin = [&] {
        if (const auto problem = skin.load()) std::cerr << problem->message << '\n';
    };
    load_skin();
    ima2ui::MediaLibrary media;
    ima2ui::Renderer renderer(client, {.media = media.hooks(), .skin = &skin.skin()});
    ima2ui::Overlay hud(renderer, "hud");
    ima2ui::Overlay survey(renderer, "survey");

    const auto frame = [&] {
        client.update();
        client.write("hud", "/stamina", player.stamina);
        hud.draw({.anchor = ima2ui::Anchor::top_left, .min_size = {240, 0}, .max_size = {240, 200}});

        if (ImGui::IsKeyPressed(ImGuiKey_F1)) is_asking = true;
        const ima2ui::OverlayStatus status =
            survey.draw({.anchor = ima2ui::Anchor::center, .is_shown = is_asking, .is_interactive = is_asking});
        if (status.wants_to_close) is_asking = false;

        if (!status.holds_keyboard) steer(player);
        draw_game(player);
    };
    window.run(frame, [&] {
        media.end_frame();
        if (skin.has_changed()) load_skin();
    });
}
