#include "tests/fuzz/script_player.hpp"

#include <ima2ui/saved_state.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/frame/renderer_access.hpp"
#include "renderer/tree/surface_view.hpp"
#include "tests/fuzz/support.hpp"

namespace ima2ui::fuzz {
namespace {

/// The length of its URL decides what a picture is.
Picture made_up_picture(std::string_view url) {
    constexpr std::array sizes{ImVec2{640, 480}, ImVec2{1, 16384}, ImVec2{16384, 1}, ImVec2{0, 0}, ImVec2{24, 24}};
    if (url.size() % 7 == 0) return {.state = Picture::State::loading};
    if (url.size() % 7 == 1) return {.problem = "It is broken."};
    return {.state = Picture::State::ready, .texture = ImTextureID(2), .size = sizes.at(url.size() % 7 - 2)};
}

class MadeUpPlayback : public Playback {
public:
    explicit MadeUpPlayback(std::string_view url)
        : status_{.state = made_up_picture(url).state,
                  .duration = std::array{0.0, 0.01, 95.0, 1e12}.at(url.size() % 4),
                  .frame = made_up_picture(url)} {}

    Status status() override { return status_; }
    void play() override { status_.is_playing = true; }
    void pause() override { status_.is_playing = false; }
    void seek(double seconds) override {
        expect(seconds >= 0 && seconds <= status_.duration, "a seek stays within the clip");
        status_.position = seconds;
    }
    void set_volume(float volume) override { expect(volume >= 0 && volume <= 1, "a volume is from 0 to 1"); }

private:
    Status status_;
};

RendererOptions renderer_options() {
    const auto playback = [](std::string_view url, Playback::Kind) { return std::make_shared<MadeUpPlayback>(url); };
    return {.media = {made_up_picture, playback}};
}

/// The innermost instances that have controls.
void find_controls(const detail::Instance& instance, std::vector<Rect>& found) {
    const std::size_t before = found.size();
    for (const auto& group : instance.groups) {
        for (std::size_t i = 0; group && i < group->children.size(); ++i) find_controls(*group->children[i], found);
    }
    if (!instance.takes_input && (!instance.has_controls || found.size() > before)) return;
    const ImVec2 corner = instance.origin.rounded();
    found.push_back({corner.x, corner.y, instance.size.x, instance.size.y});
}

float within(const Value& value, double low, double high) {
    return static_cast<float>(std::clamp(value.number(), low, high));
}

ImGuiKey key_named(std::string_view name) {
    // Those after the gamepad's stand for the mouse and for modifiers.
    for (int key = ImGuiKey_NamedKey_BEGIN; key <= ImGuiKey_GamepadRStickDown; ++key) {
        if (name == ImGui::GetKeyName(static_cast<ImGuiKey>(key))) return static_cast<ImGuiKey>(key);
    }
    return ImGuiKey_None;
}

}  // namespace

ScriptPlayer::ScriptPlayer(Client& client) : client_(client) { change_host("forget"); }

void ScriptPlayer::play(const Value& line) {
    if (line["at"].is_array()) {
        use_mouse(line["at"], line["does"].string());
    } else if (line["key"].is_string()) {
        press(line);
    } else if (line["type"].is_string()) {
        window_.io().AddInputCharactersUTF8(line["type"].text().c_str());
    } else if (const Value& wheel = line["wheel"]; wheel.is_array()) {
        window_.io().AddMouseWheelEvent(within(wheel[0], -1000, 1000), within(wheel[1], -1000, 1000));
    } else if (line["display"].is_array()) {
        set_display(line);
    } else if (line["host"].is_string()) {
        change_host(line["host"].string());
    } else {
        client_.process(line);
    }
    frame();
}

const ImDrawData& ScriptPlayer::frame() {
    return window_.frame([&] {
        client_.update(1e9 + ImGui::GetTime());
        const float height = std::max(0.0F, ImGui::GetContentRegionAvail().y);
        switch (host_) {
            case Host::panel: return renderer_->draw(is_bounded_ ? Room{0, height, height} : Room());
            case Host::overlay: return static_cast<void>(overlay_->draw({.is_interactive = true}));
            case Host::inspector: return inspector_->draw();
        }
    });
}

void ScriptPlayer::use_mouse(const Value& at, std::string_view what) {
    ImGuiIO& io = window_.io();
    std::vector<Rect> controls;
    for (const auto& view : detail::RendererAccess(*renderer_).views()) {
        if (view->root && host_ != Host::inspector && at[0].is_number()) find_controls(*view->root, controls);
    }
    if (controls.empty()) controls.push_back({0, 0, io.DisplaySize.x, io.DisplaySize.y});
    const Rect& box = controls[static_cast<std::size_t>(within(at[0], 0, 1e6)) % controls.size()];
    io.AddMousePosEvent(box.x + box.width * within(at[1], -9, 9), box.y + box.height * within(at[2], -9, 9));
    if (what == "point") return;
    const ImGuiMouseButton button = what == "menu" ? ImGuiMouseButton_Right : ImGuiMouseButton_Left;
    for (int clicks = what == "double" ? 2 : 1; clicks > 0; --clicks) {
        frame();
        io.AddMouseButtonEvent(button, true);
        if (what == "hold") return;
        frame();
        io.AddMouseButtonEvent(button, false);
    }
}

void ScriptPlayer::press(const Value& line) {
    ImGuiIO& io = window_.io();
    const ImGuiKey key = key_named(line["key"].string());
    if (key == ImGuiKey_None) return;
    for (const bool is_down : {true, false}) {
        io.AddKeyEvent(ImGuiMod_Ctrl, is_down && line["ctrl"].boolean());
        io.AddKeyEvent(ImGuiMod_Shift, is_down && line["shift"].boolean());
        io.AddKeyEvent(key, is_down);
        if (is_down) frame();
    }
}

void ScriptPlayer::set_display(const Value& line) {
    window_.io().DisplaySize = {within(line["display"][0], 1, 1600), within(line["display"][1], 1, 1000)};
    if (line["font"].is_number()) ImGui::GetStyle().FontSizeBase = within(line["font"], 6, 40);
    is_bounded_ = line["bounded"].boolean();
}

void ScriptPlayer::change_host(std::string_view name) {
    if (name == "reload") {
        return expect(!restore_state(client_, save_state(client_.state())), "what was saved can be restored");
    }
    if (name == "forget") {
        window_.io();
        overlay_.reset();
        renderer_.emplace(client_, renderer_options());
        overlay_.emplace(*renderer_, "s");
        return;
    }
    host_ = name == "inspector" ? Host::inspector : name == "overlay" ? Host::overlay : Host::panel;
    if (host_ == Host::inspector && !inspector_) inspector_.emplace(client_, InspectorOptions{renderer_options()});
}

void draw_and_poke(Client& client) {
    if (client.state().surfaces.empty()) return;
    ScriptPlayer player(client);
    player.frame();
    for (int control = 0; control < 3; ++control) {
        player.play(Value::object({{"at", Value::array({control, 0.1, 0.8})}}));
    }
}

}  // namespace ima2ui::fuzz
