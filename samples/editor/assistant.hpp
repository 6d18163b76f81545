#pragma once

#include <ima2ui/chat_panel.hpp>
#include <ima2ui/connection.hpp>
#include <ima2ui/ima2ui.hpp>
#include <ima2ui/watch.hpp>

#include "samples/editor/chat_agent.hpp"
#include "samples/editor/level.hpp"

namespace sample {

/// What the assistant needs of the editor.
struct EditorHooks {
    std::function<void(std::size_t prop)> show_prop;
    std::function<std::optional<std::size_t>()> selected_prop;
    /// The props that are ticked in the audit's list.
    std::function<void(std::vector<std::size_t>)> mark_props;
    std::function<ima2ui::Picture(const Asset&)> thumbnail;
    std::function<void(const std::string& json)> send_to_auditor;
    ima2ui::Fonts fonts;
};

/// All that the editor has to do with ImA2UI. It stands for a module that can be unloaded and loaded again.
class Assistant {
public:
    /// Only text passes from the old module to the new one.
    struct Saved {
        std::string surfaces{};
        std::string chat{};
    };

    /// Without a model, a script answers in the chat.
    Assistant(Level& level, EditorHooks hooks, const std::optional<ModelAccess>& model, const Saved& saved);
    Saved save();

    ima2ui::Client& client() { return client_; }
    ima2ui::Renderer& audit_renderer() { return renderer_; }
    ima2ui::transport::Connection& connection() { return *connection_; }
    ima2ui::agent::ChatPanel& chat() { return *chat_; }
    /// Into the current window.
    void draw_audit();
    /// For when the level has changed behind the agents' backs.
    void follow_level();

private:
    ima2ui::Catalog make_catalog();
    ima2ui::RendererOptions renderer_options();
    void take(const ima2ui::Outbound& message);
    void tune(const ima2ui::Value& data, const ima2ui::DataChange& change);
    ima2ui::transport::TurnContext describe_selection() const;

    Level& level_;
    EditorHooks hooks_;
    ima2ui::Catalog catalog_;
    ima2ui::Client client_;
    ima2ui::Renderer renderer_;
    std::vector<ima2ui::Subscription> watches_;
    /// These two are made once the client has its surfaces back.
    std::optional<ima2ui::transport::Connection> connection_;
    std::optional<ima2ui::agent::ChatPanel> chat_;
};

}  // namespace sample
