#pragma once

// The window's connection to a live agent, with its chat panel and the file that keeps its session.

#include <ima2ui/chat_panel.hpp>
#include <ima2ui/connection.hpp>

#include <filesystem>

#include "src/app/settings.hpp"

namespace ima2ui::app {

/// A session file has two lines: a saved state and a saved chat. This restores the first, and gives the second. Nothing
/// happens where there is no such file yet.
std::string restore_session(Client& client, const std::string& file);

class AgentChat {
public:
    enum class Request : std::uint8_t { none, inspect, save };

    AgentChat(Client& client, const Settings& settings, RendererOptions renderer, transport::ConnectionOptions options);
    ~AgentChat();

    bool is_closed() const { return connection_.state() == transport::Connection::State::closed; }
    /// The panel moves while an answer is awaited.
    bool is_waiting() const { return connection_.status().is_busy; }

    /// These draw at the cursor. The heading has the model's name and two buttons.
    Request draw_heading();
    void draw();
    /// No higher than it needs to be, for above surfaces that are drawn apart.
    void draw_without_surfaces();

    /// From now on the session is kept in this file.
    void save_as(std::filesystem::path file);
    /// Writes the file when a turn has ended.
    void keep_session();

private:
    void write_session();

    const std::string name_;
    transport::Connection connection_;
    agent::ChatPanel panel_;
    std::filesystem::path session_file_;
    std::uint64_t saved_revision_ = 0;
    /// Where the session is, or why it is not.
    std::string session_note_;
};

}  // namespace ima2ui::app
