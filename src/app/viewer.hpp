#pragma once

#include <filesystem>

#include "src/app/agent_source.hpp"
#include "src/app/feed.hpp"
#include "src/app/media.hpp"
#include "src/app/stage.hpp"

namespace ima2ui::app {

/// Our sample streams, in the order of the gallery.
std::vector<std::filesystem::path> sample_files();

/// What the window shows: the gallery, and the surfaces of one stream. Messages for the agent go to standard output,
/// and problems to standard error.
class Viewer {
public:
    Viewer(Settings settings, Gui& gui, MediaLibrary& media, bool plain, std::function<void()> wake);

    /// Draws one frame's UI. True if there is more to do at once.
    bool draw();
    /// False while a step plays, and while its events may still be in ImGui's queue.
    bool user_has_mouse() const { return !step_ && ImGui::GetFrameCount() >= user_frame_; }

private:
    void open(const std::string& source);
    bool take_items();
    void open_link(std::string_view url);
    void draw_gallery();
    void draw_surfaces();

    Settings settings_;
    Gui& gui_;
    MediaLibrary& media_;
    RemoteMediaBar remote_media_bar_;
    bool is_plain_;
    std::function<void()> wake_;
    std::vector<CatalogDefinition> catalogs_;
    std::vector<std::filesystem::path> samples_;
    std::unique_ptr<Feed> feed_;
    std::unique_ptr<Client> client_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<AgentBar> agent_;
    std::optional<StepPlayer> step_;
    int user_frame_ = 0;
    std::size_t message_count_ = 0;
};

}  // namespace ima2ui::app
