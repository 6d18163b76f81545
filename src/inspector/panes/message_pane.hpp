#pragma once

#include "src/inspector/model/diff.hpp"
#include "src/inspector/panes/json_listing.hpp"
#include "src/inspector/panes/parts.hpp"

namespace ima2ui::inspector {

/// The message at the playhead: what is wrong with it, what it did, what it says, and an editor for it.
class MessagePane {
public:
    void draw(Ui& ui, Investigation& investigation, Rect rect);
    /// Opens the editor on the message at the playhead, or on a new one after it.
    void edit(Investigation& investigation);
    void insert(Investigation& investigation);

private:
    /// Each keystroke that leaves JSON is applied at once.
    struct Editor {
        std::size_t entry = 0;
        /// How many changes the timeline had before, and what the entry was.
        std::size_t revisions = 0;
        std::optional<Happening> original{};
        FieldText text{};
        std::string fault{};
        /// That of its problem, until the user types.
        std::size_t marked_line = 0;
        bool wants_focus = true;
    };

    void refresh(Investigation& investigation);
    void draw_header(Ui& ui, Investigation& investigation, Rect& rect);
    void draw_changes(Ui& ui, Investigation& investigation);
    void draw_content(Ui& ui, Investigation& investigation);
    void draw_editor(Ui& ui, Investigation& investigation, Rect rect);
    void open_editor(Investigation& investigation, std::size_t entry, std::size_t revisions);

    std::tuple<std::uint64_t, std::size_t, std::uint64_t> shown_;
    Happening what_;
    std::string breaking_point_;
    Diff diff_;
    bool lists_all_ = false;
    JsonListing listing_;
    Reveal reveal_;
    std::tuple<std::uint64_t, std::size_t> problems_for_;
    std::vector<Problem> problems_;
    std::optional<Editor> editor_;
};

}  // namespace ima2ui::inspector
