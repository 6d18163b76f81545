#include <ima2ui/inspector.hpp>

#include "protocol/client/client_access.hpp"
#include "src/inspector/record/recording_observer.hpp"
#include "src/inspector/workbench.hpp"

namespace ima2ui {
namespace {

std::unique_ptr<inspector::Investigation> mirror_of(Client& client, RendererOptions renderer) {
    const detail::ClientAccess access(client);
    inspector::TimelineOptions options{.client = access.environment.given_options(), .is_mirror = true};
    options.client.on_message = nullptr;
    options.client.on_diagnostic = nullptr;
    auto investigation = std::make_unique<inspector::Investigation>(
        std::move(options), std::move(renderer),
        [&client](const inspector::Happening& what) { inspector::replay(client, what, 0); });
    if (auto snapshot = inspector::snapshot_of(access.state, access.now()))
        investigation->timeline.append(std::move(*snapshot));
    return investigation;
}

/// The host's sizes, in ImGui's own colours.
std::vector<inspector::PreviewTheme> stock_themes(const Fonts& fonts) {
    std::vector<inspector::PreviewTheme> themes{{"Dark", ImGui::GetStyle(), nullptr, fonts},
                                                {"Light", ImGui::GetStyle(), nullptr, fonts}};
    ImGui::StyleColorsDark(&themes[0].style);
    ImGui::StyleColorsLight(&themes[1].style);
    return themes;
}

}  // namespace

struct Inspector::Parts {
    Parts(Client& client, InspectorOptions options)
        : workbench({.fonts = options.renderer.fonts,
                     .save = std::move(options.save),
                     .counters = [&client] { return client.counters(); }}),
          observer(client, [this](inspector::Entry entry) {
              workbench.investigation().timeline.append_seen(std::move(entry));
          }) {
        workbench.open("Host", mirror_of(client, std::move(options.renderer)));
        workbench.set_live(true);
    }

    inspector::Workbench workbench;
    inspector::RecordingObserver observer;
};

Inspector::Inspector(Client& client, InspectorOptions options)
    : parts_(std::make_unique<Parts>(client, std::move(options))) {}

Inspector::~Inspector() = default;

void Inspector::show(bool* open) {
    if (open != nullptr && !*open) return;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowSize({72 * em, 42 * em}, ImGuiCond_FirstUseEver);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    const bool is_shown =
        ImGui::Begin("A2UI Inspector", open, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    if (is_shown) draw();
    ImGui::End();
}

void Inspector::draw() {
    inspector::Workbench& workbench = parts_->workbench;
    workbench.preview.themes = stock_themes(workbench.shell.fonts);
    ImGui::PushID(this);
    workbench.draw();
    ImGui::PopID();
}

inspector::Workbench& inspector::Workbench::of(Inspector& inspector) { return inspector.parts_->workbench; }

}  // namespace ima2ui
