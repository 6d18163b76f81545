#pragma once

// What the panes share: a timeline, the place in it, the surfaces there, and what is selected.

#include <ima2ui/renderer.hpp>

#include "protocol/client/client_access.hpp"
#include "src/inspector/model/elements.hpp"
#include "src/inspector/model/playhead.hpp"

namespace ima2ui::inspector {

enum class Tab : std::uint8_t { message, element, data, calls };

struct DataPlace {
    std::string surface;
    Pointer path;

    bool operator==(const DataPlace& other) const = default;
};

class Investigation {
public:
    /// With a host, what the user does at the end of the timeline is done to the host, and comes back as entries.
    Investigation(TimelineOptions options, RendererOptions renderer_options,
                  std::function<void(const Happening&)> to_host = {});

    Timeline timeline;
    Playhead playhead{timeline};

    /// Applies what waits, moves the playhead, and shows the state there. True if there is more to do at once.
    bool update(double seconds);
    /// For after the playhead was moved within a frame.
    void show();

    /// The preview's client, whose state is that at the playhead. Nothing that it would send goes anywhere.
    detail::ClientAccess client() { return detail::ClientAccess(*client_); }
    Renderer& renderer() { return *renderer_; }
    /// The states on either side of the playhead's entry.
    const State& before();
    const State& now() const { return now_; }
    /// Changes whenever those two may have.
    std::uint64_t stamp() const { return stamp_; }

    /// Does something here: at the end for real, and in the past as a change to it.
    void act(Happening what);
    /// Answers a call that waits at the end of the timeline.
    void answer(const Value& response);
    /// Applies what the problem suggests, as a change to the past.
    void mend(const Problem& problem);
    /// From now on, what the user does stays in the timeline.
    void lose_host() { to_host_ = nullptr; }
    void set_strict(bool strict);
    void undo();

    // Selecting something also brings up its tab.
    Tab tab = Tab::message;
    std::optional<ElementName> element;
    std::optional<DataPlace> place;
    /// A JSON Pointer into the body of the playhead's message, for the entry that it was set for.
    std::optional<std::pair<std::size_t, Pointer>> pointed;
    /// Grows with each selection, so that panes can bring it into view.
    std::uint64_t selections = 0;
    bool is_picking = false;
    /// What Ctrl+C copies: the problem or the part of a message that was selected last.
    std::string selected_text;
    /// These are done on the next frame, since a pane may be in the middle of the problems.
    std::optional<Problem> to_mend;
    std::optional<Problem> to_cut_down;
    /// Opens a line of the stream's file in the user's editor. Empty if there is no such file.
    std::function<void(std::size_t line)> open_line;

    void select_element(ElementName name);
    void select_place(DataPlace selected);
    void select_entry(std::size_t index, std::string_view pointer = {});
    void select_problem(const Problem& problem);

private:
    void make_preview();
    void put_in_preview();
    void answer_from_timeline();

    RendererOptions renderer_options_;
    std::function<void(const Happening&)> to_host_;
    /// What happened in the preview on the last frame.
    std::vector<Gesture> gestures_;
    std::vector<Diagnostic> widget_problems_;
    /// The calls that the preview's bindings wait on, and the last row that has answered one.
    std::vector<AgentCall> asked_;
    std::optional<std::size_t> last_answer_;
    std::pair<std::uint64_t, std::size_t> answers_sought_;
    std::unique_ptr<Client> client_;
    std::unique_ptr<Renderer> renderer_;

    State now_;
    std::optional<State> before_;
    /// The generation, entry, count and amendments of `now_`.
    std::optional<std::tuple<std::uint64_t, std::size_t, std::size_t, std::uint64_t>> shown_;
    std::uint64_t stamp_ = 0;
};

}  // namespace ima2ui::inspector
