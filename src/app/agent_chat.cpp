#include "src/app/agent_chat.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>

#include "protocol/base/characters.hpp"
#include "src/app/agent_source.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"

namespace ima2ui::app {

std::string restore_session(Client& client, const std::string& file) {
    std::error_code ignored;
    if (file.empty() || !std::filesystem::exists(as_path(file), ignored)) return {};
    const std::string whole = read_whole(file);
    const std::string_view text = detail::trimmed(whole);
    if (text.empty()) return {};
    const std::size_t end = text.find('\n');
    if (end == detail::npos) throw Unusable(file + " is not a session: that has two lines.");
    if (const std::optional<Error> error = restore_state(client, text.substr(0, end)))
        throw Unusable(file + " is not a session. " + error->message);
    return std::string(text.substr(end + 1));
}

AgentChat::AgentChat(Client& client, const Settings& settings, RendererOptions renderer,
                     transport::ConnectionOptions options)
    : name_(settings.model.name),
      connection_(client, transport_for(settings), std::move(options)),
      panel_(connection_,
             {.hint = name_.empty() ? "Write to the agent" : "Ask something", .renderer = std::move(renderer)}) {
    const std::string& file = settings.agent.session_file;
    if (const std::optional<Error>& error = connection_.restore_error())
        throw Unusable(file + " is not a session. " + error->message);
    if (!file.empty()) {
        // They were this model's, though it may now be at another address.
        for (const Surface& surface : client.state().surfaces) connection_.adopt(surface.id);
        save_as(as_path(file));
    }
    for (const std::string& words : settings.agent.say) connection_.say(words);
}

AgentChat::~AgentChat() { write_session(); }

AgentChat::Request AgentChat::draw_heading() {
    const ImGuiStyle& style = ImGui::GetStyle();
    const auto width_of = [&](const char* label) { return ImGui::CalcTextSize(label).x + 2 * style.FramePadding.x; };
    const bool offers_saving = session_file_.empty();
    const float buttons = width_of("Inspector") + (offers_saving ? width_of("Save") + style.ItemSpacing.x : 0);
    const float start = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - buttons;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushClipRect(
        corner, {ImGui::GetWindowPos().x + start - style.ItemSpacing.x, corner.y + ImGui::GetFrameHeight()}, true);
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s%s", name_.c_str(), session_note_.c_str());
    ImGui::PopClipRect();
    ImGui::SameLine(start);
    Request request = Request::none;
    if (offers_saving) {
        if (ImGui::Button("Save")) request = Request::save;
        ImGui::SameLine();
    }
    if (ImGui::Button("Inspector")) request = Request::inspect;
    ImGui::Separator();
    return request;
}

void AgentChat::draw() {
    panel_.set_surfaces(agent::ChatSurfaces::in_transcript);
    panel_.draw();
}

void AgentChat::draw_without_surfaces() {
    panel_.set_surfaces(agent::ChatSurfaces::hidden);
    panel_.draw({0, std::clamp(panel_.natural_height(), 1.0F, std::max(1.0F, ImGui::GetIO().DisplaySize.y / 3))});
    ImGui::Separator();
}

void AgentChat::save_as(std::filesystem::path file) {
    session_file_ = std::move(file);
    write_session();
}

void AgentChat::keep_session() {
    if (!is_waiting() && saved_revision_ != connection_.transcript().revision()) write_session();
}

void AgentChat::write_session() {
    if (session_file_.empty()) return;
    saved_revision_ = connection_.transcript().revision();
    // Beside it first, so that a full disk does not cost the session.
    std::filesystem::path draft = session_file_;
    draft += ".part";
    std::error_code error;
    std::ofstream out(draft, std::ios::binary);
    out << save_state(connection_.client().state()) << '\n' << connection_.save() << '\n';
    out.close();
    if (out.fail()) error.assign(errno, std::generic_category());
    if (!error) std::filesystem::rename(draft, session_file_, error);
    const std::string note =
        error ? " · Not saved: " + error.message() : " · Kept in " + session_file_.filename().string();
    if (std::exchange(session_note_, note) != note && error)
        print(stderr, "ima2ui: Cannot write " + session_file_.string() + ": " + error.message() + ".\n");
}

}  // namespace ima2ui::app
