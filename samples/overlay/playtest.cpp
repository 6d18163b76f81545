#include "samples/overlay/playtest.hpp"

#include <ima2ui/tools_catalog.hpp>

#include <algorithm>
#include <cstdio>

namespace sample {
namespace {

using ima2ui::Anchor;
using ima2ui::Value;

std::vector<std::string> names_of(const Game& game) {
    std::vector<std::string> names(game.crystals.size());
    std::ranges::transform(game.crystals, names.begin(), &Crystal::name);
    return names;
}

void load(ima2ui::SkinFile& file) {
    if (const auto failure = file.load()) std::fprintf(stderr, "%s\n", failure->message.c_str());
}

}  // namespace

Playtest::Playtest(const std::filesystem::path& skins, const ima2ui::RendererOptions& options)
    : agent_(names_of(game_)),
      client_({.catalogs = {ima2ui::tools_catalog()},
               .on_message = [this](const ima2ui::Outbound& message) { agent_.receive(message.json()); },
               .on_diagnostic = [](const auto& problem) { std::fprintf(stderr, "%s\n", problem.message.c_str()); }}),
      skins_{ima2ui::SkinFile(skins / "sci-fi" / "skin.json"), ima2ui::SkinFile(skins / "parchment" / "skin.json")},
      instruments_(client_, options),
      story_(client_, options) {
    for (const Crystal& crystal : game_.crystals) labels_.emplace_back(instruments_, crystal.name);
    for (ima2ui::SkinFile& file : skins_) load(file);
}

/// F2 swaps the two skins, and one that is saved shows within a second.
void Playtest::follow_skins() {
    if (ImGui::IsKeyPressed(ImGuiKey_F2, false)) are_skins_swapped_ = !are_skins_swapped_;
    if (ImGui::GetTime() >= next_skin_look_) {
        next_skin_look_ = ImGui::GetTime() + 1;
        for (ima2ui::SkinFile& file : skins_) {
            if (file.has_changed()) load(file);
        }
    }
    instruments_.set_skin(&skins_[are_skins_swapped_ ? 1 : 0].skin());
    story_.set_skin(&skins_[are_skins_swapped_ ? 0 : 1].skin());
}

void Playtest::frame() {
    client_.post(agent_.take_output());
    client_.update();
    follow_skins();
    play();

    // New overlays start behind the others.
    const float width = 16 * ImGui::GetFontSize();
    hud_.draw({.anchor = Anchor::top_right, .min_size = {width, 0}, .max_size = {width, 480}});
    quest_.draw({.anchor = Anchor::top_left, .min_size = {1.3F * width, 0}, .max_size = {1.3F * width, 480}});
    draw_survey();
    draw_labels();
}

/// A real game reads its own input, and skips it in the same way.
Controls Playtest::read_controls() const {
    const auto is_down = [&](ImGuiKey key, ImGuiKey on_pad) {
        return (!survey_status_.holds_keyboard && ImGui::IsKeyDown(key)) ||
               (!survey_status_.holds_gamepad && ImGui::IsKeyDown(on_pad));
    };
    const auto axis = [](bool less, bool more) { return static_cast<float>(more) - static_cast<float>(less); };
    return {axis(is_down(ImGuiKey_A, ImGuiKey_GamepadLStickLeft), is_down(ImGuiKey_D, ImGuiKey_GamepadLStickRight)),
            axis(is_down(ImGuiKey_S, ImGuiKey_GamepadLStickDown), is_down(ImGuiKey_W, ImGuiKey_GamepadLStickUp)),
            is_down(ImGuiKey_LeftShift, ImGuiKey_GamepadR2)};
}

void Playtest::play() {
    game_.step(read_controls(), std::min(ImGui::GetIO().DeltaTime, 0.1F));
    for (const Crystal& crystal : game_.crystals) {
        if (crystal.collected_at != game_.seconds) continue;
        const Value split = Value::object({{"name", crystal.name}, {"seconds", game_.seconds}});
        client_.dispatch("hud", {.name = "collected", .source_component_id = "root", .context = split});
    }

    // Live numbers go straight into the model on every frame. The agent only says where they show.
    speeds_.pop_front();
    speeds_.push_back(length(game_.velocity));
    Value speeds = Value::array();
    for (const float speed : speeds_) speeds.push(std::round(speed * 10.0) / 10);
    client_.write("hud", "/live", Value::object({{"energy", game_.energy}, {"speeds", std::move(speeds)}}));
}

void Playtest::draw_labels() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    for (std::size_t i = 0; i < labels_.size(); ++i) {
        const Crystal& crystal = game_.crystals[i];
        client_.write(crystal.name, "/metres", std::round(length(crystal.position - game_.position)));
        const auto point = game_.camera().project(crystal.position + Vec3{0, 2.3F, 0}, {0, 0, display.x, display.y});
        labels_[i].draw({.anchor = Anchor::bottom,
                         .point = point,
                         .margin = {4, 4},
                         .opacity = point ? 1.0F : 0.0F,
                         .panel_opacity = 0,
                         .is_shown = !crystal.collected_at,
                         .fade_seconds = 0.4F});
    }
}

/// The survey waits, passive, until the player turns to it.
void Playtest::draw_survey() {
    if (ImGui::IsKeyPressed(ImGuiKey_F1, false) || ImGui::IsKeyPressed(ImGuiKey_GamepadStart, false))
        is_answering_ = true;
    client_.write("survey", "/hint",
                  is_answering_ ? "Escape or B goes back to the game." : "Press F1 or Start to answer.");
    survey_status_ = survey_.draw({.anchor = Anchor::bottom_left,
                                   .min_size = {17 * ImGui::GetFontSize(), 0},
                                   .opacity = is_answering_ ? 1 : 0.8F,
                                   .is_interactive = is_answering_});
    if (survey_status_.wants_to_close || !survey_status_.rect) is_answering_ = false;
}

}  // namespace sample
