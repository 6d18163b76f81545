#pragma once

// A SOURCE that is a live agent: a URL, a command or a model.

#include <ima2ui/connection.hpp>

#include "src/app/settings.hpp"
#include "src/headless/session.hpp"

namespace ima2ui::app {

bool is_agent(const Settings& settings);
/// For messages. It leaves out whatever in a URL could be a secret.
std::string agent_name(const Settings& settings);

/// Says what `--say` gives, plays the stream's steps, and returns once the agent has answered or has been quiet for
/// `--wait`. Throws Unusable if nothing has arrived and a failure of the connection is among the session's problems.
void converse(headless::Session& session, const Settings& settings);

/// The window's connection, with what the agent said last and a line in which to write to it.
class AgentBar {
public:
    AgentBar(Client& client, const Settings& settings, std::function<void()> wake);

    void update();
    bool is_closed() const { return connection_.state() == transport::Connection::State::closed; }
    void hear(std::string_view prose);
    /// The latest problem of the connection stays in view.
    void notice(const Diagnostic& problem);
    void draw();

private:
    /// A model's words come in pieces, and other agents' in whole paragraphs.
    bool hears_pieces_;
    std::string prose_;
    std::string problem_;
    std::string draft_;
    /// Last, since it may still report problems as it goes.
    transport::Connection connection_;
};

}  // namespace ima2ui::app
