#pragma once

// A SOURCE that is a live agent: a URL, a command or a model.

#include <ima2ui/connection.hpp>
#include <ima2ui/model_transport.hpp>

#include "src/app/settings.hpp"
#include "src/headless/session.hpp"

namespace ima2ui::app {

bool is_agent(const Settings& settings);
/// For messages. It leaves out whatever in a URL could be a secret.
std::string agent_name(const Settings& settings);
/// `on_request` is for a model.
std::unique_ptr<transport::Transport> transport_for(const Settings& settings,
                                                    decltype(transport::ModelOptions::on_request) on_request = {});
/// A temporary failure's message, for where nothing is tried again.
std::string as_last_word(const Diagnostic& failure);

/// A session's connection to the agent. It starts by saying what `--say` gives.
class Conversation {
public:
    /// Both must outlive it.
    Conversation(headless::Session& session, const Settings& settings);

    void say(const std::string& words) { connection_->say(words); }
    /// Plays the stream's steps, and returns once the agent has answered or has been quiet for `--wait`.
    void await_answer();
    /// Throws Unusable if nothing has arrived, and the agent has only talked or the connection has failed.
    void require_surface() const;

private:
    headless::Session& session_;
    const Settings& settings_;
    std::vector<std::string> secrets_;
    std::optional<transport::Connection> connection_;
};

}  // namespace ima2ui::app
