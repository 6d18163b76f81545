#pragma once

#include <ima2ui/ima2ui.hpp>

#include "samples/editor/level.hpp"

namespace sample {

/// What the assistant needs of the editor.
struct EditorHooks {
    std::function<void(std::size_t prop)> show_prop;
    /// The props that are ticked in the agent's list.
    std::function<void(std::vector<std::size_t>)> mark_props;
    std::function<ima2ui::Picture(const Asset&)> thumbnail;
    std::function<void(const std::string& json)> send_to_agent;
    /// The agent's own words, and why it cannot be reached.
    std::function<void(std::string_view)> show_words;
    ima2ui::Fonts fonts;
};

/// All that the editor has to do with ImA2UI. It stands for a module that can be unloaded and loaded again.
class Assistant {
public:
    Assistant(Level& level, EditorHooks hooks);

    const ima2ui::Catalog& catalog() const { return catalog_; }
    ima2ui::Client& client() { return client_; }
    ima2ui::Renderer& renderer() { return renderer_; }
    /// Into the current window.
    void draw();
    /// Tells the agent that the level has changed behind its back.
    void rescan();

private:
    ima2ui::Catalog make_catalog();
    void take(const ima2ui::Outbound& message);
    void report(const ima2ui::Diagnostic& problem) const;

    Level& level_;
    EditorHooks hooks_;
    ima2ui::Catalog catalog_;
    ima2ui::Client client_;
    ima2ui::Renderer renderer_;
    ima2ui::Subscription findings_watch_;
};

}  // namespace sample
