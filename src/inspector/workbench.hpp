#pragma once

// The inspector's window: its panes around one investigation. The program and `Inspector` each put it in a shell.

#include <ima2ui/inspector.hpp>

#include "src/inspector/panes/calls_pane.hpp"
#include "src/inspector/panes/cost_pane.hpp"
#include "src/inspector/panes/data_pane.hpp"
#include "src/inspector/panes/element_pane.hpp"
#include "src/inspector/panes/file_browser.hpp"
#include "src/inspector/panes/message_pane.hpp"
#include "src/inspector/panes/playhead_bar.hpp"
#include "src/inspector/panes/preview.hpp"
#include "src/inspector/panes/problems_pane.hpp"

namespace ima2ui::inspector {

struct Sample {
    std::string title;
    std::string source;
};

/// What only a program can do. Each may be empty. None may call `Workbench::open` before the frame is over.
struct Shell {
    Fonts fonts{};
    decltype(InspectorOptions::save) save{};
    /// Draws the preview into a picture, and then calls `announce_saved`.
    std::function<void()> save_picture{};
    std::function<void(const std::string& source)> open{};
    FileBrowser::Lister list_files{};
    std::function<void(std::string_view text)> open_text{};
    /// Goes back to the stream that the current one replaced, if any.
    std::function<void()> undo_open{};
    std::vector<Sample> samples{};
    /// For ImGui items at the cursor: above the preview, and at the end of the menu.
    std::function<void()> above_preview{};
    std::function<void(Ui&)> extend_menu{};
    /// Those of the host's client, in place of the preview's.
    std::function<Counters()> counters{};
};

class Workbench {
    struct Panes;

public:
    /// A stream with all that the user has done to it.
    struct Opened {
        std::string name;
        std::unique_ptr<Investigation> investigation;
        std::unique_ptr<Panes> panes;
    };

    explicit Workbench(Shell given) : shell(std::move(given)) {}
    static Workbench& of(Inspector& inspector);

    /// Starts on another stream. The layout and the preview's settings stay.
    void open(std::string name, std::unique_ptr<Investigation> investigation);
    /// Shows `other`, which may be empty until the next `open`, and leaves the current stream in its place.
    void swap(Opened& other);
    Investigation& investigation() { return *investigation_; }
    /// Fills what is left of the current window. True if there is more to do at once.
    bool draw();
    /// For a few seconds, at the bottom.
    void announce(std::string text, Severity severity = Severity::info);
    void announce_saved(const Result<std::string>& where);
    void set_live(bool is_live) { panes_->transport.is_live = is_live; }

    Shell shell;
    Ui ui;
    Preview preview;
    bool shows_samples = false;

private:
    /// What belongs to one stream.
    struct Panes {
        TimelinePane timeline;
        PlayheadBar transport;
        ProblemsPane problems;
        MessagePane message;
        ElementPane element;
        DataPane data;
        CallsPane calls;
        CostPane cost;
    };
    struct Command;
    enum class Export : std::uint8_t { recording, test };

    std::vector<Command> commands();
    void run_shortcuts(const std::vector<Command>& all);
    void undo();
    void save(Export what);
    void save_text(std::string_view name, const std::string& text);
    void draw_top_bar(const Rect& rect, const std::vector<Command>& all);
    void draw_menu(const std::vector<Command>& all);
    void draw_help(const std::vector<Command>& all);
    void draw_above_preview(Rect& rect);
    /// These two are true if the user has pressed one.
    bool draw_left_tabs(Line& tabs, bool is_shown);
    bool draw_right_tabs(Line& tabs, bool is_shown);
    Line begin_side(Rect& rect);
    void draw_left(Rect rect);
    void draw_right(const Rect& rect);
    void draw_middle(Rect& rect);
    void draw_wide(Rect& rect);
    void draw_narrow(Rect& rect);
    void draw_announcement(const Rect& rect);

    std::string name_;
    std::unique_ptr<Investigation> investigation_;
    std::unique_ptr<Panes> panes_;
    /// In ems.
    float left_width_ = 19;
    float right_width_ = 23;
    float above_height_ = 0;
    bool shows_cost_ = false;
    bool wants_help_ = false;
    bool wants_menu_ = false;
    FileBrowser browser_;
    /// In a narrow window, whose one pane shows either side.
    bool shows_details_ = false;
    std::uint64_t selections_seen_ = 0;
    std::string announcement_;
    Severity announced_as_ = Severity::info;
    /// In seconds of frames that were drawn.
    float announced_for_ = 0;
};

}  // namespace ima2ui::inspector
