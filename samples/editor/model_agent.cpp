#include "samples/editor/model_agent.hpp"

#include <imgui.h>
#include <ima2ui/model_transport.hpp>

namespace sample {
namespace {

/// What the editor expects of an audit. The catalog's prompt follows it.
constexpr std::string_view instructions = R"(You are the assistant in a narrow panel of a level editor.
To audit the level, read 100 props with listProps, and offer a button that reads the next 100.
A prop is faulty if it has no mesh, if its height is over 0.5, or if its scale is 2 or more.
Show the faulty ones on the surface "audit", from the list /findings, whose items are {id, name, asset, selected}.
Give each row a CheckBox on selected, an AssetPicker on asset, and a Button that calls showProp.
The editor mends the selected props when a Button sends the event "fix" with the context {findings: /findings}.
Then take those out of the list. The event "rescan" means that the level has changed.)";

std::unique_ptr<ima2ui::transport::Transport> connect(const ima2ui::CatalogDefinition& catalog,
                                                      const ModelAccess& access) {
    ima2ui::transport::Endpoint endpoint{access.url};
    if (!access.key.empty()) endpoint.headers.push_back("Authorization: Bearer " + access.key);
    const ima2ui::agent::Generator generator({.catalogs = {catalog}, .format = ima2ui::agent::Format::express});
    // With no renderer's capabilities to agree on and no examples of ours, there is nothing to fail.
    return ima2ui::transport::model(std::move(endpoint), *generator.create_processor(),
                                    {.name = access.name, .instructions = std::string(instructions)});
}

}  // namespace

ModelAgent::ModelAgent(ima2ui::Client& client, const ima2ui::CatalogDefinition& catalog, const ModelAccess& access)
    : connection_(client, connect(catalog, access)) {
    connection_.say("Audit the level.");
}

void ModelAgent::draw(std::string& words) {
    const bool is_busy = connection_.is_busy();
    const float button = 3.5F * ImGui::GetFontSize();
    ImGui::SetNextItemWidth(-button - ImGui::GetStyle().ItemSpacing.x);
    const bool is_entered =
        ImGui::InputTextWithHint("##words", is_busy ? "Waiting for the model" : "Ask the model", draft_.data(),
                                 draft_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    const bool is_pressed = ImGui::Button(is_busy ? "Stop###act" : "Send###act", {button, 0});
    if (is_pressed && is_busy) {
        connection_.stop_turn();
    } else if ((is_pressed || is_entered) && draft_[0] != '\0') {
        connection_.say(draft_.data());
        draft_[0] = '\0';
        words.clear();
    }
    if (words.empty()) return;
    ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, 6 * ImGui::GetTextLineHeightWithSpacing()});
    if (ImGui::BeginChild("words", {}, ImGuiChildFlags_AutoResizeY)) ImGui::TextWrapped("%s", words.c_str());
    ImGui::EndChild();
}

}  // namespace sample
