#include "src/app/agent_source.hpp"

#include <ima2ui/connection.hpp>
#include <ima2ui/json.hpp>

#include <algorithm>
#include <chrono>
#include <thread>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/client/client_access.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"
#include "src/app/vocabulary.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/origin.hpp"

namespace ima2ui::app {
namespace {

using ConnectionState = transport::Connection::State;

bool is_websocket(std::string_view url) { return url.starts_with("ws://") || url.starts_with("wss://"); }

std::unique_ptr<transport::Transport> model_for(const Settings& settings, transport::Endpoint endpoint,
                                                decltype(transport::ModelOptions::on_request) on_request) {
    if (const char* key = std::getenv("IMA2UI_API_KEY"); key != nullptr && !detail::trimmed(key).empty())
        endpoint.headers.push_back("Authorization: Bearer " + std::string(detail::trimmed(key)));
    // A model on a CPU may read its prompt for minutes before it says a word.
    endpoint.stall_seconds = 900;
    const ModelSettings& model = settings.model;
    const Result<Value> extra = model.extra.empty() ? Value::object() : parse_json(model.extra);
    if (!extra || !extra->is_object())
        throw Unusable("--extra needs a JSON object. " + (extra ? "" : extra.error().message));
    const transport::Constraint constraint = !model.is_constrained               ? transport::Constraint::none
                                             : settings.vocabulary.is_for_schema ? transport::Constraint::json_schema
                                                                                 : transport::Constraint::grammar;
    return transport::model(std::move(endpoint), processor_for(settings),
                            {.name = model.name,
                             .instructions = model.instructions,
                             .repairs = model.repairs.value_or(transport::ModelOptions().repairs),
                             .constraint = constraint,
                             .temperature = model.temperature,
                             .max_tokens = model.max_tokens,
                             .extra = *extra,
                             .on_request = std::move(on_request)});
}

}  // namespace

std::unique_ptr<transport::Transport> transport_for(const Settings& settings,
                                                    decltype(transport::ModelOptions::on_request) on_request) {
    const AgentSettings& agent = settings.agent;
    const auto framing = agent.with_metadata ? transport::Framing::with_metadata : transport::Framing::envelope;
    if (settings.at) throw Unusable("--at is for a saved stream, not for a live agent.");
    if (!agent.command.empty() && agent.via == "mcp") return transport::mcp_process(agent.command);
    if (!agent.command.empty() && agent.via.empty()) return transport::process(agent.command, framing);

    const transport::Endpoint endpoint{.url = settings.source,
                                       .headers = agent.headers,
                                       .ca_file = agent.ca_file.empty() ? bundled("cacert.pem") : agent.ca_file,
                                       .allowed_origins = agent.allowed_origins};
    if (is_websocket(endpoint.url) && agent.via.empty() && settings.model.name.empty())
        return transport::websocket(endpoint, framing);
    if (!endpoint.url.starts_with("http://") && !endpoint.url.starts_with("https://"))
        throw Unusable((agent.via.empty() ? "--endpoint" : "--via " + agent.via) + " needs a URL of http or https.");
    if (!settings.model.name.empty()) return model_for(settings, endpoint, std::move(on_request));
    if (agent.via == "a2a") return transport::a2a(endpoint);
    if (agent.via == "ag-ui") return transport::ag_ui(endpoint);
    return agent.via == "mcp" ? transport::mcp(endpoint) : transport::http(endpoint, framing);
}

std::string as_last_word(const Diagnostic& failure) {
    return failure.message.substr(0, failure.message.rfind(" Trying again."));
}

bool is_agent(const Settings& settings) {
    const std::string& source = settings.source;
    return !settings.agent.command.empty() || !settings.agent.via.empty() || !settings.model.name.empty() ||
           is_websocket(source) || source.starts_with("http://") || source.starts_with("https://");
}

std::string agent_name(const Settings& settings) {
    return settings.agent.command.empty() ? transport::origin_of(settings.source) : settings.agent.command[0];
}

Conversation::Conversation(headless::Session& session, const Settings& settings)
    : session_(session), settings_(settings) {
    detail::ClientAccess(session.client()).play_steps(read_options(settings, session.options().client.catalogs).setup);
    std::unique_ptr<transport::Transport> way = transport_for(settings);
    secrets_ = way->secrets();
    connection_.emplace(session.client(), std::move(way), transport::ConnectionOptions{.reconnects = false});
    for (const std::string& words : settings.agent.say) say(words);
}

void Conversation::await_answer() {
    using Clock = std::chrono::steady_clock;
    constexpr double first_wait = 30;
    Client& client = session_.client();
    const detail::ClientAccess access(client);
    transport::Connection& connection = *connection_;
    Clock::time_point last_change = Clock::now();
    while (true) {
        // The state is read first, so that the update applies every message that came before that state.
        const ConnectionState state = connection.state();
        const std::uint64_t revision = client.state().revision;
        const bool has_more = connection.update(1);
        if (std::optional<detail::StreamItem> step = access.take_step()) {
            session_.take(std::move(*step));
            last_change = Clock::now();
            continue;
        }
        const double quiet = std::chrono::duration<double>(Clock::now() - last_change).count();
        if (state == ConnectionState::retrying && !has_more) break;
        if (connection.is_busy() || state == ConnectionState::connecting || client.state().revision != revision) {
            last_change = Clock::now();
        } else if (state != ConnectionState::listening ||
                   quiet >= std::max(settings_.agent.wait, revision > 0 ? 0 : first_wait)) {
            break;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

void Conversation::require_surface() const {
    const Diagnostic* worst = nullptr;
    for (const Diagnostic& problem : session_.problems) {
        if (problem.code == Code::connection_failed && (worst == nullptr || problem.severity < worst->severity))
            worst = &problem;
    }
    if (session_.client().state().revision > 0) return;
    const bool has_error = std::ranges::count(session_.problems, Severity::error, &Diagnostic::severity) > 0;
    if (!session_.latest_words().empty() && !has_error) {
        throw Unusable(agent_name(settings_) + " answered with words, and no A2UI message: " +
                       detail::abridged(transport::without_secrets(session_.latest_words(), secrets_), 400));
    }
    if (worst != nullptr) throw Unusable(as_last_word(*worst));
}

}  // namespace ima2ui::app
