#pragma once

#include <bitset>

#include "src/inspector/panes/parts.hpp"

namespace ima2ui::inspector {

/// The list of all that happened, with its search and filters.
class TimelinePane {
public:
    enum class Direction : std::uint8_t { back, forward };

    /// True while a search has rows left to go through.
    bool update(const Timeline& timeline);
    void draw(Ui& ui, Investigation& investigation, Rect rect);

    /// Moves the playhead to the next or the previous of the rows that are listed.
    void step(Investigation& investigation, Direction direction) const;
    void focus_search() { wants_focus_ = true; }

private:
    bool has_filters() const { return hidden_.any() || only_problems_ || surface_.is_string(); }
    bool is_filtering() const { return !search_.text().empty() || has_filters(); }
    bool matches(const Timeline& timeline, const Row& row) const;
    void draw_filters(Ui& ui, const Investigation& investigation);

    FieldText search_;
    /// By Topic.
    std::bitset<topic_count> hidden_;
    bool only_problems_ = false;
    Value surface_;
    bool wants_focus_ = false;

    /// The rows that match, of the first `searched_`.
    std::vector<std::uint32_t> matching_;
    std::size_t searched_ = 0;
    std::string needle_;
    std::pair<std::uint64_t, std::uint64_t> searched_in_;
    bool is_stale_ = false;
    /// The listed row that was last brought into view, and for how many more frames that is to be done.
    std::size_t revealed_ = 0;
    Reveal reveal_;
};

}  // namespace ima2ui::inspector
