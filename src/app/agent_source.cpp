#include "src/app/agent_source.hpp"

#include <imgui.h>
#include <ima2ui/model_transport.hpp>

#include <algorithm>
#include <chrono>
#include <thread>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/client/client_access.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/imgui/imgui_fields.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/origin.hpp"

namespace ima2ui::app {
namespace {

using ConnectionState = transport::Connection::State;

/// The message of a temporary failure ends with this.
constexpr std::string_view trying_again = " Trying again.";

bool is_websocket(std::string_view url) { return url.starts_with("ws://") || url.starts_with("wss://"); }

std::unique_ptr<transport::Transport> model_for(const Settings& settings, transport::Endpoint endpoint) {
    if (const char* key = std::getenv("IMA2UI_API_KEY"); key != nullptr && !detail::trimmed(key).empty())
        endpoint.headers.push_back("Authorization: Bearer " + std::string(detail::trimmed(key)));
    const agent::Format format = format_named(settings.agent.format);
    const auto load = format == agent::Format::openui ? load_openui_catalogs : load_agent_catalogs;
    const Result<agent::Processor> processor = agent::Generator({load(settings), format}).create_processor();
    if (!processor) throw Unusable(processor.error().message);
    return transport::model(std::move(endpoint), *processor, {.name = settings.agent.model});
}

std::unique_ptr<transport::Transport> transport_for(const Settings& settings) {
    const AgentSettings& agent = settings.agent;
    const auto framing = agent.with_metadata ? transport::Framing::with_metadata : transport::Framing::envelope;
    if (settings.at) throw Unusable("--at is for a saved stream, not for a live agent.");
    if (!agent.command.empty() && agent.via == "mcp") return transport::mcp_process(agent.command);
    if (!agent.command.empty() && agent.via.empty()) return transport::process(agent.command, framing);

    const transport::Endpoint endpoint{.url = settings.source,
                                       .headers = agent.headers,
                                       .ca_file = agent.ca_file.empty() ? bundled_certificates() : agent.ca_file,
                                       .allowed_origins = agent.allowed_origins};
    if (is_websocket(endpoint.url) && agent.via.empty() && agent.model.empty())
        return transport::websocket(endpoint, framing);
    if (!endpoint.url.starts_with("http://") && !endpoint.url.starts_with("https://"))
        throw Unusable((agent.via.empty() ? "--endpoint" : "--via " + agent.via) + " needs a URL of http or https.");
    if (!agent.model.empty()) return model_for(settings, endpoint);
    if (agent.via == "a2a") return transport::a2a(endpoint);
    if (agent.via == "ag-ui") return transport::ag_ui(endpoint);
    return agent.via == "mcp" ? transport::mcp(endpoint) : transport::http(endpoint, framing);
}

const char* status_of(const transport::Connection& connection) {
    switch (connection.state()) {
        case ConnectionState::connecting: return "Connecting";
        case ConnectionState::retrying: return "Offline, trying again";
        case ConnectionState::closed: return "The connection is closed";
        default: return connection.is_busy() ? "Waiting for the agent" : "Write to the agent";
    }
}

}  // namespace

bool is_agent(const Settings& settings) {
    const std::string& source = settings.source;
    return !settings.agent.command.empty() || !settings.agent.via.empty() || !settings.agent.model.empty() ||
           is_websocket(source) || source.starts_with("http://") || source.starts_with("https://");
}

std::string agent_name(const Settings& settings) {
    return settings.agent.command.empty() ? transport::origin_of(settings.source) : settings.agent.command[0];
}

void converse(headless::Session& session, const Settings& settings) {
    using Clock = std::chrono::steady_clock;
    constexpr double first_wait = 30;
    Client& client = session.client();
    const detail::ClientAccess access(client);
    access.play_steps(read_options(settings, session.options().client.catalogs).setup);
    std::unique_ptr<transport::Transport> way = transport_for(settings);
    const std::vector<std::string> secrets = way->secrets();
    transport::Connection connection(client, std::move(way), {.reconnects = false});
    for (const std::string& words : settings.agent.say) connection.say(words);
    Clock::time_point last_change = Clock::now();
    while (true) {
        // The state is read first, so that the update applies every message that came before that state.
        const ConnectionState state = connection.state();
        const std::uint64_t revision = client.state().revision;
        const bool has_more = connection.update(1);
        if (std::optional<detail::StreamItem> step = access.take_step()) {
            session.take(std::move(*step));
            last_change = Clock::now();
            continue;
        }
        const double quiet = std::chrono::duration<double>(Clock::now() - last_change).count();
        if (state == ConnectionState::retrying && !has_more) break;
        if (connection.is_busy() || state == ConnectionState::connecting || client.state().revision != revision) {
            last_change = Clock::now();
        } else if (state != ConnectionState::listening ||
                   quiet >= std::max(settings.agent.wait, revision > 0 ? 0 : first_wait)) {
            break;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    const Diagnostic* worst = nullptr;
    for (const Diagnostic& problem : session.problems) {
        if (problem.code == Code::connection_failed && (worst == nullptr || problem.severity < worst->severity))
            worst = &problem;
    }
    if (client.state().revision > 0) return;
    const bool has_error = std::ranges::count(session.problems, Severity::error, &Diagnostic::severity) > 0;
    if (!session.latest_words().empty() && !has_error) {
        throw Unusable(agent_name(settings) + " answered with words, and no A2UI message: " +
                       detail::abridged(transport::without_secrets(session.latest_words(), secrets), 400));
    }
    if (worst != nullptr) throw Unusable(worst->message.substr(0, worst->message.rfind(trying_again)));
}

AgentBar::AgentBar(Client& client, const Settings& settings, std::function<void()> wake)
    : hears_pieces_(!settings.agent.model.empty()),
      connection_(client, transport_for(settings), {.wake = std::move(wake)}) {
    for (const std::string& words : settings.agent.say) connection_.say(words);
}

void AgentBar::update() {
    const ConnectionState state = connection_.state();
    if ((state == ConnectionState::listening || state == ConnectionState::ready) && problem_.ends_with(trying_again))
        problem_.clear();
}

void AgentBar::hear(std::string_view prose) {
    constexpr std::size_t most_kept = 16384;
    prose_.append(prose_.empty() || hears_pieces_ ? "" : "\n").append(prose);
    std::size_t cut = prose_.size() - std::min(prose_.size(), most_kept);
    while (cut < prose_.size() && detail::is_continuation_byte(prose_[cut])) ++cut;
    prose_.erase(0, cut);
}

void AgentBar::notice(const Diagnostic& problem) {
    if (problem.code == Code::connection_failed && problem.severity != Severity::info) problem_ = problem.message;
}

void AgentBar::draw() {
    const bool is_busy = connection_.is_busy();
    ImGui::BeginDisabled(connection_.state() == ConnectionState::closed);
    const ImGuiStyle& style = ImGui::GetStyle();
    const float button = ImGui::CalcTextSize("Send").x + 2 * style.FramePadding.x;
    ImGui::SetNextItemWidth(-button - style.ItemSpacing.x);
    bool sends =
        detail::input_text("##words", status_of(connection_), draft_, {}, ImGuiInputTextFlags_EnterReturnsTrue);
    if (sends) ImGui::SetKeyboardFocusHere(-1);
    ImGui::SameLine();
    if (ImGui::Button(is_busy ? "Stop###act" : "Send###act", {button, 0})) {
        if (is_busy) connection_.stop_turn();
        sends = !is_busy;
    }
    ImGui::EndDisabled();
    if (sends && !draft_.empty()) {
        connection_.say(draft_);
        draft_.clear();
        prose_.clear();
        problem_.clear();
    }

    ImGui::PushStyleColor(ImGuiCol_Text, style.Colors[ImGuiCol_TextDisabled]);
    if (!problem_.empty()) ImGui::TextWrapped("%s", problem_.c_str());
    ImGui::PopStyleColor();
    if (!prose_.empty()) {
        ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, 8 * ImGui::GetTextLineHeightWithSpacing()});
        if (detail::begin_child("prose", {}, detail::ChildKind::fitted)) ImGui::TextWrapped("%s", prose_.c_str());
        ImGui::EndChild();
    }
    ImGui::Separator();
}

}  // namespace ima2ui::app
