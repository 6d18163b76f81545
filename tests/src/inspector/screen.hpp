#pragma once

#include <catch2/catch_test_macros.hpp>

#include <algorithm>

#include "renderer/imgui/imgui_host.hpp"
#include "src/app/timeline_steps.hpp"
#include "src/headless/stage.hpp"
#include "src/inspector/workbench.hpp"
#include "src/standalone/look.hpp"
#include "tests/src/inspector/streams.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {

/// The inspector in a window without a display. Its controls are found by what can be read on the screen.
class Screen {
public:
    explicit Screen(std::string_view stream)
        : own_(inspector::Shell{.fonts = gui_.faces(), .save = saver()}), bench_(*own_) {
        inspector::TimelineOptions options{
            .client = {.catalogs = {basic_catalog()},
                       .on_message = [this](const Outbound& message) { sent.push_back(message); }},
            .make_player = app::stage_players({})};
        bench_.open("test", std::make_unique<inspector::Investigation>(options, RendererOptions{}));
        read_into(shared().timeline, stream);
        start();
    }

    explicit Screen(Client& host) : hosted_(std::in_place, host), bench_(inspector::Workbench::of(*hosted_)) {
        start();
    }

    void frame(int count = 3) {
        for (int i = 0; i < count; ++i) {
            gui_.make_current();
            ImGui::GetIO().DisplaySize = display;
            if (before_frame) before_frame();
            detail::prepare_without_backend();
            ImGui::NewFrame();
            if (hosted_) {
                ImGui::SetNextWindowPos({0, 0});
                hosted_->show();
            } else {
                headless::begin_whole_window("test", 0, ImGuiWindowFlags_NoScrollbar);
                is_busy = bench_.draw();
                ImGui::End();
            }
            ImGui::Render();
        }
    }

    std::size_t count(std::string_view words) const {
        return std::ranges::count_if(seen_, [&](const auto& one) { return one.text.find(words) != std::string::npos; });
    }
    bool shows(std::string_view words) const { return count(words) > 0; }

    /// The last that reads exactly so.
    Rect rect(std::string_view text) const {
        const auto found = std::ranges::find(seen_.rbegin(), seen_.rend(), text, &inspector::Sighting::text);
        if (found == seen_.rend()) FAIL("Nothing on the screen reads " + std::string(text));
        return found->rect;
    }

    void move(ImVec2 point) {
        io().AddMousePosEvent(point.x, point.y);
        frame(2);
    }
    void hold(bool is_down) {
        io().AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
        frame(2);
    }
    void click(const Rect& target) {
        move(target.center());
        hold(true);
        hold(false);
        frame();
    }
    void click(std::string_view text) { click(rect(text)); }
    void click_element(const std::string& id) { click(inspector::box_of(shared(), {"s", id}).value()); }
    void press(ImGuiKeyChord chord) {
        for (const bool is_down : {true, false}) {
            io().AddKeyEvent(ImGuiMod_Ctrl, is_down && (chord & ImGuiMod_Ctrl) != 0);
            io().AddKeyEvent(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), is_down);
            frame();
        }
    }
    void type(const std::string& text) {
        io().AddInputCharactersUTF8(text.c_str());
        frame();
    }
    void retype(const std::string& text) {
        press(ImGuiMod_Ctrl | ImGuiKey_A);
        type(text);
    }

    inspector::Investigation& shared() { return bench_.investigation(); }
    const Value& model() { return shared().now().surfaces.at(0).data_model; }

    ImVec2 display{1280, 800};
    std::function<void()> before_frame;
    bool is_busy = false;
    std::vector<Outbound> sent;
    std::string saved;

private:
    ImGuiIO& io() {
        gui_.make_current();
        return ImGui::GetIO();
    }
    decltype(InspectorOptions::save) saver() {
        return [this](std::string_view name, std::string_view text) {
            saved = text;
            return std::string(name);
        };
    }
    void start() {
        bench_.ui.sightings = &seen_;
        frame(4);
    }

    standalone::Gui gui_{{}};
    std::optional<inspector::Workbench> own_;
    std::optional<Inspector> hosted_;
    inspector::Workbench& bench_;
    std::vector<inspector::Sighting> seen_;
};

}  // namespace ima2ui::test
