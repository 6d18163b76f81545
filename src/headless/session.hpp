#pragma once

#include "protocol/framing/stream_item.hpp"
#include "src/headless/stage.hpp"
#include "src/inspector/record/format.hpp"

namespace ima2ui::app {

/// A stream, played through without a display, with all that came of it.
class Session {
public:
    Session(Settings settings, std::vector<CatalogDefinition> catalogs, RendererOptions options = {});

    /// Plays the settings' SOURCE, and ends the stream.
    void play_source();
    /// Applies a message or plays a step, unless `--at` has been reached.
    void take(detail::StreamItem item);
    void finish();

    Client& client() { return client_; }
    const Settings& settings() const { return settings_; }
    /// Made when it is first needed, since most streams can be checked and dumped without ImGui.
    Stage& stage();
    bool has_stage() const { return stage_ != nullptr; }

    std::size_t message_count() const { return message_count_; }
    std::vector<Diagnostic> problems;
    std::vector<Outbound> outbound;
    std::vector<std::string> opened_urls;

private:
    void replay_note(const inspector::Entry& entry);
    void play_step(const Value& written, std::size_t line);

    Settings settings_;
    RendererOptions renderer_options_;
    Client client_;
    std::unique_ptr<Stage> stage_;
    inspector::EntryReader notes_;
    std::size_t message_count_ = 0;
    bool is_cut_short_ = false;
};

}  // namespace ima2ui::app
