#pragma once

#include "src/inspector/panes/timeline_pane.hpp"

namespace ima2ui::inspector {

/// The buttons and the scrubber that move the playhead.
class PlayheadBar {
public:
    /// In what is left of the line.
    void draw(Ui& ui, Investigation& investigation, const TimelinePane& list, Line& line);
    void toggle(Playhead& playhead) const;

    /// More may come, so that following is not the same as standing at the end.
    bool is_live = false;

private:
    void draw_scrubber(Ui& ui, Investigation& investigation, const Rect& rect);
    void draw_stops(Ui& ui, Stops& stops);

    FieldText path_;
    FieldText component_;
    /// The rows that have problems, as of a problem stamp.
    std::vector<std::pair<std::size_t, Severity>> marks_;
    std::uint64_t marked_ = 0;
};

}  // namespace ima2ui::inspector
