#pragma once

#include <filesystem>

#include "src/app/agent_chat.hpp"
#include "src/app/feed.hpp"
#include "src/app/media.hpp"
#include "src/headless/stage.hpp"
#include "src/inspector/record/format.hpp"
#include "src/inspector/record/recording_observer.hpp"
#include "src/inspector/workbench.hpp"
#include "src/standalone/look.hpp"

namespace ima2ui::app {

/// Our sample streams, in the order of the gallery.
std::vector<std::filesystem::path> sample_files();

/// What the window shows: one SOURCE at a time, in the inspector, as plain surfaces or as a chat. Messages for the
/// agent go to standard output and problems to standard error, each once, however often the timeline passes them.
class Viewer {
public:
    enum class Mode : std::uint8_t { inspector, gallery, plain, chat };
    /// What the inspector needs beside the surfaces, before scaling.
    static constexpr float panes_width = 800;

    Viewer(Settings settings, Gui& gui, MediaLibrary& media, Mode mode, std::function<void()> wake);

    /// Does what cannot be done within a frame. True if the next one will differ from the last.
    bool prepare();
    /// Draws one frame's UI. True if there is more to do at once.
    bool draw();
    /// Takes effect before the next frame.
    void open(std::string source) { request_ = {std::move(source), std::nullopt}; }
    /// How long the window may sleep before it calls `prepare` again.
    std::optional<double> patience() const;
    /// In pixels of width, when the inspector has just been opened or closed.
    std::optional<float> take_wanted_growth() { return std::exchange(wanted_growth_, std::nullopt); }

private:
    /// A file, or pasted text.
    struct Request {
        std::string source;
        std::optional<std::string> text;
    };
    using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    /// A SOURCE that another has replaced. It rests as it was, and an agent stays connected.
    struct SetAside {
        Settings settings;
        MediaOptions media;
        RemoteMediaBar remote_media_bar;
        std::unique_ptr<Client> host;
        inspector::Workbench::Opened opened;
        std::unique_ptr<inspector::RecordingObserver> observer;
        std::unique_ptr<AgentChat> agent;
        inspector::StepPlayer step_player;
        std::unique_ptr<Feed> feed;
        inspector::EntryReader reader;
        std::size_t message_count = 0;
        std::optional<FileStamp> stamp;
        /// Undo leads back to it. One that the user has left by going back is only in the menu.
        bool was_replaced = true;

        /// Opening its file again would give the same.
        bool is_dispensable() const { return stamp && !opened.investigation->timeline.has_users_work(); }
    };

    inspector::Shell make_shell();
    void extend_menu(inspector::Ui& ui);
    void swap(SetAside& other);
    void replace(const Request& request);
    void undo_open();
    void go_back(std::size_t index);
    void finish_paste();
    void start(const Request& request);
    RendererOptions renderer_options() const;
    /// Loads the skin again if it has been saved, and says so.
    bool follow_skin();
    ClientOptions client_options(const std::string& name);
    void start_reader();
    void open_in_editor(std::size_t line);
    void read(std::optional<std::string> text);
    std::optional<FileStamp> file_stamp() const;
    bool take_items();
    /// False if none waits.
    bool play_agents_step();
    Result<std::string> save_picture();
    void draw_chat();
    void toggle_inspector();

    Settings settings_;
    Gui& gui_;
    MediaLibrary& media_;
    Mode mode_;
    std::function<void()> wake_;
    std::vector<CatalogDefinition> catalogs_;
    std::optional<Request> request_;
    std::optional<ThemeName> next_theme_;
    double next_skin_look_ = 0;
    /// What is wrong with its file now.
    std::optional<Error> skin_problem_;
    bool wants_picture_ = false;
    /// In the mode `chat`.
    bool is_inspecting_ = false;
    std::optional<float> wanted_growth_;
    RemoteMediaBar remote_media_bar_;

    /// A live agent talks to a client of its own, which the inspector mirrors as it would a host's.
    std::unique_ptr<Client> host_;
    inspector::Workbench workbench_;
    std::unique_ptr<inspector::RecordingObserver> observer_;
    std::unique_ptr<AgentChat> agent_;
    inspector::StepPlayer step_player_;
    std::uint64_t evaluated_ = 0;

    std::unique_ptr<Feed> feed_;
    inspector::EntryReader reader_;
    /// The first entry of a reply that may yet turn out to be reasoning.
    std::optional<std::size_t> reply_start_;
    std::size_t message_count_ = 0;
    /// Of a file that is followed, when it was last read.
    std::optional<FileStamp> stamp_;
    double next_look_ = 0;
    double read_since_ = 0;

    /// The latest is last.
    std::vector<std::unique_ptr<SetAside>> set_aside_;
    std::optional<std::size_t> wanted_back_;
    bool has_pasted_nothing_ = false;
};

}  // namespace ima2ui::app
